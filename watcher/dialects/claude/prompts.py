"""Tells what a person typed from what the machine put in a user's place."""

import re

from watcher.base.fields import as_object, as_objects, as_text
from watcher.dialects.claude.notifications import is_notification, read_notifications
from watcher.dialects.claude.results import images_in
from watcher.dialects.claude.wrappers import message_in_words, without_context, without_paste_marks
from watcher.model.paths import last_name
from watcher.model.steps import ModelChosen, Notice, Prompt, Step, Title, TitleRank
from watcher.model.tags import Element, after_elements, element_at, elements_in, only_elements, unwrapped
from watcher.model.titles import NO_TITLE, ONE_WORD, title_in

INTERRUPT = "[Request interrupted by user"
# Each names its sender in one of these attributes, if at all.
_MESSAGE_TAGS = ("teammate-message", "agent-message", "cross-session-message", "channel")
_SENDERS = ("teammate_id", "from-name", "from", "user", "source")
_HARNESS_TAGS = frozenset({*_MESSAGE_TAGS, "ci-monitor-event", "tick", "goal", "scheduled-task"})
_OUTPUT_TAGS = frozenset({"local-command-stdout", "local-command-stderr", "bash-stdout", "bash-stderr"})
_COMMAND_TAGS = ("<command-name>", "<command-message>")
# One line may introduce it.
_ADDRESSED = re.compile(
    r"(?:[^\n]{0,200}:\s{1,4})?<(?:teammate-message|(?:agent-message|cross-session-message|channel) [\w-]{1,40}=)"
)
# The watcher's plugin puts this before a message that would pass for a slash command.
_BEFORE_A_PATH = "[message] "
# What the CLI writes in a person's place with no mark that it did: for them to read, and for the model alone.
_FROM_A_HOOK = re.compile(r"Operation stopped by hook|\w+ operation blocked by hook|(?:Pre|Post)ToolUse:\S+ hook ")
_FROM_THE_CLI = re.compile(r"Unknown (?:skill|slash command|command): /?[\w:.-]+\Z")
_FOR_THE_MODEL = re.compile(
    r"Tool loaded\.\Z|Caveat: The messages below|Base directory for this skill: |\[SUGGESTION MODE: "
    r"|\[Image: (?:source: |original \d)[^\n]*\]\Z|\[Your previous response had no visible output"
    r'|\{"task_id":"[\w-]+",(?=.*"task_type":").*\}\Z'
)
_UPLOADED = re.compile(r"<file_path>([^<]{1,1000})</file_path>")
_NO_ATTACHMENTS = ("text", "image", "tool_result")


def read_blocks(blocks: list[object], origin: str, injected: bool) -> list[Step]:
    """However many blocks a person's message has, it is one prompt."""
    steps: list[Step] = []
    typed: list[Prompt] = []
    uploaded: list[str] = []
    for block in blocks:
        text = block if type(block) is str else as_text(as_object(block).get("text"))
        if text.startswith("<uploaded_files>") and not injected:
            uploaded += map(last_name, _UPLOADED.findall(text.partition("</uploaded_files>")[0])[:100])
        for step in read_user_text(text, origin, injected):
            (typed if type(step) is Prompt else steps).append(step)  # type: ignore[arg-type]
    given = [] if injected else as_objects(blocks)
    images = images_in(given)
    attached = uploaded + [
        as_text(block.get("title")) or kind
        for block in given
        if (kind := as_text(block.get("type"))) and kind not in _NO_ATTACHMENTS and "text" not in block
    ]
    if typed or images or attached:
        text = "\n".join(prompt.text for prompt in typed) or f"[{', '.join(attached) or 'image'}]"
        steps.append(
            Prompt(text, typed[-1].how if typed else "turn", images, attached, any(one.is_command for one in typed[:1]))
        )
    return steps


