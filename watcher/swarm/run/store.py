"""Stored executions. Only the holder of one's lock changes it; others leave it an action."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from watcher.base.errors import Refusal
from watcher.disk.files import now_iso, now_ms
from watcher.swarm.context import Context
from watcher.swarm.database import Database
from watcher.swarm.design.reading import name_of
from watcher.swarm.run.execution import Execution
from watcher.wire.swarms import ContextEntry, Design, NodeState, Run, RunAction, RunEvent

ACTION_SECONDS = 10
_KEPT_EVENTS = 20_000
_encode, _decode = msgspec.json.encode, msgspec.json.decode


class Executions:
    def __init__(self, database: Database) -> None:
        self._db = database

    def folder(self, execution_id: str) -> Path:
        return self._db.folder / "runs" / execution_id

    def prepare(self, design: Design, workspace: Path | None = None) -> Execution:
        """It is paused, and not stored yet."""
        own = secrets.token_hex(6)
        place = str(workspace or self.folder(own) / "workspace")
        return Execution(Run(own, design.id, name_of(design), place, now_iso(), design.budget_usd), design)

    def add(self, execution: Execution) -> None:
        execution.has_new_design = True
        with self._db.writing():
            self._db.rows("INSERT INTO executions VALUES (?, ?, '', '')", execution.run.id, execution.run.swarm_id)
            self.save(execution)

    def save(self, execution: Execution) -> None:
        """All of a step, or nothing."""
        execution.settle()
        run, context, rows = execution.run, execution.context, self._db.rows
        run.version, run.updated_at = run.version + 1, now_iso()
        with self._db.writing():
            rows("UPDATE executions SET status = ?, body = ? WHERE id = ?", run.status, _encode(run), run.id)
            if execution.has_new_design:
                rows("REPLACE INTO run_designs VALUES (?, ?)", run.id, _encode(execution.design))
            for name in execution.changed:
                self._save_node(run.id, name, execution.nodes.get(name))
            for place in context.unsaved:
                rows("DELETE FROM context WHERE execution = ? AND key = ? AND producer = ?", run.id, *place)
                if entry := context.writes.get(place):
                    rows("INSERT INTO context VALUES (?, ?, ?, ?)", run.id, *place, _encode(entry))
            for event in execution.events:
                rows("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)", run.id, *msgspec.structs.astuple(event)[1:])
            if run.version % 1000 == 0:
                oldest = "SELECT number FROM events WHERE execution = ?1 ORDER BY number DESC LIMIT 1 OFFSET ?2"
                rows(f"DELETE FROM events WHERE execution = ?1 AND number <= ({oldest})", run.id, _KEPT_EVENTS)
        execution.has_new_design = False
        for saved in (execution.changed, execution.events, context.unsaved):
            saved.clear()

    def _save_node(self, execution_id: str, name: str, state: NodeState | None) -> None:
        if state is None:
            self._db.rows("DELETE FROM nodes WHERE execution = ? AND id = ?", execution_id, name)
            return
        self._db.rows("REPLACE INTO nodes VALUES (?, ?, ?, ?)", execution_id, name, state.status, _encode(state))
        if state.run_id:
            self._db.rows("INSERT OR IGNORE INTO sessions VALUES (?, ?, ?)", state.run_id, execution_id, name)

    def run(self, execution_id: str) -> Run:
        for (body,) in self._db.rows("SELECT body FROM executions WHERE id = ?", execution_id):
            return _decode(body, type=Run)
        raise Refusal("no such execution", "missing")

    def runs(self, swarm_id: str | None = None, most: int = 200) -> list[Run]:
        """The newest first."""
        query = "SELECT body FROM executions WHERE swarm = coalesce(?, swarm) ORDER BY rowid DESC LIMIT ?"
        return [_decode(body, type=Run) for (body,) in self._db.rows(query, swarm_id, most)]

    def load(self, execution_id: str) -> Execution:
        def bodies(table: str) -> list[bytes]:
            rows = self._db.rows(f"SELECT body FROM {table} WHERE execution = ? ORDER BY rowid", execution_id)
            return [body for (body,) in rows]

        with self._db.reading():
            return Execution(
                self.run(execution_id),
                _decode(bodies("run_designs")[0], type=Design),
                (_decode(body, type=NodeState) for body in bodies("nodes")),
                Context(_decode(body, type=ContextEntry) for body in bodies("context")),
            )

    def running_nodes(self) -> list[tuple[str, NodeState]]:
        """Of all executions."""
        going = "SELECT id FROM executions WHERE status IN ('running', 'paused')"
        rows = self._db.rows(f"SELECT execution, body FROM nodes WHERE execution IN ({going}) AND status = 'running'")
        return [(own, _decode(body, type=NodeState)) for own, body in rows]

    def sessions(self, execution_id: str) -> list[str]:
        """Of every attempt."""
        return [own for (own,) in self._db.rows("SELECT run_id FROM sessions WHERE execution = ?", execution_id)]

    def events(self, execution_id: str, after: int = 0) -> list[RunEvent]:
        query = "SELECT number, time, node, kind, text FROM events WHERE execution = ? AND number > ? ORDER BY number"
        return [RunEvent(*row) for row in self._db.rows(query, execution_id, after)]

    @contextmanager
    def locked(self, execution_id: str, patience: float = 0) -> Iterator[None]:
        """The system lets go of it when its process dies."""
        try:
            lock = FileLock(self.folder(execution_id) / "lock").acquire(timeout=patience)
        except Timeout:
            raise Refusal(f"another process is running the execution {execution_id}", "locked") from None
        except OSError as error:
            raise Refusal(f"cannot lock {error.filename}: {error.strerror}", "store") from None
        with lock:
            yield

    def recover(self) -> None:
        """Pauses those whose process has died."""
        unsure = {own for own, _ in self.running_nodes()}
        unsure |= {own for (own,) in self._db.rows("SELECT id FROM executions WHERE status = 'running'")}
        for own in unsure:
            with suppress(Refusal), self.locked(own):
                if (execution := self.load(own)).run.status in ("running", "paused"):
                    execution.recover()
                    self.save(execution)

    def delete(self, execution_id: str) -> None:
        """With its workspace, unless the user chose that."""
        with self.locked(self.run(execution_id).id):
            self._db.rows("DELETE FROM executions WHERE id = ?", execution_id)
            shutil.rmtree(self.folder(execution_id), ignore_errors=True)

    def leave_action(self, execution_id: str, action: RunAction) -> None:
        """One with an id that is known is not left again."""
        row = self.run(execution_id).id, action.id, now_ms() + 1000 * ACTION_SECONDS, _encode(action)
        self._db.rows("INSERT OR IGNORE INTO actions VALUES (?, ?, ?, ?, NULL)", *row)

    def refusal_of(self, execution_id: str, action_id: str) -> str | None:
        """None while it waits, and empty once it is done."""
        query = "SELECT refusal, expires FROM actions WHERE execution = ? AND id = ?"
        for refusal, expires in self._db.rows(query, execution_id, action_id):
            is_late = refusal is None and now_ms() > expires + 1000
            return "its process did not take it in time, so nothing was done" if is_late else refusal
        return "no such execution"

    def waiting_actions(self, execution_id: str) -> list[RunAction]:
        query = "SELECT body FROM actions WHERE execution = ? AND refusal IS NULL AND expires > ? ORDER BY rowid"
        return [_decode(body, type=RunAction) for (body,) in self._db.rows(query, execution_id, now_ms())]

    def settle_action(self, execution: Execution, action_id: str, refusal: str) -> None:
        with self._db.writing():
            query = "UPDATE actions SET refusal = ? WHERE execution = ? AND id = ?"
            self._db.rows(query, refusal, execution.run.id, action_id)
            self.save(execution)
