"""What `watcher doctor` and `watcher keep` say about the kept copies."""

import os
from collections.abc import Iterator
from datetime import date

from watcher.base.command_lines import command_line
from watcher.base.errors import Refusal
from watcher.base.windows import without_long_prefix
from watcher.cli.sessions import scanned
from watcher.cli.setup.findings import Finding
from watcher.disk.files import now_ms, printable, stat_of
from watcher.history.database.names import forgotten_ids
from watcher.keeping.cap import announced_drops, room_on_disk
from watcher.keeping.marks import Records, is_pinned
from watcher.keeping.policy import Policy, read_policy, size_in_words
from watcher.receipts.wording import counted
from watcher.sessions.catalog import Catalog
from watcher.sessions.kept_rows import read_about
from watcher.sources.registry import dialect_of
from watcher.sources.source import Entry, Root, stem_of
from watcher.storage.kept import copy_of, kept_folder, old_pins_folder
from watcher.storage.kept_records import About, Record

_NAMED = 3
_ABOUT = "kept copies"
# With less than this share of the cap left, the cap is taken to be why a session has no copy.
_NEARLY_FULL = 0.9


def _day(time: int) -> str:
    return date.fromtimestamp(time / 1000).isoformat()


def _some_ids(ids: list[str]) -> str:
    more = f", and {len(ids) - _NAMED:,} more" if len(ids) > _NAMED else ""
    return ", ".join(ids[:_NAMED]) + more


def totals_in_words(records: Records, policy: Policy) -> str:
    logs = records.by_log
    gone = sum(not os.path.exists(record.files[0].path) for record in logs.values() if record.files)
    counts = f"{counted(len(logs), 'session')} ({gone:,} with the log deleted, {sum(map(is_pinned, logs)):,} pinned)"
    size = f"{size_in_words(records.stored_bytes)} of at most {size_in_words(policy.cap)}"
    return f"{counts}, {size}, in {printable(without_long_prefix(kept_folder()))}"


def drop_line(record: Record) -> str:
    return f"To be dropped on {_day(record.drop_at or 0)}: {printable(stem_of(record.log))} {record.about.title}"


def drops_in_words(drops: list[Record]) -> str:
    copies = "the last copy of 1 session" if len(drops) == 1 else f"the last copies of {len(drops):,} sessions"
    ids = _some_ids([printable(stem_of(record.log)) for record in drops])
    return f"to stay under the size limit, {copies} will be dropped from {_day(drops[0].drop_at or 0)} on: {ids}"


def _unkept(catalog: Catalog, records: Records, policy: Policy) -> Finding | None:
    """Tells of the logs that their program will delete, and that have no copy as things stand."""
    expiries: dict[Entry, int] = {}
    abouts: dict[Entry, About] = {}
    forgotten = forgotten_ids()
    for entry in catalog.entries.values():
        is_deletable = entry.key.program in policy.retention_days and not entry.key.machine
        is_wanted = entry.stamp.size and entry.session_id not in forgotten
        if is_deletable and is_wanted and not entry.is_kept and not records.of(entry):
            abouts[entry] = read_about(catalog, entry)
            if (expiry := policy.expiry(entry, abouts[entry].front_end)) is not None:
                expiries[entry] = expiry
    if not expiries:
        return None
    soonest = sorted(expiries, key=expiries.__getitem__)
    first = expiries[soonest[0]]
    when = "at any time" if first <= now_ms() else f"on {_day(first)}"
    found = f"{counted(len(soonest), 'session')} will be deleted with no copy kept, the first {when}"
    if not (policy.off_because or policy.off_for or policy.off_for_desktop):
        left_out = sum(not policy.covers(abouts[entry], entry.place) for entry in soonest)
        if left_out:
            found += f" ({left_out:,} in excluded projects)"
    found += f": {_some_ids([entry.run_id for entry in soonest])}"
    program, is_of_desktop = soonest[0].key.program, abouts[soonest[0]].front_end == "desktop"
    if policy.off_because or program in policy.off_for or (is_of_desktop and program in policy.off_for_desktop):
        mend = "watcher pin SESSION, or for all: watcher config keep true"
    elif room_on_disk() <= 0:
        mend = "free some disk space; the disk is nearly full"
    elif records.stored_bytes > _NEARLY_FULL * policy.cap:
        mend = "raise the size limit: watcher config keep_gb GIGABYTES"
    else:
        mend = "watcher keep, or watcher pin SESSION for one that is excluded or too large"
    return Finding(_ABOUT, "note", found, mend)


def _damage(records: Records) -> Finding | None:
    """Tells of copies that are shorter than they were written, and that cannot be made again."""
    files = (file for record in records.by_log.values() for file in record.files if not os.path.exists(file.path))
    damaged = []
    for file in files:
        status = stat_of(copy_of(file.path))
        if status and status.st_size < file.stored_bytes:
            damaged.append(copy_of(file.path))
    if not damaged:
        return None
    found = f"the original is gone, and the copy has lost its end: {_some_ids(damaged)}"
    return Finding(_ABOUT, "fault", found, "put it back from a backup; until then, the part that is left opens")


def findings_on_copies(roots: list[Root]) -> Iterator[Finding]:
    try:
        policy = read_policy(roots)
    except Refusal:
        yield Finding(_ABOUT, "note", "nothing more is kept until the settings are fixed")
        return
    faults: list[str] = []
    records = Records(faults.append)
    records.load()
    totals = totals_in_words(records, policy)
    if policy.off_because:
        yield Finding(_ABOUT, "note", f"off except for pinned sessions, since {policy.off_because}; {totals}")
    else:
        left_out = f"; excluded: {', '.join(policy.left_out)}" if policy.left_out else ""
        yield Finding(_ABOUT, "ok", totals + left_out)
        for program, reason in policy.off_for.items():
            yield Finding(
                _ABOUT, "note", f"off for {dialect_of(program).name} except for pinned sessions, since {reason}"
            )
        for program, reason in policy.off_for_desktop.items():
            app = f"the desktop app of {dialect_of(program).name}"
            yield Finding(_ABOUT, "note", f"off for {app} except for pinned sessions, since {reason}")
    if faults:
        yield Finding(_ABOUT, "fault", faults[0], "upgrade agent-watcher")
    if damage := _damage(records):
        yield damage
    if os.path.isdir(kept_folder()) and not os.access(kept_folder(), os.W_OK):
        mend = command_line("chmod", "-R", "u+w", kept_folder())
        yield Finding(_ABOUT, "fault", f"{kept_folder()} cannot be written, so nothing more is kept", mend)
    if os.path.isdir(old_pins_folder()):
        yield Finding(_ABOUT, "note", f"the pins in {old_pins_folder()} are not converted yet", "watcher keep")
    if drops := announced_drops(records):
        mend = "watcher pin SESSION, or raise the size limit: watcher config keep_gb GIGABYTES"
        yield Finding(_ABOUT, "note", drops_in_words(drops), mend)
    if unkept := _unkept(scanned(roots), records, policy):
        yield unkept
