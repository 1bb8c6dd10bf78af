"""Each file's steps in their order, followed through the commands that moved it."""

import posixpath
from collections.abc import Iterator

from msgspec import Struct

from watcher.base.pausable import Work
from watcher.changes.moves import Move, moves_in
from watcher.index.nodes import CallNode, Edit
from watcher.index.thread import Thread
from watcher.model.file_changes import Change
from watcher.model.net_change import ChangeSum
from watcher.model.paths import below, identity, joined, last_name
from watcher.views.session_at import SessionAt
from watcher.views.texts import call_of


class FileStep(Struct):
    thread: Thread
    edit: Edit
    due: int
    path: str  # where the file is afterwards
    change: Change | None = None  # where the command's own words are all that tells
    only_moves: bool = False


class FileHistory(Struct, eq=False):
    origin: str
    steps: list[FileStep] = []

    def path_before(self, index: int) -> str:
        return self.steps[index - 1].path if index else self.origin


def change_at(history: FileHistory, index: int) -> Change:
    step = history.steps[index]
    thread, node = step.thread, step.edit.call
    if step.change or step.only_moves:
        return step.change or Change()
    if node.category == "shell":
        own = thread.own_result(node)
        return (own.file_changes().get(step.edit.path) if own else None) or Change(is_unlogged=True)
    change = call_of(thread, node).change(thread.own_result(node))
    changed = history.steps[index - 1].edit.call.answered if index else -1
    for read in step.edit.reads if change.before is None and not change.creates else ():
        result = thread.own_result(read) if read.answered >= changed else None
        if excerpt := result and call_of(thread, read).excerpt(result):
            change.seen.append(excerpt)
    return change


def add_steps(total: ChangeSum, history: FileHistory, start: int, end: int) -> Iterator[None]:
    """An edit between two that hold the whole file adds nothing to them, and is not read."""
    steps = history.steps
    for index in range(start, end):
        is_between = start < index < end - 1 and all(step.edit.is_whole for step in steps[index - 1 : index + 2])
        if not (is_between or steps[index].only_moves):
            total.take(change_at(history, index))
            yield


class _Tracker:
    def __init__(self, edited: dict[str, str]) -> None:
        self._edited = edited  # every path that an edit names, in its first spelling, by its identity
        self._current: dict[str, FileHistory] = {}
        self.histories: list[FileHistory] = []

    def _at(self, path: str) -> FileHistory:
        if (key := identity(path)) not in self._current:
            self.histories.append(self._current.setdefault(key, FileHistory(path)))
        return self._current[key]

    def edit(self, thread: Thread, edit: Edit, due: int) -> None:
        history = self._at(edit.path)
        history.steps.append(FileStep(thread, edit, due, history.path_before(len(history.steps))))

    def _under(self, folder: str, keys: dict[str, str] | dict[str, FileHistory]) -> list[str]:
        """The rest of each such path: '' for the folder's own."""
        own = identity(folder)
        if own in keys:
            return [""]
        return [below(self._edited.get(key, key), folder) or "" for key in keys if key.startswith(own + "/")]

    def _there(self, path: str) -> FileHistory | None:
        history = self._current.get(identity(path))
        return None if history is None or ((last := history.steps[-1].change) and last.deletes) else history

    def move(self, thread: Thread, call: CallNode, due: int, move: Move) -> None:
        def note(history: FileHistory, path: str, change: Change | None) -> None:
            history.steps.append(FileStep(thread, Edit(call, path, 0, 0), due, path, change, change is None))

        if move.target is None:
            for rest in self._under(move.source, self._current):
                if history := self._there(joined(move.source, rest)):
                    note(history, history.steps[-1].path, Change(deletes=True))
            return
        target, inner = move.target, joined(move.target, last_name(move.source))
        is_file = _has_suffix(move.source)
        if move.is_into_folder or self._under(inner, self._edited) or (is_file and not _has_suffix(target)):
            target = target if identity(target) in self._edited else inner
        rests = [*self._under(move.source, self._current), *self._under(target, self._edited)]
        for rest in dict.fromkeys(rests or [""] * (is_file and move.by_git)):
            source, goal = joined(move.source, rest), joined(target, rest)
            replaced = self._there(goal)
            if self._there(source) or (move.by_git and not replaced):
                if replaced:
                    note(replaced, goal, Change(deletes=True))
                note(history := self._at(source), goal, None)
                del self._current[identity(source)]
                self._current[identity(goal)] = history
            elif not rest:  # the source may be a draft that the command itself wrote
                note(self._at(goal), goal, Change(is_unlogged=True))


def _has_suffix(path: str) -> bool:
    return bool(posixpath.splitext(last_name(path))[1])


def histories_of(moment: SessionAt, known: dict[CallNode, list[Move]]) -> Work[list[FileHistory]]:
    """In the order of their first steps. `known` keeps the commands that have been read, for the next time."""
    events: list[tuple[CallNode, Thread, Edit | None]] = []
    for thread in moment.shown():
        events += ((edit.call, thread, edit) for edit in thread.edits if edit.call.answered <= moment.at)
        events += ((call, thread, None) for call in thread.moves if call.answered <= moment.at and call.outcome == "ok")
    events.sort(key=lambda event: (event[0].answered, event[1].id, event[0].result_span))
    paths = dict.fromkeys(edit.path for _, _, edit in reversed(events) if edit)
    tracker = _Tracker({identity(path): path for path in paths})
    has_diff = {call for call, _, edit in events if edit}
    for call, thread, edit in events:
        due = max(call.answered, moment.born(thread))
        if edit:
            tracker.edit(thread, edit, due)
        else:
            if call not in known:
                cwd = thread.records.record(call.span).cwd or moment.session.cwd
                known[call] = moves_in(call_of(thread, call), cwd)
            for move in known[call] if call not in has_diff else ():
                tracker.move(thread, call, due, move)
        yield
    return tracker.histories
