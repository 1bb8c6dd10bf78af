"""Finds the commits and pull requests that a script made, from what it ran and what that printed.

Neither is enough alone: `cat` can print git's own words, and a `git commit` can be refused.
"""

import re
from itertools import islice

from msgspec import Struct

from watcher.base.fields import as_text
from watcher.base.lazy_regex import lazy_regex
from watcher.model.calls import ShellLanguage
from watcher.model.outputs import lines_of
from watcher.model.preview import whole_words
from watcher.model.wording import parsed
from watcher.shell.commit_attempts import Attempt, attempts_in, chain_after, git_of, gits_among, is_conditional
from watcher.shell.posix import MAX_SCRIPT_CHARS
from watcher.shell.programs import Program, programs_in

_MAX_MADE = 100
_MAX_ADDRESS_CHARS = 200

_HASH = r"(?P<hash>[0-9a-f]{7,64})"
# Before the hash are the branch and, in the user's language, "(root-commit)" or "detached HEAD".
_COMMIT_LINE = lazy_regex(rf"^\[(?P<place>[^\s\[\]:][^\n\[\]:]{{0,300}}) {_HASH}\] (?P<subject>.*)", re.MULTILINE)
# The proxy rtk prints this in place of git's line. Its early versions print the start of the branch, or no hash.
_RTK_HASH = lazy_regex(rf"^ok (?:✓ )?{_HASH}$", re.MULTILINE)
_RTK_OK = lazy_regex(r"^ok(?: ✓(?: \S{7})?)?$", re.MULTILINE)
_MERGE_LINE = lazy_regex(r"^Merge made by ", re.MULTILINE)
_FILE_COUNT = lazy_regex(r"^ ?\d{1,9} files? changed", re.MULTILINE)
_FILE_MODE = lazy_regex(r"^ ?(?:(?:create|delete) mode \d{6} |rename .{1,500}%\)$)", re.MULTILINE)
_LOG_ENTRY = lazy_regex(
    rf"^(?:\* |commit )?{_HASH}(?: \((?:HEAD|tag: |origin/)[^\n)]{{0,300}}\))?"
    r"(?: |\n(?:\w{1,12}: .{0,300}\n){1,5}\n {4})(?P<subject>.+)",
    re.MULTILINE,
)
_BARE_HASH = lazy_regex(rf"^{_HASH}$", re.MULTILINE)
_PUSHED_HASH = lazy_regex(rf"^[ +]{{0,4}}[0-9a-f]{{7,64}}\.{{2,3}}{_HASH} {{1,80}}\S{{1,300}} -> ", re.MULTILINE)
_PUSH_RAN = lazy_regex(
    r"^To \S{1,300}$|^ ?\* \[new branch\]|set up to track|failed to push|has no upstream|No configured push"
    r"|read from remote repository",
    re.MULTILINE,
)
_NOTHING_TO_COMMIT = lazy_regex(r"(?:nothing|nothing added|no changes added) to commit|无文件要提交|修改尚未加入提交")
_TROUBLE = lazy_regex(
    r"(?i)\b(?:error|fatal|fail|abort|reject|refus|block|denied|not found|not allowed|hook|husky|pre-commit|problem)"
    r"|[✖✗❌]|错误|失败"
)
_NOT_FINISHED = lazy_regex(r"(?:running in|moved to the) background|backgrounded|Process running with session")
# The report of a background command's end may have no more than this, and then git's own line is not in the log.
_ONLY_STATUS = lazy_regex(r'Background command ".{0,2000}" completed(?: \(exit code 0\))?')
_READERS = frozenset({"cat", "head", "tail", "grep", "rg", "sed", "awk", "jq", "less", "bat"})
_NO_TASKS = _READERS | {"git", "gh", "echo", "printf", "ls", "cd", "find"}
# These leave HEAD where it is.
_LOOKING = ("log", "show", "status", "diff", "rev-parse", "push", "fetch", "tag", "branch", "add")

