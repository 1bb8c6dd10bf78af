"""A table's column whose heading names a secret: in Markdown, a database's output, CSV, HTML or SQL."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from watcher.export.redact.findings import Finding, Rule
from watcher.export.redact.rules.names import SecretName, fits_name, secret_name
from watcher.export.redact.values import is_words, secret_at

_Span = tuple[int, int]

_MAX_LINE_CHARS, _MAX_ROWS = 4000, 100_000
# What follows the telling word in a heading.
_ENDS_HEADING = re.compile(r"""[\w ]{1,24}?(?:\([\w ]{1,24}\))?["*`]{0,2}[ ]?(?:[|│┃,;\t]|\r?\n|[ ]{2})""")
# A file's line may come with its number, and a patch's with its sign.
_LINE_NUMBER, _SIGN = re.compile(r" {0,9}\d{1,7}[\t→]"), re.compile(r"[-+ ]?")
_BORDER = re.compile(r"[ \t]*[-=+|:─-╿][-=+|: \t─-╿]+\r?")
_HEADING = re.compile(r"[^\W\d][\w ./()#-]{0,39}|#")
# By what divides the cells: one cell, and that divider.
_CELLS = {
    "bars": re.compile(r"([^|│┃]*)(?:[|│┃]|\Z)"),
    "tabs": re.compile(r"([^\t]*)(?:\t|\Z)"),
    "commas": re.compile(r"""("(?:[^"]|"")*+"|[^,]*)(?:,|\Z)"""),
    "semicolons": re.compile(r"""("(?:[^"]|"")*+"|[^;]*)(?:;|\Z)"""),
    "columns": re.compile(r" *(\S+(?: \S+)*)(?: +|\Z)"),
    "words": re.compile(r" *(\S+)(?: +|\Z)"),
}
_NO_VALUE = re.compile(r"(?i:yes|no|unset|set|required|optional|hidden|same|ok|\(\w+\)|[\d.,]{1,3})")
_HTML_HEADINGS = re.compile(r"<th\b[^>]{0,200}>([^<]{0,60})</th>\s*", re.IGNORECASE)
_HTML_PIECE = re.compile(r"(<tr\b)|<td\b[^>]{0,200}>(?:\s*<\w+>)*([^<]{0,500})|</?table|\0", re.IGNORECASE)
_INSERT = re.compile(r"insert into [^\s(]{1,100} ?\(([^()]{1,2000})\)\s{0,40}values\s{0,40}(?=\()", re.IGNORECASE)
_COPY = re.compile(r"COPY \S{1,100} \(([^()]{1,2000})\) FROM stdin;\r?\n")
_SQL_VALUE = re.compile(
    r"""\s*(?:\\?'((?:[^'\\\n]|''|\\[^'\n])*+)\\?'  # a string
    | \w+\(\\?'([^'\\\n]*+)\\?'(?:[^()]|\([^()]*\))*+\)  # one that a function hashes
    | (?:[^,()]|\([^()]*\))*+)\s*[,)]""",
    re.VERBOSE,
)
_NEXT_SQL_ROW = re.compile(r"\s{0,40},?\s{0,40}(?:\d{1,7}[\t→]|\+)?\s{0,40}\(")


def _column_name(heading: str) -> SecretName | None:
    name = secret_name(heading.partition("(")[0].strip(' "`*[]\n\t'))
    return name if name and name.is_clear else None


def _secrets_in(text: str, cells: Iterable[tuple[SecretName | None, _Span]]) -> Iterator[Finding]:
    for name, (start, end) in cells:
        value = text[start:end]
        # A parser's tokens, the names of secrets, or how tests have passed.
        is_worded = name and (name.kind == "token" or name.is_english) and is_words(value)
        if name and not is_worded and not _NO_VALUE.fullmatch(value) and fits_name(value, name):
            yield from secret_at(text, start, end, name.kind)


def _trimmed(text: str, start: int, end: int) -> _Span:
    cell = text[start:end].rstrip("\r")
    start += len(cell) - len(cell := cell.lstrip())
    end = start + len(cell := cell.rstrip())
    mark = next(
        (mark for mark in ("**", "`", '"') if len(cell) > 2 and cell.startswith(mark) and cell.endswith(mark)), ""
    )
    return start + len(mark), end - len(mark)


def _cells(text: str, line: _Span, divider: str) -> list[_Span]:
    position, end = line[0], line[1] - text.endswith("\r", *line)
    cells = []
    while position < end and (cell := _CELLS[divider].match(text, position, end)):
        cells.append(_trimmed(text, *cell.span(1)))
        position = cell.end()
    if divider in ("tabs", "commas", "semicolons") and text.endswith(("\t", ",", ";"), line[0], end):
        cells.append((end, end))
    return cells


