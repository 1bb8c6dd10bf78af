"""Nothing is done twice unless a person asks for it."""

import signal

import pexpect
import pytest

from testkit.launch import WATCHER
from testkit.standin_api import failure, hang
from tests.support.scripts import say
from tests.support.swarms import agent, call, design, node_of, statuses, tool, until

SENDER = agent("a", tools=["mcp__demo__send"])


def resumed(bench, *flags):
    return bench.command("swarm", "resume", "latest", "--json", *flags)


def cut_off(bench, demo, swarm, letters, end=signal.SIGKILL):
    process = bench.spawn(*bench.running(swarm, *bench.mcp_config(demo)))
    until(lambda: len(demo.sent) == letters)
    process.send_signal(end)
    process.wait()
    until(lambda: not bench.processes())
    demo.gate.set()


def test_after_a_fault_of_the_provider_it_goes_on_in_the_same_session(bench, demo):
    bench.script(a=[call("mcp__demo__add", a=1, b=2), [failure(400, words="Your credit is too low")]])
    ran = bench.run(design(agent("a", tools=["mcp__demo__add"])), *bench.mcp_config(demo))
    assert "Your credit is too low" in ran["nodes"][0]["error"]
    bench.script(a=[call("mcp__demo__add", a=1, b=2), say("Three."), say("Three.")])
    again = bench.outcome(resumed(bench))
    assert (again["result"], again["nodes"][0]["run_id"], demo.calls) == ("Three.", ran["nodes"][0]["run_id"], [(1, 2)])


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGINT], ids=["killed", "interrupted"])
def test_a_call_that_was_cut_off_waits_for_a_person_unless_its_tool_only_reads(bench, demo, end):
    bench.script(a=[call("mcp__demo__send", letter="a"), say("Sent."), say("Sent.")])
    nodes = SENDER, tool("b", "send", letter="b"), tool("c", "send", letter="c"), tool("reads", "wait")
    cut_off(bench, demo, design(*nodes), 3, end)
    for _ in range(2):
        ran = bench.outcome(done := resumed(bench))
        assert (statuses(ran), len(demo.sent)) == ({"a": "failed", "b": "failed", "c": "failed", "reads": "done"}, 3)
    assert node_of(ran, "b")["error"] == (
        'it was cut off during the call mcp__demo__send {"letter": "b"}, whose outcome is unknown'
    )
    assert (ran["needs_you"], "--assume-done b" in done.stderr) == (True, True)
    again = bench.outcome(resumed(bench, "--assume-done", "a", "--assume-done", "b", "--retry", "c"))
    assert (again["result"], sorted(demo.sent)) == ({"a": "Sent.", "b": None, "c": "sent", "reads": "open"}, [*"abcc"])
    assert "The user says that it took effect" in bench.told("a")


def test_a_terminal_is_asked_about_it(bench, demo):
    cut_off(bench, demo, design(tool("b", "send", letter="b")), 1)
    words = [*WATCHER, "swarm", "resume", "latest"]
    child = pexpect.spawn(words[0], words[1:], env=bench.variables, cwd=bench.home, encoding="utf-8", timeout=60)
    bench.stack.callback(child.close, force=True)
    child.expect_exact("Did it take effect?")
    child.sendline("n")
    child.expect_exact("done: 1 of 1 nodes")
    assert demo.sent == ["b", "b"]


def test_a_command_that_was_cut_off_waits_too_and_so_does_a_call_that_timed_out(bench, demo):
    bench.script(a=[call("Bash", command="echo once >> ran; sleep 60"), say("Done."), say("Done.")])
    bench.serve()
    bench.add_mcp(demo)
    bench.start(design(agent("a", tools=["Bash"]), tool("b", "send", letter="b") | {"timeoutSeconds": 3}))
    asking = bench.seen(lambda execution: execution["nodes"][0]["permission"], b="failed")
    bench.do("allow", pending_id=asking["nodes"][0]["permission"]["id"])
    until((bench.home / asking["workspace"] / "ran").exists)
    bench.do("stop")
    bench.do("resume")
    assert all("whose outcome is unknown" in node["error"] for node in bench.ended()["nodes"])
    bench.do("retry", "a")
    assert (bench.seen(a="done")["nodes"][0]["run_id"], demo.sent) == (asking["nodes"][0]["run_id"], ["b"])
    assert "The user asks you to make it again" in bench.told("a")


def test_a_call_is_not_made_while_its_message_can_still_break_off(bench, demo):
    demo.gate.set()
    message = [*call("mcp__demo__send", letter="a"), *say("and then"), hang()]
    bench.script(a=[message, say("Gave up."), say("Gave up.")])
    ran = bench.run(design(SENDER, requestTimeoutSeconds=2), *bench.mcp_config(demo))
    assert (ran["result"], demo.sent) == ("Gave up.", [])
