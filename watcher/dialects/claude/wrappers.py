"""What Claude Code wraps around words: reminders, injected context, and the JSON of messages between agents."""

import re

from watcher.base.fields import as_text
from watcher.model.tags import OPENING_TAG, after_space
from watcher.model.wording import fields_in_words, in_words, parsed

# These fields of a message between agents only deliver it, and say nothing to a reader.
_ROUTING = frozenset({"from", "timestamp", "requestId", "request_id", "paneId", "backendType", "success"})
# The last ones are an app's own words, which it puts before the person's.
_CONTEXT_TAGS = (
    "system-reminder", "local-command-caveat", "user-prompt-submit-hook", "session-start-hook", "system_instruction",
    "system-instruction", "system_instructions", "uploaded_files",
)  # fmt: skip
_PASTE_MARK = re.compile(r'^</?pasted_content id="[^"\n]{1,40}">\n?|</pasted_content id="[^"\n]{1,40}">', re.MULTILINE)


def without_reminders(text: str) -> str:
    """Gives a text without the reminders at its end."""
    end = len(text.rstrip())
    while text.endswith("</system-reminder>", 0, end):
        end = text.rfind("<system-reminder>", 0, end)
        if end < 0:
            break
        while end and text[end - 1].isspace():
            end -= 1
        if not text.endswith("</system-reminder>", 0, end):
            return text[:end]
    return text


def after_reminders(text: str) -> str:
    """Gives a text without the reminders at its start, unless they are all that it has."""
    start = 0
    while text.startswith("<system-reminder>", start):
        end = text.find("</system-reminder>", start)
        if end < 0:
            break
        start = end + len("</system-reminder>")
        following = text[start : start + 9]
        start += len(following) - len(following.lstrip("\r\n"))
    return text[start:] if text[start:].strip() else text


def without_context(text: str) -> str:
    """Takes off the context that was injected before or after a prompt. The same tag in mid-sentence was typed."""
    text = text.strip()
    start = 0
    while opening := OPENING_TAG.match(text, start):
        tag = opening[1]
        if tag not in _CONTEXT_TAGS and not tag.startswith("ide_"):
            break
        end_tag = f"</{tag}>"
        end = text.find(end_tag, start)
        if end < 0:
            break
        start = after_space(text, end + len(end_tag))
    return without_reminders(text[start:])


def without_paste_marks(text: str) -> str:
    return _PASTE_MARK.sub("", text).strip() if "</pasted_content id=" in text else text


def message_in_words(message: object) -> str:
    """Puts a message between agents into words. It is text, or an object with a type."""
    envelope = parsed(message) if type(message) is str else message
    if type(envelope) is not dict:
        return in_words(message)
    kind = as_text(envelope.get("type")).replace("_", " ").capitalize()
    rest = {name: value for name, value in envelope.items() if name != "type" and name not in _ROUTING}
    return " · ".join(filter(None, (kind, in_words(rest))))


def answer_in_words(text: str) -> str:
    """Gives all that an answer in JSON has to say, a field to a line. Any other text stays as it is."""
    value = parsed(text.strip())
    if type(value) is not dict:
        return in_words(value) or text
    fields = {name: field for name, field in value.items() if name not in _ROUTING}
    return "\n".join(fields_in_words(fields, 0)) or "Done"
