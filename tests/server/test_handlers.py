import json
from itertools import product

import msgspec
import pytest

from testkit.logwriter import Writer
from tests.support.client import client, until
from tests.support.stories import tell_story
from watcher.server.handlers import HANDLERS
from watcher.wire.requests import MESSAGES, Request


async def hits(one, query, **given):
    return [hit["id"] for reply in await one.stream("find", query=query, **given) for hit in reply["hits"]]


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("修复登录", "录"),
        ("NeedLE", "nEEdle"),
        ('say "a\\b"', '"a\\b"'),
        ("ÉCOLE", "é"),
        ("Привет", "пРИ"),
        ("a 🙂 b", "🙂"),
        ("x<y>/z", "<y>/"),
        ("In \u0130stanbul", "\u0130stanbul"),
        ("47 k\u2126\u00b1", "47 k\u2126"),
        ("mis\x1b(Bmatch", "mismatch"),
        ("re\x1b]8;;file:a\x07ad\x1b]8;;\x1b\\me", "readme"),
    ],
)
async def test_find_in_any_spelling(log, server, text, query, ascii_only):
    log.prompt("Go")
    log.spawn("a", "Look", "Look").bash("cat", "", "filler\n" * 5000 + text)
    for path in log.path.parent.rglob("*.jsonl") if ascii_only else ():
        path.write_text("".join(json.dumps(json.loads(line)) + "\n" for line in path.read_bytes().splitlines()))
    async with client(server) as one:
        (found,) = await hits(one, query)
        assert one.view.nodes[found]["preview"] == "cat"
        replies = await one.stream("search", query=query)
    assert [hit["session"]["run_id"] for reply in replies[:-1] for hit in reply["hits"]] == ["one"]


async def test_a_flat_subagent_is_searched_when_one_log_is_watched(log, serve):
    log.prompt("Go")
    Writer("one", path=log.path.with_name("agent-a1.jsonl")).prompt("Look", isSidechain=True, agentId="a1")
    Writer("one", path=log.path.with_name("agent-a1.jsonl"), now=log.now + 5).say("The needle")
    assert (await found_by_both(serve(log.path), "needle"))[1] == 1


async def found_by_both(server, query):
    """How many cards find gives, and how many sessions the search of all for that phrase."""
    async with client(server) as one:
        replies = await one.stream("search", query=f'"{query}"')
        return len(await hits(one, query)), len(
            {hit["session"]["run_id"] for reply in replies[:-1] for hit in reply["hits"]}
        )


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("The **cart total** is wrong", "the cart total is"),
        ("Call `total()` twice", "call total() twice"),
        ("See [the guide](https://example.com/a) first", "see the guide first"),
        ("un**believ**able", "unbelievable"),
        ("见[文档](https://example.com/a)说明", "文档说明"),
        ("An _odd_ case", "an odd case"),
        ("| name | price |\n|-|-|\n| tea | 3 |", "name price"),
        ("wrapped\nline", "wrapped line"),
        ("the last word", "word "),
    ],
)
async def test_what_markdown_draws_can_be_found(log, server, text, query):
    log.finish(text)
    assert await found_by_both(server, query) == (1, 1)


async def test_colour_codes_split_no_phrase_but_an_outputs_own_marks_do(log, server):
    log.bash("test", "", "\x1b[1;31mFAIL\x1b[0mED \x1b[2mtest_cart\x1b[0m a*b")
    assert await found_by_both(server, "failed test_cart") == (1, 1)
    assert await found_by_both(server, "test_cart ab") == (0, 0)


async def test_a_warmup_agent_has_no_hits(log, server):
    log.prompt("Go")
    child = Writer("one", path=log.path.with_suffix("") / "subagents/agent-a1.jsonl", agent_id="a1")
    child.prompt("Warmup")
    child.finish("Ready to explore")
    assert await found_by_both(server, "ready to explore") == (0, 0)


async def test_find_sees_neither_bookkeeping_nor_the_future(log, server):
    log.prompt("Go")
    log.bash("ls", "", "later", took=30)
    async with client(server) as one:
        assert await hits(one, "parentUuid") == []
        assert await hits(one, "later", at=(log.now - 10) * 1000) == []
        assert len(await hits(one, "later")) == 1


