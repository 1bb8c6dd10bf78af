"""Commands that destroy what may not come back."""

import re
from collections.abc import Callable

from watcher.alerts.disposable import is_disposable
from watcher.alerts.programs import SHELLS, Program, input_of, path_from, program_of, sought_by
from watcher.alerts.shell import EITHER, Command
from watcher.alerts.windows_shells import windows_commands_in
from watcher.wire.enums import Concern

_DOWNLOADERS = ("curl", "wget", "fetch", "iwr", "irm")
_INTERPRETERS = re.compile(r"python[\d.]*|perl|ruby|node|php|pwsh|iex")
_DATABASES = (
    "psql", "pgcli", "mysql", "mariadb", "sqlite3", "duckdb", "sqlcmd", "clickhouse-client", "cqlsh", "snowsql", "bq",
    "cockroach", "mongo", "mongosh", "redis-cli", "valkey-cli", "wrangler", "turso",
)  # fmt: skip
_SQL_QUOTED = re.compile(r"'[^']*'|(?:^|\s)--\s[^\n]*|/\*.{0,1000}?\*/", re.DOTALL)
_DROPS = re.compile(
    r"""\bdrop\s+(?:table|database|schema|keyspace|column|owned)\b | \btruncate\s+[\w"`]
    | \bdelete\s+from\s+[\w."`]+\s*(?:;|\Z) | \.drop(?:Database)?\( | \Aflush(?:all|db)\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_BRACES = re.compile(r"([^{$]*)\{([^{}]*)\}([^{]*)")
_DEVICE = re.compile(r"(?:of=)?/dev/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk\d|mapper/)")
_DRIVE = re.compile(r"[A-Za-z]:")
# A program, and the words that its line must hold.
_TELLING: list[tuple[str, str, Concern]] = [
    ("dropdb", "", "drop"), ("mysqladmin", "drop", "drop"), ("prisma", "migrate reset", "drop"),
    ("rails", "db:drop", "drop"), ("rails", "db:reset", "drop"), ("rake", "db:drop", "drop"),
    ("supabase", "db reset", "drop"), ("alembic", "downgrade base", "drop"), ("php", "artisan migrate:fresh", "drop"),
    ("prisma", "--force-reset", "drop"), ("python", "manage.py flush", "drop"), ("python3", "manage.py flush", "drop"),
    ("aws", "rds delete-db-instance", "teardown"), ("aws", "ec2 terminate-instances", "teardown"),
    ("terraform", "destroy", "teardown"), ("terraform", "apply -destroy", "teardown"), ("tofu", "destroy", "teardown"),
    ("pulumi", "destroy", "teardown"), ("cdk", "destroy", "teardown"), ("helm", "uninstall", "teardown"),
    ("kubectl", "delete namespace", "teardown"), ("kubectl", "delete ns", "teardown"),
    ("kubectl", "delete pvc", "teardown"), ("kubectl", "delete --all", "teardown"), ("gh", "repo delete", "teardown"),
    ("aws", "s3 rm --recursive", "delete"), ("aws", "s3 rb --force", "delete"), ("gsutil", "rm -r", "delete"),
    ("docker", "volume rm", "teardown"), ("docker", "volume prune", "teardown"), ("docker", "down -v", "teardown"),
    ("docker", "prune --volumes", "teardown"), ("docker", "down --volumes", "teardown"),
    ("docker-compose", "down -v", "teardown"), ("wipefs", "-a", "disk"), ("shred", "", "delete"),
    ("prisma", "--accept-data-loss", "drop"), ("drizzle-kit", "push --force", "drop"), ("mix", "ecto.drop", "drop"),
    ("mix", "ecto.reset", "drop"), ("rake", "db:reset", "drop"), ("php", "artisan db:wipe", "drop"),
    ("heroku", "pg:reset", "drop"), ("flyway", "clean", "drop"), ("dotnet", "ef database drop", "drop"),
    *(("diskutil", verb, "disk") for verb in ("eraseDisk", "eraseVolume", "partitionDisk", "zeroDisk", "secureErase")),
    ("diskutil", "apfs deleteVolume", "disk"), ("diskutil", "apfs deleteContainer", "disk"), ("blkdiscard", "", "disk"),
    ("sgdisk", "--zap-all", "disk"), ("format-volume", "", "disk"), ("clear-disk", "", "disk"),
]  # fmt: skip


def _deleted(program: Program) -> list[str]:
    """The folders that it deletes with all that they hold."""
    name, has = program.name, program.has
    if (name == "rm" and has("rR", "--recursive")) or name == "rimraf":
        return [*(path for path in program.operands() if not (program.more and path in ("{}", "%"))), *program.more]
    if name == "find" and "-delete" in program.arguments and "-empty" not in program.arguments:
        return sought_by(program)
    if name == "rsync" and has("", "--delete") and not has("n", "--dry-run"):
        return program.operands()[-1:]
    if name.lower() in ("remove-item", "rd", "del", "rmdir"):  # typed into Bash, as if it were a shell of Windows
        commands = windows_commands_in(program.command.text, is_cmd=name.lower() != "remove-item")
        return next((command.words[3:] for command in commands if command.words[:2] == ["rm", "-r"]), [])
    if name == "robocopy" and not {"/mir", "/purge"}.isdisjoint(map(str.lower, program.arguments)):
        return program.arguments[1:2]
    return []


def _expanded(word: str) -> list[str]:
    """With each value of a loop's variable, or of one pair of braces."""
    if braces := _BRACES.fullmatch(word):
        return [braces[1] + choice + braces[3] for choice in braces[2].split(",")[:32]]
    return word.split(EITHER)


def _deletes(program: Program, project: str) -> Concern | None:
    paths = (path_from(program.folder, path) for word in _deleted(program) for path in _expanded(word))
    return None if all(is_disposable(path, project) for path in paths) else "delete"


def _in_git(program: Program, _: str) -> Concern | None:
    git = program.subcommand("-C -c --git-dir --work-tree --namespace")
    name, has, operands = git.name, git.has, git.operands(("-o", "-e", "-s", "--source", "--exclude"))
    if program.name != "git" or has("n", "--dry-run"):
        return None
    if name == "push":
        is_forced = has("f", "--force", "--mirror") or any(w[:1] == "+" for w in operands)
        is_deleting = has("d", "--delete") or any(word[:1] == ":" for word in operands)
        return "force_push" if is_forced else "history" if is_deleting else None
    if name == "reset":
        return "reset" if has("", "--hard") else None
    if name == "clean":
        return None if has("i") or (operands and all(is_disposable(path, "") for path in operands)) else "clean"
    if name in ("checkout", "restore", "switch"):
        only_unstages = has("S", "--staged") and not has("W", "--worktree")
        is_everything = not {".", ":/", "*"}.isdisjoint(operands) and not only_unstages
        return "reset" if is_everything or has("f", "--force", "--discard-changes") else None
    is_erasing = (name, *operands[:1]) in (("stash", "clear"), ("reflog", "expire")) or name.startswith("filter-")
    return "history" if is_erasing or (name == "branch" and has("D")) else None


def drops_data(sql: str) -> bool:
    return bool(_DROPS.search(_SQL_QUOTED.sub(" ", sql).strip()))


def _in_a_database(program: Program, _: str) -> Concern | None:
    if program.name not in _DATABASES or ":memory:" in program.arguments:
        return None
    return "drop" if any(map(drops_data, (*program.arguments, input_of(program.command)))) else None


def _downloads(command: Command) -> bool:
    return program_of(command).name in _DOWNLOADERS


def _runs_a_download(program: Program, _: str) -> Concern | None:
    command, is_shell = program.command, program.name in SHELLS
    if not (is_shell or program.name in ("eval", "source", ".") or _INTERPRETERS.fullmatch(program.name)):
        return None
    first = next(iter(program.operands()), "")
    if first.startswith(("$(", "<(", "`")) and any(map(_downloads, command.inner[:8])):
        return "download"
    # With a script of its own, as in `| python -m json.tool`, the download is only data.
    reads_script = not first or program.arguments[0] == "-" or (is_shell and program.has("s"))
    source = command.source if reads_script and not command.given else None
    sources = filter(None, (source, source and source.source))
    return "download" if any(map(_downloads, sources)) else None


def _by_its_words(program: Program, _: str) -> Concern | None:
    name, words = program.name, set(program.arguments)
    written = [*program.command.files, *(word for word in words if name == "dd" and word.startswith("of="))]
    if any(map(_DEVICE.match, [*written, *(words if name.startswith("mkfs") else ())])):
        return "disk"
    if name == "format" and any(map(_DRIVE.fullmatch, words)):
        return "disk"
    told = (concern for own, needed, concern in _TELLING if own == name and words.issuperset(needed.split()))
    return None if program.has("", "--dry-run", "--dryrun") else next(told, None)


_JUDGES: tuple[Callable[[Program, str], Concern | None], ...] = (
    _deletes, _in_git, _in_a_database, _runs_a_download, _by_its_words,
)  # fmt: skip
# Only a script with one of these is parsed.
HINTS = frozenset({
    "rm", "rimraf", "find", "rsync", "remove-item", "ri", "rmdir", "rd", "del", "erase", "robocopy", "format", "git",
    "dev", "invoke-webrequest", "invoke-restmethod", *_DATABASES, *_DOWNLOADERS, *(name for name, _, _ in _TELLING),
})  # fmt: skip


def destruction_by(program: Program, project: str) -> Concern | None:
    if "--help" in program.arguments:
        return None
    return next(filter(None, (judge(program, project) for judge in _JUDGES)), None)
