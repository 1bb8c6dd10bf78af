"""What each card and agent shows when it is opened, in a version for each result or report that it has had."""

from collections.abc import Iterator

from msgspec import Struct

from watcher.analysis.search import searched_texts
from watcher.export.context import ExportContext
from watcher.export.recording.strings import StringTable
from watcher.index.nodes import Node
from watcher.index.thread import Thread
from watcher.views.cards import locate, node_id
from watcher.views.parts import agent_parts, copied_text, report_source, result_source, shown_parts
from watcher.views.session_at import SessionAt
from watcher.views.texts import result_of
from watcher.wire.events import SessionUpdate
from watcher.wire.recording import BodyVersion, RecordedBody, RecordingLine


class _Change(Struct):
    due: int | None
    source: object  # of the result or report that the body shows from then on


class BodyVersions:
    """Notes during the replay when each body changes, and afterwards gives every version of it."""

    def __init__(self, context: ExportContext) -> None:
        self._context = context
        self._changes: dict[Node | Thread, list[_Change]] = {}

    def note(self, due: int | None, moment: SessionAt, updates: list[SessionUpdate]) -> None:
        for update in updates:
            if update[0] != "node_appended" and update[0] != "node_patched":
                continue
            if place := locate(moment, update[2]["id"]):
                thread, node = place
                self._note(node, due, result_source(moment, thread, node))
                for agent in (thread, *moment.topology.children.get(node, ())):
                    self._note(agent, due, report_source(moment, agent))

    def _note(self, subject: Node | Thread, due: int | None, source: object) -> None:
        changes = self._changes.get(subject)
        if source != (changes[-1].source if changes else None):
            self._changes.setdefault(subject, []).append(_Change(due, source))

    def _moments(self, subject: Node | Thread) -> Iterator[tuple[int | None, SessionAt]]:
        """Gives the moment of each version of a body, with the time at which that falls due."""
        present = self._context.moment
        for due in (-1, *(change.due for change in self._changes.get(subject, ()))):
            yield due, present if due is None else SessionAt(present.session, due)

    def lines(self, strings: StringTable) -> Iterator[RecordingLine]:
        for thread, node in self._context.places("html"):
            versions = [self._card_version(strings, due, moment, thread, node) for due, moment in self._moments(node)]
            yield from strings.new_lines()
            yield "body", RecordedBody(id=node_id(thread, node), versions=versions)
        for thread in self._context.moment.agents():
            versions = [
                {"due": due, "parts": list(map(strings.part, agent_parts(moment, thread))), "searched": []}
                for due, moment in self._moments(thread)
            ]
            yield from strings.new_lines()
            yield "body", RecordedBody(id=thread.id, versions=versions)

    def _card_version(
        self, strings: StringTable, due: int | None, moment: SessionAt, thread: Thread, node: Node
    ) -> BodyVersion:
        context = self._context
        result = result_of(moment, result_source(moment, thread, node))
        stored = context.stored_output(result) if result else ""
        texts = dict.fromkeys([*searched_texts(moment, thread, node), (stored, False)])
        parts = context.with_whole_outputs(shown_parts(moment, thread, node))
        version: BodyVersion = {
            "due": due,
            "parts": list(map(strings.part, parts)),
            "searched": [(strings.text(text), is_markdown) for text, is_markdown in texts if text],
        }
        copied = copied_text(moment, thread, node, parts)
        if copied is not None:
            version["copied"] = strings.text(copied)
        return version
