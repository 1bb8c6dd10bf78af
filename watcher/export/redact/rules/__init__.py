"""The rules know where secrets stand, and what they look like. Every pattern is bounded, or reads a character once."""

from watcher.export.redact.rules import (
    commands,
    headers,
    named,
    people,
    private_keys,
    tables,
    urls,
    vendors,
)

RULES = (
    *named.RULES,
    *tables.RULES,
    *vendors.RULES,
    *private_keys.RULES,
    *urls.RULES,
    *headers.RULES,
    *commands.RULES,
    *people.RULES,
)
