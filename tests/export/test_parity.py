"""An HTML export answers as the server does: every request about a session, at several moments."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest

from tests.support.client import client
from tests.support.node import PROJECT, run_script
from tests.support.read import export
from tests.support.stories import tell_story
from watcher.sources.registry import source_of_log
from watcher.wire.requests import MESSAGES, SessionRequest

SESSION_REQUESTS = {name for name, kind in MESSAGES.items() if issubclass(kind, SessionRequest)}
DEMOS = sorted(
    path.relative_to(PROJECT / "demo_logs")
    for pattern in ("projects/*/*.jsonl", "swarm/projects/*/*.jsonl", "codex/**/rollout-*")
    for path in (PROJECT / "demo_logs").glob(pattern)
)
QUERIES = ("cart", "RED", "总价", 'q"', "\\", "e", "bash", "line 2999", "kept aside", "nowhere at all")
SPLIT_QUERIES = ("a bold claim", " see the  docs now ", "left right", "a *bold")


def requests_about(cards, agents, at, dice):
    """Also about cards and agents that are still to come at that moment, or that never do."""
    ids = [*dice.sample([card["id"] for card in cards], min(12, len(cards))), "main:none"]
    agents = [*dice.sample(agents, min(4, len(agents))), "main", "nobody"]
    tools = sorted({card["tool"]["name"] for card in cards if "tool" in card})
    filters = [
        {},
        {"errors": True},
        {"denied": True},
        {"kinds": ["User_Query"]},
        {"kinds": ["Agent_Message", "Notice"], "agent_id": agents[0]},
        {"kinds": ["Tool_Use"], "errors": True},
        *({"tool": tool} for tool in tools[:2]),
    ]
    yield from ((name, {}) for name in ("counts", "time", "todos", "cost", "alerts", "overview"))
    yield "overview", {"waits": True}
    yield from ((name, {}) for name in ("commands", "context", "receipt", "spend"))
    yield from (("conversation", {"before": before}) for before in (2, 100))
    if at is None:  # in a replay an export has each edit's diff, where the server makes one of them
        paths = {card["tool"]["argument"] for card in cards if card.get("tool", {}).get("category") == "edit"}
        yield from (("diff", {"path": path, "highlighted": True}) for path in [*sorted(paths)[:3], "/none"])
        yield from (("files", {}), ("patch", {}))
    yield from (("find", {"query": query}) for query in QUERIES + SPLIT_QUERIES)
    yield from (("step", {"direction": direction}) for direction in (-1, 1))
    if at is not None:  # a replay never shows the present
        yield from (("seek", {}), ("play", {}))
    for agent_id in agents:
        yield from ((name, {"agent_id": agent_id}) for name in ("agent", "body"))
        yield "window", {"agent_id": agent_id, "before": dice.choice((0, 3, 1000))}
    for wanted in filters:
        yield "filtered", {"filter": wanted, "before": 5}
        for direction in (-1, 0, 1):
            start = dice.choice((None, 0, dice.choice(cards)["at"]))
            yield "nearest", {"filter": wanted, "direction": direction, "from": start}
    for node_id in ids:
        yield "conversation", {"around": node_id, "before": 1, "after": 2}
        sides = {"around": node_id, "before": dice.randrange(4), "after": dice.randrange(4)}
        yield from ((name, {"node_id": node_id}) for name in ("node", "text", "body"))
        yield from (("body", {"node_id": node_id, "query": query}) for query in ("line 2999", "cart"))
        yield "body", {"node_id": node_id, "part": dice.randrange(3), "page": dice.choice((0, 1, 99))}
        yield "window", {"agent_id": node_id.partition(":")[0], **sides}
        yield "filtered", {"filter": dice.choice(filters), **sides}
        yield "nearest", {"filter": dice.choice(filters), "beside": node_id, "direction": dice.choice((-1, 0, 1))}


def told(events):
    """The envelope's time is the wall clock's, and the page words a status itself."""
    return [(e["type"], {name: value for name, value in e["content"].items() if name != "reason"}) for e in events]


def comparable(name, replies):
    """Without what depends on how an answer was cut into pieces."""
    last = replies[-1]
    if name == "find":
        return sorted((hit["at"], hit["id"]) for reply in replies for hit in reply["hits"]), last["capped"]
    if name == "patch":  # only the server looks for secrets, and at the names in commands
        return last["text"], last["commands"], [one for one in last["warnings"] if one["fault"] != "shell"]
    if name == "receipt":  # in a replay an export counts each edit's lines, where the server makes one diff of them
        return {**last["receipt"], "added": None, "removed": None}
    if name == "seek":
        return told(last["events"])
    if name == "play":
        # Which agents' unchanged figures are repeated depends on where playing began.
        frames = [(due, [e for e in told(events) if e[0] != "agents_patched"]) for due, events in last["frames"]]
        return [(due, sorted(events, key=repr)) for due, events in frames if events][:15]
    if name in ("counts", "agent") and "tools" in last:
        return last, list(last["tools"])
    return last


async def assert_parity(serve, path, seed):
    for file in path.parents[1].rglob("*"):
        os.utime(file, (1.78e9, 1.78e9))  # long over, so that the present stands still
    html = export(path, "html").decode()
    lines = re.search(r'id="recording">(.*?)</script>', html, re.DOTALL)[1]
    dice, run_id = random.Random(seed), source_of_log(str(path)).session_id(str(path))
    async with client(serve(path.parents[1]), run_id) as one:
        cards = (await one.ask("filtered", run_id=run_id, before=300))["nodes"]
        extent = await one.ask("overview", run_id=run_id)
        moments = [None, extent["start"], extent["end"], dice.randint(extent["start"], extent["end"])]
        moments += [dice.choice(cards)["at"] + offset for offset in (0, 0, 1, 700)]
        requests = [
            (name, {**given, "at": at and min(at, extent["end"])})
            for at in moments
            for name, given in requests_about(cards, sorted(one.view.agents), at, dice)
        ]
        answers = run_script(Path(__file__).with_name("ask-recording.js"), {"lines": lines, "requests": requests})
        for (name, given), answer in zip(requests, answers, strict=True):
            one.events.clear()
            served = await one.stream(name, run_id=run_id, **given)
            assert comparable(name, [answer]) == comparable(name, served), (name, given)
    assert {name for name, _ in requests} == SESSION_REQUESTS


@pytest.mark.parametrize("seed", range(12))
async def test_a_random_story(log, serve, seed):
    tell_story(log, seed)
    await assert_parity(serve, log.path, seed)


@pytest.mark.parametrize("demo", DEMOS, ids=lambda path: path.stem)
async def test_a_demo(tmp_path, serve, demo):
    await assert_parity(serve, shutil.copytree(PROJECT / "demo_logs", tmp_path / "demos") / demo, 0)


async def test_long_stored_and_announced_outputs(log, serve):
    log.prompt("Go")
    log.bash("seq", "Count", "".join(f"\x1b[31mline\x1b[0m {number}\n" for number in range(6000)))
    stored = log.path.with_suffix("") / "tool-results" / "big.txt"
    stored.parent.mkdir(parents=True)
    stored.write_text("This was kept aside. " * 3000)
    log.result(
        log.call("Bash", command="cat"), f"<persisted-output>\nFull output saved to: {stored}\n</persisted-output>"
    )
    log.edit("cart.py", "old", "new")
    log.announce("toolu_early", "Bash", after=1, command="sleep 9")
    log.say("A **bold** claim: see [the docs](https://example.com) now\n\n| left | right |\n|---|---|", after=5)
    log.result(log.call("Bash", command="rm -r /"), "No", after=2, error=True, toolDenialKind="user-rejected")
    log.result(log.call("Bash", call_id="toolu_early", command="sleep 9"), "red", after=3)
    log.call("Bash", command="never answered")
    await assert_parity(serve, log.path, 0)
