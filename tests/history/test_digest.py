"""The digest, what rebuilding the cache has cost, and the hits of a plan's limit."""

import time

import pytest

from testkit.logwriter import Writer
from tests.support.client import client
from tests.support.history import answer, command, fork
from tests.support.outcomes import GREEN, commit, run_tests, surcharge
from tests.support.read import exported

ALL_DAYS = ("--since", "2026-01-01")


def digest(*words):
    return {session["run_id"]: session for session in answer("digest", "--timezone", "UTC", *words)["sessions"]}


def hashes(session):
    return [one["hash"] for one in session["receipt"]["commits"]]


def test_it_is_of_today_unless_days_are_given(log, config):
    surcharge(log)
    assert "no sessions today" in command("digest").errors
    today = Writer.within(config, "two", "/work/docs", time.time())
    today.prompt("Tidy", after=0)
    today.finish("Tidied", after=0)
    assert list(digest()) == ["two"]
    assert list(digest(*ALL_DAYS)) == ["one", "two"]
    assert list(digest(*ALL_DAYS, "--project", "shop")) == ["one"]


def test_a_receipt_is_narrowed_to_the_days(log):
    surcharge(log)
    log.prompt("Fix it", after=86_400)
    run_tests(log, GREEN, took=57)
    commit(log, "3333333", "Fix the rounding")
    first = digest("--until", "2026-03-02")["one"]
    second = digest("--since", "2026-03-03")["one"]
    assert (hashes(first), first["receipt"]["tests"]) == (["a1b2c3d", "e4f5a6b"], "failed")
    assert (hashes(second), second["receipt"]["tests"]) == (["3333333"], "passed")
    assert (second["receipt"]["files"], second["receipt"]["active_ms"], second["usage"]["output_tokens"]) == (
        0,
        60_000,
        400,
    )


def test_a_fork_stands_with_its_original_and_has_only_its_own_work(log, config, other):
    surcharge(log)
    fork(log, forked := Writer.within(config, "fork"))
    fork(log, Writer.within(config, "mere-copy"), forkedFrom={"sessionId": "one"})
    forked.prompt("Try another way")
    commit(forked, "fffffff", "Another way")
    other.prompt("Tidy")
    other.finish("Tidied")
    found = answer("digest", *ALL_DAYS)
    assert [(one["run_id"], one["fork_of"], hashes(one)) for one in found["sessions"]] == [
        ("one", None, ["a1b2c3d", "e4f5a6b"]),
        ("fork", "one", ["fffffff"]),
        ("two", None, []),
    ]
    assert found["sessions"][1]["receipt"]["active_ms"] == 1000
    assert [found["total"][name] for name in ("sessions", "commits", "pull_requests", "failing")] == [3, 3, 1, 2]
    assert "\n  - Fork: `Charge a surcharge for islands`" in command("digest", *ALL_DAYS).out
    assert [step["run_id"] for step in answer("why", "a1b2")["steps"]] == ["one"]


def test_a_secret_that_only_an_earlier_step_names_is_masked_in_a_large_log(log):
    log.prompt("Go")
    log.bash("printenv DB_PASSWORD", "Look", "plum7orchard")
    log.bash("seq", "Count", "many words\n" * 200_000)
    commit(log, "1111111", "Stop using plum7orchard")
    markdown = command("digest", *ALL_DAYS).out
    assert "Stop using" in markdown and "plum7orchard" not in markdown


def test_receipts_outlast_the_log_and_a_damaged_history(log, store_path):
    surcharge(log)
    before = digest(*ALL_DAYS)["one"]["receipt"]
    log.path.unlink()
    store_path.write_bytes(b"damage" * 1000)
    assert digest(*ALL_DAYS)["one"]["receipt"] == before


@pytest.mark.parametrize(
    ("pause", "model", "cause"), [(301, "", "pause"), (9, "claude-opus-4-5", "model"), (9, "", "changed")]
)
def test_a_rebuilt_cache_is_priced_with_its_likely_cause(log, pause, model, cause):
    log.prompt("Go")
    log.finish("Done")
    log.prompt("More", after=pause)
    log.model = model or log.model
    log.lose_cache()
    rebuilding = log.finish("Done")
    # 15,800 tokens were in the cache. Writing one costs 1.25 times the price of input, and reading one 0.1 times.
    usd = pytest.approx(15_800 * 1.15 * (5e-6 if model else 3e-6))
    (rebuild,) = exported(log)["summary"]["rebuilds"]
    assert (rebuild["node_id"], rebuild["cause"], rebuild["usd"]) == (f"main:{rebuilding['uuid']}", cause, usd)
    avoidable = answer("usage")["avoidable"]
    assert avoidable["causes"] == [{"cause": cause, "requests": 1, "usd": usd}]
    assert [one["node_id"] for one in avoidable["costliest"]] == [rebuild["node_id"]]


