"""The diffs of every scope that *Changes* offers. A replay between them shows the edits so far one by one."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from watcher.base.pausable import at_once
from watcher.changes.files import Stretch, describe_step, facts_of, patch_text, pieces_of
from watcher.changes.histories import FileHistory, add_steps
from watcher.export.context import ExportContext
from watcher.export.recording.strings import StringTable
from watcher.index.nodes import QUERY
from watcher.model.net_change import ChangeSum, NetChange
from watcher.wire.recording import RecordedDiff, RecordedFile, RecordedPiece, RecordingLine


def _net_changes(history: FileHistory, cuts: list[int]) -> Iterator[tuple[Stretch, NetChange]]:
    """Gives the net change between each two neighbouring cuts, in one pass over the history."""
    total = ChangeSum()
    for start, end in pairwise(cuts):
        total.begin_here()
        for _ in add_steps(total, history, start, end):
            pass
        yield Stretch(history, start, end), total.result()


def _recorded_diff(context: ExportContext, stretch: Stretch, net: NetChange, strings: StringTable) -> RecordedDiff:
    folders = context.moment.session.folders
    pieces = [
        RecordedPiece(
            hunks=strings.text(piece["hunks"]),
            is_placed=piece["is_placed"],
            steps=piece["steps"],
            html=strings.part(part)["html"] if part else [],
        )
        for piece, part in at_once(pieces_of(stretch, net))
    ]
    facts = facts_of(stretch, net, folders)
    patch = strings.text(patch_text(stretch, net, folders))
    return {"start": stretch.start, "end": stretch.end, "facts": facts, "pieces": pieces, "patch": patch}


def _ways_to_cut(history: FileHistory, turn_starts: list[int], last_commit: int | None) -> list[list[int]]:
    """Gives for each scope the indexes at which it cuts a file's edits, with both ends, and no list twice."""
    dues = [step.due for step in history.steps]
    turn_of = [bisect_right(turn_starts, due - 1) for due in dues]
    at_commit = [] if last_commit is None else [bisect_right(dues, last_commit)]
    by_turn = [index for index in range(1, len(dues)) if turn_of[index] != turn_of[index - 1]]
    by_edit = range(len(dues))
    ways = [sorted({0, len(dues)})]  # the whole session
    for inner_cuts in (at_commit, by_turn, by_edit):
        cuts = sorted({0, *inner_cuts, len(dues)})
        if cuts not in ways:
            ways.append(cuts)
    return ways


def change_lines(context: ExportContext, strings: StringTable) -> Iterator[RecordingLine]:
    moment = context.moment
    effects = at_once(context.commands.effects(moment))
    yield from (("command", effect.described()) for effect in effects)
    turn_starts = [node.play for node in moment.session.main.nodes_of(QUERY)]
    commits = [effect.call.answered for effect in effects if effect.commits]
    last_commit = commits[-1] if commits else None
    for whole in at_once(context.files.stretches(moment)):
        history = whole.history
        diffs: dict[tuple[int, int], RecordedDiff] = {}  # by start and end
        for cuts in _ways_to_cut(history, turn_starts, last_commit):
            for stretch, net in _net_changes(history, cuts):
                if (stretch.start, stretch.end) not in diffs:
                    diffs[stretch.start, stretch.end] = _recorded_diff(context, stretch, net, strings)
        yield from strings.new_lines()
        edits = [(step.due, describe_step(step)) for step in history.steps]
        longest_first = sorted(diffs.values(), key=lambda diff: diff["start"] - diff["end"])
        yield "file", RecordedFile(edits=edits, diffs=longest_first)
