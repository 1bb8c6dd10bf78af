"""The files that a session has changed in a stretch of time, each as one diff."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from watcher.base.pausable import Work
from watcher.changes.histories import FileHistory, FileStep, add_steps, change_at, histories_of
from watcher.changes.moves import Move
from watcher.index.nodes import CallNode
from watcher.model.diffs import Hunk, diff, file_patch, hunks_text, lines_of
from watcher.model.folders import Folders
from watcher.model.net_change import ChangeSum, Evidence, NetChange
from watcher.model.parts import Part, line_changes
from watcher.views.cards import node_id
from watcher.views.session_at import SessionAt
from watcher.wire.limits import EDITS_LISTED
from watcher.wire.reading import DiffPiece
from watcher.wire.summary import FileEdit, FileFacts, FilesSection

MAX_HIGHLIGHTED_CHARS = 100_000
_MAX_FACTS_KEPT = 20_000
# A patch holds such a file, though git may refuse it. With any other fault it would be refused for sure.
_DOUBTS = ("indentation", "line_ends")


class Stretch(Struct):
    """Some steps of one file that follow each other."""

    history: FileHistory
    start: int
    end: int

    @property
    def steps(self) -> list[FileStep]:
        return self.history.steps[self.start : self.end]

    @property
    def old_path(self) -> str:
        return self.history.path_before(self.start)

    @property
    def path(self) -> str:
        return self.history.path_before(self.end)

    def net(self, evidence: Evidence | None = None) -> Work[NetChange]:
        steps, total = self.history.steps, ChangeSum()
        known_from = next((index for index in range(self.start, 0, -1) if steps[index].edit.is_whole), 0)
        yield from add_steps(total, self.history, known_from, self.start)
        total.begin_here()
        yield from add_steps(total, self.history, self.start, self.end)
        return total.result(evidence)


def describe_step(step: FileStep) -> FileEdit:
    return {"id": node_id(step.thread, step.edit.call), **line_changes(step.edit.added, step.edit.removed)}


def facts_of(stretch: Stretch, net: NetChange, folders: Folders) -> FileFacts:
    added, removed = net.counts
    old_name, name = map(folders.name_in_project, (stretch.old_path, stretch.path))
    facts: FileFacts = {"path": stretch.path, "name": name or stretch.path, "added": added, "removed": removed}
    if net.lacks_old_lines:
        facts["overwrote"] = True
    if net.existed and stretch.old_path != stretch.path:
        facts["was"] = old_name or stretch.old_path
    if not net.exists:
        facts["deleted"] = True
    if not (name or (old_name and net.existed)):
        facts["fault"] = "outside"
    elif net.existed and not (old_name and (name or not net.exists)):
        facts["fault"] = "unlogged"  # it crossed the project's edge
    elif net.fault and (net.existed or net.exists):
        facts["fault"] = net.fault
    return facts


def patch_text(stretch: Stretch, net: NetChange, folders: Folders, from_top: str = "") -> str:
    """'' for a file that a patch leaves out."""
    if facts_of(stretch, net, folders).get("fault") not in (None, *_DOUBTS):
        return ""
    old_name, name = map(folders.name_in_project, (stretch.old_path, stretch.path))
    return file_patch(old_name if net.existed else None, name if net.exists else None, net.hunks, from_top)


def _makers(stretch: Stretch) -> Work[Callable[[Hunk], str]]:
    """Finds the card of the last step that added or removed one of a hunk's lines."""
    latest: dict[str, int] = {}
    for index in range(stretch.start, stretch.end) if len(stretch.steps) > 1 else ():
        change = change_at(stretch.history, index)
        pairs = [(one.old, one.new) for one in change.replacements]
        if change.after is not None or change.deletes:
            pairs = [(change.before or "", change.after or "")]
        hunks = change.hunks or [hunk for old, new in pairs for hunk in diff(lines_of(old), lines_of(new))]
        latest |= {line[0] + line[1:].strip(): index for hunk in hunks for line in hunk.lines if line[0] != " "}
        yield

    def maker(hunk: Hunk) -> str:
        telling = (line[0] + line[1:].strip() for line in hunk.lines if any(map(str.isalnum, line)))
        index = max((latest[line] for line in telling if line in latest), default=stretch.end - 1)
        return describe_step(stretch.history.steps[index])["id"]

    return maker


def pieces_of(stretch: Stretch, net: NetChange) -> Work[list[tuple[DiffPiece, Part | None]]]:
    """Each one's `html` is for the caller to make of its part."""
    maker, found = (yield from _makers(stretch)), []
    for piece in net.pieces:
        code = "\n".join(line[1:].rstrip("\r\n") for hunk in piece.hunks for line in hunk.lines)
        steps = list(map(maker, piece.hunks))
        described = DiffPiece(hunks=hunks_text(piece.hunks), is_placed=piece.is_placed, steps=steps, html=[])
        found.append((described, Part("", "code", code, stretch.path) if len(code) <= MAX_HIGHLIGHTED_CHARS else None))
    return found


class ChangedFiles:
    """Of one session. It keeps what it has worked out, since a new step changes one file at a time."""

    def __init__(self) -> None:
        self._moves: dict[CallNode, list[Move]] = {}
        self._facts: dict[tuple[object, ...], FileFacts] = {}

    def stretches(self, moment: SessionAt, since: float = -1) -> Work[list[Stretch]]:
        histories = yield from histories_of(moment, self._moves)

        def later(history: FileHistory) -> Iterator[int]:
            return (index for index, step in enumerate(history.steps) if step.due > since)

        found = [Stretch(one, start, len(one.steps)) for one in histories if (start := next(later(one), -1)) >= 0]
        return sorted(found, key=lambda stretch: stretch.history.steps[stretch.start].due)

    def section(self, moment: SessionAt, since: float = -1) -> Work[FilesSection]:
        files, folders = FilesSection(files_changed=[]), moment.session.folders
        if len(self._facts) > _MAX_FACTS_KEPT:
            self._facts.clear()
        for stretch in (yield from self.stretches(moment, since)):
            steps = stretch.steps
            key = stretch.old_path, stretch.path, stretch.start, stretch.end, steps[-1].edit.call, folders.cwd
            if (facts := self._facts.get(key)) is None:
                facts = self._facts[key] = facts_of(stretch, (yield from stretch.net()), folders)
            files["files_changed"].append({**facts, "edits": list(map(describe_step, steps[-EDITS_LISTED:]))})
            yield
        return files
