"""Asks the model for one structured answer about a design. A bad answer goes back with its faults."""

import asyncio
import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.sources.claude.places import swarms_folder
from watcher.storage.settings_file import own_prices
from watcher.swarm.agent.job import LIMIT_REACHED, OWN_FAULT, AgentHost, Job
from watcher.swarm.design.mappings import prompt_of
from watcher.swarm.design.reading import name_of
from watcher.swarm.design.store import Designs
from watcher.swarm.extra import load
from watcher.swarm.services.access import Access, model_access
from watcher.swarm.spending import Charge, add_charge, budget_fault, price_anew
from watcher.wire.swarms import Design, Designing

T = TypeVar("T")
QUESTIONS_AT_ONCE = 4
_TURNS = 8
_SECONDS = 900


def _schema_of(kind: type) -> Json:
    """Gives the type's JSON Schema with an object at the top, where the API takes no reference."""
    [top], parts = msgspec.json.schema_components([kind])
    return {**parts.pop(top["$ref"].removeprefix("#/$defs/")), "$defs": parts}


def designer_job(title: str, access: Access) -> Job:
    """Gives a job with no tools, in a folder that holds nothing."""
    workspace = Path(swarms_folder(), "designer").resolve()
    return Job(title, str(uuid.uuid4()), access, workspace, "", "", None, Design().request_timeout_seconds)


class Designer(AgentHost):
    """Asks the model about one stored design. How far it is and what it has spent are stored at each change."""

    def __init__(
        self, designs: Designs, swarm_id: str, on_progress: Callable[[Designing], None] = lambda _: None
    ) -> None:
        self._designs = designs
        self._swarm_id = swarm_id
        self._on_progress = on_progress
        self._own_revision: int | None = None

    @property
    def design(self) -> Design:
        """Gives the stored design. It is read anew each time, since a person may go on editing."""
        return self._designs.get(self._swarm_id).design

    @contextmanager
    def _changing_state(self) -> Iterator[Designing]:
        state = self._designs.designing(self._swarm_id)
        yield state
        self._designs.save_designing(self._swarm_id, state)

    def begin(self, words: str = "") -> None:
        """Marks the design as being worked on by this process. For a revision, `words` says what is to change."""
        with self._changing_state() as state:
            if state.stage and not state.error and state.process_id != os.getpid():
                raise Refusal("it is being designed already", "conflict")
            state.stage = "revision" if words else "todos"
            state.done = 0
            state.of = 1
            state.words = words
            state.error = None
            state.process_id = os.getpid()
            price_anew(state, own_prices())

    def reach(self, stage: Literal["todos", "graph", "skills"], done: int = 0, of: int = 1) -> None:
        with self._changing_state() as state:
            state.stage = stage
            state.done = done
            state.of = of
        self._on_progress(state)

    def end(self, error: str | None = None) -> None:
        with self._changing_state() as state:
            state.error = error
            if error is None:
                state.stage = None
                state.words = ""

    def save(self, design: Design) -> None:
        """Stores the design. All that this designer saves in a row is one version of it."""
        last = self._designs.get(self._swarm_id).revision
        saved = self._designs.update(design, last, replaces=last == self._own_revision).revision
        if saved != last:
            self._own_revision = saved

    def spend(self, charge: Charge) -> None:
        with self._changing_state() as state:
            add_charge(state, charge)

    def budget_fault(self) -> str | None:
        return budget_fault(self._designs.designing(self._swarm_id), self.design.budget_usd)

    async def answer(self, title: str, system: str, given: Json, kind: type[T], faults: Callable[[T], list[str]]) -> T:
        await load("watcher.swarm.agent.session")
        from watcher.swarm.agent.session import AgentSession

        def judge(answer: object) -> str | None:
            try:
                return "\n".join(f"- {fault}" for fault in faults(msgspec.convert(answer, kind)))
            except (Refusal, ValueError) as error:
                return f"- {error}"

        design = self.design
        job = replace(
            designer_job(f"{title} · {name_of(design)}", await asyncio.to_thread(model_access)),
            system=system,
            prompt=prompt_of(given),
            model=design.model_used,
            request_seconds=design.request_timeout_seconds,
            side_by_side=QUESTIONS_AT_ONCE,
            schema=_schema_of(kind),
            judge=judge,
            max_turns=_TURNS,
            seconds=_SECONDS,
        )
        try:
            return msgspec.convert(await AgentSession(job, self).run(), kind)
        except Refusal as why:
            if why.code not in (OWN_FAULT, LIMIT_REACHED):
                raise
            raise Refusal(f"the model gave no usable design: {why}. Try a stronger model, or a template") from None
