"""`watcher machines` lists or drops other machines, and `--ssh` runs `watcher feed` and `watcher relay` on one."""

import sys
from argparse import Namespace
from datetime import datetime

from watcher.base.descriptors import take_standard_input
from watcher.base.errors import Refusal
from watcher.base.zones import LOCAL, zone_named
from watcher.cli.output import print_json, print_text
from watcher.model.preview import one_line
from watcher.sessions.machines import describe_machine
from watcher.storage.machines import known_machines, read_state
from watcher.wire.machines import Machine


def feed(arguments: Namespace) -> None:
    from watcher.machines import frames
    from watcher.machines.feed import feed

    if sys.stdout.isatty():
        raise Refusal("watcher feed is for another machine to run, with: watcher --ssh HOST")
    if arguments.protocol not in (None, frames.VERSION):
        raise Refusal(frames.OTHER_VERSION)
    feed(open(take_standard_input(), "rb", buffering=0, closefd=False), sys.stdout.buffer)  # noqa: SIM115


def relay(arguments: Namespace) -> None:
    from watcher.control.keys import close_own_memory
    from watcher.control.remote import messages
    from watcher.control.remote.relay import Relay
    from watcher.server.token import stored_token

    if sys.stdout.isatty():
        raise Refusal("watcher relay is for another machine to run, with: watcher --control --ssh HOST")
    if arguments.protocol not in (None, messages.VERSION):
        raise Refusal("the two watchers are of different versions; upgrade both")
    close_own_memory()  # keys pass through it
    Relay(sys.stdout.fileno(), stored_token).run(sys.stdin.buffer)


def all_machines() -> list[Machine]:
    return [describe_machine(name, read_state(name)) for name in known_machines()]


def unreachable_since(machine: Machine, zone_name: str) -> str:
    if machine["heard_at"] is None:
        return "unreachable"
    heard = datetime.fromisoformat(machine["heard_at"]).astimezone(zone_named(zone_name))
    is_today = heard.date() == datetime.now(heard.tzinfo).date()
    return f"unreachable since {heard:%H:%M}" if is_today else f"unreachable since {heard:%Y-%m-%d %H:%M}"


def machine_in_words(machine: Machine, zone_name: str) -> str:
    if machine["reachable"]:
        state = "connected"
    elif machine["expected"]:
        state = f"{unreachable_since(machine, zone_name)}: {machine['problem']}"
    else:  # such as a CI runner that has ended, which is no fault
        state = f"offline: {machine['problem']}"
    notice = f"; {machine['notice']}" if machine["notice"] else ""
    return one_line(f"{machine['name']} ({machine['carrier']}) is {state}{notice}", 2000)


def _drop(name: str, is_forced: bool) -> None:
    from watcher.cli.reports.notes import ask_first
    from watcher.machines.removing import drop_machine

    if name not in known_machines():
        raise Refusal(f"there is no machine {name[:80]!r}; `watcher machines` lists them")
    if not is_forced:
        ask_first(f"the mirror of {name} may hold the last remaining copies of its sessions", "Remove it?")
    drop_machine(name)
    print_text(f"Dropped {name}. Its usage stays in the history. To remove that too: watcher forget --machine {name}")


def machines(arguments: Namespace) -> None:
    if arguments.drop is not None:
        _drop(arguments.drop, arguments.force)
    elif arguments.json:
        print_json({"machines": all_machines()})
    else:
        lines = [machine_in_words(machine, arguments.timezone or LOCAL) for machine in all_machines()]
        print_text("\n".join(lines) or "No other machines yet. To add one: watcher --ssh HOST")
