"""A range of turns, or the messages alone, as a copy of the session that holds nothing else."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.export.copies import as_lines, write_copy
from watcher.export.originals import Original, Originals
from watcher.index.clock import NEVER
from watcher.index.nodes import MESSAGE, QUERY, CallNode, MessageNode, Node
from watcher.index.session import Session
from watcher.index.thread import Thread
from watcher.model.calls import Report, Result
from watcher.model.lines import Skip, extent
from watcher.model.records import Record
from watcher.model.steps import CallStarted, Prompt, QueueChange, Title, TitleRank
from watcher.views.session_at import SessionAt
from watcher.views.texts import text_of, words_of
from watcher.views.turns import parse_turns, turn_prompts
from watcher.wire.sessions import ExcerptFacts


class Excerpt:
    def __init__(self, originals: Originals, moment: SessionAt, turns: str, messages_only: bool) -> None:
        self._originals, self._moment, self._main = originals, moment, moment.session.main
        prompts = turn_prompts(self._main)
        first, last = parse_turns(turns) if turns else (1, None)
        if turns and first > len(prompts):
            raise Refusal(f"there is no turn {first}: the session has {len(prompts)}")
        last = min(last or len(prompts), len(prompts))
        self.facts = ExcerptFacts(first=first, last=last, of=len(prompts), messages_only=messages_only)
        self._opening = prompts[first - 1] if first > 1 else None
        self._following = prompts[last] if last < len(prompts) else None
        start, end = self._opening.seq if self._opening else 0, self._following.seq if self._following else None
        self._nodes = self._main.nodes[start:end]
        self._dialect = moment.session.dialect
        self._writer = self._dialect.writer()
        self._stored: set[str] = set()  # the outputs that its results name

    @property
    def has_the_end(self) -> bool:
        return self._following is None

    def write(self, folder: Path) -> str:
        """Returns the path of the copy's main log."""
        return write_copy(self._originals, folder, self._contents())

    def dim_abandoned(self, copy: Session) -> None:
        """The rewind itself may lie outside the copy."""
        abandoned = {node.key for node in self._nodes if node.abandoned != NEVER}
        end = copy.main.last(NEVER - 1)
        for node in copy.main.nodes:
            if node.key in abandoned and node.abandoned == NEVER:
                node.abandoned = end
                copy.main.mark(end, node)

    def _contents(self) -> Iterator[tuple[Original, Iterable[bytes]]]:
        main, *others = self._originals.files
        titles = [self._writer.title(title)] if (title := self._title()) else []
        if self.facts["messages_only"]:
            yield main, as_lines(chain(self._messages(), titles))
            return
        agents = self._agents()
        yield main, as_lines(chain(self._turns(main), self._late_endings(agents), titles))
        logs = self._originals.reader.paths_of(agents)
        for file in others:
            if file.path in logs:
                yield file, as_lines(self._noted(item) for _, item in file.items())
            elif self._originals.reader.entry.source.log_of_sidecar(file.path) in logs:
                yield file, file.chunks()
        stored = {self._originals.stored.get(name) for name in self._stored}
        yield from ((file, file.chunks()) for file in others if file.path in stored)

    def _title(self) -> str:
        """One that a model wrote may tell of other turns. Without any, the first prompt of the copy is its title."""
        session = self._moment.session
        if (title := session.best_title()).rank == TitleRank.GIVEN:
            return title.text
        title = session.best_title(self._following.play - 1) if self._following else title
        return title.text if title.rank > TitleRank.PROMPT and not self._opening else ""

    def _messages(self) -> Iterator[Json]:
        main = self._main
        for node in self._nodes:
            if node.kind not in (QUERY, MESSAGE):
                continue
            record, step = main.records.record(node.span), main.step(node.span, node.step)
            if type(node) is MessageNode:
                ends_turn = node.closed != NEVER
                yield self._writer.message(node.key, node.time, record, words_of(step), ends_turn)
            else:
                prompt = step if type(step) is Prompt else Prompt(words_of(step))
                yield self._writer.prompt(node.key, node.time, record, prompt)

    def _agents(self) -> list[Thread]:
        """Those that its steps started, and theirs."""
        moment = self._moment
        anchors: list[Node | None] = [*self._nodes, *[None] * self.has_the_end]
        agents = [agent for node in anchors for agent in moment.children(node)]
        for agent in agents:  # which grows meanwhile
            agents += (child for node in agent.nodes for child in moment.children(node))
        return agents

    def _offset(self, prompt: Node) -> int:
        """A prompt that was typed in mid-turn may have its words in an earlier record than its turn's start."""
        before = self._main.nodes[prompt.seq - 1].span if prompt.seq else 0
        return max(extent(prompt.span)[0], extent(before)[0] + 1)

    def _turns(self, file: Original) -> Iterator[Json | Skip]:
        start = self._offset(self._opening) if self._opening else 0
        end = self._offset(self._following) if self._following else NEVER
        earlier: set[int] = set()  # the CLI writes some records again, and they are shown once
        for span, item in file.items():
            offset = extent(span)[0]
            if offset >= end:
                return
            if isinstance(item, Skip):
                if offset >= start:
                    yield item
            elif offset < start:
                if uuid := self._dialect.read_record(item).uuid:
                    earlier.add(hash(uuid))
            elif hash((record := self._dialect.read_record(item)).uuid) not in earlier and not self._is_of_other_turns(
                record
            ):
                self._note_outputs(record)
                yield self._writer.without_totals(item) if start else item

    def _is_of_other_turns(self, record: Record) -> bool:
        """Titles quote prompts. A queued prompt and an announced call are logged before their turn."""
        step, following = record.steps[-1] if record.steps else None, self._following
        if following and type(step) is QueueChange:
            return step.text == text_of(self._main, following)
        if following and type(step) is CallStarted:
            return (record.time or 0) > (following.time or NEVER)
        return type(step) is Title

    def _late_endings(self, agents: list[Thread]) -> Iterator[Json | Skip]:
        """Background work may end in a later turn."""
        if not self._following:
            return
        main, end = self._main, self._offset(self._following)
        places = [(main, node) for node in self._nodes] + [(agent, call) for agent in agents for call in agent.jobs]
        for thread, node in places:
            ending = self._moment.ending(thread, node) if type(node) is CallNode else None
            if not (ending and ending.agent_id == main.id and extent(ending.span)[0] >= end):
                continue
            step, job = main.step(ending.span, ending.step), thread.jobs.get(node)
            if job and isinstance(step, Result) and job.call_id != step.call_id:  # it was polled
                step = Report(job.call_id, "", ending.outcome, "", step.text())
            if isinstance(step, Report | Result):
                yield self._noted(self._writer.ending(step, ending.time))

    def _noted(self, item: Json | Skip) -> Json | Skip:
        if self._originals.stored and not isinstance(item, Skip):
            self._note_outputs(self._dialect.read_record(item))
        return item

    def _note_outputs(self, record: Record) -> None:
        if self._originals.stored:
            self._stored.update(step.stored_output() for step in record.steps if isinstance(step, Result))
