"""The tags that programs put around what they tell a model. They look like XML, but what they hold need not be."""

import html
import re
from collections.abc import Container, Iterator

from msgspec import Struct

_ATTRIBUTES = r"""(?:\s{1,9}[\w:-]{1,40}=(?:"[^"]{0,2000}"|'[^']{0,2000}')){0,30}"""
OPENING_TAG = re.compile(rf"<([A-Za-z][\w-]{{0,40}})({_ATTRIBUTES})\s{{0,9}}(/?)>")
_CLOSING_END = re.compile(rf"{_ATTRIBUTES}\s{{0,9}}>")
_SPACE = re.compile(r"\s*")
_NEVER_IN_ESCAPED = re.compile(r"<|&(?!(?:lt|gt|amp|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")
# Each element costs a pass over the text at worst.
_MAX_ELEMENTS = 200
_MAX_WRAPPINGS = 3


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
        match = re.search(rf"""\s{name}=(?:"([^"]*)"|'([^']*)')""", self.attributes)
        return unescaped(match[1] or match[2] or "") if match else ""

    def child(self, *tags: str) -> str:
        """Gives the words of the first element within it that has one of these tags."""
        return next(filter(None, (child.words for child in elements_in(self.body, tags))), "")


def unescaped(text: str) -> str:
    """Undoes the escaping that only some versions do. Text with a bare `<` or `&` was not escaped, and stays."""
    # In such a text, any entity is its author's.
    return html.unescape(text) if "&" in text and not _NEVER_IN_ESCAPED.search(text) else text


def element_at(text: str, start: int = 0) -> Element | None:
    """Gives the element that begins at `start`, or None if none does or it is not closed.

    An end tag with more words after it may be part of the body, so a later one wins.
    """
    opening = OPENING_TAG.match(text, start)
    if opening is None:
        return None
    tag, attributes, is_empty = opening.groups()
    if is_empty:
        return Element(tag, attributes, "", start, opening.end())
    fallback = None
    position = opening.end()
    for _ in range(_MAX_ELEMENTS):
        body_end = text.find(f"</{tag}", position)
        if body_end < 0:
            break
        position = body_end + len(tag) + 2
        if closing := _CLOSING_END.match(text, position):
            following = after_space(text, closing.end())
            if following == len(text) or text[closing.end()] in "<\r\n" or text[following] == "<":
                return Element(tag, attributes, text[opening.end() : body_end], start, closing.end())
            fallback = fallback or Element(tag, attributes, text[opening.end() : body_end], start, closing.end())
    return fallback


def after_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def elements_in(text: str, tags: Container[str] | None = None) -> Iterator[Element]:
    """Gives the outermost elements, whatever stands between them."""
    position = 0
    for _ in range(_MAX_ELEMENTS):
        opening = OPENING_TAG.search(text, position)
        if opening is None:
            return
        element = element_at(text, opening.start())
        position = element.end if element else opening.end()
        if element and (tags is None or element.tag in tags):
            yield element


def only_elements(text: str) -> list[Element]:
    """Gives a text's elements if it consists of nothing else, and otherwise an empty list."""
    elements: list[Element] = []
    position = after_space(text, 0)
    while len(elements) < _MAX_ELEMENTS and (element := element_at(text, position)):
        elements.append(element)
        position = after_space(text, element.end)
    return elements if position == len(text) else []


def unwrapped(text: str) -> str:
    """Gives the words of a text that no person typed, without the tags around them."""
    for _ in range(_MAX_WRAPPINGS):
        elements = only_elements(text)
        if not elements:
            break
        text = "\n\n".join(filter(None, (element.words for element in elements)))
    return text


def after_elements(text: str) -> str:
    """Gives the words that follow the elements at a text's start, or else the words within them."""
    start = 0
    for _ in range(_MAX_ELEMENTS):
        element = element_at(text, start)
        if not element or text[element.end : element.end + 1] not in "\r\n<":
            break
        start = after_space(text, element.end)
    return text[start:] or unwrapped(text)