_ADDRESS = (
    r"https?://[A-Za-z0-9][A-Za-z0-9.-]{0,100}(?::\d{1,5})?(?!/repos/|/api/)(?:/[\w.%-]{1,100}){1,10}"
    r"/(?:pull|pulls|merge_requests|pull-requests|pullrequest)/\d{1,9}"
)
_WHOLE_ADDRESS = lazy_regex(_ADDRESS, re.ASCII)
_ANY_ADDRESS = lazy_regex(rf"{_ADDRESS}(?![\w/#-])", re.ASCII)
# The address is alone on its line, or follows a label such as rtk's "ok created #7".
_CREATED = lazy_regex(rf"(?:remote:)?\s{{0,9}}(?:ok created [#!]\d{{1,9}} |[\w ]{{1,30}}: )?({_ADDRESS})", re.ASCII)
_ADDRESS_FIELD = lazy_regex(rf"\"(?:html|web)_url\": ?\"({_ADDRESS})\"", re.ASCII)
_CREATING = lazy_regex(r"(?:gh pr|glab mr|tea (?:pr|pulls?)) (?:create|new)|hub pull-request")
_ENDPOINT = lazy_regex(r"/(?:pulls|merge_requests)/?$")


class Commit(Struct, frozen=True):
    hash: str | None  # as printed; None where the commit was made but its hash was not printed
    subject: str  # "" where neither the script nor its output tells
    amends: bool  # it was made by `--amend`
    branch: str = ""  # "" where git has not printed one


class _Run(Struct):
    """A run is a script together with what came of it."""

    script: str
    programs: list[Program]
    text: str  # the output, without colours
    succeeded: bool | None
    log_entries: list[re.Match[str]]  # the lines that look like those of `git log`


def may_publish(script: str) -> bool:
    """Tells, without parsing, whether a script may make a commit or a pull request."""
    if "commit" in script or "Commit" in script or "pull" in script or "merge" in script:
        return True
    if "git" in script and ("cherry-pick" in script or "revert" in script or "rebase" in script):
        return True
    return ("create" in script or " new" in script) and (" pr " in script or " mr " in script)


def commits_made(script: str, language: ShellLanguage, output: str, succeeded: bool | None) -> list[Commit]:
    """Gives the commits that a script made. `succeeded` tells whether its exit status was 0, if that is known."""
    if not may_publish(script):
        return []
    programs = _programs_of(script, language)
    attempts = attempts_in(programs)
    has_task = any(map(_is_commit_task, programs))
    if not (attempts or has_task):
        return []
    text = "\n".join(lines_of(output))
    reads_files = any(_reads_a_file(program) for program in programs)
    made: dict[Attempt, list[Commit]] = {attempt: [] for attempt in attempts}
    by_tasks = []
    for line in islice(_COMMIT_LINE.finditer(text), _MAX_MADE):
        subject = whole_words(line["subject"])
        if line[0] in script:
            continue
        branch = "" if line["place"] == "detached HEAD" else line["place"].partition(" ")[0]
        if attempt := _attempt_that_printed(subject, made, reads_files):
            made[attempt].append(Commit(line["hash"], subject, attempt.amends, branch))
        elif has_task:
            by_tasks.append(Commit(line["hash"], subject, amends=False, branch=branch))
    log_entries = list(islice(_LOG_ENTRY.finditer(text), _MAX_MADE))
    _add_unannounced(made, _Run(script, programs, text, succeeded, log_entries))
    commits = [*by_tasks, *(commit for commits in made.values() for commit in commits)]
    return [commit for index, commit in enumerate(commits) if not (commit.hash and commit in commits[:index])]


def _programs_of(script: str, language: ShellLanguage) -> list[Program]:
    """Gives a script's programs. One that writes a long file first has its git commands beyond what is parsed."""
    programs = programs_in(script, language)
    if len(script) <= MAX_SCRIPT_CHARS:
        return programs
    _, delimiter, rest = script[MAX_SCRIPT_CHARS:].rpartition("\nEOF\ngit ")
    return [*programs, *programs_in("git " + rest, language)] if delimiter else programs


def _is_commit_task(program: Program) -> bool:
    """Tells whether it is the like of `./commit.sh` or `npm run commit`."""
    words = [program.name, *program.operands()[:2]]
    names = [word.lower() for word in words if " " not in word]
    is_test = any("test" in name for name in names)  # which commits in a scratch repository
    return program.name not in _NO_TASKS and not is_test and any("commit" in name for name in names)


