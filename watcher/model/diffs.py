"""The difference between two lists of lines, and its text for `git apply`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from msgspec import Struct

CONTEXT_LINES = 3
# An exact comparison costs the product of the two lengths. Longer stretches are first cut at a line that both have.
_MAX_PAIRS = 25_000_000
_MAX_CUTS_DEEP = 12
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_HUNK_HEADER = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@")
_NO_NEWLINE = "\n\\ No newline at end of file\n"


class Block(NamedTuple):
    """A block is a range of old lines, and the range of new lines that takes its place."""

    old_from: int
    old_to: int
    new_from: int
    new_to: int


class Hunk(Struct):
    old_start: int  # the number of lines before it
    new_start: int
    lines: list[str]  # each begins with its sign: "+", "-" or a space

    def side(self, sign: str) -> list[str]:
        """Gives the lines as they were ("-"), or as they became ("+")."""
        return [line[1:] for line in self.lines if line[0] in (" ", sign)]


def lines_of(text: str) -> list[str]:
    """Splits a text into lines that keep their line breaks. Only the last may have none."""
    return _LINE.findall(text)


def count_signs(hunks: Iterable[Hunk]) -> tuple[int, int]:
    """Counts the lines that are added, and those that are removed."""
    signs = Counter(line[0] for hunk in hunks for line in hunk.lines)
    return signs["+"], signs["-"]


def _matches(old: Sequence[str | None], new: Sequence[str | None]) -> Iterable[tuple[int, int, int]]:
    """Gives where each common stretch begins in both lists, and its length. The last is an empty one at their ends."""
    shared = set(old).intersection(new)
    in_old = [index for index, line in enumerate(old) if line in shared]
    in_new = [index for index, line in enumerate(new) if line in shared]
    if [old[index] for index in in_old] == [new[index] for index in in_new]:  # so all of them match
        return [*zip(in_old, in_new, repeat(1)), (len(old), len(new), 0)]
    from rapidfuzz.distance import Indel  # here, since it takes 40 ms and 3 MB to load, and most edits do without

    return ((block.a, block.b, block.size) for block in Indel.opcodes(old, new).as_matching_blocks())


def changed_blocks(
    old: Sequence[str | None], new: Sequence[str | None], old_at: int = 0, new_at: int = 0, depth: int = 0
) -> Iterator[Block]:
    """Gives the blocks in which two lists differ. `old_at` and `new_at` say where the lists begin in their files."""
    shorter = min(len(old), len(new))
    same_at_start = next((count for count in range(shorter) if old[count] != new[count]), shorter)
    rest = shorter - same_at_start
    same_at_end = next((count for count in range(rest) if old[-1 - count] != new[-1 - count]), rest)
    old = old[same_at_start : len(old) - same_at_end]
    new = new[same_at_start : len(new) - same_at_end]
    old_at += same_at_start
    new_at += same_at_start
    if len(old) * len(new) <= _MAX_PAIRS and not set(old).isdisjoint(new):
        old_from = new_from = 0
        for old_to, new_to, size in _matches(old, new):
            if (old_from, new_from) != (old_to, new_to):
                yield Block(old_at + old_from, old_at + old_to, new_at + new_from, new_at + new_to)
            old_from, new_from = old_to + size, new_to + size
        return
    cut = _shared_line(old, new) if depth < _MAX_CUTS_DEEP else None
    if cut:
        old_cut, new_cut = cut
        yield from changed_blocks(old[:old_cut], new[:new_cut], old_at, new_at, depth + 1)
        yield from changed_blocks(old[old_cut:], new[new_cut:], old_at + old_cut, new_at + new_cut, depth + 1)
    elif old or new:
        yield Block(old_at, old_at + len(old), new_at, new_at + len(new))


def _shared_line(old: Sequence[str | None], new: Sequence[str | None]) -> tuple[int, int] | None:
    """Finds the lines that each list has exactly once, and gives the middle one's place in both."""
    in_old, in_new = Counter(old), Counter(new)
    places = [index for index, line in enumerate(old) if in_old[line] == in_new[line] == 1]
    if not places:
        return None
    middle = places[len(places) // 2]
    return middle, new.index(old[middle])


def hunks_of(old: Sequence[str | None], new: Sequence[str | None], blocks: Iterable[Block]) -> list[Hunk]:
    """Joins blocks into hunks with context. None stands for a line that is not known, and the context stops there."""
    hunks: list[Hunk] = []
    last_block_end = 0  # in the old list

    def context(lines: Sequence[str | None]) -> list[str]:
        known = lines[: lines.index(None)] if None in lines else lines
        return [f" {line}" for line in known]

    for old_from, old_to, new_from, new_to in blocks:
        is_near = old_from - last_block_end <= 2 * CONTEXT_LINES and None not in old[last_block_end:old_from]
        if hunks and is_near:
            hunks[-1].lines += context(old[last_block_end:old_from])
        else:
            if hunks:
                hunks[-1].lines += context(old[last_block_end : last_block_end + CONTEXT_LINES])
            before = context(old[max(last_block_end, old_from - CONTEXT_LINES) : old_from][::-1])[::-1]
            hunks.append(Hunk(old_from - len(before), new_from - len(before), before))
        hunks[-1].lines += (f"-{line}" for line in old[old_from:old_to] if line is not None)
        hunks[-1].lines += (f"+{line}" for line in new[new_from:new_to] if line is not None)
        last_block_end = old_to
    if hunks:
        hunks[-1].lines += context(old[last_block_end : last_block_end + CONTEXT_LINES])
    return hunks


def diff(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    return hunks_of(old, new, changed_blocks(old, new))


def _range_text(lines_before: int, length: int) -> str:
    """Gives a range as a hunk's header has it: by its first line, or by the line before it if it is empty."""
    return f"{lines_before + 1 if length else lines_before},{length}"


def hunks_text(hunks: Iterable[Hunk]) -> str:
    texts = []
    for hunk in hunks:
        old_range = _range_text(hunk.old_start, len(hunk.side("-")))
        new_range = _range_text(hunk.new_start, len(hunk.side("+")))
        texts.append(f"@@ -{old_range} +{new_range} @@\n")
        texts += (line if line.endswith("\n") else line + _NO_NEWLINE for line in hunk.lines)
    return "".join(texts)


def _lines_before(start: str, length: str | None) -> int:
    return int(start) if length == "0" else max(0, int(start) - 1)


def hunks_in(patch: str) -> list[Hunk]:
    """Reads the hunks of one file's unified diff, such as `hunks_text` gives."""
    hunks: list[Hunk] = []
    for line in lines_of(patch):
        if header := _HUNK_HEADER.match(line):
            hunks.append(Hunk(_lines_before(header[1], header[2]), _lines_before(header[3], header[4]), []))
        elif hunks and line[0] in "+- ":
            hunks[-1].lines.append(line)
        elif hunks and hunks[-1].lines and line[0] == "\\":  # "\ No newline at end of file"
            hunks[-1].lines[-1] = hunks[-1].lines[-1].removesuffix("\n")
    return [hunk for hunk in hunks if hunk.lines]


def _quoted(name: str) -> str:
    """Quotes a file's name as git does, since one with a line break would add lines of its own to the patch."""
    escaped = re.sub(
        r'[\x00-\x1f"\\\x7f-\x9f]', lambda char: "".join(f"\\{byte:03o}" for byte in char[0].encode()), name
    )
    return name if escaped == name else f'"{escaped}"'


def file_patch(old_name: str | None, new_name: str | None, hunks: Sequence[Hunk], from_top: str = "") -> str:
    """Gives the patch of one file. A name is None where there is no file.

    `from_top` is the project's path in its repository, with a last `/`.

    git reads plain headers from the folder that it runs in, and its own kind from the repository's top. So its own
    stand only where plain ones cannot say what happened.
    """
    if old_name is None and new_name is not None and not hunks:
        hunks = [Hunk(0, 0, ["+"])]  # one line with nothing in it makes an empty file
    head = ""
    is_rename = old_name and new_name and old_name != new_name
    removes_empty_file = not (new_name or hunks)
    if old_name and (is_rename or removes_empty_file):
        old_name = from_top + old_name
        if new_name:
            new_name = from_top + new_name
        head = f"diff --git {_quoted(f'a/{old_name}')} {_quoted(f'b/{new_name or old_name}')}\n"
        renaming = f"rename from {_quoted(old_name)}\nrename to {_quoted(new_name or '')}\n"
        head += renaming if is_rename else "deleted file mode 100644\n"
    if not hunks:
        # Without the empty line, the next file's header would pass for a part of this one.
        return f"{head}\n" if head else ""

    def side(prefix: str, name: str | None) -> str:
        if name is None:
            return "/dev/null"
        # Without the tab, the end of a name with a space could pass for a date.
        return _quoted(prefix + name) + ("\t" if " " in name else "")

    return f"{head}--- {side('a/', old_name)}\n+++ {side('b/', new_name)}\n{hunks_text(hunks)}"
