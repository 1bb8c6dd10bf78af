"""A link stands for one connected plugin: what it has last reported, and the commands that wait for it.

A program that is reached in another way has a subclass.
"""

import asyncio
import secrets
import time
from collections.abc import Callable

from watcher.alerts.rules import Rules
from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.tasks import wait_for_event
from watcher.control.prompts import pending_for
from watcher.control.reports import Outcome, Prompt, Report
from watcher.disk.files import now_ms
from watcher.views.session_at import Process
from watcher.wire.sessions import Pending

# A plugin's call for commands is answered after this long, even if there are none.
COLLECT_SECONDS = 10.0
# A command that the plugin has not begun within this time is dropped.
EXPIRY_SECONDS = 3.0
# A plugin has this long to finish a command that it began in time.
FINISH_SECONDS = 5.0
# A plugin that has not come back for more commands within this time counts as gone.
_RETURN_SECONDS = 3.0
# Sessions beyond this many are not connected, so they are answered in their terminals.
_MAX_LINKS = 200
_MAX_COMMANDS = 50
_NAMES_KEPT = 5000
_ACTIVITIES = {"AskUserQuestion": "question", "ExitPlanMode": "plan"}


class Link:
    # It is told of each prompt that the terminal answers, so the log need not be asked.
    hears_terminal = False

    def __init__(self, report: Report) -> None:
        self.report = report
        self.heard = time.monotonic()
        # This counts the plugin's calls that are waiting for commands.
        self.collectors = 0
        # The prompts are keyed by the ids that actions name.
        self.prompts: dict[str, Prompt] = {}
        self._commands: list[Json] = []
        self._due = asyncio.Event()
        self._awaited: dict[str, asyncio.Future[Outcome]] = {}

    def is_silent(self) -> bool:
        return not self.collectors and time.monotonic() - self.heard > _RETURN_SECONDS

    def process(self) -> Process | None:
        """Say what the session is doing, where that is known better here than from its files."""
        first = next(iter(self.prompts.values()), None)
        if first is None:
            return None
        return Process(True, _ACTIVITIES.get(first.tool, "permission"), first.since, is_from_plugin=True)

    def describe(self, name: str, rules: Rules, cwd: str) -> Pending:
        return pending_for(name, self.prompts[name], rules, cwd)

    def tell(self, command: Json) -> None:
        """Queue a command for the plugin, without waiting for its outcome."""
        if command not in self._commands and len(self._commands) < _MAX_COMMANDS:
            self._commands.append(command)
            self._due.set()

    def stamped(self, command: Json) -> Json:
        """Give a command its id, its session and the time at which it expires."""
        expires = now_ms() + round(1000 * EXPIRY_SECONDS)
        return {"id": secrets.token_hex(8), "session_id": self.report.session_id, "expires": expires, **command}

    async def ask(self, command: Json) -> Outcome:
        """Send a command and wait for its outcome. It is handed over at most once, and dropped if it comes late."""
        command = self.stamped(command)
        outcome = self._awaited[command["id"]] = asyncio.get_running_loop().create_future()
        self.tell(command)
        try:
            await asyncio.wait([outcome], timeout=EXPIRY_SECONDS)
            if command in self._commands:
                return Outcome("unreachable")
            await asyncio.wait([outcome], timeout=FINISH_SECONDS)
            return outcome.result() if outcome.done() else Outcome("unconfirmed")
        finally:
            del self._awaited[command["id"]]
            self._commands = [other for other in self._commands if other is not command]

    async def collect(self) -> list[Json]:
        """Wait a while for commands, and hand over all that are queued."""
        self.collectors += 1
        try:
            await wait_for_event(self._due, COLLECT_SECONDS)
        finally:
            self.collectors -= 1
            self.heard = time.monotonic()
        self._due.clear()
        commands, self._commands = self._commands, []
        return commands

    def settle(self) -> None:
        """Give each awaited command the outcome that the latest report has for it."""
        for key, outcome in self._awaited.items():
            if key in self.report.outcomes and not outcome.done():
                outcome.set_result(self.report.outcomes[key])


class Links:
    def __init__(self, on_change: Callable[[str], None]) -> None:
        """`on_change` is given a session's id."""
        self._on_change = on_change
        self._by_instance: dict[str, Link] = {}
        # This maps a session and a prompt's id to the plugin's instance and the prompt that the id first named.
        self._owners: dict[tuple[str, str], tuple[str, str]] = {}

    def all(self) -> list[Link]:
        return list(self._by_instance.values())

    def of(self, session_id: str) -> Link | None:
        """Return a session's link. The first that came counts, so that no other can push it aside."""
        return next((link for link in self._by_instance.values() if link.report.session_id == session_id), None)

    def has_room(self) -> bool:
        return len(self._by_instance) < _MAX_LINKS

    def add(self, link: Link) -> None:
        if not self.has_room():
            raise Refusal(f"at most {_MAX_LINKS} sessions can be connected")
        self._by_instance[link.report.instance] = link

    def take(self, report: Report) -> Link:
        link = self._by_instance.get(report.instance)
        if link is None:
            link = Link(report)
            self.add(link)
        if report.number >= link.report.number:
            before = link.report
            link.report = report
            link.heard = time.monotonic()
            link.prompts = {self._name(report, prompt): prompt for prompt in report.prompts}
            link.settle()
            for session_id in {before.session_id, report.session_id}:
                self._on_change(session_id)
        return link

    def _name(self, report: Report, prompt: Prompt) -> str:
        """Name a prompt by its call's id, unless that has named another prompt, whose answer must not fit this."""
        own = report.instance, prompt.key
        name = prompt.call_id or prompt.key
        while self._owners.setdefault((report.session_id, name), own) != own:
            name = f"{name}~{prompt.key[:8]}"
        if len(self._owners) > _NAMES_KEPT:
            del self._owners[next(iter(self._owners))]
        return name

    async def collect(self, instance: str) -> list[Json]:
        if (link := self._by_instance.get(instance)) is None:
            raise Refusal("report first")
        try:
            return await link.collect()
        except asyncio.CancelledError:  # The plugin has hung up.
            self.drop(link)
            raise

    def drop_silent(self) -> None:
        for link in self.all():
            if link.is_silent():
                self.drop(link)

    def drop(self, link: Link) -> None:
        if self._by_instance.get(link.report.instance) is link:
            del self._by_instance[link.report.instance]
            self._on_change(link.report.session_id)
