"""These rules find credentials inside an address."""

import re
from collections.abc import Iterator

from watcher.base.lazy_regex import lazy_regex
from watcher.export.redact.findings import Finding, Rule
from watcher.export.redact.values import is_random, looks_generated, secret_at

# After a port, an `@` is the path's. A password that was not escaped may hold `@` and `/`, so the host decides.
_USER = r"""://(?P<user>[^\s:/@"'<>]{0,300}+)"""
_PASSWORD = r"""(?::(?P<password>[^\s/"'<>]{1,300}))?"""
_HOST = r"@[\w-]{1,63}+(?:\.\w|:\d)"
_LOGIN = lazy_regex(_USER + _PASSWORD + _HOST)
_ANY_LOGIN = lazy_regex(_USER + _PASSWORD + r"@[\w\[$%{]")
_UNESCAPED_LOGIN = lazy_regex(_USER + r""":(?!\d{1,5}[/?#])(?P<password>[^\s"'<>]{1,60}?)""" + _HOST)
_QUERY = lazy_regex(
    r"""[?&;](?:key|sig|(?:x-(?:amz|goog)-)?signature|code|jwt|ticket|sid|session(?:_?id)?)=(?P<value>[\w.~%+/=-]{12,}+)""",
    re.IGNORECASE | re.ASCII,
)
_WEBHOOK = lazy_regex(r"hook(?:s|b2)?/(?:[\w@-]{1,80}/){0,5}(?P<value>[\w-]{20,200}+)", re.IGNORECASE | re.ASCII)
_HEX = lazy_regex(r"[0-9a-f]+")
# These are Go's and JDBC's ways to name a database, and a line of .pgpass.
_DATABASE = lazy_regex(r"(?<![\w:/])\w{1,40}:([^\s:]{1,100})@tcp\(|:thin:\w{1,40}/([^\s@]{1,100})@")
_PGPASS = lazy_regex(r":5432:[\w*-]{1,63}:[\w.*-]{1,63}:([^\s\"'\\]{1,200})")
# This stands in the password's place where the user's name is the secret.
_AFTER_A_TOKEN = "x-oauth-basic"


def _login(text: str, at: int) -> Iterator[Finding]:
    if found := _LOGIN.match(text, at) or _UNESCAPED_LOGIN.match(text, at) or _ANY_LOGIN.match(text, at):
        is_token_login = found["password"] == _AFTER_A_TOKEN
        if len(found["user"]) >= 12 and (is_token_login or looks_generated(found["user"])):
            yield from secret_at(text, *found.span("user"), "token")
        if found["password"] and not is_token_login:
            yield from secret_at(text, *found.span("password"), "password")


def _query(text: str, at: int) -> Iterator[Finding]:
    if (found := _QUERY.match(text, at)) and looks_generated(found["value"]):
        yield from secret_at(text, *found.span("value"), "token")


def _webhook(text: str, at: int) -> Iterator[Finding]:
    if (found := _WEBHOOK.match(text, at)) and (is_random(found["value"]) or _HEX.fullmatch(found["value"])):
        yield from secret_at(text, *found.span("value"), "token")


def _database(text: str, at: int) -> Iterator[Finding]:
    if found := _PGPASS.match(text, at) or _DATABASE.search(text, max(0, at - 140), at + 150):
        yield from secret_at(text, *found.span(found.lastindex or 0), "password")


_QUERY_NAMES = ("key=", "sig", "x-amz-s", "x-goog-s", "code=", "jwt=", "ticket=", "sid=", "session")
RULES = (
    Rule(("://",), _login),
    Rule(tuple(sign + name for sign in "?&;" for name in _QUERY_NAMES), _query),
    Rule(("hook/", "hooks/", "hookb2/"), _webhook),
    Rule((":5432:", "@tcp(", ":thin:"), _database),
)
