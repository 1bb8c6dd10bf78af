"""`watcher export` writes a session as one file, or sends it as traces."""

import re
import shutil
import signal
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.cli.output import to_standard_output
from watcher.cli.sessions import named_session
from watcher.disk.files import printable
from watcher.export.context import ExportContext
from watcher.export.exporter import finished_draft, open_for_export, save
from watcher.export.formats import FORMATS
from watcher.export.formats.patch import patch_notes
from watcher.export.notes import notes_of
from watcher.export.progress import overall
from watcher.history.database.names import name_of
from watcher.model.preview import one_line
from watcher.views.turns import parse_turns
from watcher.wire.enums import ExportFormat

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


class _Terminal:
    """Shows progress and remarks on standard error. Progress only adds to its line, so the cursor is never moved."""

    def __init__(self) -> None:
        self._tenths: int | None = None

    def show_progress(self, _stage: str, done: float) -> None:
        tenths = int(done * 10)
        if sys.stderr.isatty() and tenths != self._tenths:
            heading = "Exporting:" if self._tenths is None else ""
            print(f"{heading} {tenths * 10}%", end="", file=sys.stderr, flush=True)
            self._tenths = tenths

    def end_progress(self) -> None:
        if self._tenths is not None:
            print(file=sys.stderr)
        self._tenths = None

    def say(self, line: str) -> None:
        self.end_progress()
        print(line, file=sys.stderr, flush=True)


def export(arguments: Namespace) -> None:
    output = None if arguments.output in (None, "-") else Path(arguments.output).expanduser()
    ending = output.suffix[1:].lower() if output else ""
    form: ExportFormat = arguments.format or (ending if ending in FORMATS else "json")
    if form == "zip" and not output and sys.stdout.isatty():
        raise Refusal("a zip cannot go to the terminal; name a file with -o")
    if arguments.turns:
        parse_turns(arguments.turns)  # before the log is read
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a draft is removed
    writes = bool(output or arguments.format or not arguments.otlp)  # --otlp alone only sends
    terminal = _Terminal()
    redact = FORMATS[form].is_for_people if arguments.redact is None else arguments.redact
    progress = overall(terminal.show_progress, form if writes else None, redact, bool(arguments.otlp))
    root = named_session(arguments)
    part = arguments.turns, arguments.messages_only
    name = name_of(root.path)
    with ExitStack() as stack:
        stack.callback(terminal.end_progress)
        context = stack.enter_context(open_for_export(root, redact, arguments.timezone or "", progress, *part, name))
        if form == "receipt":
            from watcher.cli.reports.inherited import inherited_cost

            context.inherited_usd = inherited_cost(arguments, root.path)
        if arguments.otlp:
            from watcher.export.otlp.once import send_traces

            terminal.say(send_traces(context, arguments.otlp, arguments.otlp_content))
        if output:
            terminal.say(f"Wrote {one_line(printable(str(save(context, form, output))), 1000)}")
        elif writes:
            _print(context, form, terminal)
        if skipped := context.moment.session.skipped_lines:
            terminal.say(f"Skipped {skipped} {'line' if skipped == 1 else 'lines'} with no valid record.")
        if writes and context.rules.fault:
            terminal.say(f"watcher: {one_line(context.rules.fault, 1000)}")
        for note in notes_of(context) + (patch_notes(context) if writes and form == "patch" else []):
            terminal.say(note)
        if redact:
            terminal.say("Redaction is best effort: read the export before sharing it.")


def _print(context: ExportContext, form: ExportFormat, terminal: _Terminal) -> None:
    if form == "patch" and sys.stdout.isatty() and _CONTROLS.search(context.patch["text"]):
        raise Refusal("this patch holds control characters, so it cannot go to the terminal; name a file with -o")
    with to_standard_output(), finished_draft(context, form) as draft:
        terminal.end_progress()
        shutil.copyfileobj(draft, sys.stdout.buffer)
