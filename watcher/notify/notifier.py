"""Listens to the board, and hands each piece of news to the targets once."""

import os
from functools import partial
from urllib.parse import quote

from filelock import FileLock, Timeout

from watcher.base.digests import digest
from watcher.base.state_files import state_path
from watcher.base.tasks import Round
from watcher.disk.files import now_ms
from watcher.live.hub import Hub
from watcher.live.rows import Made
from watcher.model.paths import last_name
from watcher.notify.items import Item
from watcher.notify.news import news_of
from watcher.notify.settings import Notifying
from watcher.notify.targets import targets_of
from watcher.sources.source import Entry
from watcher.storage.kept_keys import KeptKeys


class Notifier:
    def __init__(self, hub: Hub, settings: Notifying, keeps: bool, hears_plugins: bool) -> None:
        """`keeps`: what was told, for the next start."""
        self._settings, self._targets = settings, targets_of(settings.targets)
        self._told, self._started = KeptKeys("notified.json" if keeps else None), now_ms()
        self._hears_plugins = hears_plugins
        self._unsent: set[str] = set()
        same = ascii((sorted(settings.targets), sorted(root.path for root in hub.catalog.roots)))
        self._turn = FileLock(state_path(f"notifying-{digest(same):x}.lock"), blocking=False) if keeps else None
        hub.board.row_listeners.append(self._take)

    def rounds(self) -> list[Round]:
        return [partial(target.send_when_due, self._remember) for target in self._targets]

    def _remember(self) -> None:
        """Just before the sending: what a stop catches earlier is told after the next start, and nothing twice."""
        self._told.change(self._unsent)
        self._unsent.clear()

    def _has_turn(self) -> bool:
        """Of servers with the same logs and targets one tells, and another takes over when it stops."""
        if self._turn and not self._turn.is_locked:
            try:
                self._turn.acquire()
            except Timeout:
                return False
            except OSError:
                self._turn = None  # better twice than never
            self._told.refresh()
        return True

    def close(self) -> None:
        if self._turn:
            self._turn.release()

    def _is_told(self, key: str) -> bool:
        return key in self._unsent or key in self._told

    def _take(self, entry: Entry, made: Made) -> None:
        row = made.row
        for news in news_of(made, self._settings.after_ms, self._started, self._hears_plugins):
            if not self._has_turn() or self._is_told(news.key):
                continue
            if self._is_told(news.earlier_key):
                self._told.change([news.key])
                continue
            self._unsent.update(filter(None, (news.key, news.earlier_key)))
            card = f"?card={quote(news.node_id, safe='')}" * bool(news.node_id)
            link = f"{self._settings.origin}/sessions/{quote(row['run_id'], safe='')}{card}"
            title = "A new session" if row["title"] == row["run_id"] else row["title"]
            item = Item(news.kind, news.text, title, last_name(row["project"]), link, os.fsencode(entry.path))
            for target in self._targets:
                target.add(item)
