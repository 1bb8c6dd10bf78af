"""Reads TOML that a person has typed. Every mistake is refused with its line."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from watcher.base.errors import Refusal
from watcher.base.fields import Json

KeyPath = tuple[str, ...]
Result = TypeVar("Result")

# Each line that may hold the key costs a parse.
_LINES_TRIED = 200


class KeyFault(Exception):
    """The text is TOML, but this key or its value is wrong."""

    def __init__(self, path: KeyPath, words: str) -> None:
        self.path, self.words = path, words


def _lines_with(text: str, path: KeyPath, parse: Callable[[str], Any]) -> Iterator[int]:
    """Yields the numbers of the lines by which the key is defined. The parser keeps no places, so this tries them."""
    lines = text.split("\n")
    for number in [number for number, line in enumerate(lines, 1) if path[-1] in line][:_LINES_TRIED]:
        with suppress(ValueError, LookupError, TypeError):
            found = parse("\n".join([*lines[: number - 1], _with_one_line_value(lines[number - 1])]) + "\n")
            for key in path:
                found = found[key]
            yield number


def _with_one_line_value(line: str) -> str:
    """Replaces a value that may go on in later lines, so that the text can end with this one."""
    key, _, value = line.partition("=")
    return f"{key}= 0" if value.lstrip().startswith(("'''", '"""', "[")) else line


def read_toml(text: str, interpret: Callable[[Json], Result]) -> Result:
    """Returns what `interpret` makes of the parsed text. That raises a KeyFault for what it cannot use."""
    import tomllib  # most commands find no file to read

    try:
        return interpret(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        words, _, place = str(error).rpartition(" (at ")
        line = found[1] if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        if words == "Illegal character '\\n'":
            words = "a closing quote is missing"
        elif "\\" in words or "hex value" in words:
            words += "; put a pattern or a path in single quotes"
        elif words == "Invalid value":
            words += "; words need quotes"
        raise Refusal(f"line {line}: {words[:300] or 'it is nested too deeply'}") from None
    except ValueError:  # Python reads no number of thousands of digits
        found = re.search(r"[\d_]{4000}", text)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        raise Refusal(f"line {line}: this number is too long") from None
    except KeyFault as fault:
        line = next(_lines_with(text, fault.path, tomllib.loads), 1)
        raise Refusal(f"line {line}: {fault.words[:300]}") from None