def _reads_a_file(program: Program) -> bool:
    shows_old_text = program.name in _READERS and program.command.source is None and bool(program.operands())
    return shows_old_text or bool(gits_among([program], "show"))


def _attempt_that_printed(subject: str, made: dict[Attempt, list[Commit]], reads_files: bool) -> Attempt | None:
    """Gives the attempt to which one of git's lines belongs. A hook may change a subject, and a loop may repeat it."""
    attempts = [each for each in made if not each.is_merge]
    attempts.sort(key=lambda each: (bool(made[each]), each.is_quiet, each.git.name == "rebase"))
    named = [each for each in attempts if each.is_named_by(subject)]
    possible = [each for each in attempts if not each.subject or not (made[each] or reads_files)]
    return next(iter([*named, *possible]), None)


def _add_unannounced(made: dict[Attempt, list[Commit]], run: _Run) -> None:
    """Adds the commits for which git's own line is not in the output."""
    rtk_hashes = _RTK_HASH.findall(run.text)
    merges = len(_MERGE_LINE.findall(run.text))
    # `| tail` can cut git's line off and leave the count of files under it.
    summaries = len(_FILE_COUNT.findall(run.text)) or int(bool(_FILE_MODE.search(run.text)))
    summaries -= merges + sum(map(len, made.values()))
    if any(map(_prints_summary, run.programs)):
        summaries = 0
    last = next(reversed(made), None)
    for attempt in [each for each in made if not made[each]]:
        is_commit = attempt.git.name == "commit"
        if is_commit and rtk_hashes:
            made[attempt].append(Commit(rtk_hashes.pop(0), attempt.subject, attempt.amends))
            continue
        if attempt.is_merge and merges:
            merges -= 1
        elif is_commit and attempt.is_piped and not attempt.is_quiet and summaries > 0:
            summaries -= 1
        elif not ((is_commit or attempt.git.has("", "--no-ff")) and _went_through(attempt, run)):
            continue
        made[attempt].append(_commit_of(attempt, run, is_last=attempt is last))


def _prints_summary(program: Program) -> bool:
    git = git_of(program)
    return git is not None and (git.name in ("pull", "merge") or git.has("", "--stat", "--shortstat", "--summary"))


def _went_through(attempt: Attempt, run: _Run) -> bool:
    """Tells whether the exit status or the rest of the output shows that a commit was made without git's line."""
    text = run.text
    if _NOT_FINISHED.search(text) or "ok (nothing to commit)" in text or "FAILED: git commit" in text:
        return False
    if attempt.is_merge and (gits_among(attempt.later, "commit") or "Already up to date" in text):
        return False
    is_redirected = bool(attempt.git.command.files)
    is_silent = attempt.is_quiet or is_redirected or bool(_RTK_OK.search(text))
    is_sure_to_run = not is_conditional(attempt, run.script)
    # A quiet merge that had nothing to do succeeds just as one that made a commit.
    if is_sure_to_run and (is_silent or _ONLY_STATUS.fullmatch(text)) and not attempt.is_merge:
        chain = chain_after(attempt)
        if (run.succeeded and chain.ends_script) or any(_has_printed(program, text) for program in chain.programs):
            return True
    statuses = [git for git in gits_among(run.programs, "status") if not git.has("s", "--short", "--porcelain")]
    if len(_NOTHING_TO_COMMIT.findall(text)) > len(statuses):
        return False
    entries = _entries_after(attempt, run)
    if attempt.subject and entries and not attempt.amends:
        if any(attempt.is_named_by(entry["subject"]) for entry in entries):
            return True
        if not gits_among(attempt.later, "commit"):
            return False
    would_tell_trouble = is_silent and not (is_redirected or attempt.is_merge)
    return bool(run.succeeded) and is_sure_to_run and would_tell_trouble and not _TROUBLE.search(text)


def _has_printed(program: Program, text: str) -> bool:
    """Tells whether the output shows that one of the programs that usually follow a commit has run."""
    if program.name == "echo":
        return bool(program.arguments) and " ".join(program.arguments) in text.split("\n")
    if gits_among([program], "push"):
        return bool(_PUSH_RAN.search(text) or _PUSHED_HASH.search(text))
    return bool(gits_among([program], "rev-parse") and _BARE_HASH.search(text))


