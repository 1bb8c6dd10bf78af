"""The tags that the CLI puts around what it tells the model. They look like XML, but what they hold need not be."""

import html
import re
from collections.abc import Container, Iterator

from msgspec import Struct

_ATTRIBUTES = r"""(?:\s{1,9}[\w:-]{1,40}=(?:"[^"]{0,2000}"|'[^']{0,2000}')){0,30}"""
_OPENING = re.compile(rf"<([A-Za-z][\w-]{{0,40}})({_ATTRIBUTES})\s{{0,9}}(/?)>")
_CLOSING_END = re.compile(rf"{_ATTRIBUTES}\s{{0,9}}>")
_SPACE = re.compile(r"\s*")
_NEVER_IN_ESCAPED = re.compile(r"<|&(?!(?:lt|gt|amp|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")
# Each costs a pass over the text at worst.
_MAX_ELEMENTS = 200
# The last ones are an app's own words, which it puts before the person's.
_CONTEXT_TAGS = (
    "system-reminder", "local-command-caveat", "user-prompt-submit-hook", "session-start-hook", "system_instruction",
    "system-instruction", "system_instructions", "uploaded_files",
)  # fmt: skip
_PASTE_MARK = re.compile(r'^</?pasted_content id="[^"\n]{1,40}">\n?|</pasted_content id="[^"\n]{1,40}">', re.MULTILINE)


class Element(Struct, frozen=True):
    tag: str
    attributes: str
    body: str
    start: int
    end: int

    @property
    def words(self) -> str:
        return unescaped(self.body.strip())

    def attribute(self, name: str) -> str:
        found = re.search(rf"""\s{name}=(?:"([^"]*)"|'([^']*)')""", self.attributes)
        return unescaped(found[1] or found[2] or "") if found else ""

    def child(self, *tags: str) -> str:
        """The words of the first of these that it holds."""
        return next(filter(None, (child.words for child in elements_in(self.body, tags))), "")


def unescaped(text: str) -> str:
    """Only some versions escape. Text with a bare `<` or `&` was not, and any entity in it is its author's."""
    return html.unescape(text) if "&" in text and not _NEVER_IN_ESCAPED.search(text) else text


def element_at(text: str, start: int = 0) -> Element | None:
    """None unless it is closed. An end tag with more words after it may be part of the body, so a later one wins."""
    opening = _OPENING.match(text, start)
    if opening is None:
        return None
    tag, attributes, is_empty = opening.groups()
    if is_empty:
        return Element(tag, attributes, "", start, opening.end())
    first, position = None, opening.end()
    for _ in range(_MAX_ELEMENTS):
        if (found := text.find(f"</{tag}", position)) < 0:
            break
        position = found + len(tag) + 2
        if closing := _CLOSING_END.match(text, position):
            following = _after_space(text, closing.end())
            if following == len(text) or text[closing.end()] in "<\r\n" or text[following] == "<":
                return Element(tag, attributes, text[opening.end() : found], start, closing.end())
            first = first or Element(tag, attributes, text[opening.end() : found], start, closing.end())
    return first


def _after_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def elements_in(text: str, tags: Container[str] | None = None) -> Iterator[Element]:
    """The outermost ones, whatever stands between them."""
    position = 0
    for _ in range(_MAX_ELEMENTS):
        if (opening := _OPENING.search(text, position)) is None:
            return
        element = element_at(text, opening.start())
        position = element.end if element else opening.end()
        if element and (tags is None or element.tag in tags):
            yield element


def only_elements(text: str) -> list[Element]:
    """Empty unless the text is nothing but elements."""
    found: list[Element] = []
    position = _after_space(text, 0)
    while len(found) < _MAX_ELEMENTS and (element := element_at(text, position)):
        found.append(element)
        position = _after_space(text, element.end)
    return found if position == len(text) else []


def unwrapped(text: str) -> str:
    """The words of a text that no person typed, without the tags around them."""
    for _ in range(3):
        if not (found := only_elements(text)):
            break
        text = "\n\n".join(filter(None, (element.words for element in found)))
    return text


def without_reminders(text: str) -> str:
    """Those at its end."""
    end = len(text.rstrip())
    while text.endswith("</system-reminder>", 0, end) and (found := text.rfind("<system-reminder>", 0, end)) >= 0:
        end = found
        while end and text[end - 1].isspace():
            end -= 1
        if not text.endswith("</system-reminder>", 0, end):
            return text[:end]
    return text


def after_reminders(text: str) -> str:
    """Without those at its start, unless they are all that it has."""
    start = 0
    while text.startswith("<system-reminder>", start) and (end := text.find("</system-reminder>", start)) >= 0:
        start = end + len("</system-reminder>")
        start += len(text[start : start + 9]) - len(text[start : start + 9].lstrip("\r\n"))
    return text[start:] if text[start:].strip() else text


def after_elements(text: str) -> str:
    """The words that follow the elements at its start, or else the words within them."""
    start = 0
    for _ in range(_MAX_ELEMENTS):
        if not (element := element_at(text, start)) or text[element.end : element.end + 1] not in "\r\n<":
            break
        start = _after_space(text, element.end)
    return text[start:] or unwrapped(text)


def without_context(text: str) -> str:
    """Injected context stands before or after a prompt; the same tag in mid-sentence was typed."""
    text, start = text.strip(), 0
    while (
        (opening := _OPENING.match(text, start))
        and (opening[1] in _CONTEXT_TAGS or opening[1].startswith("ide_"))
        and (found := text.find(f"</{opening[1]}>", start)) >= 0
    ):
        start = _after_space(text, found + len(opening[1]) + 3)
    return without_reminders(text[start:])


def without_paste_marks(text: str) -> str:
    return _PASTE_MARK.sub("", text).strip() if "</pasted_content id=" in text else text
