"""Where secrets stand, and what they look like. Every pattern is bounded, or takes each character once."""

from watcher.export.redact.rules import (
    commands,
    headers,
    kubernetes,
    logins,
    named,
    people,
    pins,
    private_keys,
    tables,
    urls,
    vendors,
)

RULES = (
    *named.RULES,
    *pins.RULES,
    *tables.RULES,
    *kubernetes.RULES,
    *vendors.RULES,
    *private_keys.RULES,
    *urls.RULES,
    *headers.RULES,
    *commands.RULES,
    *logins.RULES,
    *people.RULES,
)
