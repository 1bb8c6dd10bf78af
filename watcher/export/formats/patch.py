"""The session's changes, for `git apply` in its project."""

from typing import IO

from watcher.changes.patch import FAULTS
from watcher.export.context import ExportContext
from watcher.export.notes import kinds_in_words
from watcher.model.preview import one_line
from watcher.receipts.wording import counted

_COMMANDS_NAMED = 5


def write_patch(context: ExportContext, out: IO[bytes]) -> None:
    out.write(context.patch["text"].encode(errors="replace"))


def patch_notes(context: ExportContext) -> list[str]:
    """Gives a sentence for each way in which the patch may fall short of what the session left."""
    # The rules of redaction take long to load, and other formats do without them.
    from watcher.export.redact.masked_copy import secrets_in

    patch = context.patch
    notes = []
    for warning in patch["warnings"]:
        lead = "Left out" if warning["is_left_out"] else "May be wrong"
        notes.append(f"Warning: {lead}: {one_line(warning['name'], 1000)}. {FAULTS[warning['fault']]}.")
    if count := len(patch["commands"]):
        lead = counted(count, "shell command")
        notes.append(f"Warning: {lead} may have written files, and the log has no diff of that:")
        notes += (f"  {one_line(command, 120)}" for command in patch["commands"][:_COMMANDS_NAMED])
        if count > _COMMANDS_NAMED:
            notes.append(f"  and {count - _COMMANDS_NAMED} more")
    if context.masked is not None:
        notes.append("Warning: git refuses a patch whose old lines were masked.")
    else:
        secrets = secrets_in(patch["text"])
        if secrets is None:
            notes.append("The patch is not redacted, and contains many secrets.")
        elif secrets:
            notes.append(f"The patch is not redacted, and contains {kinds_in_words(secrets)}.")
    if not patch["text"]:
        notes.append("The patch is empty.")
    return notes
