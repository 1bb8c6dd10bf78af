"""How a call ended. The log's flags say so where it has them; older versions and subagents' files have only words.

brief.py must know of each flag that is read here.
"""

import re

from watcher.base.fields import Json, as_id, as_object, as_text
from watcher.dialects.claude.prompts import INTERRUPT
from watcher.dialects.claude.results import content_text, typed_with_refusal
from watcher.dialects.claude.steps import ClaudeResult
from watcher.dialects.claude.wrappers import without_paste_marks
from watcher.model.calls import Claim, Result
from watcher.model.steps import Prompt, Step

_REFUSED_BY_A_PERSON = ("The user doesn't want to", "User rejected")
_DENIED = re.compile(
    r"Permission (?:to use [^\0]{1,9000}? has been|for this (?:tool use|action) (?:was|has been)) denied"
    r"|Hook PreToolUse:\S{1,200} denied|PreToolUse:\S{1,200} hook (?:error|blocking error)"
    r"|\S{1,200} operation blocked by hook|Claude requested permissions to "
)
_CANCELLED = (
    INTERRUPT, "Permission prompt was aborted", "Cancelled: parallel tool call", "Sibling tool call errored",
    "Interrupted by user", "[Tool call skipped", "Streaming fallback - tool execution discarded",
)  # fmt: skip
# Any tool's output could begin so, which is why each counts only for the calls that say it.
_CLAIMS: dict[str, Claim] = {
    "Async agent launched": Claim("running", ("spawn",)),
    "Workflow launched in background": Claim("running", ("workflow",)),
    "Command running in background with ID: ": Claim("running", ("shell",)),
    "Command was manually backgrounded by user with ID: ": Claim("running", ("shell",)),
    "Command did not complete within ": Claim("running", ("shell",)),
    "Monitor started (task ": Claim("running", ("shell",)),
    "Task not found": Claim("error", ("todo",)),
    '{"success":false': Claim("error", ("todo", "poll", "other")),
}
CLAIM_OPENINGS = tuple(_CLAIMS)


def read_result(block: Json, raw: Json, alone: bool) -> list[Step]:
    """Reads a result's block. `alone` says that its record holds no other, so the extra fields describe this one."""
    content, call_id = block.get("content"), block.get("tool_use_id")
    extra = (raw.get("toolUseResult") or raw.get("tool_use_result")) if alone else None
    result = ClaudeResult(as_id(call_id), "ok", content=content, extra=extra)
    text = content if type(content) is str else content_text(content)
    if block.get("is_error") in (True, "true"):
        _read_failure(result, text.removeprefix("<tool_use_error>"))
    elif text.startswith(CLAIM_OPENINGS) and not (type(extra) is dict and "stdout" in extra):
        result.claim = next(claim for words, claim in _CLAIMS.items() if text.startswith(words))
    if type(extra) is dict:
        _read_extra(result, extra)
    if alone:
        _read_flags(raw, result)
    typed = without_paste_marks(typed_with_refusal(text)) if result.denied else ""
    return [result, Prompt(typed, "aside")] if typed else [result]


def _read_failure(result: Result, text: str) -> None:
    result.asked = text.startswith(_REFUSED_BY_A_PERSON) and bool(typed_with_refusal(text))
    result.denied = text.startswith(_REFUSED_BY_A_PERSON) or bool(_DENIED.match(text))
    result.outcome = "stopped" if result.denied or text.startswith(_CANCELLED) else "error"


def _read_extra(result: Result, extra: Json) -> None:
    # A turn's abort moves its command to the background, where the watcher's plugin kills it.
    if extra.get("interrupted") is True or extra.get("backgroundedByTurnAbort") is True:
        result.outcome = "stopped"
    elif result.outcome != "ok":
        return
    elif extra.get("success") is False:
        result.outcome = "error"
    elif (
        extra.get("backgroundTaskId")
        or extra.get("status") == "async_launched"
        or ("timeoutMs" in extra and extra.get("taskId") is not None)
        or (extra.get("background") is True and "agentId" in extra)
    ):
        result.outcome = "running"


def _read_flags(raw: Json, result: Result) -> None:
    if raw.get("toolDenialKind"):
        result.outcome = "stopped"
        result.denied = "toolCallEnded" not in raw
        result.asked = result.asked or raw.get("toolDenialByPerson") is True
    elif "permissionDecision" in raw:
        result.asked = as_text(as_object(raw["permissionDecision"]).get("source")).startswith("user")
    result.ends_turn = raw.get("toolEndsTurn") is True


def read_server_result(block: Json) -> Result:
    """Reads the result of a call that the API ran itself, inside the model's message."""
    content = block.get("content")
    fields = as_object(content)
    has_failed = block.get("is_error") is True or "error_code" in fields or bool(fields.get("return_code"))
    call_id = as_text(block.get("tool_use_id"))
    return ClaudeResult(
        call_id, "error" if has_failed else "ok", content=content_text(content) or _server_words(content)
    )


def _server_words(content: object) -> str:
    items = [as_object(item) for item in (content if type(content) is list else [content])]
    field_names = ("error_code", "stdout", "stderr", "title", "url")
    lines = ("  ".join(filter(None, (as_text(item.get(name)) for name in field_names))) for item in items)
    tool_names = content_text(as_object(content).get("tool_references"))
    return "\n".join(filter(None, lines)) or tool_names or as_text(as_object(content).get("type")).replace("_", " ")
