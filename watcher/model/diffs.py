"""The difference between two lists of lines, and its text for `git apply`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

CONTEXT_LINES = 3
# An exact comparison costs the product of the two lengths. Longer stretches are first cut at a line that both have.
_MAX_PAIRS, _MAX_CUTS_DEEP = 25_000_000, 12
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NO_NEWLINE = "\n\\ No newline at end of file\n"

# Lines that differ: from and to in the old list, from and to in the new one.
Block = tuple[int, int, int, int]


class Hunk(Struct):
    old_start: int  # the number of lines before it
    new_start: int
    lines: list[str]  # each after its sign

    def side(self, sign: str) -> list[str]:
        """The lines as they were ("-"), or as they became ("+")."""
        return [line[1:] for line in self.lines if line[0] in (" ", sign)]


def lines_of(text: str) -> list[str]:
    """Each with its line break, but for a last one that has none."""
    return _LINE.findall(text)


def count_signs(hunks: Iterable[Hunk]) -> tuple[int, int]:
    """Added and removed."""
    signs = Counter(line[0] for hunk in hunks for line in hunk.lines)
    return signs["+"], signs["-"]


def changed_blocks(
    old: Sequence[str | None], new: Sequence[str | None], old_at: int = 0, new_at: int = 0, depth: int = 0
) -> Iterator[Block]:
    most = min(len(old), len(new))
    head = next((count for count in range(most) if old[count] != new[count]), most)
    tail = next((count for count in range(most - head) if old[-1 - count] != new[-1 - count]), most - head)
    old, new, old_at, new_at = old[head : len(old) - tail], new[head : len(new) - tail], old_at + head, new_at + head
    if len(old) * len(new) <= _MAX_PAIRS and not set(old).isdisjoint(new):
        from rapidfuzz.distance import Indel  # here, since it takes 40 ms to load and most edits do without

        old_from = new_from = 0
        for old_to, new_to, size in Indel.opcodes(old, new).as_matching_blocks():
            if (old_from, new_from) != (old_to, new_to):
                yield old_at + old_from, old_at + old_to, new_at + new_from, new_at + new_to
            old_from, new_from = old_to + size, new_to + size
    elif depth < _MAX_CUTS_DEEP and (cut := _shared_line(old, new)):
        yield from changed_blocks(old[: cut[0]], new[: cut[1]], old_at, new_at, depth + 1)
        yield from changed_blocks(old[cut[0] :], new[cut[1] :], old_at + cut[0], new_at + cut[1], depth + 1)
    elif old or new:
        yield old_at, old_at + len(old), new_at, new_at + len(new)


def _shared_line(old: Sequence[str | None], new: Sequence[str | None]) -> tuple[int, int] | None:
    """The places of the middle one among the lines that each has once."""
    in_old, in_new = Counter(old), Counter(new)
    places = [index for index, line in enumerate(old) if in_old[line] == in_new[line] == 1]
    return (middle := places[len(places) // 2], new.index(old[middle])) if places else None


def hunks_of(old: Sequence[str | None], new: Sequence[str | None], blocks: Iterable[Block]) -> list[Hunk]:
    """None is a line that is not known. A hunk's context stops there."""
    hunks: list[Hunk] = []
    done = 0  # in the old list: the end of the last block

    def context(lines: Sequence[str | None]) -> list[str]:
        known = lines[: lines.index(None)] if None in lines else lines
        return [f" {line}" for line in known]

    for old_from, old_to, new_from, new_to in blocks:
        is_near = old_from - done <= 2 * CONTEXT_LINES and None not in old[done:old_from]
        if hunks and is_near:
            hunks[-1].lines += context(old[done:old_from])
        else:
            if hunks:
                hunks[-1].lines += context(old[done : done + CONTEXT_LINES])
            before = context(old[max(done, old_from - CONTEXT_LINES) : old_from][::-1])[::-1]
            hunks.append(Hunk(old_from - len(before), new_from - len(before), before))
        hunks[-1].lines += (f"-{line}" for line in old[old_from:old_to] if line is not None)
        hunks[-1].lines += (f"+{line}" for line in new[new_from:new_to] if line is not None)
        done = old_to
    if hunks:
        hunks[-1].lines += context(old[done : done + CONTEXT_LINES])
    return hunks


def diff(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    return hunks_of(old, new, changed_blocks(old, new))


def hunks_text(hunks: Iterable[Hunk]) -> str:
    texts = []
    for hunk in hunks:
        old, new = len(hunk.side("-")), len(hunk.side("+"))
        texts.append(f"@@ -{hunk.old_start + bool(old)},{old} +{hunk.new_start + bool(new)},{new} @@\n")
        texts += (line if line.endswith("\n") else line + _NO_NEWLINE for line in hunk.lines)
    return "".join(texts)


def _quoted(name: str) -> str:
    """A name with a line break would otherwise add lines of its own to the patch."""
    escaped = re.sub(
        r'[\x00-\x1f"\\\x7f-\x9f]', lambda char: "".join(f"\\{byte:03o}" for byte in char[0].encode()), name
    )
    return name if escaped == name else f'"{escaped}"'


def file_patch(old_name: str | None, new_name: str | None, hunks: Sequence[Hunk], from_top: str = "") -> str:
    """A name is None where there is no file. `from_top`: the project's path in its repository, with a last `/`.

    git reads plain headers from the folder that it runs in, and its own kind from the repository's top. So its own
    stand only where plain ones cannot say what happened.
    """
    if old_name is None and new_name is not None and not hunks:
        hunks = [Hunk(0, 0, ["+"])]  # one line with nothing in it makes an empty file
    head, is_rename = "", old_name and new_name and old_name != new_name
    if old_name and (is_rename or not (new_name or hunks)):
        old_name, new_name = from_top + old_name, new_name and from_top + new_name
        head = f"diff --git {_quoted(f'a/{old_name}')} {_quoted(f'b/{new_name or old_name}')}\n"
        renaming = f"rename from {_quoted(old_name)}\nrename to {_quoted(new_name or '')}\n"
        head += renaming if is_rename else "deleted file mode 100644\n"
    if not hunks:
        return head and f"{head}\n"  # without the empty line, the next file's header would pass for a part of this

    def side(prefix: str, name: str | None) -> str:
        # Without the tab, the end of a name with a space could pass for a date.
        return "/dev/null" if name is None else _quoted(prefix + name) + "\t" * (" " in name)

    return f"{head}--- {side('a/', old_name)}\n+++ {side('b/', new_name)}\n{hunks_text(hunks)}"
