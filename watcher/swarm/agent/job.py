"""What an agent is asked to do, and whom it tells and asks meanwhile."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from watcher.base.fields import Json
from watcher.swarm.services.access import Access
from watcher.swarm.spending import Charge
from watcher.wire.swarms import BashUse, ModelWait

DEFAULT_TURNS = 50
DEFAULT_NODE_SECONDS = 1800
# The code of a Refusal for which the agent itself is to blame, so that going on in its session would not help.
OWN_FAULT = "agent"
# The code of a Refusal for a limit on turns or time. The session can go on, with fresh limits.
LIMIT_REACHED = "limit"
# The code of a Refusal for a call that was sent and never answered.
OUTCOME_UNKNOWN = "outcome_unknown"
NO_REFUSAL = (
    "If a call that was waiting or under way then is reported as rejected or interrupted by the user, "
    "that came from the cut and was no refusal by a person."
)
RESUMED = f"Your session was cut off. {NO_REFUSAL} Check what is already done, and continue the task."


class HostedTool(NamedTuple):
    """A tool that runs in our process, so that the agent's process never holds a server's address or token."""

    server: str
    name: str
    description: str
    schema: Json
    call: Callable[[Json], Awaitable[Json]]
    is_repeatable: bool = True


@dataclass
class Job:
    """Everything that one session of an agent is started with."""

    title: str
    session_id: str
    access: Access
    workspace: Path
    system: str
    prompt: str
    model: str | None
    request_seconds: float
    resumes: bool = False
    next_prompt: str = RESUMED  # what it is told if it resumes
    side_by_side: int = 1  # how many agents may be asking the provider at once
    tools: Sequence[str] = ()
    hosted_tools: Sequence[HostedTool] = ()
    bash: BashUse = "off"
    schema: Json | None = None
    # What is wrong with an answer; the agent is then asked again.
    judge: Callable[[object], str | None] = field(default=lambda _: None)
    max_turns: int = DEFAULT_TURNS
    seconds: float = DEFAULT_NODE_SECONDS


class AgentHost:
    """Whoever runs an agent: it hears what the agent does, and answers its questions.

    This base class ignores what it hears, and allows nothing that needs a person.
    """

    is_waiting = False  # for a person, which takes none of the agent's time

    def report_activity(self, request: ModelWait | None, tool: str | None) -> None:
        """Hears which request the agent waits for, and which tool is running."""

    def note(self, kind: str, text: str) -> None:
        """Hears of an event for the run's log."""

    def spend(self, charge: Charge) -> None:
        """Hears what a request has cost."""

    def budget_fault(self) -> str | None:
        """Says why no more may be spent, if that is so."""
        return None

    def has_worked(self) -> None:
        """Hears that the session holds an answer of the model, and so is worth going on with."""

    def open_call(self, call_id: str, tool: str, given: Json) -> None:
        """Hears that a call which must not be made twice is about to be made."""

    def close_call(self, call_id: str) -> None:
        """Hears that a call has its result."""

    def keep_answer(self, answer: object) -> None:
        """Hears the agent's final answer, before its process has ended."""

    async def hold(self) -> None:
        """Waits before a call for as long as the agent is paused."""

    async def ask(self, call_id: str, tool: str, given: Json) -> str | None:
        """Asks a person to allow a call. Gives the reason if it is denied, and None if it is allowed."""
        return "Nobody is here to allow this."
