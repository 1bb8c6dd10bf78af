"""`watcher search`: which sessions some words find, in which order, and what is shown of them."""

import pytest

from testkit.logwriter import START, Writer
from tests.support.history import answer, command, fork
from tests.support.outcomes import surcharge
from tests.support.read import nodes_of

DAY = 86_400


def hits(*words):
    return answer("search", *words)["sessions"]


def found(*words):
    return [session["run_id"] for session in hits(*words)]


def session(config, name, now=START):
    log = Writer.within(config, name, now=now)
    log.prompt("Look into this one for me")
    return log


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("PowerShell streaming speed regression", "regression powershell"),
        ("The workers were deadlocking on retries", "retry deadlock worker"),
        ("Speed up the migration", "speed migr"),
        *(("The job was running twice", f"job {start}") for start in ("ru", "runn", "runni", "runnin")),
        *(("Check the authentication flow", f"flow {start}") for start in ("authenticat", "authenticatio")),
        ("Le café est fermé", "ferme CAFE"),
        ("Le cafe\u0301 est ouvert", "ouvert café"),
        ("Rename max_retry_count in src/cart.py", "cart.py retry_count"),
        ("See src/components/CartTotal.tsx", "./src/components/CartTotal.tsx"),
        *(("The payment deployment broke playwright", query) for query in ("broke pay", "broke play", "deploy broke")),
        ("We deploy the gateway", "deployments gateway"),
        ("Redis のサーバー", "ｻｰﾊﾞｰ Ｒｅｄｉｓ"),
        ("Why does the cart crash", "crash, cart?"),
        ("修复数据库迁移的问题", "问题 迁移"),
        ("修复数据库迁移的问题", "问题，修复"),
        ("先修复bug再提交", "提交 bug"),
        ("先修复bug再提交", "提交bug"),
        ("データベースの移行を直す", "移行 データ"),
        ("데이터베이스를 고쳐 주세요", "주세요 데이터베이스"),
        ("It says: connection refused, twice", 'twice "connection refused"'),
        ("It says: connection refused, twice", "twice “connection refused”"),
        ("It says: connection refused, twice", 'twice "connection refused'),
        ("Port it to C++ now", "now c++"),
        ("What is OR and NEAR here", "NEAR OR"),
    ],
)
def test_rough_words_find_a_message_and_its_card(config, text, query):
    session(config, "wrong").finish("Nothing of the kind")
    (log := session(config, "right")).finish(text)
    (hit,) = hits(query)
    (match,) = hit["matches"]
    assert (hit["run_id"], hit["partial"], match["node_id"]) == ("right", False, nodes_of(log)[-1]["id"])
    assert match["words"] and all(word in match["snippet"] for word in match["words"])


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("The connection was refused", '"connection refused"'),
        ("Connections refusing", '"connection refused"'),
        ("Port it to C now", "c++"),
        ("Force the push", "--force"),
        ("数字和证据", "数据"),
    ],
)
def test_a_phrase_and_a_sign_are_taken_as_typed(log, text, query):
    log.prompt(text)
    assert command("search", "--json", "--", query).out.strip() == '{"sessions":[]}'


@pytest.mark.parametrize("query", ['"', "*", "a:b ^c", "(((", "\\", "NOT", "\x00x", "a-", "'", "x " * 249, "é\u0301*"])
def test_no_query_is_a_fault(log, query):
    log.prompt("Go")
    assert command("search", "--", query).status == 0


def test_titles_and_prompts_rank_over_messages_those_over_commands_and_tool_output_follows(config):
    session(config, "output", START + 4 * DAY).bash("make", "", "zebra crossing")
    session(config, "command", START + 3 * DAY).bash("grep crossing zebra.txt", "", "")
    session(config, "message", START + 2 * DAY).finish("The zebra is crossing")
    session(config, "prompt", START + DAY).prompt("Is the zebra crossing?")
    session(config, "title").title("Crossing with a zebra")
    assert found("zebra crossing") == ["title", "prompt", "message", "command", "output"]


