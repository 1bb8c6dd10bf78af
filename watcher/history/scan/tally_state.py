"""Defines the rows that a tally makes, and the state that it keeps between two readings of its file."""

from itertools import islice
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from watcher.base.fields import Json
from watcher.history.scan.noting import FactNotesState, FactRow, StepName
from watcher.model.folders import Folders
from watcher.model.requests import Request
from watcher.model.steps import Title
from watcher.model.titles import NO_TITLE
from watcher.wire.enums import Category

# This stands for a number that is not known. saving.py says why it is not None.
_UNKNOWN = -1

Value = TypeVar("Value")


class TalliedRequest(Struct, array_like=True, gc=False):
    """A tallied request is a row of `requests`. Its keys are digests of ids, which its copies in other files share."""

    message_key: int
    request_key: int
    time: int
    counts: Request
    is_copy: bool  # its record says that it was copied from another session
    may_repeat: bool  # its agent repeats other agents' messages


class WaitingCall(Struct, array_like=True, gc=False):
    """This is what a call's result is read with."""

    step: StepName
    input: Json
    has_facts: bool  # for a receipt, if its result says so
    is_piped: bool
    cwd: str


class TalliedCall(Struct, array_like=True, gc=False):
    """A tallied call is a row of `calls`, under the keys of the request that made it."""

    message_key: int
    request_key: int
    call_key: int
    time: int
    tool: str
    category: Category
    started: int | None
    is_announced: bool  # a record has said when it began to run
    waiting: WaitingCall | None  # until it has ended
    failures: int = _UNKNOWN  # 0 or 1 once it has ended
    ms: int = _UNKNOWN
    path: str = ""  # of the file that it changed
    added: int = 0  # lines
    removed: int = 0


class SessionFacts(Struct):
    """These facts describe a session. Only those from its main log are saved."""

    title: Title = NO_TITLE
    folders: Folders = field(default_factory=Folders)
    branch: str = ""
    model: str = ""
    opened: int | None = None  # the time of the first record that has one


class TallyState(Struct):
    """The state holds all that a tally needs to read on, and is stored in the file's bookmark."""

    facts: SessionFacts = field(default_factory=SessionFacts)
    time: int = 0  # of the last record that had one
    skipped: int = 0  # lines that held no record
    may_repeat: bool = False  # the file's agent repeats other agents' messages
    is_inheriting: bool = False  # the replies that come now were inherited from another agent
    inputs: dict[str, int] = {}  # the number of results and prompts so far, by inline agent; "" is the file's own
    requests: dict[str, TalliedRequest] = {}  # by agent and message id
    calls: dict[str, TalliedCall] = {}  # those that have not ended, by id
    reported: dict[str, TalliedCall] = {}  # the latest that ended in the background, whose output may come later
    announced: dict[str, int] = {}  # when a call began to run, by its id, until the call itself is logged
    summaries: dict[str, Title] = {}  # each becomes a title once the record with that uuid turns up in this file
    uuids: list[str] = []  # of the latest records, since a record that is logged twice counts once
    inline_agents: dict[str, str] = {}  # by a record's uuid, where the log does not name its agent
    last_call: StepName | None = None  # of the file's own agent
    notes: FactNotesState = field(default_factory=FactNotesState)
    memory: Json = {}  # the dialect's

    def trimmed(self, most_calls: int, most_others: int) -> "TallyState":
        """Gives a copy that remembers only the latest of each kind."""
        return replace(
            self,
            facts=replace(self.facts, folders=replace(self.facts.folders)),
            inputs=latest(self.inputs, most_others),
            requests=latest(self.requests, most_others),
            inline_agents=latest(self.inline_agents, most_others),
            summaries=latest(self.summaries, most_others),
            calls=latest(self.calls, most_calls),
            announced=latest(self.announced, most_calls),
        )

    def for_counting(self) -> "TallyState":
        """Gives the part from which the tokens alone can be counted on."""
        notes = FactNotesState(caches=self.notes.caches)
        return replace(self, calls={}, reported={}, announced={}, last_call=None, notes=notes)


class UnsavedRows(Struct):
    """These rows are new or have changed since the tally last handed its rows over."""

    requests: dict[tuple[int, int], TalliedRequest] = {}  # by their keys, as the calls are
    calls: dict[tuple[int, int, int], TalliedCall] = {}
    facts: list[FactRow] = []
    times: list[int] = []
    branches: set[str] = set()


def latest(items: dict[str, Value], most: int) -> dict[str, Value]:
    if len(items) <= most:
        return items
    return dict(reversed(list(islice(reversed(items.items()), most))))
