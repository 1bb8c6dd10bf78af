"""The words of a tool's result, and the work that it launched."""

import re
import textwrap

from watcher.base.fields import Json, as_id, as_object, as_objects, as_text
from watcher.dialects.claude.notifications import task_outcome
from watcher.dialects.claude.wrappers import after_reminders, without_reminders
from watcher.model.calls import Launch, Report, Result
from watcher.model.parts import Image
from watcher.model.tags import only_elements
from watcher.model.wording import parsed

_AGENT_ID = re.compile(r"^agentId: ([\w@.-]+)", re.MULTILINE)
_TASK_ID = re.compile(r"(?:(?:with |Task |\()ID:|\(task) ([\w-]+)")
_RUN_ID = re.compile(r"^Run ID: ([\w-]+)", re.MULTILINE)
_STORED_OUTPUT = re.compile(r"<persisted-output>\s[^\n]{0,100}saved to: ([^\n]{1,4096})")
_STORED_PREVIEW = re.compile(r"^Preview \([^\n]{0,40}\):\n", re.MULTILINE)
_HAND_BACK = "The report follows:\n"
_USER_SAID = re.compile(r"(?:the user said:|The user provided the following reason for the rejection:)\s*")
_REFUSAL_NOTE = "\n\nNote: The user's next message may contain"
_POLLED_TAGS = ("<status>", "<retrieval_status>")
_OUTPUT_TAGS = ("stdout", "stderr", "output", "result", "error")


class LoggedResult(Result):
    """A result with the JSON that Claude Code has logged for it."""

    content: object = None  # what the model was sent
    extra: object = None  # its `toolUseResult`


def extra_of(result: LoggedResult | None) -> Json:
    """Gives the fields of a result's `toolUseResult`. A call without a result has none."""
    return result.extra if result and type(result.extra) is dict else {}


def content_text(content: object) -> str:
    if type(content) is str:
        return content
    blocks = [content] if type(content) is dict else as_objects(content)
    return "\n".join(filter(None, (as_text(block.get("text") or block.get("tool_name")) for block in blocks)))


def images_in(content: object) -> list[Image]:
    sources = (as_object(block.get("source")) for block in as_objects(content) if block.get("type") == "image")
    return [Image(as_text(source.get("media_type")), as_text(source.get("data"))) for source in sources]


def result_text(result: LoggedResult) -> str:
    """Gives a result's words, without what is meant only for the model."""
    stdout = as_text(as_object(result.extra).get("stdout"))
    if stdout.strip():
        return stdout
    text = readable(content_text(result.content) or as_text(result.extra))
    return text or ("[image]" if images_in(result.content) else "")


def typed_with_refusal(text: str) -> str:
    """Gives what a person typed when they refused a call."""
    lead_in = _USER_SAID.search(text, 0, 400)
    return without_reminders(text[lead_in.end() :]).partition(_REFUSAL_NOTE)[0].strip() if lead_in else ""


def report_text(result: LoggedResult) -> str:
    """Gives a subagent's report, without the wrapping that the CLI adds for the model."""
    extra = as_object(result.extra)
    if report := content_text(extra.get("content")) or as_text(extra.get("result")):
        return report
    text = readable(content_text(result.content))
    if trailers := list(_AGENT_ID.finditer(text)):
        text = text[: trailers[-1].start()] or text
    if "[Subagent hand-back]" in text[:2000] and _HAND_BACK in text:
        text = textwrap.dedent(text.partition(_HAND_BACK)[2])
    return text.strip()


def readable(text: str) -> str:
    """Gives a result's text without the tags that are meant for the model. Other tags are the tool's own output."""
    text = after_reminders(without_reminders(text) or text)
    if not text.startswith("<"):
        return text
    if text.startswith("<persisted-output>"):
        inside = text.removeprefix("<persisted-output>").removesuffix("</persisted-output>").strip()
        return _STORED_PREVIEW.split(inside, 1)[-1]
    for tag in ("tool_use_error", "error", "system-reminder"):
        if text.startswith(f"<{tag}>") and text.endswith(f"</{tag}>"):
            return text.removeprefix(f"<{tag}>").removesuffix(f"</{tag}>").strip()
    if polled := _polled_fields(text):
        return "\n".join(filter(None, map(polled.get, _OUTPUT_TAGS))) or polled.get("status") or text
    return text


def _polled_fields(text: str) -> dict[str, str]:
    fields = only_elements(text) if text.startswith(_POLLED_TAGS) else []
    return {field.tag: field.body.strip() for field in fields}


def launch_of(result: LoggedResult) -> Launch:
    extra = as_object(result.extra)
    text = content_text(result.content)

    def find_id(pattern: re.Pattern[str], *keys: str) -> str:
        """Takes an id from the result's fields, or else the last one in its words."""
        for key in keys:
            if logged := as_id(extra.get(key)):
                return logged
        in_words: list[str] = pattern.findall(text)
        return in_words[-1] if in_words else ""

    agent_id = find_id(_AGENT_ID, "agentId")
    return Launch(
        agent_id=agent_id,
        task_id=agent_id or find_id(_TASK_ID, "taskId", "backgroundTaskId"),
        run_id=find_id(_RUN_ID, "runId"),
        team=as_text(extra.get("team_name")),
        teammate=as_text(extra.get("name")),
    )


def polled_report(result: LoggedResult) -> Report | None:
    """Gives the end of background work as the model learnt it by asking, or by stopping it."""
    extra = as_object(result.extra)
    text = without_reminders(content_text(result.content))
    task = as_object(extra.get("task")) or extra or _polled_fields(text) or as_object(parsed(text))
    task_id = as_id(task.get("task_id") or task.get("shellId") or task.get("shell_id"))
    message = as_text(task.get("message"))
    outcome = "stopped" if message.startswith("Successfully") else task_outcome(as_text(task.get("status")))
    if not (task_id and outcome):
        return None
    if outcome == "ok" and as_id(task.get("exitCode") or task.get("exit_code")) not in ("", "0"):
        outcome = "error"
    output = as_text(task.get("result") or task.get("output") or task.get("stdout"))
    return Report(call_id="", task_id=task_id, outcome=outcome, summary=message, text=output)


def stored_output_name(result: LoggedResult) -> str:
    """Gives the bare name of the file that holds a large output. The folder that the log names is never used."""
    path = as_text(as_object(result.extra).get("persistedOutputPath"))
    if not path and (match := _STORED_OUTPUT.match(content_text(result.content).lstrip())):
        path = match[1]
    return re.split(r"[/\\]", path.strip())[-1]
