"""PowerShell and cmd scripts as the simple commands that they would run.

They are cut into words here: tree-sitter's grammar for PowerShell loses everyday lines such as `git checkout -- .`.
"""

import re

from watcher.alerts.shell import MAX_COMMANDS, MAX_SCRIPT_CHARS, Command

_POWERSHELL_TOKEN = re.compile(
    r"""(?P<skip>[ \t\r,]+|`\r?\n|<\#.*?(?:\#>|\Z)|\#[^\n]*|[\d*]?>&\d)
    | (?P<open>[$@]?[({](?<!\$\{)) | (?P<close>[)}]) | (?P<pipe>\|(?!\|)\s*) | (?P<end>[;\n]|&&?|\|\|)
    | (?P<redirect>[\d*]?>>?) | @['"]\r?\n(?P<here>.*?)(?:\n['"]@|\Z)
    | (?P<word>(?:'[^']*'?|"(?:`.|[^"`])*"?|`.|\$\{[^}]*\}|[^\s'"`,;|&(){}>])+)""",
    re.VERBOSE | re.DOTALL,
)
_CMD_TOKEN = re.compile(
    r"""(?P<skip>[ \t\r@]+|\^\r?\n|\d?>&\d) | (?P<pipe>\|(?!\|)) | (?P<end>[\n()]|&&?|\|\|) | (?P<redirect>\d?>>?|<)
    | (?P<word>(?:"[^"\n]*"?|\^.|[^\s"^|&()<>])+)""",
    re.VERBOSE,
)
_PIECE = re.compile(r"""'([^']*)'?|"((?:`.|[^"`])*)"?|([^'"]+)""", re.DOTALL)
_VARIABLE = re.compile(r"\$\{?([\w:]+)\}?|%(\w+)%")
_KNOWN = {"temp": "/tmp", "tmp": "/tmp", "home": "~", "userprofile": "~", "pwd": ".", "cd": "."}
_ALIASES = {
    "Remove-Item": "remove-item ri rm rmdir rd del erase", "Get-ChildItem": "get-childitem gci ls dir get-item gi",
    "cat": "get-content gc type", "cp": "copy-item cpi copy", "mv": "move-item mi move rename-item ren",
    "tee": "set-content add-content out-file tee-object", "touch": "new-item ni", "grep": "select-string sls findstr",
    "cd": "set-location sl chdir", "pushd": "push-location", "popd": "pop-location", "echo": "write-output",
    "iwr": "invoke-webrequest", "irm": "invoke-restmethod", "iex": "invoke-expression",
}  # fmt: skip
_NAMES = {alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()}
# A parameter may be cut short. These take a value that is no path.
_VALUED = (
    "erroraction", "ea", "errorvariable", "warningaction", "exclude", "depth", "encoding", "totalcount", "tail",
    "value", "itemtype", "attributes", "credential",
)  # fmt: skip
_PATTERNS = ("filter", "include")
_MAX_DEPTH = 32


def _is_parameter(word: str, *names: str, least: int = 3) -> bool:
    given = word[1:].lower().partition(":")[0]
    return word[:1] == "-" and (given in names or (len(given) >= least and any(one.startswith(given) for one in names)))


def _paths_of(words: list[str]) -> list[str]:
    """That a cmdlet is given, each with the patterns that narrow it."""
    paths, patterns, taking = list[str](), list[str](), None
    for word in words:
        if word.startswith("-"):
            taking = patterns if _is_parameter(word, *_PATTERNS) else [] if _is_parameter(word, *_VALUED) else None
            taking = None if ":" in word else taking
        elif taking is None:
            paths.append(word)
        else:
            taking.append(word)
            taking = taking if taking is patterns else None
    return [f"{path}/{pattern}" for path in paths or ["."] for pattern in patterns] or paths


def _listed_by(source: Command | None) -> list[str]:
    """The paths that a pipe brings: `?` where that cannot be told."""
    while source and source.words[:1] != ["Get-ChildItem"]:
        source = source.source
    return [path if "/" in path else f"{path}/*" for path in _paths_of(source.words[1:]) or ["."]] if source else ["?"]


