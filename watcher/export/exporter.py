"""Leads from a log's path to an exported file."""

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
from watcher.storage.kept import original_of
from watcher.wire.enums import ExportFormat

_SHOWN_VALUES = 500


def _read(log: Root, on_read: Callable[[float], None] | None) -> Originals:
    return Originals(read_once(find_log(log), on_read))


def _read_copy(
    stack: ExitStack, write_copy: Callable[[Path], str], on_read: Callable[[float], None] | None = None
) -> Originals:
    """Has a copy written to a scratch folder, and reads it. The copy lasts as long as the stack."""
    try:
        return _read(Root(write_copy(stack.enter_context(scratch_folder())), is_log=True), on_read)
    except OSError as error:
        raise Refusal(f"cannot make a copy in the temporary folder: {error.strerror}") from None


@contextmanager
def open_for_export(
    root: Root,
    redact: bool,
    zone: str,
    progress: Progress,
    turns: str = "",
    messages_only: bool = False,
    name: str = "",
) -> Iterator[ExportContext]:
    """Reads a session, cuts and masks it as asked, and gives the context from which any format is written.

    `zone` is empty if none is chosen. `name` is the one that a person has given the session.
    """
    on_read = partial(progress, "read")
    originals = files = _read(root, on_read)
    processes = Processes([root])
    processes.scan()
    excerpt = None
    masker = None
    unmaskable = []
    with ExitStack() as stack:
        if turns or messages_only:
            excerpt = Excerpt(originals, final_moment(originals.reader, processes), turns, messages_only)
        if redact:
            from watcher.export.redact.masked_copy import binary_outputs, find_secrets, masked_copy

            # The whole session is searched, since one turn may name a secret that another only repeats.
            masker = find_secrets(originals, progress, name)
        if excerpt:
            files = _read_copy(stack, excerpt.write)
        if masker:
            binary = binary_outputs(files)
            unmaskable = [masker.mask(printable(os.path.basename(original_of(file.path)))) for file in binary]
            write_masked = partial(masked_copy, files, masker=masker, progress=progress, left_out=set(binary))
            files = _read_copy(stack, write_masked, on_read)
        entry = files.reader.entry
        entry.key = entry.key._replace(machine=originals.reader.entry.key.machine)  # a copy lies in no mirror
        session = files.reader.session
        if not session.cwd:  # a copy lacks the other files that may have named it
            cwd = originals.reader.session.cwd
            session.folders.cwd = masker.mask(cwd) if masker else cwd
        session.unreadable = originals.unreadable
        session.refused_agents = originals.reader.session.refused_agents
        if excerpt:
            excerpt.dim_abandoned(session)
            if not excerpt.has_the_end:
                processes = Processes([])  # the session's process says nothing about an earlier turn
        moment = final_moment(files.reader, processes)
        context = ExportContext(files, moment, zone, progress, [file.path for file in originals.files])
        context.excerpt = excerpt.facts if excerpt else None
        context.name = masker.mask(name) if masker else name
        if masker:
            context.unmaskable = unmaskable
            context.masked = masker.counts
            context.masked_values = masker.masked_values(_SHOWN_VALUES)
        yield context


def write(context: ExportContext, form: ExportFormat, out: IO[bytes]) -> None:
    """Writes the export. If it refuses, what it has written to `out` is of no use."""
    resolve_name(FORMATS[form].writer)(context, out)
    context.originals.confirm()


@contextmanager
def finished_draft(context: ExportContext, form: ExportFormat) -> Iterator[IO[bytes]]:
    """Gives the whole export in a temporary file, for a pipe or a terminal, which cannot take anything back."""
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
    ending = "receipt.md" if form == "receipt" else form
    return f"{day:%Y-%m-%d}-{words}.{ending}"


def _is_among(file: Path, paths: list[str]) -> bool:
    return file.exists() and any(file.samefile(path) for path in paths)


def save(context: ExportContext, form: ExportFormat, target: Path) -> Path:
    """Saves the export whole or not at all, and gives its path. In a folder, the file gets a dated name."""
    if os.path.isdir(target):
        target /= dated_name(context, form)
    shown = printable(str(target))
    real = Path(os.path.realpath(target))
    try:
        if real.name.endswith(LOG_SUFFIXES) or _is_among(real, context.sources):
            raise Refusal(f"will not write to {shown}: it is, or looks like, a session's log file")
        if target.exists() and not target.is_file():  # a pipe or a device
            with finished_draft(context, form) as whole, target.open("wb") as out:
                shutil.copyfileobj(whole, out)
            return target
        with replacing(real, 0o666) as out:  # with the permissions of any new file in its folder
            write(context, form, out)
    except OSError as error:
        raise Refusal(f"cannot write {shown}: {error.strerror}") from None
    return target