@pytest.mark.parametrize("place", ["own folder", "named path", "link"])
async def test_a_stored_output_comes_from_the_sessions_own_folder_only(log, server, tmp_path, place):
    outside, folder = tmp_path / "out.txt", log.path.with_suffix("") / "tool-results"
    outside.write_text("outside")
    folder.mkdir(parents=True)
    if place == "own folder":
        (folder / "out.txt").write_text("the whole output")
    elif place == "link":
        (folder / "out.txt").symlink_to(outside)
    log.result(log.call("Bash", command="cat"), "preview", extra={"persistedOutputPath": str(outside)})
    async with client(server) as one:
        text = (await one.ask("text", node_id=next(iter(one.view.nodes))))["text"]
    found = await found_by_both(server, "whole output")
    assert (text, found) == (
        ("cat\n\nthe whole output", (1, 1)) if place == "own folder" else ("cat\n\npreview", (0, 0))
    )


async def test_an_unknown_record_can_be_inspected_from_the_card_before_it(log, server):
    log.write({"type": "before-all"})
    log.prompt("One")
    log.write({"type": "never-seen-before"})
    log.say("Two")
    log.write({"type": "last-of-all"})
    async with client(server) as one:
        first, second = [(await one.ask("text", node_id=key, raw=True))["text"] for key in one.view.nodes]
    assert [(name in first, name in second) for name in ("before-all", "never-seen-before", "last-of-all")] == [
        (True, False),
        (True, False),
        (False, True),
    ]


async def test_a_huge_result_travels_as_a_preview_and_then_in_pages(log, server):
    log.bash("cat big", "", "x" * 13_000_000)
    async with client(server) as one:
        (key,) = await one.until(lambda: one.view.nodes)
        assert (await one.ask("body", node_id=key))["parts"][-1]["pages"] == 650
    assert len(str(one.events)) < 100_000


async def test_filters_cover_all_agents_and_are_counted(log, server):
    log.prompt("Go")
    log.bash("first", "", "", code=1)
    child = log.spawn("a", "Look", "Look")
    child.bash("second", "", "", code=2)
    child.read("a.py", "x")
    async with client(server) as one:

        async def passing(**wanted):
            return [node["preview"] for node in (await one.ask("filtered", filter=wanted, before=50))["nodes"]]

        assert await passing(errors=True) == await passing(tool="Bash") == ["first", "second"]
        assert await passing(agent_id=child.agent_id, kinds=["Tool_Use"]) == ["second", "/work/shop/a.py"]
        counts = await one.ask("counts")
    assert (counts["errors"], counts["tools"]) == (2, {"Bash": 2, "Agent": 1, "Read": 1})


def test_every_request_has_a_handler():
    assert set(HANDLERS) == {kind for kind in MESSAGES.values() if issubclass(kind, Request)}


ODD_VALUES = (None, True, -1, 2**63, 1e300, "", "x", "\0/..", [[]], {"kinds": [{}]}, {"tool": "x", "agent_id": "x"})


@pytest.mark.parametrize("kind", HANDLERS, ids=lambda kind: kind.__name__)
async def test_any_value_in_any_one_field_is_answered_or_refused(log, server, kind):
    tell_story(log, 2)
    name, keys = kind.__struct_config__.tag, {field.encode_name for field in msgspec.structs.fields(kind)} - {"id"}
    async with client(server) as one:
        card = next(iter(one.view.nodes))
        sound = {"node_id": card, "agent_id": "" if name == "body" else "main", "query": "cart", "format": "json"}
        sound |= {"session": "one", "alerts": ["x"], "name": "UTC", "path": f"{log.cwd}/cart.py"}
        sound |= {"subject": "a.py:1", "alert": "x"}
        if name == "note":
            await until(one, "past", lambda found: found["sessions"])
        assert "code" not in await one.ask(name, **sound)
        for key, value in product(sorted(keys), ODD_VALUES):
            answer = await one.ask(name, **sound | {key: value})
            assert "internal server error" not in answer.get("message", ""), (key, value)
