"""Reads one JSON object of a log, of any version, into steps. An unknown record has none."""

import re
from collections.abc import Callable
from functools import partial

from watcher.base.fields import Json, as_count, as_id, as_object, as_objects, as_text, as_time
from watcher.dialects.claude.notifications import is_notification, read_notifications, reports_in, task_outcome
from watcher.dialects.claude.outcomes import read_result, read_server_result
from watcher.dialects.claude.prompts import last_prompt_title, read_blocks, read_user_text
from watcher.dialects.claude.replies import read_reply
from watcher.dialects.claude.results import content_text
from watcher.dialects.claude.steps import call_named
from watcher.model.calls import Call, Report
from watcher.model.records import Content, Record
from watcher.model.steps import (
    AssistantText,
    CallStarted,
    Cost,
    Link,
    ModelChosen,
    Moved,
    Notice,
    Prompt,
    PullRequestLinked,
    QueueChange,
    Reply,
    Signal,
    Step,
    Thinking,
    Title,
    TitleRank,
)
from watcher.model.tags import unwrapped
from watcher.wire.cards import NoticeFacts
from watcher.wire.enums import FrontEnd

# A record is indexed in one go, and every other session waits meanwhile.
MAX_BLOCKS = 10_000
_CALL_BLOCKS = ("tool_use", "server_tool_use", "mcp_tool_use")
TURN_ENDING_STOPS = ("end_turn", "stop_sequence", "refusal")
SPAWN_PROGRESS = ("agent_progress", "skill_progress")
ATTACHMENTS_WITH_STEPS = ("model", "queued_command")
# The watcher's plugin logs this, since the CLI logs nothing when a plugin aborts a turn.
_INTERRUPTED_FROM_HERE = "Interrupted from agent-watcher"
_FRONT_ENDS: tuple[tuple[str, FrontEnd], ...] = (
    ("claude-desktop", "desktop"),
    ("local-agent", "desktop"),
    ("claude-vscode", "editor"),
    ("claude-jetbrains", "editor"),
)
# Each version words the end of a subscription's allowance in its own way. An API's rate limit begins with "API Error".
_PLAN_LIMIT = re.compile(
    r"[\w -]{0,30}[Ll]imit reached|You.ve (?:hit|reached) your [\w .-]{0,30}limit|You.re out of (?:extra )?usage"
)
_SYSTEM_NOTES = ("informational", "away_summary", "model_refusal_fallback", "scheduled_task_fire")


class ClaudeRecord(Record):
    @property
    def parent_uuid(self) -> str:
        return as_text(self.raw.get("parentUuid"))

    @property
    def agent_id(self) -> str:
        return as_text(self.raw.get("agentId") or self.raw.get("agent_id"))

    @property
    def spawned_by(self) -> str:
        return as_text(self.raw.get("parent_tool_use_id"))

    @property
    def session_id(self) -> str:
        return as_text(self.raw.get("sessionId") or self.raw.get("session_id"))

    @property
    def request_id(self) -> str:
        return as_text(self.raw.get("requestId") or self.raw.get("request_id"))

    def contents(self) -> list[Content]:
        """A file that a prompt names with `@` is logged as an attachment, without a call."""
        if "attachment" not in self.raw:
            return []
        file = as_object(as_object(as_object(self.raw["attachment"]).get("content")).get("file"))
        return [Content(as_text(file.get("content")), path=as_text(file.get("filePath")))] if file else []

    def is_copied_into(self, session_id: str) -> bool:
        raw = self.raw
        writer = raw.get("requestSessionId") or raw.get("sessionId") or session_id
        return raw.get("forkedFrom") is not None or writer != session_id

    @property
    def cwd(self) -> str:
        return as_text(self.raw.get("cwd"))

    @property
    def branch(self) -> str:
        return as_text(self.raw.get("gitBranch"))

    @property
    def teammate(self) -> tuple[str, str]:
        return as_text(self.raw.get("teamName")), as_text(self.raw.get("agentName"))

    @property
    def is_root(self) -> bool:
        return self.raw.get("parentUuid", "") is None

    @property
    def is_chained(self) -> bool:
        return "promptId" in self.raw

    @property
    def front_end(self) -> FrontEnd:
        entrypoint = as_text(self.raw.get("entrypoint"))
        if entrypoint.startswith("sdk") or "parent_tool_use_id" in self.raw:
            return "program"
        return next((front_end for start, front_end in _FRONT_ENDS if entrypoint.startswith(start)), "terminal")

    @property
    def is_conversation(self) -> bool:
        return "message" in self.raw and bool(self.steps)

    @property
    def is_recognised(self) -> bool:
        return bool(self.steps or self.session_id) or self.raw.get("type") == "file-history-snapshot"


