"""These tests tell a secret from a placeholder, a piece of code or a plain word, by its looks alone."""

import re
from operator import ne
from string import ascii_lowercase, ascii_uppercase, digits

from watcher.export.redact.findings import Finding, Scope, line_before
from watcher.wire.enums import SecretKind

# Only the start of a long value is judged, which bounds the cost of each test.
JUDGED_CHARS = 300
# This turns a value into its shape: `a` for a small letter, `A` for a capital and `0` for a digit.
_CLASSES = str.maketrans(ascii_lowercase + ascii_uppercase + digits, "a" * 26 + "A" * 26 + "0" * 10, "_-+/=.")
_PLACEHOLDER = re.compile(
    r"""\$[{(].*|\$[A-Z_][A-Z0-9_]*|\$[a-z_][A-Za-z_:.]*|\$\d|%\(?\w*\)?[%s]|\#?\{.*|<[^<>]*>?|\[[\w -]*\]?|\\\w
    |.*(?:\.\.\.|…)|(?:\W|_|[xX])+|[\w-]{0,16}(?:[xX*]{6,}|\*{3,}).*
    |(?i:(?:.*[\W_])?(?:your|redacted|placeholder)(?:[\W_].*)?|null|nil|none|unset|undefined|true|false|n/a|todo|tbd)""",
    re.VERBOSE,
)
_PATH = re.compile(r"(?:~|\.{1,2}|[A-Z]:)?(?:[/\\][\w.@ -]*)+|https?://[^@]*|arn:.*|op://.*")
_WORDS = re.compile(r"(?:[A-Z]?[a-z]+|[A-Z]+|[_. -])++")
_LONGER_THAN_A_WORD = re.compile(r"[a-z]{19}|[A-Z]{26}")
_STANDARD = re.compile(r"(?i:base(?:32|64)|sha\d{1,3}|md5|utf8|aes\d{3}|[ehr]s256|oauth2|x509|v\d)")
_OPAQUE = re.compile(r"\w[\w.~+/=:%|!@#$^&*-]*", re.ASCII)
_SETTING = re.compile(
    r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|[\d.]{1,5}\w{0,2}|#[\da-fA-F]{3,8}|(?:@?[a-z][a-z0-9-]*[/:])+[a-z.-]+"
    r"|[v^~>=<]{0,2}\d+\.\d+.*"
)
_EVERYDAY_NUMBER = re.compile(r"(?:19|20)\d\d|\d*00|1234|8080")
# These are defaults, and words of the log's own format. Masking them everywhere would ruin the text and hide nothing.
_COMMON = frozenset(
    """
    admin administrator agent anonymous app assistant bash basic bearer cancelled changeme command completed content
    data database default demo dev development docker dummy edit elastic empty error example failed fake file
    grafana guest hello input interrupted invalid key keycloak killed local localhost main message minio mock mongo
    mongodb mysql name notification option options oracle output pass passwd password pending postgres postgresql
    prod production project public rabbitmq read redis reminder request required result root running sample secret
    source service session status stopped string success summary system task test testing text token tool ubuntu
    user username unknown valid value write wrong
    """.split()  # noqa: SIM905
)


# A form's label, a hint or an error message has one of these.
_MESSAGE_WORDS = re.compile(
    r"(?i)\b(?:enter|please|must|should|cannot|required|invalid|incorrect|missing|expired|failed|optional|confirm"
    r"|forgot|characters|not (?:set|found|provided|configured)|(?:not|t) match|too (?:short|long|weak))\b"
)


def is_message(value: str) -> bool:
    return _MESSAGE_WORDS.search(value[:JUDGED_CHARS]) is not None


def is_placeholder(value: str) -> bool:
    return _PLACEHOLDER.fullmatch(value[:JUDGED_CHARS]) is not None


def is_random(value: str) -> bool:
    """Returns whether most neighbours differ in case or class and few are vowels, as in a key and not in a name."""
    shape = value[:64].translate(_CLASSES)
    if "a" not in shape or "A" not in shape:
        return False
    vowels = sum(map(value[:64].lower().count, "aeiou"))
    changes = sum(map(ne, shape, shape[1:]))
    return changes - vowels >= 0.18 * len(shape)


def is_words(value: str) -> bool:
    if not _WORDS.fullmatch(value[:JUDGED_CHARS]) or _LONGER_THAN_A_WORD.search(value[:JUDGED_CHARS]):
        return False
    return len(value) < 12 or not is_random(value)


def is_path(value: str) -> bool:
    return _PATH.fullmatch(value[:JUDGED_CHARS]) is not None and not (len(value) >= 20 and is_random(value))


def is_mixed(value: str) -> bool:
    """Returns whether a value has both letters and digits, as no word has."""
    shape = value[:JUDGED_CHARS].translate(_CLASSES)
    return "0" in shape and ("a" in shape or "A" in shape)


def looks_generated(value: str) -> bool:
    """Returns whether a value is no word, number or name in code, which alone makes it a likely secret."""
    if len(value) < 8 or not _OPAQUE.fullmatch(value[:JUDGED_CHARS]) or is_setting(value):
        return False
    if not is_mixed(value):
        return is_random(value) or bool(_LONGER_THAN_A_WORD.search(value[:JUDGED_CHARS]))
    pieces = [piece for piece in re.split(r"[_.:/-]+", value[:JUDGED_CHARS]) if not _STANDARD.fullmatch(piece)]
    if not is_mixed("".join(pieces)):
        return False
    most_pieces = 2 if "." in value else 3  # a name in code has more
    if len(pieces) <= most_pieces:
        return True
    return any(len(piece) > 7 and (is_mixed(piece) or is_random(piece)) for piece in pieces)


def is_setting(value: str) -> bool:
    """Returns whether a value is a constant's name, a small number, a colour, a package or a version."""
    return _SETTING.fullmatch(value[:JUDGED_CHARS]) is not None


def is_common(value: str) -> bool:
    return value.lower() in _COMMON


def scope_of(value: str) -> Scope:
    """Returns how widely a value is masked. The likelier it is to occur by chance, the narrower is its scope."""
    shortest = 6 if value.isdigit() else 5
    if len(value) < shortest or is_common(value):
        return "here"
    if len(value) < 10 or (len(value) < 16 and (value.isalpha() or value.isdigit())):
        return "word"
    return "anywhere"


def pin_scope(value: str) -> Scope:
    """Returns a PIN's scope. A year, a round number or a port stands in many places that are no PIN."""
    return "here" if _EVERYDAY_NUMBER.fullmatch(value) else "word"


def secret_at(text: str, start: int, end: int, kind: SecretKind) -> list[Finding]:
    """Returns the findings for a stretch of text where nothing but a secret or a placeholder can stand."""
    value = text[start:end]
    if not value.strip() or is_placeholder(value):
        return []
    scope = scope_of(value)
    here = Finding(value, kind, "here", line_before(text, start))
    if scope == "here":
        return [here]
    findings = [Finding(value, kind, scope)]
    if text[start - 1 : start].isalnum():  # as in `-pWORD`, where the value does not stand alone
        findings.append(here)
    return findings
