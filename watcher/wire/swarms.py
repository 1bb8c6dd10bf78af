"""A swarm's design, as its file holds it, and an execution of one."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

BashUse = Literal["off", "ask", "sandbox"]
NodeStatus = Literal["pending", "running", "done", "failed", "skipped", "stopped"]
ExecutionStatus = Literal["running", "paused", "done", "failed", "stopped"]
Name = Annotated[str, Meta(max_length=200)]


class DataMapping(Struct):
    """An input mapping or an output mapping."""

    source: str = field(name="from", default="")
    to: str = ""


class Position(Struct):
    x: float = 0
    y: float = 0


class DesignNode(Struct, rename="camel"):
    id: Name = ""
    type: str = "agent"
    name: str = ""
    position: Position | None = None
    input_mappings: list[DataMapping] = []
    output_mappings: list[DataMapping] = []
    role: str = ""
    skill_markdown: str = ""
    model: Name | None = None
    tools: list[Name] = []
    output_schema: Any = None
    max_turns: int | None = None
    timeout_seconds: float | None = None
    condition: str = ""
    tool: Name = ""
    arguments: dict[str, Any] = {}
    key: Name = ""  # by which a run knows the node after its id has changed; empty means the id


class DesignEdge(Struct, omit_defaults=True):
    source: Name
    target: Name
    when: Any = None


class DesignTopology(Struct):
    nodes: list[DesignNode] = []
    edges: list[DesignEdge] = []


class Supervisor(Struct):
    agent_id: Name = ""
    prompt: str = ""
    model_id: Name | None = None


class DesignTodo(Struct, rename="camel"):
    id: Name = ""
    description: str = ""
    status: str = "pending"
    assigned_node_ids: list[str] = []
    dependencies: list[str] = []


class Design(Struct, rename="camel"):
    schema: int = 1
    id: str = ""
    name: str = ""
    task_description: str = ""
    model_used: Name | None = None
    budget_usd: float = 5
    max_parallel: int = 4
    request_timeout_seconds: float = 180
    bash: BashUse = "ask"
    imported: bool = False  # and nobody has looked yet at what it may do
    todos: list[DesignTodo] = []
    supervisor: Supervisor | None = field(name="global_supervisor_agent", default=None)
    topology: DesignTopology = field(default_factory=DesignTopology)


class Fault(Struct):
    code: str
    node_id: str | None
    message: str


class Permission(Struct):
    """What a node waits for a person to allow."""

    id: str
    call_id: str
    tool: str
    input: dict[str, Any]
    since: int


class Backoff(Struct):
    """A wait for a provider that has turned a request away."""

    status: int | None  # None if there was no connection
    until: int


class ModelWait(Struct):
    """A request that the model has not finished answering."""

    id: str
    number: int
    since: int
    backoff: Backoff | None = None


class OpenCall(Struct):
    """A call with effects that has begun and has no result yet."""

    id: str
    tool: str
    arguments: str
    result_fault: str | None = None  # if it did answer: why that answer could not be kept


class Span(Struct):
    started_at: str
    ended_at: str


class Spending(Struct, kw_only=True):
    cost_usd: float = 0  # of the tokens that have a price
    tokens: int = 0
    # By model: its tokens of input, cache writes, cache reads and output.
    unpriced: dict[str, list[int]] = {}


class Designing(Spending):
    """How far a model is with a design, and what it has spent on it that no run has taken over yet."""

    stage: Literal["todos", "graph", "skills", "revision"] | None = None  # None once it has finished
    done: int = 0
    of: int = 1
    words: str = ""  # what a revision was asked for
    error: str | None = None
    process_id: int = 0


class NodeState(Spending):
    """How far one node of an execution is. Its spending is that of all its attempts."""

    id: str
    status: NodeStatus = "pending"
    run_id: str | None = None
    result: Any = None
    attempts: int = 0
    error: str | None = None
    input: Any = None
    started_at: str | None = None
    ended_at: str | None = None
    earlier_spans: list[Span] = []  # of the attempts that the latest one goes on from
    taken: list[str] = []  # the targets of the edges that it has taken
    is_early: bool = False  # it was skipped before its turn, so what follows it still waits
    is_bypassed: bool = False  # it was skipped because nothing led to it
    is_answered: bool = False  # `result` is its answer, though it may not have been handed on
    resumes: bool = False  # its next attempt goes on in the same session
    next_prompt: str | None = None  # what that session is then told
    has_had_effects: bool = False  # its session has made a call that a new session would repeat
    open_calls: list[OpenCall] = []  # unless it is running, nobody knows whether these took effect
    is_held: bool = False  # by a pause, before its next call
    tool: str | None = None  # that is running
    permission: Permission | None = None
    request: ModelWait | None = None


class ContextEntry(Struct):
    key: str
    value: Any
    producer: str
    time: str


class Run(Spending):
    """An execution, but for its design, its nodes and its context."""

    id: str
    swarm_id: str
    name: str
    workspace: str
    created_at: str
    budget_usd: float
    status: ExecutionStatus = "paused"
    is_paused: bool = True  # also while it is `failed`: a retry then waits for a step
    is_stopped: bool = False
    mcp_config: str | None = None  # a path
    sites: list[str] = []  # that a person has let its agents read
    tested_node: str | None = None
    tested_input: Any = None
    is_recording: bool = False  # the demo's
    updated_at: str = ""
    unpriced_usd: float = 0  # what the tokens without a price count for against the budget
    designing: Spending | None = None  # the part of its spending that went into its design
    ended_nodes: int = 0
    all_nodes: int = 0
    needs_you: bool = False
    version: int = 0  # grows with each change


class BoardRun(Struct):
    """An execution on the board."""

    run: Run
    working: list[str]  # the names of the nodes that run
    error: str | None
    sessions: list[str]


class RunEvent(Struct):
    number: int
    time: str
    node_id: str | None
    kind: str
    text: str


class RunAction(Struct):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    action: Literal[
        "pause", "resume", "step", "stop", "reset", "retry", "assume_done", "skip", "give", "rerun", "allow", "deny"
    ]
    node_id: Name | None = None
    result: Any = None
    pending_id: Name | None = None
    request_id: Name | None = None
    text: Annotated[str, Meta(max_length=100_000)] | None = None
    budget_usd: Annotated[float, Meta(gt=0)] | None = None
