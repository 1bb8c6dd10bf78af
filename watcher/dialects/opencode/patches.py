"""The diffs that OpenCode stores with an edit."""

import re
from collections import defaultdict
from itertools import islice

from watcher.base.fields import Json, as_object, as_objects, as_text
from watcher.model.diffs import Hunk, hunks_in, hunks_text
from watcher.model.paths import identity, joined

_FILE_HEADER = re.compile(
    r"^\*{3} (?:Add|Update|Delete) File: (?P<path>.{1,4000})$(?:\n\*{3} Move to: (?P<target>.{1,4000})$)?", re.MULTILINE
)
_MAX_FILES = 300
# Early versions store the whole file before and after each edit. Of a larger one, the diff must do.
_MAX_WHOLE_CHARS = 256 << 10
_STATUSES = {"add": "added", "delete": "deleted", "added": "added", "deleted": "deleted"}


def _whole_lines(arguments: Json) -> list[str]:
    """Gives the lines in a call's input that are known from their very start."""
    lines = [line[1:] for line in as_text(arguments.get("patchText")).split("\n") if line.startswith(("+", "-"))]
    for name in ("oldString", "newString"):
        first, *others = as_text(arguments.get(name)).split("\n")
        lines += [first, *others] if first.startswith((" ", "\t")) else others
    return lines


def _lost_indentation(hunks: list[Hunk], whole_lines: list[str]) -> str | None:
    """Gives the indentation that OpenCode has taken off all lines of a diff, or None if the input does not tell."""
    by_words: defaultdict[str, set[str]] = defaultdict(set)
    for line in whole_lines:
        by_words[line.strip()].add(line.rstrip())
    for line in (line[1:].rstrip() for hunk in hunks for line in hunk.lines if line[0] != " "):
        fitting = by_words.get(line.strip(), set())
        if line and len(fitting) == 1 and (whole := next(iter(fitting))).endswith(line):
            return whole.removesuffix(line)
    is_at_top = hunks[0].old_start == 0 and not hunks[0].lines[0][1:2].isspace()
    return "" if is_at_top else None  # a file's first line is taken to have none


def _described(file: Json, whole_lines: list[str] | None) -> Json:
    """`whole_lines` is None for a diff that is known to have all its indentation."""
    hunks = hunks_in(as_text(file.get("patch") or file.get("diff")))
    indentation = _lost_indentation(hunks, whole_lines) if hunks and whole_lines is not None else ""
    for hunk in hunks if indentation else ():
        hunk.lines = [f"{line[0]}{indentation}{line[1:]}" if line[1:].strip() else line for line in hunk.lines]
    status = _STATUSES.get(as_text(file.get("type") or file.get("status")), "modified")
    edited = {"status": status, "patch": hunks_text(hunks), "lacks_indentation": indentation is None}
    before, after = file.get("before"), file.get("after")
    if type(before) is str and type(after) is str and len(before) + len(after) < _MAX_WHOLE_CHARS:
        edited |= {"before": before, "after": after}
    return edited


def edited_file(arguments: Json, metadata: Json, cwd: str) -> Json:
    """Gives what an editing tool says of the file that the arguments name, in one shape for all versions."""
    files = as_objects(metadata.get("files"))[:_MAX_FILES]
    if "patchText" in arguments:
        paths = (identity(as_text(arguments.get(name))) for name in ("filePath", "movePath"))
        by_path = {identity(joined(cwd, as_text(file.get("filePath") or file.get("file")))): file for file in files}
        file = next((by_path[path] for path in paths if path in by_path), None)
        return _described(file, _whole_lines(arguments)) if file else {}
    if files:
        return _described(files[0], None)
    if diff := metadata.get("diff"):
        return _described(as_object(metadata.get("filediff")) | {"patch": diff}, _whole_lines(arguments))
    return {}


def split_by_file(patch: str, cwd: str) -> list[Json]:
    """Gives the arguments of one call for each file that a patch names, with that file's part of it."""
    headers = list(islice(_FILE_HEADER.finditer(patch), _MAX_FILES))
    ends = [header.start() for header in headers[1:]]
    calls = []
    for header, end in zip(headers, [*ends, len(patch)], strict=False):
        text = patch[header.start() : end].rstrip("\r\n").removesuffix("*** End Patch").rstrip("\r\n")
        arguments = {"filePath": joined(cwd, header["path"].strip()), "patchText": text}
        if header["target"]:
            arguments["movePath"] = joined(cwd, header["target"].strip())
        calls.append(arguments)
    return calls
