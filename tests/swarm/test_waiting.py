"""A provider that is slow, silent or overloaded."""

from pathlib import Path

import pytest

from testkit.standin_api import failure, hang, slowly, stream_error, text, thinking
from tests.support.scripts import say
from tests.support.swarms import LIMIT_SECONDS, agent, call, design
from watcher.base.errors import Refusal
from watcher.swarm.agent.job import Job
from watcher.swarm.agent.request_watch import OVERLOAD_SECONDS, RequestWatch
from watcher.swarm.services.access import Access


def writing(seconds, **pace):
    return [slowly(*call("Write", file_path="long.txt", content="All of it"), seconds, **pace)]


def test_a_slow_model_and_one_that_is_silent_within_a_long_argument_are_left_to_work(bench):
    bench.script(slow=[[slowly(text("Slow."), 35)]], eager=[writing(35), say("Eager.")])
    bench.script(buffered=[writing(35, always_buffered=True), say("Buffered.")])
    nodes = (agent(name, tools=["Write"]) for name in ("slow", "eager", "buffered"))
    ran = bench.run(design(*nodes, requestTimeoutSeconds=30))
    assert ran["result"] == {"slow": "Slow.", "eager": "Eager.", "buffered": "Buffered."}
    assert [len(bench.requests(name)) for name in ("slow", "eager", "buffered")] == [1, 2, 2]
    assert bench.requests("eager")[0].body["tools"][0]["eager_input_streaming"] is True


def test_a_model_that_falls_silent_in_every_answer_is_asked_again_twice(bench):
    bench.script(a=[[text("I was"), hang()]] * 9)
    ran = bench.run_through_silences(design(agent("a")), silences=3)
    assert (len(bench.api.requests), ran["nodes"][0]["error"][:54]) == (
        3,
        "the model was silent for 60 seconds, 3 times in a row;",
    )


def test_overload_is_waited_out_in_sight(bench, demo):
    bench.script(limited=[call("mcp__demo__add", a=1, b=2), [failure(429, times=5), text("One.")]])
    bench.script(busy=[[failure(529, times=4), text("Two.")]], told=[[failure(429, 1, retry_after=9), text("Three.")]])
    nodes = agent("limited", tools=["mcp__demo__add"]), agent("busy"), agent("told")
    done = bench.command(*bench.running(design(*nodes), *bench.mcp_config(demo)))
    ran = bench.outcome(done)
    assert (ran["result"], demo.calls) == ({"limited": "One.", "busy": "Two.", "told": "Three."}, [(1, 2)])
    first, second = bench.requests("told")
    assert second.arrived - first.arrived >= 9
    assert "busy: waits for the provider: 529, next try in" in done.stderr


def test_a_wait_for_the_provider_takes_none_of_the_agents_time_and_is_no_silence(bench):
    bench.script(a=[[failure(429, 1, retry_after=900), text("At last.")]])
    bench.own_the_clock()
    bench.serve()
    bench.start(design(agent("a", timeoutSeconds=LIMIT_SECONDS), requestTimeoutSeconds=LIMIT_SECONDS))
    waiting = bench.seen(lambda execution: (execution["nodes"][0]["request"] or {}).get("backoff"))
    bench.pass_limit()
    bench.seen(lambda execution: execution["version"] > waiting["version"] + 1 or execution["status"] != "running")
    assert len(bench.api.requests) == 1
    bench.do("retry", "a")
    assert bench.ended()["result"] == "At last."


def test_overload_within_a_stream_is_waited_out_too(bench):
    bench.script(
        early=[[stream_error(10), text("One.")]],
        within=[[text("Two."), stream_error(4)]],
        limited=[[stream_error(4, "rate_limit_error"), text("Three.")]],
        late=[*[[text("I will"), thinking("hm"), stream_error()]] * 4, say("Four.")],
    )
    done = bench.command(*bench.running(design(*map(agent, ("early", "within", "limited", "late")))))
    assert bench.outcome(done)["result"] == {"early": "One.", "within": "Two.", "limited": "Three.", "late": "Four."}
    *_, fourth, fifth = bench.requests("within")
    assert fifth.arrived - fourth.arrived >= 4
    assert "limited: waits for the provider: 429, next try in 4 s" in done.stderr


def test_a_long_overload_goes_on_in_the_same_session_within_30_seconds(bench):
    bench.script(a=[[failure(529, times=7), text("At last.")]])
    done = bench.spawn(*bench.running(design(agent("a"))))
    output, errors = done.communicate(timeout=300)
    assert ('"At last."' in output, len(bench.api.requests)) == (True, 8)
    assert errors.splitlines()[-4] == "a: waits for the provider: 529, next try in 28 s"
    assert len(list(bench.home.glob("data/**/*.jsonl"))) == 1


class Provider:
    """Turns every request away, on a clock that only moves by the waits. Claude Code's own waits double."""

    def __init__(self, status, retry_after=0):
        job = Job("", "", Access("anthropic", {}), Path(), "", "", None, request_seconds=10)
        self.now, self.waits, self._status, self._retry_after = 0.0, [], status, retry_after
        self._watch = RequestWatch(job, lambda: None, lambda: self.now)

    def turn_away_for_ever(self):
        number = 1
        while True:
            wait = self._watch.take_refusal(self._status, number, max(self._retry_after, 0.6 * 2 ** (number - 1)))
            self.waits.append(wait)
            self.now += wait
            if self._watch.reason_to_resend():
                self._watch.begin()
                number = 0
            number += 1

    def break_streams_for_ever(self):
        while True:
            self.waits.append(self._watch.take_overload_in_stream(self._status))
            assert self._watch.reason_to_resend() is None
            self.now += self.waits[-1]
            assert self._watch.reason_to_resend()
            self._watch.begin()


def test_overload_within_streams_gets_15_minutes_and_no_wait_over_30_seconds():
    provider = Provider(529)
    with pytest.raises(Refusal, match=r"unavailable for 15 minutes \(529\)"):
        provider.break_streams_for_ever()
    assert (provider.waits[:8], max(provider.waits)) == ([0.5, 1, 2, 4, 8, 16, 28, 28], 28)
    assert OVERLOAD_SECONDS < provider.now < OVERLOAD_SECONDS + 30


@pytest.mark.parametrize(("retry_after", "shortest", "longest"), [(0, 0.6, 28), (45, 45, 45), (200, 200, 200)])
def test_no_wait_is_over_30_seconds_or_under_what_the_provider_asks(retry_after, shortest, longest):
    provider = Provider(429, retry_after)
    with pytest.raises(Refusal, match=r"unavailable for 15 minutes \(429\)"):
        provider.turn_away_for_ever()
    assert (min(provider.waits), max(provider.waits), provider.now > OVERLOAD_SECONDS) == (shortest, longest, True)


@pytest.mark.parametrize(
    ("provider", "cause"), [(Provider(None), "cannot be reached"), (Provider(429, 7200), "a wait of 120 minutes")]
)
def test_a_wrong_address_and_a_wait_of_hours_end_soon(provider, cause):
    with pytest.raises(Refusal, match=cause):
        provider.turn_away_for_ever()
    assert provider.now < 20
