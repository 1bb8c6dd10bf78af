"""This module renders terminal output. Its colours become classes, so that both themes can keep them legible."""

import colorsys
from html import escape

from msgspec import Struct
from msgspec.structs import replace

from watcher.model.preview import ANSI

# These are the numbers of red, yellow, green, cyan, blue and magenta, in the order of the colour wheel.
_HUES = (1, 3, 2, 6, 4, 5)
_GREY = 0
# The numbers below are the codes of an ANSI "select graphic rendition" sequence.
_RESET_ALL = 0
_FLAGS = {1: "bold", 2: "dim", 3: "italic", 4: "underline"}
_RESETS = {22: {"bold", "dim"}, 23: {"italic"}, 24: {"underline"}}
_FOREGROUNDS = (*range(30, 40), *range(90, 100))
_BACKGROUNDS = (*range(40, 50), *range(100, 110))
# The last digit of a colour's code is one of the eight basic colours, or one of these.
_EXTENDED_COLOUR = 8
_DEFAULT_COLOUR = 9
# An extended colour that begins with this code is an index into the 256 colours. Any other is red, green and blue.
_INDEXED = 5
# Of the 256 colours, these form a cube of 6 by 6 by 6. The basic colours come before them, and greys after.
_CUBE = range(16, 232)


class _Style(Struct, frozen=True):
    colour: int | None = None
    background: int | None = None
    flags: frozenset[str] = frozenset()

    def classes(self) -> str:
        colours = (f"{kind}{n}" for kind, n in (("fg", self.colour), ("bg", self.background)) if n is not None)
        return " ".join(f"ansi-{name}" for name in (*colours, *sorted(self.flags)))


def _nearest_basic_colour(red: int, green: int, blue: int) -> int:
    hue, saturation, _ = colorsys.rgb_to_hsv(red, green, blue)
    return _HUES[round(hue * 6) % 6] if saturation > 0.25 else _GREY


def _indexed_colour(index: int) -> int:
    if index < _CUBE.start:
        return index % 8
    if index not in _CUBE:
        return _GREY
    place = index - _CUBE.start
    return _nearest_basic_colour(place // 36, place // 6 % 6, place % 6)


def _take_extended_colour(codes: list[int]) -> int | None:
    """Take a 256-colour or true-colour code off the front of the list, and return the basic colour nearest to it."""
    length = 2 if codes[:1] == [_INDEXED] else 4
    values = codes[1:length]
    del codes[:length]
    if len(values) == 3:
        return _nearest_basic_colour(*values)
    if len(values) == 1:
        return _indexed_colour(values[0])
    return None


def _take_colour(code: int, following: list[int]) -> int | None:
    """Return the colour that a code chooses, or None for the default. An extended colour uses up `following` codes."""
    digit = code % 10
    if digit == _EXTENDED_COLOUR:
        return _take_extended_colour(following)
    if digit == _DEFAULT_COLOUR:
        return None
    return digit


def _style_after(style: _Style, parameters: str) -> _Style:
    codes = [int(code) if code.isdecimal() else 0 for code in parameters.replace(":", ";").split(";")]
    while codes:
        code = codes.pop(0)
        if code == _RESET_ALL:
            style = _Style()
        elif code in _FLAGS:
            style = replace(style, flags=style.flags | {_FLAGS[code]})
        elif code in _RESETS:
            style = replace(style, flags=style.flags - _RESETS[code])
        elif code in _FOREGROUNDS:
            style = replace(style, colour=_take_colour(code, codes))
        elif code in _BACKGROUNDS:
            style = replace(style, background=_take_colour(code, codes))
    return style


def _styled(text: str, style: _Style) -> str:
    if not text:
        return ""
    classes = style.classes()
    return f'<span class="{classes}">{escape(text)}</span>' if classes else escape(text)


def terminal(text: str) -> str:
    if "\r" in text:
        # A progress bar redraws its line; a terminal would show only the last state.
        text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
    text = text.rstrip("\n")
    pieces = []
    style = _Style()
    position = 0
    for match in ANSI.finditer(text):
        pieces.append(_styled(text[position : match.start()], style))
        position = match.end()
        sequence = match[0]
        if sequence.startswith("\x1b[") and sequence.endswith("m"):
            style = _style_after(style, sequence[2:-1])
    pieces.append(_styled(text[position:], style))
    return f'<pre class="terminal">\n{"".join(pieces)}</pre>'
