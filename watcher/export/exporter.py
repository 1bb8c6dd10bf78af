"""From a log's path to an exported file."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import IO

from watcher.base.errors import Refusal
from watcher.base.scratch import replacing, scratch_folder
from watcher.base.zones import LOCAL, zone_named
from watcher.disk.files import printable
from watcher.export.context import ExportContext
from watcher.export.excerpt import Excerpt
from watcher.export.formats import FORMATS
from watcher.export.originals import Originals
from watcher.export.progress import Progress
from watcher.sessions.liveness import Processes
from watcher.sessions.read_once import final_moment, find_log, read_once
from watcher.sources.source import LOG_SUFFIXES, Root
from watcher.wire.enums import ExportFormat

_SHOWN_VALUES = 500


def _read(log: Root, reading: Callable[[float], None] | None) -> Originals:
    return Originals(read_once(find_log(log), reading))


def _copied(
    stack: ExitStack, write_copy: Callable[[Path], str], reading: Callable[[float], None] | None = None
) -> Originals:
    """The copy lasts as long as the stack."""
    try:
        return _read(Root(write_copy(stack.enter_context(scratch_folder())), is_log=True), reading)
    except OSError as error:
        raise Refusal(f"cannot make a copy in the temporary folder: {error.strerror}") from None


@contextmanager
def opened(
    root: Root,
    redact: bool,
    zone: str,
    progress: Progress,
    turns: str = "",
    messages_only: bool = False,
    name: str = "",
) -> Iterator[ExportContext]:
    """`zone`: '' if none is chosen. `name`: that a person has given the session."""
    reading = partial(progress, "read")
    originals = files = _read(root, reading)
    processes, excerpt, masker = Processes([root]), None, None
    processes.scan()
    with ExitStack() as stack:
        if turns or messages_only:
            excerpt = Excerpt(originals, final_moment(originals.reader, processes), turns, messages_only)
        if redact:
            from watcher.export.redact.masked_copy import find_secrets, masked_copy

            masker = find_secrets(originals, progress, name)  # in all: one turn names a secret, another repeats it
        if excerpt:
            files = _copied(stack, excerpt.write)
        if masker:
            files = _copied(stack, partial(masked_copy, files, masker=masker, progress=progress), reading)
        session = files.reader.session
        session.unreadable, session.refused_agents = originals.unreadable, originals.reader.session.refused_agents
        if excerpt:
            excerpt.dim_abandoned(session)
        moment = final_moment(files.reader, processes if not excerpt or excerpt.has_the_end else Processes([]))
        context = ExportContext(files, moment, zone, progress, [file.path for file in originals.files])
        context.excerpt = excerpt.facts if excerpt else None
        context.name = masker.mask(name) if masker else name
        if masker:
            context.masked, context.masked_values = masker.counts, masker.masked_values(_SHOWN_VALUES)
        yield context


def write(context: ExportContext, form: ExportFormat, out: IO[bytes]) -> None:
    """`out` is of no use if this refuses."""
    resolve_name(FORMATS[form].writer)(context, out)
    context.originals.confirm()


@contextmanager
def drafted(context: ExportContext, form: ExportFormat) -> Iterator[IO[bytes]]:
    """A pipe or a terminal cannot take anything back, so it gets the export only once that is whole."""
    with ExitStack() as stack:
        try:
            draft = stack.enter_context(tempfile.TemporaryFile())
            write(context, form, draft)
            draft.seek(0)
        except OSError as error:
            raise Refusal(f"cannot write to the temporary folder: {error.strerror}") from None
        yield draft


def dated_name(context: ExportContext, form: ExportFormat) -> str:
    began = context.moment.session.main.first_time
    zone = zone_named(context.zone or LOCAL)
    day = datetime.fromtimestamp(began / 1000, zone) if began else datetime.now(zone)
    words = re.sub(r"[\W_]+", "-", context.title.lower())[:48].strip("-") or "session"
    return f"{day:%Y-%m-%d}-{words}.{form}"


def save(context: ExportContext, form: ExportFormat, target: Path) -> Path:
    """Whole or not at all. In a folder, the file gets a dated name."""
    if os.path.isdir(target):
        target /= dated_name(context, form)
    shown = printable(str(target))
    real = Path(os.path.realpath(target))
    try:
        if real.name.endswith(LOG_SUFFIXES) or (
            real.exists() and any(real.samefile(source) for source in context.sources)
        ):
            raise Refusal(f"will not write to {shown}: that is, or would pass for, a session's own file")
        if target.exists() and not target.is_file():  # a pipe or a device
            with drafted(context, form) as whole, target.open("wb") as out:
                shutil.copyfileobj(whole, out)
            return target
        with replacing(real, 0o666) as out:  # with the permissions of any new file in its folder
            write(context, form, out)
    except OSError as error:
        raise Refusal(f"cannot write {shown}: {error.strerror}") from None
    return target
