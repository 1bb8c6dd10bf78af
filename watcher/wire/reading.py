"""Defines what the conversation, the changes and the context are drawn from."""

from typing import Literal, NotRequired, TypedDict

from watcher.wire.cards import Card, PartPage
from watcher.wire.enums import PatchFault, SecretKind


class CallRun(TypedDict):
    """Calls and thoughts that follow each other."""

    cards: int
    calls: int
    files: int  # that they changed
    failed: int
    duration_ms: int
    shown: list[Card]  # the latest that have failed or are running


class Passage(Card):
    """A card of the main agent. With `run`, it stands for the run that it begins."""

    run: NotRequired[CallRun]
    parts: NotRequired[list[PartPage]]  # of a prompt, a message, a question or a plan


class PassagePage(TypedDict):
    nodes: list[Passage]
    earlier: bool
    later: bool


class DiffPiece(TypedDict):
    hunks: str  # as in a patch
    is_placed: bool  # its line numbers are the file's
    steps: list[str]  # for each hunk, the card that last changed it
    html: list[str]  # its lines without their signs, highlighted, in pages. Empty past a limit


class FileDiff(TypedDict):
    pieces: list[DiffPiece]  # several where the edits do not fit together
    is_too_large: bool


class PatchWarning(TypedDict):
    name: str
    fault: PatchFault
    is_left_out: bool


class Patch(TypedDict):
    text: str
    warnings: list[PatchWarning]
    commands: list[str]  # that may have written files, with no diff in the log
    secrets: NotRequired[dict[SecretKind, int] | None]  # that it holds. None: too many to count


class ShellEffect(TypedDict):
    id: str
    at: int
    command: str
    commits: bool
    writes: bool  # it may have


class ShellEffects(TypedDict):
    commands: list[ShellEffect]


class ContextPoint(TypedDict):
    at: int
    tokens: int


class ContextFill(TypedDict):
    """A card's estimated share of what the context grew by."""

    id: str
    at: int  # of the request that first held it
    kind: Literal["prompts", "results", "replies"]
    tokens: int
    read: str  # the file, if it read one


class Compaction(TypedDict):
    id: str
    at: int


class ContextSection(TypedDict):
    points: list[ContextPoint]
    compactions: list[Compaction]
    fills: list[ContextFill]  # since the last compaction
    start: int  # the first request, without its prompt
    base: int  # the first since the last compaction, likewise
