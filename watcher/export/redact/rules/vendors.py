"""These rules find keys and tokens that are known by their own shape."""

import re
from collections.abc import Iterator
from string import ascii_letters, digits

from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
from detect_secrets.plugins.base import RegexBasedDetector

from watcher.base.lazy_regex import lazy_regex
from watcher.export.redact.findings import Finding, Rule
from watcher.export.redact.values import is_mixed, is_placeholder, is_random, secret_at

# Addresses are no secrets, and the others have rules of their own here.
_UNUSED = ("Public IP (ipv4)", "Private Key", "Basic Auth Credentials", "NPM tokens")
# The patterns of these take in a name or an address before the secret, which is their last group.
_NAMING = {"aws": "AWS Access Key", "cloudant": "Cloudant Credentials", "softlayer": "SoftLayer Credentials"}
_NAMING |= {"ibm": "IBM Cloud IAM Key", "hmac": "IBM COS HMAC Credentials"}
_DETECTORS: dict[str, type] = get_mapping_from_secret_type_to_class()
_DETECTED: dict[str, list[re.Pattern[str]]] = {
    name: list(detector().denylist)
    for name, detector in _DETECTORS.items()
    if issubclass(detector, RegexBasedDetector) and name not in _UNUSED
}
_SHAPES = [
    *(
        pattern
        for name, patterns in _DETECTED.items()
        for pattern in patterns
        if not (name in _NAMING.values() and pattern.groups)
    ),
    # detect-secrets lacks these, and the general shape below would miss one that is not random enough.
    re.compile(
        r"(?:sk-|[rs]k_(?:test|live)_|whsec_|gh[pousr]_|github_pat_|ya29\.|hv[sbr]\.|xox[a-z]-|xapp-|AIza|GOCSPX-"
        r"|tskey-|dckr_[po]at_)[\w-]{16,}|(?:npm|hf|gsk|lin_api)_[A-Za-z0-9]{20,}|AGE-SECRET-KEY-1\w{20,}"
    ),
]
# Most vendors have settled on a short prefix, and a long generated rest.
_PREFIXED = lazy_regex(r"(?<![\w-])([A-Za-z][A-Za-z0-9]{0,11})((?:[_.-][a-z0-9]{1,8}){0,3}[_.-])([\w-]{20,}+)")
_HEX = lazy_regex(r"[0-9a-f]{32,}")
_NOT_SECRET = lazy_regex(
    r"\w*toolu|msg|req|resp|call|chatcmpl|file|thread|run|asst|session|cse|env|sha\d+|md5|h1|pk|id|cus|price|prod|sub"
    r"|pi|ch|evt|acct|user|org|proj|agent|task|tmp|cache|trace|span|commit|build|chunk|index|test|www|com|rs|fc|wf"
)
# AWS's secret keys have no prefix.
_BARE_KEY = lazy_regex(r"^[A-Za-z0-9+/]{40}$", re.MULTILINE)
_PASSWORD_HASH = lazy_regex(r"\$(?:2[aby]\$\d\d\$[./\w]{53}|(?:[156y]|apr1|argon2id?)\$[./\w$=,+]{24,200})", re.ASCII)
_REST = lazy_regex(r"[\w-]*+(?:\.[\w-]{10,}+)*+=*", re.ASCII)

_MIN_CHARS = 16
_MAX_CHARS = 16_384
_IN_WORD = (ascii_letters + digits + "_-.+/=:").encode()
# This turns each byte of a word into `x`, and every other into a space.
_OUTLINE = bytes(ord("x" if byte in _IN_WORD + b"\\%" else " ") for byte in range(256))
_LONG_WORD = re.compile(b"x" * _MIN_CHARS + b"x*")  # spelled out, it is searched for as a literal
_ESCAPE = re.compile(rb"\\[nrt]?|%(?:[0-9A-F]{2})?")
# This is a path or a dotted name, with no piece long enough to be a key.
_SHORT_PIECES = re.compile(rb"(?:(?:[^/.:=_-]{0,12}+(?=[/.:=_-]|\Z)|(?:[A-Z]?[a-z]{2,12}+)++)(?:[/.:=_-]|\Z))*+")
_PREFIX = re.compile(rb"(?i:xox|hooks\.)|sk-|k_|ya29|hv[sbr]\.|eyJ|:AA|glpat|AIza|tskey-|dckr_")


def long_words(text: str) -> str:
    """Returns the words that may be keys, each once and on its own line. The patterns are too many for all text."""
    data = text.encode()
    words = {data[found.start() : found.end()] for found in _LONG_WORD.finditer(data.translate(_OUTLINE))}
    long = (word for word in _ESCAPE.sub(b" ", b" ".join(words)).split() if len(word) >= _MIN_CHARS)
    wanted = (word[:_MAX_CHARS] for word in long if not _SHORT_PIECES.fullmatch(word) or _PREFIX.search(word))
    return b"\n".join(sorted(wanted)).decode()


def keys_in(listed: str) -> Iterator[Finding]:
    """Yields the keys among the words that `long_words` has listed."""
    for shape in _SHAPES:
        for found in shape.finditer(listed):
            # Some patterns take in the character before or after the key.
            start = found.end() - len(found[0].lstrip("\n=:"))
            end = found.start() + len(found[0].rstrip("\n"))
            if not listed[start - 1 : start].isalnum() or listed.endswith("bot", 0, start):
                yield from _key(listed, start, end)
    for found in _PREFIXED.finditer(listed):
        prefix, joint, rest = found.groups()
        is_generated = is_random(rest) or ((joint[-1] == "_" or prefix == "key") and _HEX.fullmatch(rest))
        if is_generated and not _NOT_SECRET.fullmatch(prefix) and (joint != "." or len(prefix) < 5):
            yield from _key(listed, *found.span())
    for found in _BARE_KEY.finditer(listed):
        if is_mixed(found[0]) and is_random(found[0]):
            yield Finding(found[0], "token")


def _key(listed: str, start: int, end: int) -> Iterator[Finding]:
    """Yields the key that a pattern matched, up to its word's end, since a pattern may stop short in a newer key."""
    rest = _REST.match(listed, end)
    key = listed[start : rest.end() if rest else end].removeprefix("AccountKey=")
    is_name = key.startswith(("AP", "AKC", "sk-")) and not (is_mixed(key) or is_random(key) or len(key) > 40)
    if not (is_name or is_placeholder(key)):
        yield Finding(key, "token")


def _after_vendor_name(trigger: str, detector: str) -> Rule:
    """Returns a rule that tries a detector's patterns only near the vendor's name."""
    patterns = [pattern for pattern in _DETECTED[detector] if pattern.groups]

    def find(text: str, at: int) -> Iterator[Finding]:
        for pattern in patterns:
            if found := pattern.search(text, max(0, at - 12), at + 160):
                yield from secret_at(text, *found.span(pattern.groups), "token")

    return Rule((trigger,), find)


def _password_hash(text: str, at: int) -> Iterator[Finding]:
    if found := _PASSWORD_HASH.match(text, at):
        yield Finding(found[0], "password")


RULES = (
    *(_after_vendor_name(trigger, detector) for trigger, detector in _NAMING.items()),
    Rule(("$2a$", "$2b$", "$2y$", "$1$", "$5$", "$6$", "$y$", "$apr1$", "$argon2"), _password_hash),
)