def test_words_that_stand_together_rank_first_and_the_newer_of_two_equals(config):
    for name, day in (("old", 0), ("new", 50)):
        session(config, name, START + day * DAY).finish("The zebra is crossing")
    scattered = session(config, "scattered", START + 60 * DAY)
    scattered.say("A zebra")
    scattered.finish("A crossing")
    session(config, "far", START + 55 * DAY).finish("A zebra " + "and so on " * 20 + "crossing")
    assert found("crossing zebra") == ["new", "old", "far", "scattered"]
    assert {match["snippet"] for match in hits("crossing zebra")[-1]["matches"]} == {"A zebra", "A crossing"}


def test_a_whole_word_ranks_over_one_that_only_begins_so(config):
    session(config, "whole").finish("Take the car")
    session(config, "start", START + DAY).finish("Take the cart")
    assert found("take car") == ["whole", "start"]


def test_without_all_the_words_those_with_the_most_are_listed_and_said_to_be_partial(config):
    session(config, "two").finish("The zebra is crossing")
    session(config, "one").finish("The zebra is asleep")
    assert [(hit["run_id"], hit["partial"]) for hit in hits("zebra crossing quickly")] == [("two", True)]
    assert "no session matches all of these words" in command("search", "zebra crossing quickly").errors
    session(config, "output").bash("make", "", "zebra crossing quickly")
    assert [(hit["run_id"], hit["partial"]) for hit in hits("zebra crossing quickly")] == [("output", False)]


@pytest.mark.parametrize("query", ["5432 ECONNREFUSED", '"connect econnrefused" postgres', "by user id rename"])
def test_where_little_is_found_each_word_is_looked_for_in_tool_output_and_within_words(config, query):
    (log := session(config, "right")).prompt("Rename getUserById, and start postgres")
    log.bash("make", "", "connect ECONNREFUSED 127.0.0.1:5432")
    session(config, "wrong").bash("make postgres", "Rename", "listening on 5432")
    (hit,) = hits(query)
    assert (hit["run_id"], hit["partial"], bool(hit["matches"][0]["node_id"])) == ("right", False, True)


def test_chinese_words_in_another_order_are_found_without_spaces(config):
    session(config, "right").finish("请迁移这个数据库")
    session(config, "less").finish("这些数据")
    assert found("数据库迁移") == ["right"]


def test_a_project_a_branch_a_name_and_an_id_find_a_session(config):
    Writer.within(config, "3f16c2aa", "/work/bakery").prompt("Count the loaves", gitBranch="fix/oven-timer")
    session(config, "other").finish("Count the 3f16 loaves")
    command("name", "3f16c2aa", "Sourdough day")
    assert found("loaves bakery") == found("timer loaves") == found("day sourdough") == ["3f16c2aa"]
    assert found("3f16") == ["3f16c2aa", "other"]
    command("name", "3f16c2aa", "Rye day")
    assert found("sourdough") == []


def test_a_hit_says_what_came_of_its_session(log):
    surcharge(log)
    assert hits("euros whole")[0]["receipt"]["commits"] == answer("show", "one")["commits"]
    assert "2 commits" in command("search", "euros whole").out


def test_a_snippet_shows_the_words_far_into_a_long_message_and_cuts_none(log):
    log.finish("filler " * 900 + "a zebra " + "filler " * 50 + "the zebra is crossing " + "filler " * 900)
    (match,) = hits("crossing zebra")[0]["matches"]
    assert set(match["snippet"].strip("…").split()) == {"filler", "the", "zebra", "is", "crossing"}
    assert len(match["snippet"]) < 170 and match["words"] == ["zebra", "crossing"]


def test_a_limit_keeps_the_best(config):
    session(config, "prompt").prompt("A zebra")
    session(config, "message", START + DAY).finish("A zebra")
    assert found("zebra", "--limit", "1") == ["prompt"]


def test_words_that_a_fork_has_only_copied_lead_to_its_original_first(config):
    original = session(config, "original")
    original.prompt("The island test fails")
    original.finish("Done")
    fork(original, forked := Writer.within(config, "fork"), forkedFrom={"sessionId": "original"})
    forked.prompt("Make it four, the test says so")
    forked.finish("Done")
    assert found("fails", "island") == ["original", "fork"]
    assert found("four", "test") == ["fork"]
    assert [one["is_fork"] for one in answer("search", "island")["sessions"]] == [False, True]
    assert command("search", "island").out.count("main fork)") == 1