def test_a_new_agent_a_compaction_and_a_fork_rebuild_nothing(log, config):
    surcharge(log)
    child = log.spawn("Explore", "Look", "Look around")
    child.lose_cache()
    log.collect(child, "Seen")
    log.record("system", 400, subtype="compact_boundary")
    log.lose_cache()
    log.finish("Done")
    fork(log, Writer.within(config, "fork"))
    assert len(exported(log)["summary"]["rebuilds"]) == answer("usage")["avoidable"]["requests"] == 1


def test_each_prompt_knows_what_was_spent_before_it(log):
    log.prompt("First")
    log.collect(log.spawn("Explore", "Look", "Look around"), "Seen")
    log.finish("Done")
    first_turn = exported(log)["summary"]["cost"]["estimate_usd"]
    log.prompt("Second")
    log.finish("Done")
    assert [one["usd"] for one in exported(log)["summary"]["prompts"]] == [0, first_turn]


async def test_only_a_plans_limit_is_marked_on_the_chart(log, server):
    log.prompt("Go")
    log.finish("Done")
    for words in ("You've hit your limit · resets 4pm", "API Error: Rate limit reached", "5-hour limit reached"):
        log.record("assistant", 86_400, isApiErrorMessage=True, message={"content": words})
    answer("ls")
    async with client(server) as one:
        periods = (await one.ask("usage", selection={"zone": "UTC"}))["periods"]
    assert [(period["key"], period["limit_hits"]) for period in periods] == [
        ("2026-03-02", 0),
        ("2026-03-03", 1),
        ("2026-03-05", 1),
    ]


@pytest.mark.parametrize(
    ("prompt", "title"),
    [
        ("请" * 105 + "ghp_" + "Zq8rT2vLx9" * 4, "请" * 105 + "…"),
        ("https://me:plum7orchard@example.com/a", "example.com/a"),
    ],
)
def test_a_title_keeps_no_piece_of_a_secret(log, prompt, title):
    log.prompt(prompt)
    log.finish("Done")
    answer("ls")
    log.path.unlink()
    assert f"- `{title}`" in command("digest", *ALL_DAYS).out


def test_the_tests_stand_as_an_earlier_day_or_a_forks_original_has_left_them(log, config):
    log.prompt("Go")
    log.edit("ship.py", "a\n", "b\n")
    run_tests(log, GREEN)
    fork(log, forked := Writer.within(config, "fork"), forkedFrom={"sessionId": "one"})
    log.now += 86_400
    for one in (log, forked):
        one.prompt("Commit it")
        one.finish("All tests pass.")
    next_day, of_fork = digest("--since", "2026-03-03")["one"]["receipt"], digest(*ALL_DAYS)["fork"]["receipt"]
    forked.path.unlink()
    for receipt in (next_day, of_fork, answer("show", "fork")):
        assert [receipt[name] for name in ("tests", "false_claim", "checks", "files")] == ["passed", False, [], 0]


def test_show_and_the_digest_agree_on_the_project_and_the_active_time(config):
    log = Writer.within(config, "one", "/work/shop/.claude/worktrees/islands")
    log.prompt("Go")
    log.finish("Launched")
    log.notify("toolu_1", "a1", "Done", after=25)
    assert answer("show", "one")["active_ms"] == digest(*ALL_DAYS)["one"]["receipt"]["active_ms"] >= 26_000
    assert "`shop` · " in command("show", "one").out


def test_lines_that_are_summed_over_edits_say_so(log):
    log.prompt("Go")
    log.edit("ship.py", "a\n", "b\n")
    assert "- 1 file +1 −1" in command("digest", *ALL_DAYS).out
    log.edit("ship.py", "b\n", "c\n")
    assert "- 1 file +2 −2 in 2 edits" in command("digest", *ALL_DAYS).out
    assert "- 1 file +1 −1" in command("show", "one").out


def test_active_time_is_rounded_down_as_on_the_page(log):
    log.prompt("Go")
    log.finish("Done", after=119)
    assert " 1m active" in command("show", "one").out


def test_a_forks_receipt_has_the_cost_that_the_list_gives_it(log, other):
    log.prompt("Go")
    for _ in range(20):
        log.finish("Done")
    fork(log, other, forkedFrom={"sessionId": "one"})
    other.finish("And this")
    costs = {run_id: f"${session['cost_usd']:.2f}" for run_id, session in digest(*ALL_DAYS).items()}
    for shown in (command("show", "two").out, command("export", "two", "--format", "receipt").out):
        assert f" · {costs['two']}\n" in shown
        assert f"whose {costs['one']} counts for the original" in shown
    assert "fork" not in command("show", "one").out
