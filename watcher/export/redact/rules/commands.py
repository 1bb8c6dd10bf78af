"""These rules find a password that is known by its place and not by a name.

It is a command's argument, follows a flag of one letter, or follows a user's name in a call or a sentence.
"""

import re
from collections.abc import Iterator

from watcher.base.lazy_regex import lazy_regex
from watcher.export.redact.findings import Finding, Rule
from watcher.export.redact.rules.headers import cookies_at
from watcher.export.redact.values import is_path, looks_generated, secret_at

# The last group that matches is the value.
_VALUE = r"""(?:\\?"([^"\\\n]{1,500})\\?"|'([^'\n]{1,500})'|(?!-)((?:[^\s"'`;|&<\\)]|&(?=\w)){1,500}))"""
# These are the same command's other arguments, which may go on after a backslash.
_OTHERS = r"(?:[^\n;|&]|\\\n|&(?=\w)){0,400}?"
_WORD = r"(?!-)\S{1,200} +"


def _flag(name: str, gap: str = "[ =]?") -> str:
    """Returns a pattern for a command's arguments up to the value of one flag."""
    return rf"{_OTHERS}\s{name}{gap}"


_LOGIN = r"""[ =]?["']?[\w.@\\-]{1,80}[:%]"""
# For the words that begin a command, this gives what stands between that word and the password.
_BEFORE_PASSWORD = {
    ("login ", "mongo"): r"\w*" + _flag("-p", "[ =]"),
    ("sshpass",): r"(?: -[^p\s]\S*)* -p ?",
    ("mysql", "mariadb", "7z", "unrar"): r"[\w-]*(?= )" + _flag("-p", ""),
    ("redis-cli", "valkey-cli", "redis-benchmark"): rf"(?:{_flag('-a', ' ')}|{_OTHERS} (?i:auth) )",
    ("sqlcmd", "bcp ", "mosquitto_", "zip ", "ipmitool", "isql"): r"\w*" + _flag("-P", " ?"),
    ("ldap", "-password "): r"\w*" + _flag("-w", " "),
    ("openssl",): _flag("(?:-k |-pass(?:in|out)? pass:)", ""),
    ("ssh-keygen",): _flag("-[NP]", " "),
    ("curl", "smbclient", "http ", "xh "): _flag("(?:-[uUa]|--user|--proxy-user|--auth)", _LOGIN),
    ("secret set",): _flag("(?:-b|--body)", "[ =]"),
    ("htpasswd",): rf" (?:-\w*n\w* +(?:-\w+ +)*|(?:-\w+ +)+{_WORD}){_WORD}",
    ("add_user", "change_password", "net user"): rf" +{_WORD}(?!/)",
    ("ConvertTo-SecureString",): r" (?:-AsPlainText |-Force |-String )*",
    # Alembic says "Can't locate revision identified by", which is no SQL.
    ("identified ",): r"""(?<!revision identified)(?i: (?:with \w{1,40} )?by )(?=\\?["']|\w{1,60};)""",
    ("sqlplus",): r" (?:-\w+ )*\w{1,40}/",
    ("nmcli",): _flag("(?:password|wifi-sec.psk)", " "),
}
_PIPED = lazy_regex(
    rf"""(?:echo(?: -n)?|printf(?: ["']%s(?:\\n)?["'])?) {_VALUE} ?\| ?"""
    rf"(?:sudo{_flag('-k?S', '')}|(?:sudo )?(?P<chpasswd>chpasswd)"
    rf"|{_OTHERS}(?:--password-stdin|--with-token|passwd --stdin))"
)
_COOKIE_FLAG = lazy_regex("curl" + _flag("-b", """ ["']?"""))
# In these a password follows a user's name.
_CALLS = (
    *("auth=(", "auth(", "login(", "authenticate(", "credential(", "credentials(", "connection("),
    *("connect(", "mysqli(", ".sign(", ".verify(", "hmac(", "jwt.encode(", "jwt.decode("),
)
_ARGUMENTS = lazy_regex(r"[^(]{1,20}\(([^()\n]{1,300})")
_LATER_STRING = lazy_regex(r""", ?b?\\?(["'])([^"'\\]{6,200})\\?\1(?= ?(?:,|\Z))""")
_SAID = lazy_regex(
    r"(?:in as|in with|login|credentials|creds)(?: are| is)?:? `?[\w.@-]{1,60}`? / `?([^\s`]{5,100}[^\s`.,])", re.I
)
_ADDRESS = lazy_regex(r"(?:[\w.-]+@)?[\w-]+(?:\.[\w-]+)+(?::\d+)?|[\w-]+:\d+|[a-z_-]+\d{0,3}")


def _command_name(trigger: str) -> str:
    """Returns a pattern for a trigger, which leaves a space at its end to be matched by what follows."""
    name = re.escape(trigger.rstrip())
    return f"{name}(?= )" if trigger.endswith(" ") else name


def _is_port(value: str) -> bool:
    """Returns whether a value is a port or a mapping of ports, for which `-p` often stands."""
    return value.replace(":", "").isdigit() and (":" in value or len(value) < 6)


def _command_rule(triggers: tuple[str, ...], before_password: str) -> Rule:
    names = "|".join(map(_command_name, triggers))
    pattern = re.compile(rf"(?i:{names}){before_password}{_VALUE}")

    def find(text: str, at: int) -> Iterator[Finding]:
        if found := pattern.match(text, at):
            start, end = found.span(found.lastindex or 0)
            if triggers == ("sqlplus",) and "@" in text[start:end]:  # as in user/password@database
                end = text.rfind("@", start, end)
            if not _is_port(text[start:end]):
                yield from secret_at(text, start, end, "password")

    return Rule(triggers, find)


def _piped(text: str, at: int) -> Iterator[Finding]:
    """Finds what `echo` or `printf` feeds to a command that reads a password."""
    if found := _PIPED.match(text, at):
        start, end = found.span(next(group for group in (1, 2, 3) if found[group]))  # one for each way of quoting
        if found["chpasswd"] and ":" in text[start:end]:  # it reads user:password
            start = text.index(":", start) + 1
        yield from secret_at(text, start, end, "password")


def _cookie_flag(text: str, at: int) -> Iterator[Finding]:
    if found := _COOKIE_FLAG.match(text, at):
        yield from cookies_at(text, found.end())


def _as_password(text: str, start: int, end: int) -> list[Finding]:
    """Returns the value after a user's name as a password, unless it is a plain word, a path or an address."""
    value = text[start:end]
    is_likely = looks_generated(value) and not (is_path(value) or _ADDRESS.fullmatch(value))
    return secret_at(text, start, end, "password") if is_likely else []


def _in_call(text: str, at: int) -> Iterator[Finding]:
    if call := _ARGUMENTS.match(text, at):
        for string in _LATER_STRING.finditer(text, *call.span(1)):
            yield from _as_password(text, *string.span(2))


def _in_sentence(text: str, at: int) -> Iterator[Finding]:
    if found := _SAID.match(text, at):
        yield from _as_password(text, *found.span(1))


RULES = (
    *(_command_rule(triggers, before_password) for triggers, before_password in _BEFORE_PASSWORD.items()),
    Rule(("echo ", "printf "), _piped),
    Rule(("curl ",), _cookie_flag),
    Rule(_CALLS, _in_call),
    Rule(("in as ", "in with ", "login", "credentials", "creds"), _in_sentence),
)
