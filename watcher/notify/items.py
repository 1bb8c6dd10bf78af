"""An item is what the server hands to the process that words a notification."""

from msgspec import Struct

# A notification lists this many events, and counts the rest.
MOST_LISTED = 8


class Item(Struct):
    """An item is one piece of news. Its texts are as the log has them, and are not yet redacted."""

    kind: str
    text: str
    title: str
    project: str
    link: str
    # This is the path of the session's log, which is searched for secrets to mask. It is empty for news of no session.
    log: bytes
    receipt: tuple[str, ...] = ()


def joined(heads: list[str], bodies: list[str], count: int) -> tuple[str, str]:
    """Return a message's title and body. `count` includes the items that did not fit into the list."""
    if count == 1:
        return heads[0], bodies[0]
    paragraphs = [f"{head}\n{body}" for head, body in zip(heads, bodies, strict=True)]
    if count > len(heads):
        paragraphs.append(f"And {count - len(heads)} more.")
    return f"agent-watcher: {count} notifications", "\n\n".join(paragraphs)
