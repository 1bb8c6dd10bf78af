"""The diffs of every scope that *Changes* offers. A replay between them shows the edits so far one by one."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from watcher.base.pausable import at_once
from watcher.changes.files import Stretch, describe_step, facts_of, patch_text, pieces_of
from watcher.changes.histories import FileHistory, add_steps
from watcher.export.context import ExportContext
from watcher.export.recording.strings import Strings
from watcher.index.nodes import QUERY
from watcher.model.net_change import ChangeSum, NetChange
from watcher.wire.recording import RecordedDiff, RecordedFile, RecordedPiece, RecordingLine


def _nets(history: FileHistory, cuts: list[int]) -> Iterator[tuple[Stretch, NetChange]]:
    """Between each two cuts, in one pass."""
    total = ChangeSum()
    for start, end in pairwise(cuts):
        total.begin_here()
        for _ in add_steps(total, history, start, end):
            pass
        yield Stretch(history, start, end), total.result()


def _recorded(context: ExportContext, stretch: Stretch, net: NetChange, strings: Strings) -> RecordedDiff:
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
    facts, patch = facts_of(stretch, net, folders), strings.text(patch_text(stretch, net, folders))
    return {"start": stretch.start, "end": stretch.end, "facts": facts, "pieces": pieces, "patch": patch}


def change_lines(context: ExportContext, strings: Strings) -> Iterator[RecordingLine]:
    moment = context.moment
    effects = at_once(context.commands.effects(moment))
    yield from (("command", effect.described()) for effect in effects)
    turns = [node.play for node in moment.session.main.groups.get((QUERY, ""), ())]
    last_commit = [effect.call.answered for effect in effects if effect.commits][-1:]
    for whole in at_once(context.files.stretches(moment)):
        history, diffs = whole.history, dict[tuple[int, int], RecordedDiff]()
        dues = [step.due for step in history.steps]
        turn_of = [bisect_right(turns, due - 1) for due in dues]
        by_turn = [index for index in range(1, len(dues)) if turn_of[index] != turn_of[index - 1]]
        ways = [0], [bisect_right(dues, at) for at in last_commit], by_turn, range(len(dues))
        for cuts in dict.fromkeys(tuple(sorted({0, *way, len(dues)})) for way in ways):
            for stretch, net in _nets(history, list(cuts)):
                if (stretch.start, stretch.end) not in diffs:
                    diffs[stretch.start, stretch.end] = _recorded(context, stretch, net, strings)
        yield from strings.new_lines()
        longest_first = sorted(diffs.values(), key=lambda diff: diff["start"] - diff["end"])
        yield (
            "file",
            RecordedFile(edits=[(step.due, describe_step(step)) for step in history.steps], diffs=longest_first),
        )
