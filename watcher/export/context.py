"""A session as every format sees it: read whole, at its last moment."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from watcher.alerts.finder import AlertFinder, with_outcome
from watcher.alerts.rules import Rules
from watcher.analysis.cost import by_tariff, cost_section
from watcher.analysis.receipt import receipt_at
from watcher.analysis.slowest import slowest
from watcher.analysis.spend import spend_section
from watcher.analysis.time_split import TimeSplit
from watcher.analysis.todos import todos_section
from watcher.base.pausable import at_once
from watcher.changes.commands import Commands
from watcher.changes.files import ChangedFiles
from watcher.changes.patch import patch_of
from watcher.export.originals import Originals
from watcher.export.progress import Progress
from watcher.model.calls import Result
from watcher.model.parts import Part
from watcher.pricing.published import prices_of
from watcher.pricing.rates import Prices
from watcher.sessions.project_files import ProjectFiles
from watcher.sessions.stored_outputs import read_stored, with_stored_outputs
from watcher.storage.rules_file import stored_rules
from watcher.storage.settings_file import own_prices
from watcher.views.cards import Cards, Place, node_id
from watcher.views.paging import display_order
from watcher.views.session_at import SessionAt
from watcher.wire.alerts import Alert
from watcher.wire.enums import SecretKind
from watcher.wire.exports import MaskedValue, Summary
from watcher.wire.reading import Patch
from watcher.wire.receipts import Receipt
from watcher.wire.sessions import ExcerptFacts
from watcher.wire.summary import CostSection

_CARDS_PER_REPORT = 200


@dataclass
class ExportContext:
    originals: Originals  # of the copy, where there is one
    moment: SessionAt
    zone: str
    progress: Progress
    sources: list[str]  # the files that it came from, which no export may replace
    name: str = ""  # the one that a person has given the session
    inherited_usd: float = 0  # of the requests that a fork has copied, as far as the history knows
    excerpt: ExcerptFacts | None = None
    masked: dict[SecretKind, int] | None = None  # the number of each kind, or None if masking was not asked for
    masked_values: list[MaskedValue] = field(default_factory=list)
    unmaskable: list[str] = field(default_factory=list)  # the names of the binary files that masking has left out
    cards: Cards = field(default_factory=Cards)
    files: ChangedFiles = field(default_factory=ChangedFiles)
    commands: Commands = field(default_factory=Commands)

    @property
    def id(self) -> str:
        return self.originals.reader.entry.run_id

    @property
    def title(self) -> str:
        return self.name or self.moment.session.title or self.id

    @property
    def unreadable(self) -> list[str]:
        return self.moment.session.unreadable

    @cached_property
    def prices(self) -> Prices:
        return prices_of(by_tariff(self.moment), own_prices())

    @cached_property
    def summary(self) -> Summary:
        moment = self.moment
        return {
            "slowest_calls": [node_id(*place) for place in slowest(moment)],
            **todos_section(moment),
            "time": at_once(TimeSplit().until(moment)),
            **at_once(self.files.section(moment)),
            **self.cost,
            **at_once(spend_section(moment, self.prices)),
            "alerts": list(map(with_outcome, self.alerts)),
            "receipt": self.receipt,
        }

    @cached_property
    def cost(self) -> CostSection:
        return cost_section(self.moment, self.prices)

    @cached_property
    def receipt(self) -> Receipt:
        return at_once(receipt_at(self.moment, at_once(self.files.section(self.moment))["files_changed"]))

    @cached_property
    def patch(self) -> Patch:
        main_log = self.sources[0]
        project = ProjectFiles(self.moment.session.cwd, self.originals.reader.entry, main_log)
        return at_once(patch_of(self.moment, -1, self.files, self.commands, project))

    @cached_property
    def rules(self) -> Rules:
        return stored_rules()

    @cached_property
    def alerts(self) -> list[Alert]:
        finder = AlertFinder(self.rules)
        at_once(finder.catch_up(self.moment, self.prices))
        return finder.found(self.moment)

    @property
    def card_count(self) -> int:
        return sum(len(thread.nodes) for thread in self.moment.shown())

    def stored_output(self, result: Result) -> str:
        """Gives the whole of a result's output if the program has moved that to a file, and else nothing."""
        return read_stored(self.originals.stored.get(result.stored_output()))

    def with_whole_outputs(self, parts: list[Part]) -> list[Part]:
        return with_stored_outputs(parts, self.originals.stored)

    def places(self, stage: str) -> Iterator[Place]:
        """Gives each card's place in the order of display, and reports the progress of that stage."""
        card_count = self.card_count or 1
        for count, place in enumerate(display_order(self.moment)):
            if count % _CARDS_PER_REPORT == 0:
                self.progress(stage, count / card_count)
            yield place
