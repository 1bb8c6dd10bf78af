"""Writes rows as CSV that a spreadsheet takes for text and numbers, never for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from watcher.model.preview import one_line
from watcher.wire.enums import UsageKey
from watcher.wire.history import Usage, UsageRow

# Where a spreadsheet's separator is the semicolon, one in a title begins a cell too.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@＝＋－＠])')
USAGE_COLUMNS = list(Usage.__annotations__)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA.sub("'", one_line(value, 2000))
    return f"{value:.6f}" if isinstance(value, float) else value


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return out.getvalue()


def usage_csv(rows: list[UsageRow], by: UsageKey) -> str:
    naming_columns = ["key", "title"] if by == "session" else ["key"]
    return as_csv([*naming_columns, *USAGE_COLUMNS], rows)
