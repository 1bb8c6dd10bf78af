"""The meter and the budget of a run."""

import pytest

from testkit.standin_api import hang, out_of_tokens, slowly, stream_error, text, thinking
from tests.support.scripts import say
from tests.support.swarms import agent, call, decision, design, node_of, outputs, structured
from watcher.pricing.published import rates_of
from watcher.pricing.rates import Tariff
from watcher.swarm.spending import DEFAULT_MODEL, DEFAULT_RATES

COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")


def reported(bench):
    """All the tokens that the provider has counted."""
    return [sum(usage[name] for usage in bench.api.usage.values()) for name in COUNTS]


def priced(counts, rates):
    return sum(count * rate for count, rate in zip(counts, rates, strict=True))


def test_four_agents_on_an_unpriced_model_keep_to_one_budget_until_it_gets_a_price(bench):
    for name in "abcd":
        bench.script(**{name: [*(call("Glob", pattern="*") for _ in range(12)), say("Done.")]})
    swarm = design(*(agent(name, tools=["Glob"]) for name in "abcd"), modelUsed="house-model", budgetUsd=0.3)
    done = bench.command(*bench.running(swarm))
    ran = bench.outcome(done)
    assert (ran["cost_usd"], ran["unpriced"]) == (0, {"house-model": reported(bench)})
    assert ran["unpriced_usd"] == pytest.approx(priced(reported(bench), DEFAULT_RATES))
    # The 13th request passes the budget, and each of the other three agents may have one under way.
    assert 13 <= len(bench.api.requests) <= 16
    assert all("watcher config prices 'house-model 0 0'" in node["error"] for node in ran["nodes"])
    assert f"$0.00 and {ran['unpriced_tokens']:,} unpriced tokens of house-model" in done.stderr
    assert bench.command("config", "prices", "house-model 0 0").returncode == 0
    again = bench.outcome(bench.command("swarm", "resume", "latest", "--json"))
    assert (again["status"], again["cost_usd"], again["unpriced"], len(bench.api.requests)) == ("done", 0, {}, 4 * 13)
    assert again["tokens"] == sum(node["tokens"] for node in again["nodes"]) == sum(reported(bench))


def test_the_rates_for_the_cap_are_those_of_claude_codes_default_model(bench):
    bench.script(a=[say("Done.")])
    bench.run(design(agent("a")))
    assert bench.requests("a")[0].body["model"] == DEFAULT_MODEL
    assert rates_of(Tariff(DEFAULT_MODEL, False, False, 0, 0))[:4] == pytest.approx(DEFAULT_RATES)


def test_a_side_request_counts_before_the_agent_goes_on(bench):
    bench.script(a=[call("WebSearch", query="tea"), say("Found.")])
    bench.api.scripts["Perform a web search"] = [say("Tea is a plant.")]
    bench.command("config", "prices", "house-model 1 1")
    # The agent's first request has 1,430 tokens, and the search twice as many.
    ran = bench.run(design(agent("a", tools=["WebSearch"]), modelUsed="house-model", budgetUsd=0.002))
    assert (ran["cost_usd"], len(bench.api.requests)) == (pytest.approx(0.00429), 2)
    assert ran["nodes"][0]["error"] == "the budget of $0.002 is spent"
    again = bench.outcome(bench.command("swarm", "resume", "latest", "--json", "--budget", 1))
    assert (again["result"], again["cost_usd"]) == ("Found.", pytest.approx(sum(reported(bench)) / 1e6))


@pytest.mark.parametrize(("answer", "schema"), [(say("Yes."), None), (structured(good=True), {"type": "object"})])
def test_a_final_answer_that_passes_the_budget_is_kept(bench, answer, schema):
    bench.script(a=[answer], b=[say("Two.")])
    ran = bench.run(design(agent("a", outputSchema=schema), agent("b"), edges=["a b"], budgetUsd=0.0001))
    assert [(node["status"], node["error"]) for node in ran["nodes"]] == [
        ("done", None),
        ("failed", "the budget of $0.0001 is spent"),
    ]
    bench.outcome(bench.command("swarm", "resume", "latest", "--json", "--budget", 1))
    assert [len(bench.requests(name)) for name in "ab"] == [1, 1]


def test_an_answer_that_could_not_be_written_is_not_paid_for_again(bench):
    (bench.workspace / "report.md").mkdir(parents=True)
    bench.script(a=[say("The report.")])
    ran = bench.run(design(agent("a", outputMappings=outputs("file:report.md")), decision("b", "`1`"), edges=["a b"]))
    assert (node_of(ran, "a")["status"], node_of(ran, "a")["result"]) == ("failed", "The report.")
    (bench.workspace / "report.md").rmdir()
    assert bench.outcome(bench.command("swarm", "resume", "latest", "--json"))["status"] == "done"
    assert ((bench.workspace / "report.md").read_text(), len(bench.api.requests)) == ("The report.", 1)


def test_output_that_is_cut_off_is_counted(bench):
    bench.script(a=[[text("word " * 8000), hang()]])
    ran = bench.run_through_silences(design(agent("a"), modelUsed="house-model"))
    assert 10_000 <= ran["unpriced"]["house-model"][-1] < 20_000


@pytest.mark.parametrize(
    ("steps", "schema", "most_requests"),
    [
        ([[thinking("hm " * 9000), stream_error(1), slowly(text("Too dear."), 120)]], None, 2),
        ([[text("half " * 9000), stream_error()]], None, 1),
        ([[text("The first part"), out_of_tokens()], [hang()]], None, 2),
        ([say("Prose."), [hang()]], {"type": "object"}, 1),
    ],
    ids=["retry by Claude Code", "retry by us", "after max_tokens", "reminder of the schema"],
)
def test_the_budget_also_ends_requests_that_follow_no_call(bench, steps, schema, most_requests):
    bench.script(a=steps)
    ran = bench.run(design(agent("a", outputSchema=schema), budgetUsd=0.0001))
    assert ran["nodes"][0]["error"] == "the budget of $0.0001 is spent"
    assert len(bench.api.requests) <= most_requests
