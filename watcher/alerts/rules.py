"""The alert rules: the built-in ones, as the user's TOML changes them and adds to them."""

import math
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any, get_args

from msgspec import Struct, field

from watcher.base.fields import Json
from watcher.base.toml_text import KeyFault, KeyPath, read_toml
from watcher.model.preview import one_line
from watcher.wire.enums import Concern, Level

VERSION = 1
MAX_RULES, MAX_SEARCHED_CHARS = 100, 20_000
# RE2 never backtracks: a search costs at most the text's length times the size of the compiled pattern.
_MAX_ABOVE = 1e15
_MAX_PATTERN_SIZE = 1000
_LEVELS = (*get_args(Level), "off")
_BUILT_IN: dict[str, Level] = {
    "loop": "warn", "destructive": "danger", "secrets": "warn", "context": "warn", "session_cost": "warn",
    "day_cost": "warn",
}  # fmt: skip
# The built-in rules that compare a figure with `above`, and its default.
_LIMITS = {"context": 80.0, "session_cost": math.inf, "day_cost": math.inf}
_NAME = re.compile(r"[\w-]{1,40}")

Search = Callable[[str], object]


class Rule(Struct, frozen=True, eq=False):
    name: str
    level: Level = "warn"
    tools: tuple[str, ...] = ()
    field: str = ""  # of the call's input; without one, its telling argument
    pattern: Search | None = None  # a built-in rule that has one goes by that alone
    unless: Search | None = None
    text: str = ""
    above: float = math.inf

    def label_for(self, concern: Concern) -> str:
        """The user's own words, if any stand in the place of the concern's."""
        return self.text or (self.name if concern == "pattern" else "")

    def covers(self, tool: str) -> bool:
        return not self.tools or any(fnmatchcase(tool.lower(), wanted) for wanted in self.tools)


def _built_in() -> dict[str, Rule]:
    return {name: Rule(name, level, above=_LIMITS.get(name, math.inf)) for name, level in _BUILT_IN.items()}


class Rules(Struct, frozen=True, eq=False):
    by_name: dict[str, Rule] = field(default_factory=_built_in)  # those that are on
    fault: str | None = None  # of the user's file, which is then left aside

    def limit(self, name: str) -> float:
        return self.by_name[name].above if name in self.by_name else math.inf


def _search(path: KeyPath, given: str) -> Search:
    import re2

    options = re2.Options()
    options.log_errors, options.never_capture = False, True
    try:
        compiled = re2.compile(given, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace")
        raise KeyFault(path, f"{cause}; patterns are RE2's, without lookaround or backreferences") from None
    if compiled.programsize > _MAX_PATTERN_SIZE:
        raise KeyFault(path, "this pattern is too large to be quick; split it, or lower its counts of repeats")
    return lambda text: compiled.search(text[:MAX_SEARCHED_CHARS])


def _value(path: KeyPath, given: object) -> object:
    key = path[-1]
    if key == "above":
        if type(given) not in (int, float) or not 0 < given < _MAX_ABOVE:  # type: ignore[operator]
            raise KeyFault(path, "above is a positive number without quotes, such as 20")
        if path[1] == "context" and not 1 < given <= 100:  # type: ignore[operator]
            raise KeyFault(path, "for the context, above is a percentage, such as 80")
        return given
    texts: list[Any] = given if key == "tool" and type(given) is list else [given]
    if not (texts and all(type(text) is str and text for text in texts)):
        raise KeyFault(path, f"{key} needs words in quotes")
    if key == "level" and texts[0].lower() not in _LEVELS:
        raise KeyFault(path, f"level is one of {', '.join(_LEVELS)}")
    if key in ("pattern", "unless"):
        if "\b" in texts[0]:
            raise KeyFault(path, r"in double quotes \b is a backspace; put the pattern in single quotes")
        return _search(path, texts[0])
    if key == "tool":
        return tuple(name.strip().lower() for text in texts for name in re.split("[|,]", text))
    return str(texts[0]).lower() if key == "level" else one_line(texts[0], 100)


def _rule(name: str, given: object) -> Rule | None:
    path = "rules", name
    if type(given) is not dict or not _NAME.fullmatch(name):
        raise KeyFault(path, "each rule is a table with a short name of its own, such as [rules.production]")
    keys = ["level", *(["above"] if name in _LIMITS else ["tool", "field", "pattern", "unless", "text"])]
    if "above" in given and name not in _LIMITS:
        raise KeyFault((*path, "above"), f"only these rules take above: {', '.join(_LIMITS)}")
    if unknown := [key for key in given if key not in keys]:
        raise KeyFault((*path, unknown[0]), f"{name} has no key {unknown[0]!r}; it takes {', '.join(keys)}")
    values: Json = {"tools" if key == "tool" else key: _value((*path, key), value) for key, value in given.items()}
    if name not in _BUILT_IN:
        if values.keys().isdisjoint(("pattern", "tools")):
            raise KeyFault(path, f"{name} needs a pattern or a tool; the built-in rules are {', '.join(_BUILT_IN)}")
        values.setdefault("pattern", lambda _: True)
    defaults: Json = {"level": _BUILT_IN.get(name, "warn"), "above": _LIMITS.get(name, math.inf)}
    return None if values.get("level") == "off" else Rule(name, **(defaults | values))


def _rules(table: Json) -> Rules:
    if table and table.get("version") != VERSION:
        is_newer = type(version := table.get("version")) is int and version > VERSION
        raise KeyFault(("version",), "it is for a newer watcher" if is_newer else f"it must begin: version = {VERSION}")
    if unknown := [key for key in table if key not in ("version", "rules")]:
        raise KeyFault((unknown[0],), f"unknown key {unknown[0]!r}; a rule begins like [rules.production]")
    given = table.get("rules", {})
    if type(given) is not dict or len(given) > MAX_RULES:
        raise KeyFault(("rules",), f"write each of at most {MAX_RULES} rules as a table, such as [rules.production]")
    rules = {**_built_in(), **{name: _rule(name, rule) for name, rule in given.items()}}
    return Rules({name: rule for name, rule in rules.items() if rule})


def read_rules(text: str) -> Rules:
    """It refuses with the line and the cause."""
    return read_toml(text, _rules)
