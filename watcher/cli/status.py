"""`watcher status` and `watcher wait`. They read the ends of the live logs, and need no history."""

import sys
import time
from argparse import Namespace
from collections import Counter
from datetime import datetime

from watcher.base.errors import Refusal
from watcher.base.fields import Json, iso
from watcher.base.memory import uncollected
from watcher.base.pausable import at_once
from watcher.base.zones import LOCAL, zone_named
from watcher.cli.output import print_json, print_text
from watcher.cli.sessions import named_session, roots_of, scanned
from watcher.disk.files import now_ms
from watcher.model.paths import last_name
from watcher.model.preview import one_line
from watcher.sessions.catalog import Catalog
from watcher.sessions.follower import Follower
from watcher.sessions.listings import TAIL, read_ends, sessions_to_ask, status_now
from watcher.sessions.liveness import Processes
from watcher.sessions.read_once import only_entry
from watcher.storage.plans import StoredPlans
from watcher.wire.machines import Machine
from watcher.wire.plans import PlanUsage

_COUNTED = {"needs_you": "needs you", "stalled": "stalled", "working": "working", "your_turn": "your turn"}
# A session that is working may have a call open that could as well be waiting for permission.
_WORDS = _COUNTED | {"tool_or_wait": "working or waiting"}
_MACHINES_NAMED, _CAUSE_CHARS = 2, 80
_POLL_SECONDS = 0.2
_TIMED_OUT = 124  # as timeout(1) exits


def _plans_as_json(plans: list[PlanUsage]) -> Json | None:
    by_program: Json = {}
    for plan in plans:
        fields: Json = {"account": plan["account"], "measured_at": iso(plan["measured_at"])}
        fields |= {"five_hour": None, "seven_day": None}
        for window in plan["windows"]:
            fields[window["kind"]] = {"percent": window["percent"], "resets_at": iso(window["resets_at"])}
        by_program.setdefault(plan["program"], []).append(fields)
    return by_program or None


def _limits_that_are_near(plans: list[PlanUsage], zone_name: str) -> list[str]:
    """Words each window that has an alert, as in `plan 92% (resets 16:00)`. Among several plans, it names its own."""
    if not plans:
        return []
    from watcher.alerts.plans import plan_alert  # without a plan there is no need to load the rules
    from watcher.storage.rules_file import stored_rules

    rules = stored_rules()
    phrases = []
    for plan in plans:
        owner = f"{last_name(plan['account'])} " if len(plans) > 1 else ""
        for window in plan["windows"]:
            if plan_alert(plan, window, rules):
                resets = datetime.fromtimestamp(window["resets_at"] / 1000, zone_named(zone_name))
                name, when = ("plan", "%H:%M") if window["kind"] == "five_hour" else ("week", "%a %H:%M")
                phrases.append(f"{owner}{name} {int(window['percent'])}% (resets {resets.strftime(when)})")
    return phrases


def _unreachable_in_words(machines: list[Machine], zone_name: str) -> list[str]:
    missed = [machine for machine in machines if machine["expected"] and not machine["reachable"]]
    if not missed:
        return []
    if len(missed) > _MACHINES_NAMED:
        return [f"{len(missed)} machines unreachable"]
    from watcher.cli.machines import unreachable_since

    # The advice after the first sentence is too long for a prompt. `watcher machines` prints it.
    causes = [one_line((machine["problem"] or "").partition(". ")[0], _CAUSE_CHARS) for machine in missed]
    return [
        f"{one['name']} {unreachable_since(one, zone_name)} ({why})" for one, why in zip(missed, causes, strict=True)
    ]


def _on_machines(machines: list[str]) -> str:
    """Words where some of the counted sessions are, as in ` (2 on devbox)`."""
    counts = Counter(machines)
    if len(counts) > _MACHINES_NAMED:
        return f" ({len(machines)} on {len(counts)} other machines)"
    return f" ({', '.join(f'{count} on {name}' for name, count in counts.items())})" if counts else ""


def _counts_in_words(kinds: list[tuple[str, str | None]]) -> list[str]:
    """Words how many sessions are of each kind. Each is given as its key in `_WORDS`, and its machine."""
    phrases = []
    for wanted, words in _WORDS.items():
        if machines := [machine for kind, machine in kinds if kind == wanted]:
            phrases.append(f"{len(machines)} {words}{_on_machines(list(filter(None, machines)))}")
    return phrases or ["idle"]


@uncollected()  # a prompt waits for it, and it ends before garbage could matter
def status(arguments: Namespace) -> None:
    catalog = scanned(roots_of(arguments), with_copies=False)
    processes = Processes(catalog.roots)
    processes.scan()
    live = sessions_to_ask(catalog, processes)
    found = [status_now(read_ends(catalog, entry), processes, round(1000 * arguments.stall_after)) for entry in live]
    counts = Counter[str](one.cause if one.cause == "your_turn" else one.status for one in found)
    plans = StoredPlans(root.path for root in catalog.roots).read(now_ms(), catalog.logged_plans())
    machines = processes.machines.described()
    if arguments.json:
        others = {"machines": machines} if machines else {}
        print_json({**{name: counts[name] for name in _COUNTED}, "plan_limits": _plans_as_json(plans), **others})
    else:
        zone_name = arguments.timezone or LOCAL
        kinds = (one.cause if one.cause in _WORDS else one.status for one in found)
        phrases = _counts_in_words([(kind, entry.key.machine) for kind, entry in zip(kinds, live, strict=True)])
        print_text(
            ", ".join([*phrases, *_unreachable_in_words(machines, zone_name), *_limits_that_are_near(plans, zone_name)])
        )


def wait(arguments: Namespace) -> None:
    catalog = Catalog([named_session(arguments)])
    entry = only_entry(catalog)
    follower, processes = Follower(catalog, entry, TAIL), Processes(catalog.roots)
    deadline = time.monotonic() + (arguments.timeout or 0)
    while True:
        processes.scan()
        at_once(follower.follow())
        if follower.reader.problem == "missing":  # it may have moved
            at_once(catalog.scan())
            if entry.run_id not in catalog.entries or entry.is_kept:
                raise Refusal(f"the log of {entry.run_id} was deleted")
        now = status_now(follower.reader, processes, round(1000 * arguments.stall_after))
        # A session whose machine cannot be reached may well be at work, and a script must not take it for done.
        may_be_working = now.status == "working" or now.cause == "unreachable"
        if not may_be_working or (arguments.timeout is not None and time.monotonic() >= deadline):
            break
        time.sleep(_POLL_SECONDS)
    reason = now.describe(now_ms())["reason"]
    status = "unknown" if now.cause == "unreachable" else now.status
    if arguments.json:
        print_json({"run_id": entry.run_id, "status": status, "reason": reason})
    else:
        print_text(status)
        print(one_line(reason), file=sys.stderr)
    if may_be_working:
        sys.exit(_TIMED_OUT)