def _entries_after(attempt: Attempt, run: _Run) -> list[re.Match[str]]:
    """Gives the commits that a later `git log` or `git show` listed."""
    return run.log_entries if gits_among(attempt.later, "log", "show") else []


def _commit_of(attempt: Attempt, run: _Run, is_last: bool) -> Commit:
    """Gives a commit that is known to be made, with what later commands printed about it."""
    entries = _entries_after(attempt, run)
    named = {entry["hash"] for entry in entries if attempt.is_named_by(entry["subject"])}
    if len(named) == 1:
        return Commit(named.pop(), attempt.subject, attempt.amends)
    subject = attempt.subject
    if not subject and attempt.is_merge:
        subject = whole_words(" ".join(["Merge", *attempt.git.operands(("-s", "-X", "-m"))]))
    later = [git for git in map(git_of, attempt.later) if git]
    is_still_head = is_last and all(git.name in _LOOKING and git.folder == attempt.git.folder for git in later)
    for git in later if is_still_head else []:
        operands = git.operands(("-n",))
        is_about_head = operands in ([], ["HEAD"]) and not git.has("", "--all", "--reverse")
        is_first_entry = entries and not attempt.subject and not gits_among(attempt.earlier, "log", "show")
        hashes = []
        if git.name in ("log", "show") and is_about_head and is_first_entry:
            return Commit(entries[0]["hash"], whole_words(entries[0]["subject"]), attempt.amends)
        if git.name in ("log", "rev-parse") and is_about_head:
            hashes = _BARE_HASH.findall(run.text)
        elif git.name == "push" and all(operand.partition(":")[0] == "HEAD" for operand in operands[1:]):
            hashes = _PUSHED_HASH.findall(run.text)
        if len(hashes) == 1:
            return Commit(hashes[0], subject, attempt.amends)
    return Commit(None, subject, attempt.amends)


def is_pull_request_address(url: str) -> bool:
    """Tells whether it is a plain address of a pull or merge request, which is safe in Markdown and in a link."""
    return len(url) <= _MAX_ADDRESS_CHARS and _WHOLE_ADDRESS.fullmatch(url) is not None


def pull_request_in(text: str) -> str | None:
    """Gives the address of the pull request in a tool's result. In JSON its own field comes before its description."""
    value = parsed(text)
    own = [as_text(value.get(name)) for name in ("html_url", "web_url", "url")] if type(value) is dict else []
    mentioned = _ANY_ADDRESS.findall("\n".join(lines_of(text)))
    return next(filter(is_pull_request_address, [*own, *mentioned]), None)


def pull_requests_made(script: str, language: ShellLanguage, output: str) -> list[str]:
    """Gives the addresses of the pull and merge requests that a script opened."""
    if not may_publish(script) or not any(map(_opens_pull_request, _programs_of(script, language))):
        return []
    addresses = []
    line_before = ""
    existing = set()
    for line in filter(str.strip, lines_of(output)):
        found = _CREATED.fullmatch(line.rstrip()) or _ADDRESS_FIELD.search(line)
        if "already exists" in line or line_before.endswith("already exists:"):
            existing.update(_ANY_ADDRESS.findall(line))
        elif found and (not line.startswith("remote:") or "merge_request.create" in script):
            addresses.append(found[1])
        line_before = line.rstrip()
    return [url for url in dict.fromkeys(addresses) if is_pull_request_address(url) and url not in existing][:_MAX_MADE]


def _opens_pull_request(program: Program) -> bool:
    if program.name == "git":
        return any(word.endswith("merge_request.create") for word in program.arguments)
    operands = program.operands(("-R", "--repo"))
    if _CREATING.match(" ".join([program.name, *operands[:2]])):
        return not program.has("", "--dry-run", "--help")
    if program.name not in ("gh", "glab", "curl") or not any(map(_ENDPOINT.search, operands)):
        return False
    words = {word.upper().removeprefix("-X").removeprefix("--METHOD=") for word in program.arguments}
    fields = ("-d", "--data", "--json") if program.name == "curl" else ("-f", "-F", "--field", "--raw-field", "--input")
    return "POST" in words or ("GET" not in words and program.has("", *fields))
