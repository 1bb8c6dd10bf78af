"""The page's search across sessions: ranked hits, and then exact ones."""

from testkit.logwriter import Writer
from tests.support.client import client, until
from tests.support.history import command
from tests.support.outcomes import commit


async def search(one, query, **given):
    """Gives the hits and the last reply with all receipts, once the words are indexed."""
    await until(one, "search", lambda end: not end["is_indexing"], query=query)
    replies = await one.stream("search", query=query, **given)
    receipts = {run_id: one["receipt"] for reply in replies[:-1] for run_id, one in reply["details"].items()}
    return [hit for reply in replies[:-1] for hit in reply["hits"]], {**replies[-1], "receipts": receipts}


def in_brief(hits):
    return [(hit["session"]["run_id"], hit["is_exact"]) for hit in hits]


async def test_ranked_hits_come_first_and_each_hit_has_its_receipt(log, other, config, server):
    log.prompt("Why is the zebra crossing?")
    other.prompt("Build it")
    other.bash("make", "", "error: zebra crossing")
    commit(other, "e4f5a6b", "Mend it")
    Writer.within(config, "three", "/work/zoo").prompt("A crossing for the zebra")
    async with client(server) as one:
        hits, end = await search(one, "zebra crossing")
        assert sorted(in_brief(hits[:2])) + in_brief(hits[2:]) == [("one", False), ("three", False), ("two", True)]
        assert (end["has_more"], end["partial"], end["receipts"]["two"]["commit_count"]) == (False, False, 1)
        assert all(hit["matches"][0]["node_id"] for hit in hits[:2]) and len(end["receipts"]) == 3
        assert in_brief((await search(one, "zebra crossing", selection={"project": "zoo"}))[0]) == [("three", False)]
        hits, end = await search(one, "crossing zebra", limit=1)
        assert (len(hits), end["has_more"]) == (1, True)


async def test_hits_that_lack_a_word_are_sent_only_if_nothing_else_is_found(log, other, server):
    log.prompt("The zebra")
    other.bash("make", "", "zebra crossing")
    async with client(server) as one:
        hits, end = await search(one, "zebra crossing")
        assert (in_brief(hits), end["partial"]) == ([("two", True)], False)
        hits, end = await search(one, "zebra grazing")
        assert (in_brief(hits), end["partial"]) == ([("one", False)], True)


async def test_a_running_server_indexes_what_is_appended(log, server):
    log.prompt("Go")
    async with client(server) as one:
        assert (await search(one, "grazes zebra"))[0] == []
        log.finish("A zebra grazes")
        await until(one, "search", lambda end: end["partial"], query="grazes zebra quickly")
        hits, _ = await search(one, "grazes zebra")
        assert hits[0]["matches"][0]["snippet"] == "A zebra grazes"


async def test_words_apart_in_tool_output_are_found_but_not_in_a_forgotten_session(log, other, server):
    for one in (log, other):
        one.prompt("Start it")
        one.bash("make", "", "ECONNREFUSED 127.0.0.1:5432")
    command("forget", "two")
    async with client(server) as one:
        (hit,), _ = await search(one, "5432 econnrefused")
        assert (hit["session"]["run_id"], hit["matches"][0]["words"]) == ("one", ["econnrefused", "5432"])
