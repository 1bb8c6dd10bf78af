"""What `apply_patch` does to a file: by the patch that the model wrote, or by the diff that Codex logged for it."""

import re

from msgspec import Struct

from watcher.base.fields import Json, as_text
from watcher.model.diffs import Hunk, hunks_in, lines_of
from watcher.model.file_changes import Change, Replacement, is_crlf, with_lf
from watcher.model.records import Content

BEGIN = "*** Begin Patch"
# Each file is a card. A patch of more files has the rest in its last.
MAX_FILES = 200
_FILE = re.compile(r"^[ \t]{0,20}\*\*\* (Add|Update|Delete) File: ([^\n]{1,4096})\n?", re.MULTILINE)
_MOVE = "*** Move to: "


class FilePatch(Struct):
    """This is the part of a patch that concerns one file."""

    action: str  # add, update or delete
    path: str
    moved_to: str
    text: str


def files_in(patch: str) -> list[FilePatch]:
    patch = patch.partition("\n*** End Patch")[0] + "\n"
    _, *pieces = _FILE.split(patch, MAX_FILES)
    files = []
    for action, path, text in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        moved_to = ""
        if text.startswith(_MOVE):
            moved_to, _, text = text.removeprefix(_MOVE).partition("\n")
        files.append(FilePatch(action.lower(), path.strip(), moved_to.strip(), text))
    return files


def written_hunks(text: str) -> list[Hunk]:
    """Gives the hunks of a file's patch. They have no line numbers."""
    hunks = [Hunk(0, 0, [])]
    for line in lines_of(with_lf(text)):
        if line.startswith("@@"):
            hunks.append(Hunk(0, 0, []))
        elif line[0] in "+- ":
            hunks[-1].lines.append(line)
        elif line == "\n":
            hunks[-1].lines.append(" \n")
    return [hunk for hunk in hunks if any(line[0] != " " for line in hunk.lines)]


def written_change(action: str, text: str) -> Change:
    if action == "delete":
        return Change(deletes=True)
    if action == "add":
        return Change(creates=True, after="".join(line[1:] for line in lines_of(text) if line[0] == "+"))
    sides = (("".join(hunk.side("-")), "".join(hunk.side("+"))) for hunk in written_hunks(text))
    return Change(replacements=[Replacement(old, new) for old, new in sides])


def contents_in(text: str) -> list[Content]:
    """Gives what the patches anywhere in a text put into their files, or take out of them."""
    contents: list[Content] = []
    for patch in text.split(BEGIN)[1:]:
        for file in files_in(patch):
            sides = ["".join(hunk.side(sign)) for hunk in written_hunks(file.text) for sign in "-+"]
            contents += (Content(side, path) for side in sides for path in (file.path, file.moved_to) if path)
    return contents


def logged_change(fields: Json) -> Change | None:
    """Reads one entry of an event's `changes`."""
    content = fields.get("content")
    if fields.get("type") == "add" and type(content) is str:
        return Change(creates=True, after=with_lf(content), is_crlf=is_crlf(content))
    if fields.get("type") == "delete":
        if type(content) is not str:
            return Change(deletes=True)
        return Change(deletes=True, before=with_lf(content), was_crlf=is_crlf(content))
    hunks = hunks_in(as_text(fields.get("unified_diff")))
    if not hunks:
        return None
    change = Change(hunks=hunks, context_lines=1)
    old, new = ("".join(line for hunk in hunks for line in hunk.side(sign)) for sign in "-+")
    if "\r\n" in old + new:
        change.was_crlf = is_crlf(old)
        change.has_mixed_ends = not (is_crlf(old) and is_crlf(new))
        for hunk in hunks:
            hunk.lines = list(map(with_lf, hunk.lines))
    return change
