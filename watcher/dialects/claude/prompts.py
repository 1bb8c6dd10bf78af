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
_MESSAGE_TAGS = ("teammate-message", "agent-message", "cross-session-message", "channel")
# A message names its sender in one of these attributes, if at all.
_SENDERS = ("teammate_id", "from-name", "from", "user", "source")
_HARNESS_TAGS = frozenset({*_MESSAGE_TAGS, "ci-monitor-event", "tick", "goal", "scheduled-task"})
_OUTPUT_TAGS = frozenset({"local-command-stdout", "local-command-stderr", "bash-stdout", "bash-stderr"})
_COMMAND_TAGS = ("<command-name>", "<command-message>")
# This matches a message from another agent, which one line may introduce.
_ADDRESSED = re.compile(
    r"(?:[^\n]{0,200}:\s{1,4})?<(?:teammate-message|(?:agent-message|cross-session-message|channel) [\w-]{1,40}=)"
)
# The watcher's plugin puts this before a message that would pass for a slash command.
_BEFORE_A_PATH = "[message] "
# The CLI writes these in a person's place, with no mark that it did. The last kind is for the model alone.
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
    """Reads the blocks of a user's message. However many a person's message has, it is one prompt."""
    steps: list[Step] = []
    typed: list[Prompt] = []
    attached: list[str] = []
    for block in blocks:
        text = block if type(block) is str else as_text(as_object(block).get("text"))
        if text.startswith("<uploaded_files>") and not injected:
            attached += map(last_name, _UPLOADED.findall(text.partition("</uploaded_files>")[0])[:100])
        for step in read_user_text(text, origin, injected):
            if type(step) is Prompt:
                typed.append(step)
            else:
                steps.append(step)
    persons_blocks = [] if injected else as_objects(blocks)
    images = images_in(persons_blocks)
    for block in persons_blocks:
        kind = as_text(block.get("type"))
        if kind and kind not in _NO_ATTACHMENTS and "text" not in block:
            attached.append(as_text(block.get("title")) or kind)
    if typed or images or attached:
        text = "\n".join(prompt.text for prompt in typed) or f"[{', '.join(attached) or 'image'}]"
        is_command = bool(typed) and typed[0].is_command
        steps.append(Prompt(text, typed[-1].how if typed else "turn", images, attached, is_command))
    return steps


def read_user_text(text: str, origin: str = "", injected: bool = False) -> list[Step]:
    """Gives the steps in one piece of user text. `injected` is the record's own claim that nobody typed it."""
    if origin != "human" and "<fork-boilerplate>" in text[:40]:
        return [Prompt(text.rpartition("</fork-boilerplate>")[2].strip().removeprefix("Your directive: "), "fork")]
    text = without_context(text)
    if not text:
        return []
    steps = None if origin == "human" else _machine_steps(text, origin)
    if steps is not None:
        return steps
    if injected:
        return []
    if text.startswith(f"{_BEFORE_A_PATH}/"):
        text = text.removeprefix(_BEFORE_A_PATH)
    steps = _command_steps(text) if text.startswith("<") else None
    if steps is not None:
        return steps
    return [Prompt(without_paste_marks(text) or text)]


def _machine_steps(text: str, origin: str) -> list[Step] | None:
    """Reads a text that the machine put in a user's place. It gives None if a person may have typed it."""
    if _FOR_THE_MODEL.match(text):
        return []
    if text.startswith("<scheduled-task ") and (task := element_at(text)):
        return [_message_notice(task), Title(TitleRank.PROMPT, task.attribute("name") or task.words)]
    if text.startswith("This session is being continued"):
        return [Notice("summary", text)]
    if is_notification(text) or origin == "task-notification":
        return read_notifications(text)
    messages = list(elements_in(text, _MESSAGE_TAGS)) if origin or _ADDRESSED.match(text) else []
    if messages:
        return list(map(_message_notice, messages))
    if origin:
        return [Notice("message", unwrapped(text) or text, "wakes")]
    wrapped = only_elements(text)
    if wrapped and all(element.tag in _HARNESS_TAGS for element in wrapped):
        return list(map(_message_notice, wrapped))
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


def _message_notice(element: Element) -> Notice:
    words = message_in_words(unwrapped(element.words)) or element.attribute("summary") or element.tag
    sender = next(filter(None, map(element.attribute, _SENDERS)), "")[:200]
    is_teammate = element.tag == "teammate-message"
    return Notice("teammate" if is_teammate else "message", words, "wakes", {"name": sender} if sender else {})


def _typed_within(text: str, tag: str) -> str:
    """Gives a person's words within a tag. They are not escaped, and may hold the end tag themselves."""
    inside = text.partition(f"<{tag}>")[2]
    return (inside.rpartition(f"</{tag}>")[0] if f"</{tag}>" in inside else inside).strip()


def _command_steps(text: str) -> list[Step] | None:
    """Reads a command that a person gave to the CLI, or its output. It gives None for any other text."""
    if text.startswith(_COMMAND_TAGS):
        words_by_tag = {element.tag: element.words for element in elements_in(text.partition("<command-args>")[0])}
        if name := words_by_tag.get("command-name") or words_by_tag.get("command-message"):
            command = f"/{name.removeprefix('/')} {without_paste_marks(_typed_within(text, 'command-args'))}".strip()
            # The CLI puts the message first for commands that go to the model, and the name first for its own.
            return [Prompt(command, "turn" if text.startswith("<command-message>") else "local", is_command=True)]
    for tag, sign in (("bash-input", "!"), ("user-memory-input", "# ")):
        if text.startswith(f"<{tag}>") and f"</{tag}>" in text:
            return [Prompt(sign + _typed_within(text, tag), "local")]
    outputs = only_elements(text)
    if outputs and outputs[0].tag in _OUTPUT_TAGS:
        output = "\n".join(filter(None, (unwrapped(element.words) for element in outputs)))
        chosen: list[Step] = [ModelChosen(output[:200])] if output.startswith("Set model to ") else []
        return [Notice("output", output), *chosen] if output and output != "(no content)" else []
    return None


def last_prompt_title(text: str) -> Title:
    """Makes a title of the last prompt. The CLI keeps only its start, which may be an app's own words."""
    if text.startswith("<") and after_elements(text) == text:
        return NO_TITLE
    if ONE_WORD.fullmatch(text) and not text.startswith("/"):
        return Title(TitleRank.EMPTY, text)
    return title_in(text, TitleRank.LAST_PROMPT)