def read_record(raw: Json) -> Record:
    kind, message = raw.get("type"), raw.get("message")
    if kind == "progress" and (relayed := _relayed_record(raw)):
        return relayed
    if kind is None and type(message) is dict:
        kind = message.get("role")
    reply = None
    left_out = 0
    if type(message) is dict:
        blocks = message.get("content")
        if type(blocks) is list and len(blocks) > MAX_BLOCKS:
            message = message | {"content": blocks[:MAX_BLOCKS]}
            left_out = len(blocks) - MAX_BLOCKS
    if kind == "assistant" and type(message) is dict:
        steps, reply = _assistant(raw, message)
    elif kind == "user":
        steps = _user(raw, message.get("content") if type(message) is dict else message)
    else:
        reader = READERS.get(kind) if type(kind) is str else None
        steps = reader(raw) if reader else []
    if left_out:
        steps.append(
            Notice("note", f"{left_out:,} more blocks are not shown: the limit is {MAX_BLOCKS:,} for a record")
        )
    uuid = raw.get("uuid")
    inline = raw.get("isSidechain") is True or type(raw.get("parent_tool_use_id")) is str
    return ClaudeRecord(raw, uuid if type(uuid) is str else "", as_time(raw.get("timestamp")), steps, reply, inline)


def _relayed_record(raw: Json) -> Record | None:
    """Reads a subagent's call or result, which versions 2.1.12 to 2.1.81 repeat in its parent's log."""
    data = as_object(raw.get("data"))
    inner, agent_id = as_object(data.get("message")), as_id(data.get("agentId"))
    if not (data.get("type") in SPAWN_PROGRESS and agent_id and inner.get("type") in ("user", "assistant")):
        return None
    shared = {
        key: raw[key] for key in ("cwd", "sessionId", "gitBranch", "uuid", "timestamp", "forkedFrom") if key in raw
    }
    record = read_record(shared | inner | {"agentId": agent_id, "isSidechain": True})
    record.relaying_call_id = as_id(raw.get("parentToolUseID"))
    return record


def _api_error(text: str) -> Notice:
    facts: NoticeFacts = {"plan_limit": True} if _PLAN_LIMIT.match(text) else {}
    return Notice("api_error", text, "failed", facts)


def _assistant(raw: Json, message: Json) -> tuple[list[Step], Reply | None]:
    content, model = message.get("content"), message.get("model")
    if raw.get("isApiErrorMessage") is True:
        return [_api_error(content_text(content))], None
    if raw.get("isCompactSummary") is True:
        return [Notice("summary", content_text(content))], None
    if model == "<synthetic>":
        text = content_text(content).strip()
        if text.startswith("API Error"):
            return [_api_error(text)], None
        if text in ("", "No response requested.", "(no content)"):
            return [], None
        return [Notice("note", text)], None
    steps: list[Step] = []
    for block in content if type(content) is list else [content]:
        if type(block) is not dict:
            block = {"type": "text", "text": block}
        kind = block.get("type")
        if kind in _CALL_BLOCKS:
            steps.append(call := _call(block.get("id"), block))
            call.cwd = as_text(raw.get("cwd"))
        elif kind == "text":
            words, stop = block.get("text"), message.get("stop_reason")
            if type(words) is str and words and not words.isspace():
                steps.append(AssistantText(words, None if stop is None else stop in TURN_ENDING_STOPS))
        elif kind == "thinking" or kind == "redacted_thinking":
            steps.append(Thinking(as_text(block.get("thinking"))))
        elif kind == "fallback":
            old_model, new_model = (as_text(as_object(block.get(end)).get("model"))[:100] for end in ("from", "to"))
            steps.append(
                Notice("note", f"{new_model or as_text(model)[:100]} took over from {old_model or 'another model'}")
            )
        elif "tool_use_id" in block:
            steps.append(read_server_result(block))
    return steps, read_reply(message)


