"""What an export's reader should know that it lacks, in English sentences."""

from collections.abc import Callable

from watcher.export.context import ExportContext
from watcher.index.session import MAX_AGENTS
from watcher.model.preview import one_line
from watcher.wire.enums import SecretKind
from watcher.wire.sessions import ExcerptFacts

_KINDS: dict[SecretKind, tuple[str, str]] = {
    "private_key": ("private key", "private keys"),
    "token": ("key or token", "keys and tokens"),
    "password": ("password", "passwords"),
    "cookie": ("cookie", "cookies"),
    "email": ("e-mail address", "e-mail addresses"),
    "home": ("home folder", "home folders"),
}


def notes_of(context: ExportContext, quoted: Callable[[str], str] = one_line) -> list[str]:
    """`quoted` makes a file's name safe for where the notes go."""
    notes = [_excerpt_note(context.excerpt, context.moment.session.dialect.speaker)] if context.excerpt else []
    notes += [f"Left out, because it could not be read: {quoted(name)}" for name in context.unreadable]
    if context.moment.session.refused_agents:
        notes.append(f"Subagents beyond the first {MAX_AGENTS:,} are left out.")
    if context.masked is not None:
        notes.append(_masked_note(context.masked))
    return list(filter(None, notes))


def kinds_in_words(counts: dict[SecretKind, int]) -> str:
    return ", ".join(f"{count} {_KINDS[kind][count > 1]}" for kind, count in counts.items())


def _masked_note(counts: dict[SecretKind, int]) -> str:
    total, kinds = sum(counts.values()), kinds_in_words(counts)
    return f"Masked {total} value{'s' * (total != 1)}{': ' * bool(total)}{kinds}."


def _excerpt_note(facts: ExcerptFacts, speaker: str) -> str:
    first, last = facts["first"], facts["last"]
    turns = f"Turn {first}" if first == last else f"Turns {first} to {last}"
    sentences = []
    if last - first + 1 < facts["of"]:
        sentences.append(f"{turns} of {facts['of']}.")
    if facts["messages_only"]:
        sentences.append(f"Only the prompts and {speaker}'s messages.")
    return " ".join(sentences)