def _lines_from(text: str, start: int, prefix: re.Pattern[str] | None) -> Iterator[_Span]:
    while (end := text.find("\n", start, start + _MAX_LINE_CHARS)) >= 0:
        before = prefix and prefix.match(text, start, end)
        yield before.end() if before else start, end
        start = end + 1


def _rows(text: str, lines: Iterator[_Span], divider: str, width: int) -> Iterator[list[_Span]]:
    for line in islice(lines, _MAX_ROWS):
        if _BORDER.fullmatch(text, *line):
            continue
        cells = _cells(text, line, divider)
        if len(cells) != width and divider == "columns":  # a long value leaves one space before the next
            cells = _cells(text, line, "words")
        if len(cells) != width:
            return
        yield cells


def _is_first_row(text: str, start: int, prefix: re.Pattern[str] | None, divider: str, width: int) -> bool:
    """In a table of names and values, a row for the password is no heading."""
    for _ in range(2):
        earlier = text.rfind("\n", max(0, start - _MAX_LINE_CHARS), max(0, start - 1)) + 1
        if not earlier or (line := next(_lines_from(text, earlier, prefix), None)) is None:
            return True
        if not _BORDER.fullmatch(text, *line):
            return len(_cells(text, line, divider)) != width
        start = earlier
    return True


def _in_lines(text: str, at: int) -> Iterator[Finding]:
    if not _ENDS_HEADING.match(text, at) or not (start := text.rfind("\n", max(0, at - _MAX_LINE_CHARS), at) + 1):
        return
    prefix = _LINE_NUMBER if _LINE_NUMBER.match(text, start) else _SIGN if text[start] in "+-" else None
    lines = _lines_from(text, start, prefix)
    if (first := next(lines, None)) is None:
        return
    for divider in ("bars", "tabs", "commas", "semicolons", "columns"):
        headings = [text[slice(*cell)] for cell in _cells(text, first, divider)]
        named = headings[1:] if divider == "bars" and headings[:1] == [""] else headings
        # Arguments that are spread over several lines look like CSV, but they are indented.
        is_code = divider in ("commas", "semicolons") and text[first[0]].isspace()
        is_code = is_code or (headings[:1] == ["#"] and len(headings) == 2)  # a comment
        if len(headings) < 2 or is_code or not all(map(_HEADING.fullmatch, named)):
            continue
        names = list(map(_column_name, headings))
        if any(names) and _is_first_row(text, start, prefix, divider, len(headings)):
            for row in _rows(text, lines, divider, len(headings)):
                yield from _secrets_in(text, zip(names, row, strict=True))
        return


def _in_html(text: str, at: int) -> Iterator[Finding]:
    if text[max(0, at - 200) : at].rstrip().lower().endswith("</th>"):
        return
    names = []
    while heading := _HTML_HEADINGS.match(text, at):
        names.append(_column_name(heading[1]))
        at = heading.end()
    column = 0
    for piece in _HTML_PIECE.finditer(text, at) if any(names) and len(names) > 1 else ():
        if piece[1]:
            column = 0
        elif piece[2] is None:
            return
        elif (column := column + 1) <= len(names):
            yield from _secrets_in(text, [(names[column - 1], _trimmed(text, *piece.span(2)))])


def _in_insert(text: str, at: int) -> Iterator[Finding]:
    if not (insert := _INSERT.match(text, at)) or not any(names := list(map(_column_name, insert[1].split(",")))):
        return
    position = insert.end()
    while row := _NEXT_SQL_ROW.match(text, position):
        position = row.end()
        for name in names:
            if not (value := _SQL_VALUE.match(text, position, position + _MAX_LINE_CHARS)):
                return
            if value.lastindex:
                yield from _secrets_in(text, [(name, value.span(value.lastindex))])
            position = value.end()


def _in_dump(text: str, at: int) -> Iterator[Finding]:
    """As pg_dump writes a table."""
    if (dump := _COPY.match(text, at)) and any(names := list(map(_column_name, dump[1].split(",")))):
        prefix = _LINE_NUMBER if re.search(r"\d[\t→]\Z", text[max(0, at - 2) : at]) else None
        for row in _rows(text, _lines_from(text, dump.end(), prefix), "tabs", len(names)):
            yield from _secrets_in(text, zip(names, row, strict=True))


RULES = (
    Rule(("pass", "pwd", "secret", "token", "key", "pin", "密码", "密钥", "口令"), _in_lines),
    Rule(("<th",), _in_html),
    Rule(("insert into ",), _in_insert),
    Rule(("copy ",), _in_dump),
)