def _call(call_id: object, block: Json) -> Call:
    arguments = block.get("input")
    if type(arguments) is not dict:
        arguments = {} if arguments is None else {"input": arguments}
    name = as_text(block.get("name"))[:200] or "?"
    if block.get("server_name") is not None:
        name = f"mcp__{as_text(block['server_name'])[:100]}__{name}"
    return call_named(as_id(call_id), name, arguments)


def _origin_kind(raw: Json) -> str:
    """Gives who sent a message. A plugin can pass on a person's own words, as the watcher's does."""
    origin = as_object(raw.get("origin"))
    return "human" if origin.get("kind") == "plugin" and origin.get("asUser") is True else as_text(origin.get("kind"))


def _user(raw: Json, content: object) -> list[Step]:
    if type(content) is list and len(content) == 1:
        block = content[0]
        if type(block) is dict and block.get("type") == "tool_result":
            return read_result(block, raw, alone=True)
    if raw.get("isCompactSummary") is True:
        return [Notice("summary", content_text(content))]
    blocks = content if type(content) is list else [content]
    results = [block for block in as_objects(blocks) if block.get("type") == "tool_result"]
    steps = [step for block in results for step in read_result(block, raw, alone=len(results) == 1)]
    origin = _origin_kind(raw) or ("human" if raw.get("promptSource") == "typed" else "")
    message_steps = read_blocks(blocks, origin, raw.get("isMeta") is True or raw.get("isSynthetic") is True)
    for step in message_steps:
        if results and type(step) is Prompt and step.how == "turn":
            step.how = "queued"
    return steps + message_steps


def _system(raw: Json) -> list[Step]:
    subtype, content = raw.get("subtype"), as_text(raw.get("content"))
    if subtype == "turn_duration":
        return [Signal("turn_over")]
    if subtype == "stop_hook_summary":
        errors = raw.get("hookErrors")
        error_text = "\n".join(map(as_text, errors)) if type(errors) is list else ""
        return [Notice("hook", error_text)] if error_text.strip() else [Signal("turn_over")]
    if subtype == "compact_boundary":
        metadata = as_object(raw.get("compactMetadata") or raw.get("compact_metadata"))
        size: NoticeFacts = {"tokens": as_count(metadata.get("preTokens") or metadata.get("pre_tokens"))}
        is_manual = metadata.get("trigger") == "manual"
        return [Notice("compaction", content or "Conversation compacted", "idle" if is_manual else None, size)]
    if subtype == "informational" and content == _INTERRUPTED_FROM_HERE:
        return [Notice("interrupt", "From agent-watcher", "interrupted")]
    if subtype == "init":
        return _model_chosen(raw.get("model"))
    if subtype == "api_error" or subtype == "api_retry":
        error = as_object(raw.get("error"))
        cause = as_text(error.get("formatted") or error.get("message") or raw.get("error"))
        facts: NoticeFacts = {
            "attempt": as_count(raw.get("retryAttempt") or raw.get("attempt")),
            "most": as_count(raw.get("maxRetries") or raw.get("max_retries")),
        }
        return [Notice("retry", cause or as_id(error.get("status")) or "API error", facts=facts)]
    if subtype == "local_command":
        steps = read_user_text(content)
        return steps if content.lstrip().startswith("<") or not steps else [Notice("output", content)]
    if subtype == "task_started":
        return [Link(as_id(raw.get("tool_use_id")), as_id(raw.get("task_id")))]
    if subtype == "task_notification" and (outcome := task_outcome(as_text(raw.get("status")))):
        return [
            Report(as_id(raw.get("tool_use_id")), as_id(raw.get("task_id")), outcome, as_text(raw.get("summary")), "")
        ]
    return [Notice("note", unwrapped(content) or content)] if subtype in _SYSTEM_NOTES and content else []


def _model_chosen(model: object) -> list[Step]:
    return [ModelChosen(model[:200])] if type(model) is str and model else []


def _typed_in_mid_turn(steps: list[Step], absorbed: bool) -> list[Step]:
    for step in steps:
        if type(step) is Prompt:
            step.how = "absorbed" if absorbed else "queued"
    return steps


