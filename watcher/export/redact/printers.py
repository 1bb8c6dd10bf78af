"""Commands that name the secret which they print, such as `printenv DB_PASSWORD`. Their output does not name it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from watcher.alerts.programs import SHELLS, Program, path_from, programs_in
from watcher.export.redact.rules.names import STEMS, secret_name
from watcher.wire.enums import SecretKind

_FILE_READERS = ("cat", "head", "tail", "less", "more", "bat", "type", "get-content", "gc", "base64")
_FILTERS = ("base64", "tr", "cut", "head", "tail", "sed", "awk", "jq", "yq", "grep", "cat", "tee", "sort", "echo")
_ECHOES = ("echo", "printf", "write-output", "write-host")
# They print nothing, or only run a script whose programs are judged themselves.
_SILENT = ("cd", "export", "set", "source", ".", "sleep", "true", "mkdir", "chmod", "test", "ssh", "pwsh", *SHELLS)
# Each prints what one of its arguments names: a variable, a setting, a field or a line.
_GETTERS = re.compile(
    r"printenv|jq|yq|grep|rg|awk|sed|\S+ (?:\S+ ){0,3}(?i:config(?::get)?|env:get|get|getenv|hget|output)\b"
    r"|(?:python[\d.]*|node|ruby|php|perl) -[cepr] .*(?i:env|print\((?:settings|config)\.)"
    r"|sops .*--extract|rails runner puts |(?:psql|mysql|sqlite3) .*(?i:\bselect \w+ from\b)"
)
# Whatever these print is a secret.
_SECRET_STORES = re.compile(
    r"""(?:kubectl|oc)[ ].*\bget[ ].*\bsecrets?\b(?=.*(?:\.data|-o[ =]?json\b|output[ =]json\b))
    | oc[ ]extract[ ]secret
    | aws[ ].*(?:get-secret-value|get-login-password|get-parameter.*--with-decryption|get-authorization-token)
    | gcloud[ ].*(?:secrets[ ]versions[ ]access|print-(?:access|identity)-token)
    | az[ ].*(?:keyvault[ ]secret[ ]show|get-access-token) | (?:gh|fly|flyctl|heroku)[ ]auth[ :]token
    | (?:vault|bao)[ ](?:kv[ ]get|read|print[ ]token) | op[ ](?:read|item[ ]get.*--(?:fields|reveal))
    | (?:pass|gopass)[ ](?:show[ ]|\S+/) | bw[ ]get[ ](?:password|totp) | secret-tool[ ]lookup | keyring[ ]get
    | security[ ]find-\w+-password.*[ ]-\w*w | doppler[ ]secrets[ ]get | kubectl[ ].*create[ ]token""",
    re.VERBOSE,
)
# Only a script with one of these is parsed.
_HINT = re.compile("|".join((*STEMS, "pin", "vault", "bao ", r"\bop ", "decryption", "totp", r"_pat\b")), re.IGNORECASE)
_SELECTED = re.compile(r"\bselect (\w+) from\b", re.IGNORECASE)
_NAME = re.compile(r"[A-Za-z][\w-]{1,80}")
# Not `${#TOKEN}`, `${TOKEN:+set}` or `${TOKEN:0:4}`, which keep the value to themselves.
_VARIABLE = re.compile(r"\$(?:env:)?(\w+)|\$\{(\w+)(?::?[-=?][^}]*)?\}|%(\w+)%", re.IGNORECASE)
_EXPANSION = re.compile(r"\$\{[^}]*\}|\$\([^)]*\)|\$(?:env:)?\w+|%\w+%", re.IGNORECASE)
_PLAIN_FILE = re.compile(r"\.?([\w-]+)(?:\.(txt|secret|token|pass|password|pwd?|key|b64))?")
_IN_FOLDER_OF_SECRETS = re.compile(r"(?:^|/)\.?secrets?/[^/]*\Z|/run/secrets/")


class Printer(Struct, frozen=True):
    kind: SecretKind
    around: tuple[str, str] = ("", "")  # the words that an `echo` puts before and after it
    is_store: bool = False  # it may print several values, each under a name of any kind


class Printing(Struct, frozen=True):
    """What a script is known to print."""

    printers: list[Printer]
    labels: frozenset[str] = frozenset()  # the lines of its other `echo`s
    comes_first: bool = True  # no other program prints before the first secret
    comes_last: bool = True
    is_alone: bool = True


def _kind_named(name: str) -> SecretKind | None:
    found = secret_name(name)
    is_secret = found and (found.is_clear or found.is_constant) and not found.is_english
    return found.kind if found and is_secret else None


def kind_in_file(path: str) -> SecretKind | None:
    """For a file that holds a bare secret, as against code or settings that are about one."""
    path = path[-300:].replace("\\", "/")
    name = path.rpartition("/")[2]
    if name in ("master.key", "production.key"):  # of Rails
        return "token"
    if (
        path.endswith("etc/passwd")
        or "templates/" in path
        or not ((found := _PLAIN_FILE.fullmatch(name)) or name == "*")
    ):
        return None
    named = found and (_kind_named(found[1]) or _kind_named(found[2] or ""))
    return named or ("password" if _IN_FOLDER_OF_SECRETS.search(path) and name != "namespace" else None)


def _echoed(program: Program) -> Iterator[Printer]:
    words = [word for word in program.arguments if word not in ("-n", "-e")]
    text = " ".join(words)
    if program.name == "printf" and len(words) > 1:
        text = words[0].replace("%s", words[1], 1)
    for line in text.split("\\n"):
        for found in _VARIABLE.finditer(line):
            if kind := _kind_named(found[found.lastindex or 0]):
                before, after = _EXPANSION.split(line[: found.start()])[-1], _EXPANSION.split(line[found.end() :])[0]
                yield Printer(kind, (before.strip(), after.strip()))


def _printers_of(program: Program) -> Iterator[Printer]:
    name, line = program.name.lower(), " ".join([program.name, *program.arguments])[:2000]
    if name in _ECHOES:
        yield from _echoed(program)
    elif _SECRET_STORES.match(line):
        yield Printer("password", is_store=True)
    elif name in _FILE_READERS:
        paths = program.operands() or (program.command.files if not program.command.source else [])
        yield from map(Printer, filter(None, (kind_in_file(path_from(program.folder, path)) for path in paths)))
    elif _GETTERS.match(line) and (name not in ("grep", "rg", "sed", "awk") or ".env" in line):
        asked = selected[1] if (selected := _SELECTED.search(line)) else line.partition(" ")[2]
        kinds = filter(None, map(_kind_named, _NAME.findall(asked)))
        yield from map(Printer, list(kinds)[:1])


def _passes_it_on(program: Program) -> bool:
    only_counts = program.name == "grep" and program.has("c", "--count")
    return program.name in _FILTERS and not (
        only_counts or any(re.search(r"\| ?keys\b", word) for word in program.arguments)
    )


def _pipeline(program: Program, programs: list[Program]) -> list[Program]:
    """It and those that it pipes into."""
    line = [program]
    for other in programs:
        if other.command.source is line[-1].command:
            line.append(other)
    return line


def printing_of(script: str) -> Printing | None:
    """None unless it prints a secret."""
    if not _HINT.search(script):
        return None
    programs = programs_in(script)
    printers: list[Printer] = []
    labels: set[str] = set()
    is_secret: list[bool] = []  # for each pipeline that prints what is not known beforehand
    captured = {inner for one in programs if one.name not in _ECHOES for inner in one.command.inner}
    captured.update(one.command for one in programs if script.endswith(("=$(", '="$('), 0, one.command.start))
    for first in (one for one in programs if not one.command.source and one.command not in captured):
        pipeline = _pipeline(first, programs)
        own: list[Printer] = []
        for program in pipeline:
            own = [*(own if _passes_it_on(program) else ()), *_printers_of(program)]
        if any(
            file != "/dev/null" and not file.isdigit() for file in pipeline[-1].command.files if first.name in _ECHOES
        ):
            continue
        printers += own
        if first.name in _ECHOES and not own and len(pipeline) == 1:
            labels.update(map(str.strip, " ".join(first.operands()).split("\\n")))
        elif own or first.name not in _SILENT:
            is_secret.append(bool(own))
    return Printing(printers, frozenset(labels), is_secret[0], is_secret[-1], all(is_secret)) if printers else None