def read_user_text(text: str, origin: str = "", injected: bool = False) -> list[Step]:
    """The steps in one piece of user text. `injected` is the record's own claim that nobody typed it."""
    if origin != "human" and "<fork-boilerplate>" in text[:40]:
        return [Prompt(text.rpartition("</fork-boilerplate>")[2].strip().removeprefix("Your directive: "), "fork")]
    text = without_context(text)
    if not text:
        return []
    if origin != "human" and (steps := _from_the_machine(text, origin)) is not None:
        return steps
    if injected:
        return []
    if text.startswith(f"{_BEFORE_A_PATH}/"):
        text = text.removeprefix(_BEFORE_A_PATH)
    if text.startswith("<") and (steps := _command(text)) is not None:
        return steps
    return [Prompt(without_paste_marks(text) or text)]


def _from_the_machine(text: str, origin: str) -> list[Step] | None:
    if _FOR_THE_MODEL.match(text):
        return []
    if text.startswith("<scheduled-task ") and (task := element_at(text)):
        return [_message(task), Title(TitleRank.PROMPT, task.attribute("name") or task.words)]
    if text.startswith("This session is being continued"):
        return [Notice("summary", text)]
    if is_notification(text) or origin == "task-notification":
        return read_notifications(text)
    if (origin or _ADDRESSED.match(text)) and (messages := list(elements_in(text, _MESSAGE_TAGS))):
        return list(map(_message, messages))
    if origin:
        return [Notice("message", unwrapped(text) or text, "wakes")]
    if (wrapped := only_elements(text)) and all(element.tag in _HARNESS_TAGS for element in wrapped):
        return list(map(_message, wrapped))
    if text.startswith("Stop hook feedback"):
        return [Notice("hook", text, "wakes")]
    if _FROM_A_HOOK.match(text):
        return [Notice("hook", text)]
    if _FROM_THE_CLI.match(text):
        return [Notice("output", text)]
    if text.startswith(INTERRUPT):
        return [Notice("interrupt", text, "interrupted")]
    if text.startswith("[Workflow harness"):
        return [Prompt(text.partition("follows:\n")[2].strip() or text)]
    return None


def _message(element: Element) -> Notice:
    words = message_in_words(unwrapped(element.words)) or element.attribute("summary") or element.tag
    sender = next(filter(None, map(element.attribute, _SENDERS)), "")[:200]
    is_teammate = element.tag == "teammate-message"
    return Notice("teammate" if is_teammate else "message", words, "wakes", {"name": sender} if sender else {})


def _typed(text: str, tag: str) -> str:
    """A person's words are not escaped, and may hold the end tag themselves."""
    inside = text.partition(f"<{tag}>")[2]
    return (inside.rpartition(f"</{tag}>")[0] if f"</{tag}>" in inside else inside).strip()


def _command(text: str) -> list[Step] | None:
    """A command that a person gave to the CLI, or its output."""
    if text.startswith(_COMMAND_TAGS):
        named = {element.tag: element.words for element in elements_in(text.partition("<command-args>")[0])}
        if name := named.get("command-name") or named.get("command-message"):
            command = f"/{name.removeprefix('/')} {without_paste_marks(_typed(text, 'command-args'))}".strip()
            # The CLI puts the message first for commands that go to the model, and the name first for its own.
            return [Prompt(command, "turn" if text.startswith("<command-message>") else "local", is_command=True)]
    for tag, sign in (("bash-input", "!"), ("user-memory-input", "# ")):
        if text.startswith(f"<{tag}>") and f"</{tag}>" in text:
            return [Prompt(sign + _typed(text, tag), "local")]
    if (outputs := only_elements(text)) and outputs[0].tag in _OUTPUT_TAGS:
        output = "\n".join(filter(None, (unwrapped(element.words) for element in outputs)))
        chosen: list[Step] = [ModelChosen(output[:200])] if output.startswith("Set model to ") else []
        return [Notice("output", output), *chosen] if output and output != "(no content)" else []
    return None


def last_prompt_title(text: str) -> Title:
    """The CLI keeps only the prompt's start, which may be an app's own words."""
    if text.startswith("<") and after_elements(text) == text:
        return NO_TITLE
    return (
        Title(TitleRank.EMPTY, text)
        if ONE_WORD.fullmatch(text) and text[0] != "/"
        else title_in(text, TitleRank.LAST_PROMPT)
    )
