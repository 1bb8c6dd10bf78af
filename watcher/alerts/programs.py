"""What a script really starts: also under `sudo`, `xargs`, `bash -c` and their kin."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice, pairwise, takewhile

from msgspec import Struct

from watcher.alerts.shell import MAX_SCRIPT_CHARS, Command, commands_in
from watcher.alerts.windows_shells import windows_commands_in
from watcher.model.calls import ShellLanguage
from watcher.model.paths import is_windows

SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "ash", "fish"})
# Each runs the rest of its line: its options that take a value, and how many words of its own come first.
_WRAPPERS: dict[str, tuple[str, int]] = {
    "sudo": ("-u -g -h -p -C -D -R -T -U --user --group", 0), "doas": ("-u -C", 0), "env": ("-u -C --chdir", 0),
    "xargs": ("-I -n -P -L -d -E -s -a --max-args --max-procs --delimiter", 0), "parallel": ("-j", 0),
    "nice": ("-n", 0), "ionice": ("-c -n", 0), "nohup": ("", 0), "time": ("-f -o", 0), "command": ("", 0),
    "builtin": ("", 0), "exec": ("-a", 0), "stdbuf": ("-i -o -e", 0), "setsid": ("", 0), "busybox": ("", 0),
    "timeout": ("-s -k", 1), "flock": ("-w", 1), "chroot": ("", 1), "npx": ("-p", 0), "bunx": ("", 0),
    "uv run": ("--with --project --python", 0), "poetry run": ("", 0), "bundle exec": ("", 0), "pnpm exec": ("", 0),
    "docker exec": ("-u -e -w --user --env", 1), "podman exec": ("-u -e -w", 1), "docker compose exec": ("-u -e -w", 1),
    "docker-compose exec": ("-u -e -w", 1), "rtk proxy": ("", 0), "rtk": ("", 0), "pnpx": ("", 0), "uvx": ("--from", 0),
    "pnpm dlx": ("", 0), "pnpm": ("-F -C --filter --dir", 0), "yarn exec": ("", 0), "yarn dlx": ("", 0),
    "yarn": ("--cwd", 0), "bun x": ("", 0), "bun": ("--cwd", 0), "npm exec": ("-w", 0), "pipx run": ("", 0),
    "pipenv run": ("", 0), "pdm run": ("", 0), "conda run": ("-n", 0), "mise exec": ("", 0), "direnv exec": ("", 1),
    "dotenv": ("-e", 0), "dotenvx run": ("-f", 0), "doppler run": ("-c -p", 0), "op run": ("", 0), "cross-env": ("", 0),
    "caffeinate": ("-t", 0), "wsl": ("-d -u", 0), "docker compose run": ("-u -e -w", 1), "railway run": ("", 0),
    "heroku run": ("-a --app", 0), "git submodule foreach": ("", 0),
}  # fmt: skip
# These have commands of their own, and run any other word as a program.
_PACKAGE_MANAGERS = ("pnpm", "yarn", "bun")
_OWN_COMMANDS = ("add", "remove", "rm", "install", "i", "init", "run", "format", "fmt", "fix", "patch", "")
# Each joins the rest of its line, and hands that to a shell.
_JOINERS = {"eval": ("", 0), "watch": ("-n", 0), "ssh": ("-p -i -l -o -F -J -L -R -D", 1)}
_WINDOWS_SHELLS: dict[str, ShellLanguage] = {
    "powershell": "powershell",
    "pwsh": "powershell",
    "iex": "powershell",
    "cmd": "cmd",
}
_SCRIPT_FOLLOWS = re.compile(r"-c(?:ommand)?|//?[ck]", re.IGNORECASE)
_MAX_WRAPPERS, _MAX_SHELLS_DEEP, _MAX_PROGRAMS = 16, 8, 500


class Program(Struct, eq=False):
    name: str
    arguments: list[str]
    command: Command  # as it was written, with its wrappers
    folder: str = ""  # that an earlier `cd` went to
    more: list[str] = []  # what `xargs` or `find` adds to its arguments: the names that are looked for, or else `?`

    def has(self, short: str, *long: str) -> bool:
        """One of these options. Short ones may be run together."""
        options = (word for word in takewhile(lambda word: word != "--", self.arguments) if word.startswith("-"))
        return any(
            word.partition("=")[0] in long or (word[1:].isalpha() and not set(short).isdisjoint(word))
            for word in options
        )

    def operands(self, valued: Collection[str] = ()) -> list[str]:
        """`valued`: the options that take the next word."""
        words = ["", *self.arguments]
        end = words.index("--") if "--" in words else len(words)
        before = (word for last, word in pairwise(words[:end]) if not (word.startswith("-") or last in valued))
        return [*before, *words[end + 1 :]]

    def subcommand(self, valued: str = "") -> "Program":
        rest = _after_options(self.arguments, valued) or [""]
        return Program(rest[0], rest[1:], self.command, self.folder, self.more)


def _after_options(words: list[str], valued: str, own: int = 0) -> list[str]:
    index, takes_value = 0, valued.split()
    while index < len(words):
        word = words[index]
        is_skipped = word.startswith("-") or (word.partition("=")[0].isidentifier() and "=" in word)
        if not (is_skipped or own):
            break
        own -= not is_skipped
        index += 1 + (word in takes_value)
    return words[index:]


def path_from(folder: str, path: str) -> str:
    return path if path.startswith(("~", "$", "%")) or is_windows(path) else posixpath.join(folder, path)


def sought_by(find: Program) -> list[str]:
    """All that a `find` can match."""
    words = ["", *find.arguments]
    is_negated = not {"!", "-not"}.isdisjoint(words) or ("-prune", "-o") in pairwise(words)
    names = [name for option, name in pairwise(words) if option in ("-name", "-iname", "-path") and not is_negated]
    starts = list(takewhile(lambda word: not word.startswith(("-", "(", "!")), find.arguments))[:8] or ["."]
    return [posixpath.join(start, name) for start in starts for name in names[:32] or ["*"]]


def program_of(command: Command, words: list[str] | None = None, follows_pipe: bool = True) -> Program:
    """Without its wrappers."""
    words, more = command.words if words is None else words, []
    for _ in range(_MAX_WRAPPERS):
        words = [posixpath.basename(words[0]).removesuffix(".exe"), *words[1:]] if words else [""]
        if words[:2] == ["kubectl", "exec"] and "--" in words:
            words = words[words.index("--") + 1 :]
            continue
        length = next((count for count in (3, 2, 1) if " ".join(words[:count]) in _WRAPPERS), 0)
        if not length or words[:2] in (["command", "-v"], ["command", "-V"]):
            break
        if words[0] in ("xargs", "parallel") and follows_pipe:
            source = command.source and program_of(command.source, follows_pipe=False)
            more = sought_by(source) if source and source.name == "find" else ["?"]
        rest = _after_options(words[length:], *_WRAPPERS[" ".join(words[:length])])
        if length == 1 and words[0] in _PACKAGE_MANAGERS:
            if [*rest, ""][0].partition(":")[0] in _OWN_COMMANDS:
                break
            rest = [words[0], *rest] if rest[0] in ("exec", "dlx") else rest
        words = rest
    return Program(words[0] if words else "", words[1:], command, more=more)


def input_of(command: Command) -> str:
    """Where the script itself holds it."""
    source = command.source
    is_printed = source and source.words[:1] in (["echo"], ["printf"])
    return command.given or (source and (" ".join(source.words[1:]) if is_printed else source.given)) or ""


def _script_of(program: Program) -> str:
    """That it hands to a shell."""
    if program.name in _JOINERS:
        return " ".join(_after_options(program.arguments, *_JOINERS[program.name])) or input_of(program.command)
    if program.name in _WINDOWS_SHELLS:
        starts = (index for index, word in enumerate(program.arguments, 1) if _SCRIPT_FOLLOWS.fullmatch(word))
        words = program.arguments[start:] if (start := next(starts, 0)) else program.operands()
        return words[0] if len(words) == 1 else " ".join(f'"{word}"' if " " in word else word for word in words)
    if program.name not in (*SHELLS, "su"):
        return ""
    for option, script in pairwise(program.arguments):
        if option[:1] == "-" and option[1:].isalpha() and "c" in option:
            return script
    return "" if program.operands() else input_of(program.command)


@lru_cache(maxsize=1)  # each rule asks
def programs_in(script: str, language: ShellLanguage = "bash") -> list[Program]:
    room = 2 * MAX_SCRIPT_CHARS

    def within(script: str, language: ShellLanguage, folder: str, depth: int) -> Iterator[Program]:
        nonlocal room
        room -= len(script := script[:MAX_SCRIPT_CHARS])
        folders = [(MAX_SCRIPT_CHARS, folder)]  # each holds until its subshell ends
        if room <= 0:
            return
        for command in commands_in(script) if language == "bash" else windows_commands_in(script, language == "cmd"):
            while folders[-1][0] <= command.place[0]:
                folders.pop()
            folder = folders[-1][1]
            programs = [program := program_of(command)]
            if program.name in ("cd", "pushd", "popd"):
                goes_back = program.name == "popd" or program.arguments == ["-"]
                goal = "" if goes_back else path_from(folder, [*program.operands(), "~"][0])
                folders.append((command.place[1], goal[-1000:]))
            elif program.name == "find":
                starts = [index for index, word in enumerate(program.arguments, 1) if word in ("-exec", "-execdir")]
                for start in starts[:8]:
                    words = list(takewhile(lambda word: word not in (";", "+"), program.arguments[start:]))
                    programs.append(program_of(command, words))
                    programs[-1].more = sought_by(program)
            for program in programs:
                program.folder = folder
                yield program
                if depth < _MAX_SHELLS_DEEP and (inner := _script_of(program)):
                    yield from within(inner, _WINDOWS_SHELLS.get(program.name, "bash"), folder, depth + 1)

    return list(islice(within(script, language, "", 0), _MAX_PROGRAMS))
