"""Says in English sentences what an export lacks, so that its reader knows."""

from collections.abc import Callable

from watcher.export.context import ExportContext
from watcher.index.session import MAX_AGENTS
from watcher.model.preview import one_line
from watcher.receipts.wording import counted
from watcher.wire.enums import SecretKind
from watcher.wire.sessions import ExcerptFacts

_SINGULAR_AND_PLURAL: dict[SecretKind, tuple[str, str]] = {
    "private_key": ("private key", "private keys"),
    "token": ("key or token", "keys and tokens"),
    "password": ("password", "passwords"),
    "cookie": ("cookie", "cookies"),
    "email": ("e-mail address", "e-mail addresses"),
    "home": ("home folder", "home folders"),
}


def notes_of(context: ExportContext, quoted: Callable[[str], str] = one_line) -> list[str]:
    """Gives the notes for an export. `quoted` makes a file's name safe for where they go."""
    session = context.moment.session
    notes = []
    if context.excerpt:
        notes.append(_excerpt_note(context.excerpt, session.dialect.speaker))
    notes += [f"Left out, because it could not be read: {quoted(name)}" for name in context.unreadable]
    notes += [f"Left out, because a binary file cannot be masked: {quoted(name)}" for name in context.unmaskable]
    if session.refused_agents:
        notes.append(f"Subagents beyond the first {MAX_AGENTS:,} are left out.")
    if context.masked is not None:
        notes.append(_masked_note(context.masked))
    return [note for note in notes if note]


def kinds_in_words(counts: dict[SecretKind, int]) -> str:
    phrases = []
    for kind, count in counts.items():
        singular, plural = _SINGULAR_AND_PLURAL[kind]
        phrases.append(f"{count} {plural if count > 1 else singular}")
    return ", ".join(phrases)


def _masked_note(counts: dict[SecretKind, int]) -> str:
    total = sum(counts.values())
    if not total:
        return "Masked 0 values."
    return f"Masked {counted(total, 'value')}: {kinds_in_words(counts)}."


def _excerpt_note(facts: ExcerptFacts, speaker: str) -> str:
    first, last = facts["first"], facts["last"]
    turns = f"Turn {first}" if first == last else f"Turns {first} to {last}"
    sentences = []
    if last - first + 1 < facts["of"]:
        sentences.append(f"{turns} of {facts['of']}.")
    if facts["messages_only"]:
        sentences.append(f"Only the prompts and {speaker}'s messages.")
    return " ".join(sentences)
