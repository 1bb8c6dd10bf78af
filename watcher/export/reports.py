"""Words the history's reports as Markdown, and masks it. Log text stands only in code spans."""

from collections import Counter
from datetime import tzinfo

from watcher.base.days import local_time
from watcher.export.redact.masker import Masker
from watcher.export.redact.quotations import Passage, masked_text, masker_for
from watcher.model.markdown import code_span, rewritten
from watcher.model.outputs import folded_error
from watcher.model.paths import last_name
from watcher.model.preview import whole_words
from watcher.receipts.wording import counted, dollars_in_words, duration_in_words, receipt_block, receipt_lines
from watcher.sources.registry import dialect_of
from watcher.wire.approvals import Approval
from watcher.wire.history import PastSession, SessionWithReceipt, StepLink, Usage
from watcher.wire.reports import Digest, MakingStep, Origins, Trouble, TroubleExample, Troubles

_EXAMPLES_SHOWN = 2
_PROJECTS_NAMED = 3
_PROMPT_CHARS = 1001
HOW_FOUND = {
    "subject": "This hash is in no log (amended or rebased?), so the commit was matched by time, subject and files.",
    "number": "The file was not found, so line numbers are as of its last logged edit.",
}


def _logs(*places: PastSession | StepLink) -> tuple[str, ...]:
    return tuple(place["path"] for place in places if not place["deleted"])


def _title(title: str) -> str:
    """A title that was cut short loses its last word, which could be a part of a secret and too short to be known."""
    return code_span(whole_words(title, len(title) - 1) if title.endswith("…") else title)


def _cost(usage: Usage) -> str:
    usd = usage["cost_usd"]
    return dollars_in_words(usd) + ("+" if usage["unpriced_tokens"] else "") if usd else ""


def _joined(*phrases: str) -> str:
    return " · ".join(filter(None, phrases))


def _active(millis: int) -> str:
    return f"{duration_in_words(millis)} active" if millis else ""


def _days(digest: Digest) -> str:
    since, until = digest["since"], digest["until"]
    if since and until:
        return since if since == until else f"{since} to {until}"
    if since or until:
        return f"Since {since}" if since else f"Up to {until}"
    return "All days"


def _machine(session: SessionWithReceipt) -> str:
    """Names the program and the machine of a session that ran elsewhere."""
    return f"{dialect_of(session['program']).name} on {code_span(session['machine'])}" if session["machine"] else ""


def _on_machine(step: StepLink) -> str:
    return f" on {code_span(step['machine'])}" if step["machine"] else ""


def _session(session: SessionWithReceipt, is_under_original: bool) -> Passage:
    indent = "  " if is_under_original else ""
    title = ("Fork: " if session["fork_of"] else "") + _title(session["title"])
    active = _active(session["receipt"]["active_ms"])
    head = _joined(title, code_span(session["branch"] or ""), _machine(session), active, _cost(session["usage"]))
    lines = [f"{indent}- {head}"]
    lines += (f"{indent}  - {line}" for line in receipt_lines(session["receipt"], code_span))
    return Passage("\n".join(lines), _logs(session))


def stored_receipt_markdown(session: SessionWithReceipt) -> str:
    places = last_name(session["project"]), session["branch"] or ""
    text = receipt_block(
        _title(session["title"]), [*map(code_span, places), _machine(session)], session["receipt"], session["cost_usd"]
    )
    return masked_text([Passage(text)])


def digest_markdown(digest: Digest) -> str:
    total = digest["total"]
    figures = _joined(
        counted(total["sessions"], "session"),
        counted(total["commits"], "commit") if total["commits"] else "",
        counted(total["pull_requests"], "pull request") if total["pull_requests"] else "",
        f"{total['failing']:,} with failing tests" if total["failing"] else "",
        _active(total["active_ms"]),
        _cost(total["usage"]),
    )
    passages = [Passage(f"## {_days(digest)}\n\n{figures}")]
    listed = {session["run_id"] for session in digest["sessions"]}
    projects = {session["project"] for session in digest["sessions"]}
    names = Counter(map(last_name, projects))
    project = None
    for session in digest["sessions"]:
        is_under_original = session["fork_of"] in listed and project is not None
        if session["project"] != project and not is_under_original:
            project = session["project"]
            passages.append(
                Passage(f"\n### {code_span(project if names[last_name(project)] > 1 else last_name(project))}\n")
            )
        passages.append(_session(session, is_under_original))
    if more := total["sessions"] - len(listed):
        passages.append(Passage(f"\nAnd {counted(more, 'more session')}."))
    return masked_text(passages)