def _attachment(raw: Json) -> list[Step]:
    attachment = as_object(raw.get("attachment"))
    if attachment.get("type") not in ATTACHMENTS_WITH_STEPS:
        return []
    if attachment["type"] == "model":
        return _model_chosen(as_object(attachment.get("identity")).get("modelId"))
    prompt = attachment.get("prompt")
    if attachment.get("commandMode") == "task-notification":
        return read_notifications(content_text(prompt))
    blocks = prompt if type(prompt) is list else [prompt]
    steps = read_blocks(blocks, _origin_kind(attachment), attachment.get("isMeta") is True)
    return _typed_in_mid_turn(steps, absorbed=False)


def _queue_operation(raw: Json) -> list[Step]:
    text, operation = content_text(raw.get("content")), raw.get("operation")
    reports = reports_in(text) if is_notification(text) else []
    prompts = [step for step in read_user_text(text) if type(step) is Prompt]
    typed = prompts[0].text if prompts else ""
    if operation == "enqueue":
        return [*reports, QueueChange("add", typed)]
    if operation == "popAll":
        return [QueueChange("clear")]
    if operation != "remove" or raw.get("reason") not in (None, "absorbed_mid_turn"):
        return [*reports, QueueChange("take", typed)]
    if not text:
        return [QueueChange("absorb")]
    return [*reports, *_typed_in_mid_turn([*prompts], absorbed=True), QueueChange("take" if typed else "drop", typed)]


def _progress(raw: Json) -> list[Step]:
    data = as_object(raw.get("data"))
    if data.get("type") not in SPAWN_PROGRESS:
        return []
    return [Link(as_id(raw.get("parentToolUseID")), as_id(data.get("agentId")))]


def _moved(folder: object, repository: object = "") -> list[Step]:
    return [Moved(as_text(folder)[:1000], as_text(repository)[:1000])] if as_text(folder) or as_text(repository) else []


def _worktree_state(raw: Json) -> list[Step]:
    worktree = as_object(raw.get("worktreeSession"))
    return _moved(worktree.get("worktreePath"), worktree.get("originalCwd"))


def _title(rank: TitleRank, field: str, raw: Json) -> list[Step]:
    return [Title(rank, as_text(raw.get(field)))]


def _cost(usd: object, is_first: bool = False) -> list[Step]:
    return [Cost(float(usd), is_first)] if isinstance(usd, int | float) and 0 < usd < 1e9 else []


def _run_result(raw: Json) -> list[Step]:
    """Reads the last record of a stream-json turn. A workflow's journal has rows of that type, without a subtype."""
    if "subtype" not in raw:
        return []
    ending: Step
    if raw["subtype"] == "success":
        ending = Signal("turn_over")
    else:
        ending = Notice("api_error", as_text(raw.get("result") or raw["subtype"]), "failed")
    # `usage` is this turn's, and `modelUsage` the whole process's.
    output = as_count(as_object(raw.get("usage")).get("output_tokens"))
    so_far = (as_object(counts).get("outputTokens") for counts in as_object(raw.get("modelUsage")).values())
    is_first_turn = output > 0 and output in so_far
    return [ending, *_cost(raw.get("total_cost_usd"), is_first_turn)]


READERS: dict[str, Callable[[Json], list[Step]]] = {
    "system": _system,
    "attachment": _attachment,
    "queue-operation": _queue_operation,
    "progress": _progress,
    "result": _run_result,
    "call-started": lambda raw: [CallStarted(_call(raw.get("toolUseId"), raw), as_text(raw.get("promptUuid")))],
    "cost-state": lambda raw: [
        Signal("exited"),
        *_cost(None if raw.get("hasUnknownModelCost") else raw.get("totalCostUSD")),
    ],
    "relocated": lambda raw: _moved(raw.get("relocatedCwd") or raw.get("cwd")),
    "worktree-state": _worktree_state,
    "pr-link": lambda raw: [PullRequestLinked(as_text(raw.get("prUrl")))],
    "fork-context-ref": lambda raw: [Signal("inherits")],
    "summary": lambda raw: [Title(TitleRank.SUMMARY, as_text(raw.get("summary")), as_text(raw.get("leafUuid")))],
    "last-prompt": lambda raw: [last_prompt_title(as_text(raw.get("lastPrompt")))],
    "ai-title": partial(_title, TitleRank.GENERATED, "aiTitle"),
    "custom-title": partial(_title, TitleRank.GIVEN, "customTitle"),
    "agent-name": partial(_title, TitleRank.AGENT_NAME, "agentName"),
}
