"""Claude Code without its watcher, and each across the other's restart."""

import signal

import pytest

from testkit.claude_cli import run_headless
from testkit.claude_terminal import ENTER
from testkit.controlled import run_watcher
from testkit.standin_api import standin_api
from tests.support.read import calls
from tests.support.scripts import DIALOG, bash, delegating, say, touching

OUTAGES = pytest.mark.parametrize(
    "outage", [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP], ids=["stopped", "killed", "slow"]
)


@OUTAGES
@pytest.mark.parametrize("by_subagent", [False, True], ids=["main", "subagent"])
def test_the_terminal_answers_a_prompt_that_the_watcher_held(rig, outage, by_subagent):
    rig.begin_connected(delegating(bash("toolu_1", "touch made"), say("Made.")) if by_subagent else touching())
    rig.prompt()
    rig.watcher.process.send_signal(outage)
    try:
        rig.terminal.shows(DIALOG)
        assert not (rig.cwd / "made").exists()
        rig.terminal.answer_dialog(DIALOG, ENTER)
        rig.terminal.shows("Heard back." if by_subagent else "Finished.")
        assert (rig.cwd / "made").exists()
        assert "agent-watcher" not in rig.terminal.text
    finally:
        rig.watcher.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("outage", [signal.SIGCONT, signal.SIGKILL, signal.SIGSTOP], ids=["up", "killed", "slow"])
def test_a_run_without_a_terminal_is_never_held(rig, outage):
    rig.watcher.process.send_signal(outage)
    try:
        with standin_api(touching()) as api:
            # A request for commands that is left open would keep it for 20 seconds more.
            log = run_headless("Make a file", home=rig.home, cwd=rig.cwd, api_url=api.url, timeout=15)
    finally:
        rig.watcher.process.send_signal(signal.SIGCONT)
    assert [call["name"] for call in calls(log)] == ["Bash"]
    assert (len(api.requests), (rig.cwd / "made").exists()) == (2, False)


@pytest.mark.parametrize("outage", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_prompt_and_the_first_key_outlast_a_restart_and_an_action_is_not_repeated(rig, outage):
    rig.begin({"Make two": [bash("toolu_1", "touch a"), bash("toolu_2", "touch b"), say("Finished.")]})
    first = rig.act("allow", id="click", pending_id=rig.prompt()["id"])
    rig.prompt(["toolu_1"])
    rig.watcher.process.send_signal(outage)
    rig.watcher.process.wait()
    rig.start_watcher()
    assert rig.key not in rig.watcher.address
    assert rig.prompt()["id"] == "toolu_2"
    assert rig.act("allow", id="click", pending_id="toolu_2") == first
    assert not (rig.cwd / "b").exists()
    rig.do("allow", pending_id="toolu_2")
    rig.terminal.shows("Finished.")
    assert (rig.cwd / "b").exists()


def test_an_upgraded_plugin_is_taken_up_by_a_running_session(rig, config):
    hooks = config / "agent-watcher/plugin/hooks"
    commands = (hooks / "commands.js").read_text()
    (hooks / "commands.js").write_text(commands.replace('case "send":', 'case "unknown then":'))
    rig.begin({"Hello": [say("Hi."), say("On it.")]})
    rig.row(lambda row: row["cause"] == "your_turn")
    assert rig.act("send", text="Go on")[1]["code"] == "old_plugin"
    assert run_watcher(rig.home, "connect").stdout.startswith("Updated the plugin")
    rig.terminal.submit("/reload-plugins")
    rig.terminal.until(lambda: rig.act("send", text="Go on")[0] == 200)
    rig.terminal.shows("On it.")
    assert rig.told(1).count("Go on") == 1