def _making_step(step: MakingStep, zone: tzinfo | None) -> Passage:
    counts = "" if step["added"] is None else f" +{step['added']} −{step['removed']}"
    project = code_span(last_name(step["project"])) + _on_machine(step)
    where = _joined(_title(step["title"]), project, "its log is deleted" if step["deleted"] else "")
    lines = [
        f"- {local_time(step['timestamp'], zone)} {code_span(step['subject'], _PROMPT_CHARS)}{counts}",
        f"  - Prompt: {code_span(step['prompt'], _PROMPT_CHARS) or 'not in the log'}",
        f"  - Session {code_span(step['run_id'])}: {where}",
    ]
    return Passage("\n".join(lines), _logs(step))


def origins_markdown(origins: Origins, zone: tzinfo | None) -> str:
    passages = [_making_step(step, zone) for step in origins["steps"]]
    notes = HOW_FOUND.get(origins["found_by"]), "Earlier steps are left out." if origins["capped"] else None
    return masked_text([*passages, *(Passage(f"\n{note}") for note in notes if note)])


def _examples_shown(trouble: Trouble) -> list[TroubleExample]:
    """Gives the first examples, and only one of each call."""
    by_call: dict[str, TroubleExample] = {}
    for example in trouble["examples"]:
        by_call.setdefault(example["argument"], example)
    return list(by_call.values())[:_EXAMPLES_SHOWN]


def _exact_words(trouble: Trouble) -> Passage:
    """Gives what a trouble quotes, as its logs have it. A secret whose numbers are folded would not be recognised."""
    failures = trouble["typical"], *_examples_shown(trouble)
    words = (
        one or "" for failure in failures for one in (failure["argument"], failure["error"], failure["worked_next"])
    )
    return Passage("\n".join(map(code_span, words)), _logs(trouble["typical"], *trouble["examples"]))


def _folded_after_masking(trouble: Trouble, masker: Masker) -> Trouble:
    error = folded_error(masker.mask(trouble["typical"]["error"])).replace("[redacted-<n>]", "[redacted]")
    advice = trouble["advice"].replace(code_span(trouble["error"]), code_span(error))
    return {**trouble, "error": error, "advice": advice}


def _trouble(rank: int, trouble: Trouble, zone: tzinfo | None) -> str:
    # One project may lie in several folders, as on two machines.
    names = list(dict.fromkeys(map(last_name, trouble["projects"])))
    projects = ", ".join(map(code_span, names[:_PROJECTS_NAMED]))
    if len(names) > _PROJECTS_NAMED:
        projects += f" and {len(names) - _PROJECTS_NAMED} more"
    last_seen = f"last seen {local_time(trouble['last_seen'], zone)}"
    since = f"no longer seen: {counted(trouble['sessions_since'], 'session')} since" if trouble["has_stopped"] else ""
    examples = (
        f"{code_span(one['argument'])} in {code_span(one['run_id'])}{_on_machine(one)}"
        for one in _examples_shown(trouble)
    )
    worked_next = trouble["worked_next"]
    if worked_next:
        is_retry = worked_next == trouble["typical"]["argument"]
        worked_next = "the same call, tried again" if is_retry else code_span(worked_next)
    lines = [
        f"### {rank}. {code_span(trouble['tool'])}: {code_span(trouble['error'])}",
        "",
        _joined(counted(trouble["sessions"], "session"), counted(trouble["count"], "time"), projects, last_seen, since),
        "",
        *(f"- Example: {example}" for example in examples),
        *([f"- What worked next: {worked_next}"] if worked_next else []),
        f"- For {trouble['advice_file']}: {trouble['advice'].removeprefix('- ')}",
        "",
    ]
    return "\n".join(lines)


def _approval(approval: Approval) -> str:
    rule = f"{code_span(approval['rule'], _PROMPT_CHARS)} would allow it" if approval["rule"] else "no suggested rule"
    call = code_span(approval["example"] or approval["tool"], _PROMPT_CHARS)
    return f"- {counted(approval['count'], 'time')}: {call}; {rule}"


def troubles_markdown(troubles: Troubles, zone: tzinfo | None) -> str:
    ending = []
    if troubles["more"]:
        ending.append(f"{troubles['more']:,} more recurring errors. `--limit 0` lists all.")
    if troubles["approvals"]:
        ending += ["", "### Approved most often", "", *map(_approval, troubles["approvals"])]
    projects = (code_span(project) for trouble in troubles["troubles"] for project in trouble["projects"])
    masker = masker_for([*map(_exact_words, troubles["troubles"]), Passage("\n".join([*projects, *ending]))])
    listed = [
        _trouble(rank, _folded_after_masking(trouble, masker), zone)
        for rank, trouble in enumerate(troubles["troubles"], 1)
    ]
    return rewritten("\n".join([*listed, *ending]), masker.mask).replace("\n\n\n", "\n\n").strip()


def advice_markdown(trouble: Trouble) -> str:
    masker = masker_for([_exact_words(trouble)])
    return rewritten(_folded_after_masking(trouble, masker)["advice"], masker.mask)
