"""Answers `why`: the steps that made a commit, a file or a line, each with the prompt behind it."""

from watcher.ask.masked import ListedLogs, MaskedSession, masked_lines
from watcher.ask.memory import Memory
from watcher.ask.questions import Why
from watcher.ask.quoting import Page, call, quoted_start
from watcher.ask.receipt import title_lines
from watcher.ask.scope import scope_of
from watcher.ask.turns import call_to_read, place_of
from watcher.base.errors import Refusal
from watcher.base.fields import as_time
from watcher.export.reports import HOW_FOUND
from watcher.history.reports.origins import origins_of
from watcher.history.reports.stored_sessions import StoredSession
from watcher.model.paths import within
from watcher.receipts.wording import counted
from watcher.wire.reports import FoundBy, MakingStep

_STEPS_ON_A_PAGE = 10
_STEP_BYTES = 2500
_NOT_FOUND: dict[FoundBy, str] = {
    "hash": "No session made a commit with this hash, and it is not in this git repository.",
    "subject": "No session made this commit, or one with its subject and files.",
    "path": "No session's log has an edit of this file.",
    "text": "No logged edit wrote this line. Without the line, `why` lists the file's edits.",
    "number": "The file was not found, and the logs do not show which edit wrote that line.",
}


def _block(memory: Memory, session: StoredSession, log: MaskedSession | None, made: MakingStep) -> str:
    if made["is_commit"]:
        deed = f"Committed: {made['subject']}"
    else:
        counts = "by a command" if made["added"] is None else f"+{made['added']} −{made['removed']}"
        deed = f"Edited: {within(made['subject'], session.cwd)} {counts}"
    lines = [*title_lines(session), deed, f"Prompt: {made['prompt'] or 'not in the log'}"]
    block = [memory.heading(session), quoted_start("\n".join(masked_lines(session, log, lines)), _STEP_BYTES)]
    when = f"Made at {memory.local_time(as_time(made['timestamp']) or session.ended)}"
    if log and (step := log.step_of(made["node_id"])):
        when += f", in {place_of(step)}. To read it: {call_to_read(session.run_id, step)}"
    return "\n".join([*block, when])


def why(memory: Memory, question: Why) -> str:
    scope = scope_of(memory, question.project)
    origins = origins_of(memory.history.store.db, scope.sessions, question.subject, memory.setup.folder)
    steps = origins["steps"]
    page = Page()
    if not steps:
        return page.answer([_NOT_FOUND[origins["found_by"]], scope.words], [])
    if question.skip >= len(steps):
        raise Refusal(f"There is nothing left after skipping {question.skip}: it finds {counted(len(steps), 'step')}.")
    sessions = {session.run_id: session for session in scope.sessions}
    logs = ListedLogs(memory.processes)
    for made in steps[question.skip : question.skip + _STEPS_ON_A_PAGE]:
        session = sessions[made["run_id"]]
        if not (logs.has_time_for(session) and page.add(_block(memory, session, logs.of(session), made))):
            break
    end = question.skip + len(page.blocks)
    heading = f"Steps {question.skip + 1} to {end} of {len(steps)} that made it, the latest first."
    if end < len(steps):
        ending = f"Next page: {call('why', subject=question.subject, project=question.project, skip=end)}"
    else:
        ending = "Earlier steps are left out." if origins["capped"] else ""
    return page.answer([heading, HOW_FOUND.get(origins["found_by"], ""), scope.words], [ending])
