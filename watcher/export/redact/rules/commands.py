"""A password that is given to a command by its place, or by a flag of one letter."""

import re
from collections.abc import Iterator

from watcher.export.redact.findings import Finding, Rule
from watcher.export.redact.rules.headers import cookies_at
from watcher.export.redact.values import secret_at

# Its last group is the value.
_VALUE = r"""(?:\\?"([^"\\\n]{1,500})\\?"|'([^'\n]{1,500})'|(?!-)((?:[^\s"'`;|&<\\)]|&(?=\w)){1,500}))"""
# The same command's other arguments, which may go on after a backslash.
_OTHERS = r"(?:[^\n;|&]|\\\n|&(?=\w)){0,400}?"
_WORD = r"(?!-)\S{1,200} +"


def _flag(name: str, gap: str = "[ =]?") -> str:
    return rf"{_OTHERS}\s{name}{gap}"


_LOGIN = r"""[ =]?["']?[\w.@\\-]{1,80}[:%]"""
# By the word that begins the command, what stands between that word and the password.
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
    ("identified ",): r"""(?i: (?:with \w{1,40} )?by )(?=\\?["']|\w{1,60};)""",
    ("sqlplus",): r" (?:-\w+ )*\w{1,40}/",
    ("nmcli",): _flag("(?:password|wifi-sec.psk)", " "),
}
_PIPED = re.compile(
    rf"""(?:echo(?: -n)?|printf(?: ["']%s(?:\\n)?["'])?) {_VALUE} ?\| ?"""
    rf"(?:sudo{_flag('-k?S', '')}|(?:sudo )?(chpasswd)|{_OTHERS}(?:--password-stdin|--with-token|passwd --stdin))"
)
_COOKIE_FLAG = re.compile("curl" + _flag("-b", """ ["']?"""))


def _command(triggers: tuple[str, ...], before: str) -> Rule:
    names = "|".join(re.escape(name.rstrip()) + "(?= )" * name.endswith(" ") for name in triggers)
    pattern = re.compile(rf"(?i:{names}){before}{_VALUE}")

    def find(text: str, at: int) -> Iterator[Finding]:
        if found := pattern.match(text, at):
            start, end = found.span(found.lastindex or 0)
            end = text.rfind("@", start, end) if triggers == ("sqlplus",) and "@" in text[start:end] else end
            is_port = text[start:end].replace(":", "").isdigit() and (":" in text[start:end] or end - start < 6)
            if not is_port:
                yield from secret_at(text, start, end, "password")

    return Rule(triggers, find)


def _piped(text: str, at: int) -> Iterator[Finding]:
    if found := _PIPED.match(text, at):
        start, end = found.span(next(group for group in (1, 2, 3) if found[group]))
        yield from secret_at(text, text.find(":", start, end) + 1 or start if found[4] else start, end, "password")


def _cookie_flag(text: str, at: int) -> Iterator[Finding]:
    if found := _COOKIE_FLAG.match(text, at):
        yield from cookies_at(text, found.end())


RULES = (
    *(_command(*row) for row in _BEFORE_PASSWORD.items()),
    Rule(("echo ", "printf "), _piped),
    Rule(("curl ",), _cookie_flag),
)
