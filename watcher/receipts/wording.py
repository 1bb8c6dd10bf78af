"""Puts a receipt into English lines, for Markdown and for notifications. The page has its own words."""

from collections.abc import Callable

from watcher.model.markdown import code_span
from watcher.wire.receipts import Check, Commit, Receipt

# A quote makes a log's text safe for where the lines go.
Quote = Callable[[str], str]

_COMMITS_NAMED = 10
_CHECK_NAMES = {"test": "Tests", "lint": "Lint", "build": "Build"}
_TESTS_IN_BRIEF = {"passed": "tests passed", "failed": "tests failed", "edited_since": "edited since the last test run"}


def counted(count: int, singular: str) -> str:
    return f"{count:,} {singular}" if count == 1 else f"{count:,} {singular}s"


def duration_in_words(millis: int) -> str:
    """Gives a length of time in whole minutes, such as `41m` or `2h05m`. It rounds down, as the page does."""
    hours, minutes = divmod(millis // 60_000, 60)
    if hours:
        return f"{hours}h{minutes:02}m"
    return f"{minutes}m" if minutes else "<1m"


def dollars_in_words(usd: float) -> str:
    return "<$0.01" if 0 < usd < 0.005 else f"${usd:,.2f}"


def _commit(commit: Commit, quote: Quote) -> str:
    return " ".join(filter(None, (commit["hash"], quote(commit["subject"]), "(amended)" if commit["amends"] else "")))


def _commits_line(receipt: Receipt, quote: Quote) -> str:
    standing = [commit for commit in receipt["commits"] if not commit["amended"]][-_COMMITS_NAMED:]
    names = [_commit(commit, quote) for commit in standing]
    if earlier := receipt["commit_count"] - len(standing):
        names.insert(0, f"{earlier:,} earlier not shown")
    return f"✓ {counted(receipt['commit_count'], 'commit')}: {' · '.join(names)}" if standing else ""


def _pull_requests_line(receipt: Receipt) -> str:
    """shell/git.py lets only plain addresses through, so they need no quote."""
    urls = [one["url"] for one in receipt["pull_requests"][-_COMMITS_NAMED:]]
    return f"✓ {counted(receipt['pull_request_count'], 'pull request')}: {' · '.join(urls)}" if urls else ""


def _evidence(check: Check, quote: Quote) -> str:
    return quote(check["summary"] or check["command"])


def _tests_line(receipt: Receipt, quote: Quote) -> str:
    test, state = receipt["last_test"], receipt["tests"]
    claim = " The agent's last message says that they pass." if receipt["false_claim"] else ""
    has_edits = receipt["files"] or receipt["files_by_commands"]
    if test is None:
        is_worth_saying = state == "not_run" and (has_edits or claim)
        return f"No test run found in the log.{claim}" if is_worth_saying else ""
    evidence = _evidence(test, quote)
    when = " after the last edit" if has_edits else ""
    if state == "passed":
        return f"✓ Tests passed{when}: {evidence}."
    if state == "failed":
        return f"✗ Tests failed{when}: {evidence}.{claim}"
    if state == "unknown" and test["outcome"] != "unknown":
        return f"? The last test run may not cover the current code: {quote(test['command'])}."
    if state == "unknown":
        return f"? Tests ran, but the result is unknown: {quote(test['command'])}."
    ending = "" if test["outcome"] == "unknown" else f", which {test['outcome']}"
    return f"? Code was edited since the last test run{ending}: {evidence}.{claim}"


def _figures_line(receipt: Receipt) -> str:
    figures = []
    if receipt["files"]:
        edits = f" in {receipt['edits']:,} edits" if receipt["edits"] else ""
        figures.append(f"{counted(receipt['files'], 'file')} +{receipt['added']:,} −{receipt['removed']:,}{edits}")
    if receipt["files_by_commands"]:
        figures.append(f"{counted(receipt['files_by_commands'], 'file')} changed by commands")
    if receipt["todos"]:
        figures.append(f"{receipt['todos_done']} of {counted(receipt['todos'], 'to-do')} done")
    if receipt["ends_with_question"]:
        figures.append("ends with a question")
    return " · ".join(figures)


def receipt_lines(receipt: Receipt, quote: Quote) -> list[str]:
    """Gives a line for each thing that there is to say."""
    failed = (
        f"✗ {_CHECK_NAMES[check['kind']]} failed: {_evidence(check, quote)}." for check in receipt["failed_checks"]
    )
    lines = _commits_line(receipt, quote), _pull_requests_line(receipt), _tests_line(receipt, quote), *failed
    return list(filter(None, (*lines, _figures_line(receipt))))


def receipt_in_brief(receipt: Receipt) -> str:
    """Gives the main points on one line, without any text of the log."""
    points = [
        counted(receipt["commit_count"], "commit") if receipt["commit_count"] else "",
        counted(receipt["pull_request_count"], "pull request") if receipt["pull_request_count"] else "",
        _TESTS_IN_BRIEF.get(receipt["tests"], ""),
        f"{counted(receipt['files'], 'file')} changed" if receipt["files"] else "",
    ]
    return " · ".join(filter(None, points))


def receipt_block(title: str, places: list[str], receipt: Receipt, usd: float | None) -> str:
    """Gives a whole receipt as Markdown. The title and the places, such as its project, are Markdown already."""
    facts = [*places]
    if receipt["active_ms"]:
        facts.append(f"{duration_in_words(receipt['active_ms'])} active")
    if usd is not None:
        facts.append(dollars_in_words(usd))
    nothing = (
        "No further details." if receipt["tests"] == "unknown" else "No commits, edits or test runs found in the log."
    )
    lines = "\n".join(f"- {line}" for line in receipt_lines(receipt, code_span) or [nothing])
    return f"### {title}\n\n{' · '.join(filter(None, facts))}\n\n{lines}"