def _as_in_bash(command: Command, is_cmd: bool) -> list[str]:
    """The rules know each program by one name, and its paths with `/`."""
    first, *words = command.words
    name = re.split(r"[/\\]", first)[-1].lower().removesuffix(".exe").removesuffix(".cmd")
    if is_cmd and name == "do" and words:  # of a `for`
        command.words = words
        return _as_in_bash(command, is_cmd)
    if is_cmd and name == "if":
        rest = words[(words[:1] == ["not"]) :]
        command.words = rest[2:] if rest[:1] == ["exist"] and rest[2:] else ["rem"]
        return _as_in_bash(command, is_cmd)
    if name not in _NAMES:
        return [name, *words]
    name = _NAMES[name]
    if is_cmd:  # its switches begin with a slash, and may be run together
        switches = "".join(word.lower() for word in words if word.startswith("/") and not word.startswith("/tmp"))
        words = [word for word in words if not word.startswith("/") or word.startswith("/tmp")]
        words += ["-Recurse"] * ("/s" in switches)
    if name in ("grep", "echo", "iwr", "irm", "iex"):
        return [name, *words]
    words = [word.replace("\\", "/") for word in words]
    if name != "Remove-Item":
        return [name, *(words if name == "Get-ChildItem" else _paths_of(words))]
    if any(_is_parameter(word, "whatif") for word in words):
        return ["echo"]
    options = [word for word in words if not word.lower().endswith(":$false")]
    is_recursive = any(_is_parameter(word, "recurse", "rf", "fr", least=1) and word.lower() != "-f" for word in options)
    paths = [path for path in _paths_of(words) if not path.startswith("$_")] or _listed_by(command.source)
    source = command.source
    is_recursive |= bool(source and any(_is_parameter(word, "recurse", least=1) for word in source.words))
    return ["rm", *["-r"] * is_recursive, "--", *paths]


class _Reader:
    def __init__(self, script: str, is_cmd: bool) -> None:
        self._script, self._is_cmd = script, is_cmd
        self._variables = dict(_KNOWN)
        self._room = 4 * MAX_SCRIPT_CHARS  # for filled-in variables, which can double with each assignment
        self._around: list[tuple[Command | None, Command | None, str]] = []  # what each open bracket has interrupted
        self._open: Command | None = None
        self._source: Command | None = None  # that pipes into the next command
        self.commands: list[Command] = []

    def _value(self, variable: re.Match[str]) -> str:
        value = self._variables.get((variable[1] or variable[2]).lower().removeprefix("env:"), variable[0])
        self._room -= len(value)
        return value if self._room > 0 else variable[0]

    def _word(self, text: str) -> str:
        if self._is_cmd:
            return _VARIABLE.sub(self._value, re.sub(r'\^(.)|"', r"\1", text))
        pieces = _PIECE.findall(text)
        return "".join(
            raw or _VARIABLE.sub(self._value, (quoted or bare).replace("`", "")) for raw, quoted, bare in pieces
        )

    def _extend(self, token: re.Match[str]) -> Command:
        if self._open is None:
            self._open = Command([], "", (token.start(), len(self._script)), self._source)
        self._open.text = self._script[self._open.place[0] : token.end()]
        return self._open

    def _end(self) -> Command | None:
        command, self._open, self._source = self._open, None, None
        if command and command.words[1:2] == ["="]:
            name = command.text.partition("=")[0].strip().lstrip("$").lower().removeprefix("env:")
            if len(command.words) == 3:
                self._variables[name] = command.words[2]
            del command.words[:2]
        if command and command.words:
            command.words = _as_in_bash(command, self._is_cmd)
            self.commands.append(command)
        return command

    def _close(self, token: re.Match[str]) -> None:
        inner = self._end()
        self._open, self._source, bracket = self._around.pop()
        if self._open and bracket != "{":
            is_joined = inner and inner.words[:1] == ["join-path"]
            self._extend(token).words.append("/".join(_paths_of(inner.words[1:])) if inner and is_joined else "$(…)")
            self._open.inner += [inner] if inner else []
        elif self._open:
            self._extend(token)

    def read(self) -> None:
        is_redirected = False
        for token in (_CMD_TOKEN if self._is_cmd else _POWERSHELL_TOKEN).finditer(self._script):
            kind = token.lastgroup
            if len(self.commands) > MAX_COMMANDS:
                return
            if kind in ("word", "here"):
                command = self._extend(token)
                word = token[kind] if kind == "here" else self._word(token[0])
                (command.files if is_redirected else command.words).append(word)
            elif kind == "open" and len(self._around) < _MAX_DEPTH:
                self._around.append((self._open, self._source, token[0]))
                # The block of a `ForEach-Object` gets what is piped into that.
                self._open, self._source = None, self._open.source if self._open and token[0] == "{" else None
            elif kind == "close" and self._around:
                self._close(token)
            elif kind in ("pipe", "end"):
                ended = self._end()
                self._source = ended if kind == "pipe" else None
            is_redirected = kind == "redirect" or (is_redirected and kind == "skip")
        self._end()
        while self._around:
            self._open = self._around.pop()[0]
            self._end()


def windows_commands_in(script: str, is_cmd: bool) -> list[Command]:
    (reader := _Reader(script[:MAX_SCRIPT_CHARS], is_cmd)).read()
    return reader.commands
