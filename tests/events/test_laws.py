"""However a session's files grow, the timeline equals one whole read; and seeking to a moment equals playing to it."""

import codecs
import random
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.node import run_script
from tests.support.read import session_of, state_of
from tests.support.stories import tell_story
from tests.support.view import View
from watcher.events.stream import ChangeCursor, EventStream, play
from watcher.sessions import session_reader
from watcher.sessions.read_once import find_log
from watcher.sessions.session_reader import SessionReader
from watcher.sources.roots import named_log
from watcher.views.cards import Cards
from watcher.views.session_at import LiveContext, Process, SessionAt
from watcher.views.status import session_status


class CheckedView(View):
    """Every batch is checked on this plain client. The page's own must then hold the same, which costs more to ask."""

    def __init__(self):
        super().__init__()
        self._batches, self._held = [], []

    def take_all(self, events):
        super().take_all(events)
        look = len(self._batches) % 7 == 0
        self._batches.append({"events": [{"type": kind, "content": c} for kind, _, c in events], "look": look})
        if look:
            self._held.append((dict(self.nodes), self.agents, self.status))

    def assert_the_page_agrees(self):
        page = run_script(Path(__file__).with_name("take-events.js"), self._batches)
        for held, (nodes, agents, status) in zip(page, self._held, strict=True):
            assert (held["nodes"], by_id(held["agents"]), held["status"]) == (nodes, agents, status)
            placed = (a for a in agents.values() if a["anchored_by"] and a["anchor_id"] in {None, *nodes})
            assert by_id(held["placed"]) == by_id(placed)


def by_id(agents):
    return {agent["agent_id"]: agent for agent in agents}


def assert_shows(view, moment):
    nodes, agents = state_of(moment)
    for agent_id in agents.keys() | view.agents.keys():
        assert view.agents.get(agent_id) == agents.get(agent_id)
    # The page shows no card of an agent that is not in the tree yet.
    shown = {agent_id for agent_id, agent in agents.items() if agent["anchored_by"] or agent_id == "main"}
    for key in nodes.keys() | {key for key, node in view.nodes.items() if node["agent_id"] in shown}:
        assert view.nodes.get(key) == nodes.get(key)
    status = session_status(moment)
    assert (view.status["cause"], view.status["facts"]) == (status.cause, status.facts)


@pytest.mark.parametrize("seed", range(60))
def test_any_cutting_and_any_order_of_growth_gives_one_whole_read(log, config, monkeypatch, seed):
    tell_story(log, seed)
    dice = random.Random(seed)
    if seed % 4 == 0:
        log.path.write_bytes(log.path.read_bytes().decode().encode("utf-16"))
    whole = state_of(SessionAt(session_of(log.path)))
    rest = {path: path.read_bytes() for path in sorted(config.rglob("*.json*"))}
    for path in rest:
        path.unlink()
    # A log that gets the mark of UTF-16 after it was opened is read anew, which tests/disk/test_decoding.py shows.
    marked = len(codecs.BOM_UTF16) if seed % 4 == 0 else 0
    log.path.write_bytes(rest[log.path][:marked])
    rest[log.path] = rest[log.path][marked:]
    monkeypatch.setattr(session_reader, "now_ms", lambda: 0)
    reader = SessionReader(find_log(named_log(str(log.path))))
    reader.read(1)
    live = LiveContext(0)
    stream, changes, view = (
        EventStream(SessionAt(reader.session, live=live), Cards()),
        ChangeCursor(reader.session),
        CheckedView(),
    )
    view.take_all(stream.opening())
    while rest:
        path = dice.choice(list(rest))
        size = dice.choice((1, 2, 40, 700, 3000)) if path.suffix == ".jsonl" else 10_000
        with path.open("ab") as file:
            file.write(rest[path][:size])
        rest[path] = rest[path][size:]
        if not rest[path]:
            del rest[path]
        now = live.now + dice.choice((1, 1, 1, 3000, 30_000, 200_000, 3_000_000))
        process = dice.choice([*[live.process] * 20, None, Process(True, "busy", now), Process(False, "", now)])
        live = LiveContext(now, process)
        monkeypatch.setattr(session_reader, "now_ms", lambda now=now: now)
        reader.notice([str(path)])
        reader.read_all()
        moment = SessionAt(reader.session, live=live)
        view.take_all(stream.advance(moment, *changes.take()))
        assert_shows(view, moment)
    view.assert_the_page_agrees()
    assert not reader.outdated
    assert state_of(SessionAt(reader.session)) == whole


@pytest.mark.parametrize(("pause", "expected"), [(0.2, "working"), (1.5, "stopped"), (60, "stopped")])
def test_words_just_after_an_exit_belong_to_the_old_process_unless_a_new_turn_came_first(log, pause, expected):
    log.prompt("Go")
    log.launch(child := log.spawn("Explore", "Look", "Look"))
    log.finish("Launched")
    log.write({"type": "cost-state"})
    child.now = log.now
    child.call("Read", 1, file_path="a")
    reader = SessionReader(find_log(named_log(str(log.path))))
    reader.read_all()
    live, view, changes = LiveContext(reader.session.arrived), View(), ChangeCursor(reader.session)
    stream = EventStream(SessionAt(reader.session, live=live), Cards())
    view.take_all(stream.opening())
    assert view.agents[child.agent_id]["status"] == "stopped"
    log.prompt("Again", pause)
    reader.notice([str(log.path)])
    reader.read_all()
    view.take_all(stream.advance(moment := SessionAt(reader.session, live=live), *changes.take()))
    assert view.agents[child.agent_id]["status"] == expected
    assert_shows(view, moment)


@pytest.mark.parametrize("seed", range(60))
def test_seeking_to_a_moment_equals_playing_to_it(log, seed):
    tell_story(log, seed)
    session = session_of(log.path)
    stream, view, dues = EventStream(SessionAt(session, -1), Cards()), CheckedView(), []
    view.take_all(stream.opening())
    for due, events in play(stream):
        view.take_all(events)
        dues.append(due)
        assert_shows(view, SessionAt(session, due))
    view.assert_the_page_agrees()
    assert all(earlier < later for earlier, later in pairwise(dues))


@pytest.mark.parametrize("times", [[None] * 20, [5] * 20, range(20, 0, -1)], ids=["missing", "equal", "backwards"])
def test_odd_timestamps_neither_hang_nor_rush_a_replay(log, times):
    for index, time in enumerate(times):
        log.prompt(f"Step {index}", timestamp=time and 1772433000 + time)
    plays = [node.play for node in session_of(log.path).main.nodes]
    assert all(0 < later - earlier <= 500 for earlier, later in pairwise(plays))
    assert plays[-1] - plays[0] > 3000
