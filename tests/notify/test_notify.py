"""Through Apprise, to a real HTTP server."""

import io
import os
import time
from contextlib import closing
from pathlib import Path

import pytest

from testkit.launch import launched
from testkit.logwriter import Writer
from tests.cli.test_commands import fetch
from tests.service.test_upgrades import install
from tests.support.history import command
from tests.support.live_sessions import COMMAND, ENDING, asking, asking_permission, begin
from tests.support.liveness import write_liveness
from tests.support.machines import send_waiting_session
from tests.support.outcomes import RED, commit, run_tests
from tests.support.plugin_files import in_hours, window, write_plan
from tests.support.rules import write_rules
from tests.support.served import wait_until
from watcher.disk.files import now_ms
from watcher.machines.receiver import Receiver
from watcher.notify.settings import Notifying
from watcher.notify.targets import Target
from watcher.notify.wording import inert
from watcher.storage.machines import mirror_folder
from watcher.views.session_at import Sleep


@pytest.fixture
def notify(serve, monkeypatch):
    monkeypatch.setattr("watcher.notify.targets.GATHER_SECONDS", 0)
    monkeypatch.setattr("watcher.notify.targets.REST_SECONDS", 0)
    return lambda *inboxes, after_ms=0, **more: serve(
        notifying=Notifying(tuple(one.url for one in inboxes), after_ms, "http://here"), **more
    )


@pytest.fixture
def told(monkeypatch):
    """What would be sent, without a process for each."""
    items = []
    monkeypatch.setattr("watcher.notify.targets._start_worker", io.BytesIO)
    monkeypatch.setattr("watcher.notify.targets._started_sender", io.BytesIO)
    monkeypatch.setattr("watcher.notify.targets._words_of", lambda listed, *_: items.extend(listed) or ("", ""))
    monkeypatch.setattr(Target, "_send", lambda *_: None)
    return items


def kinds(items):
    return sorted((item.title, item.kind) for item in items)


def rounds_pass(config, told):
    """Every row has been made again once a new session's question is told."""
    for _ in range(2):
        count = len(told)
        begin(config, f"probe-{time.time_ns()}", "Probe").call("ExitPlanMode", plan="# Probe")
        wait_until(lambda count=count: any(item.title == "Probe" for item in told[count:]))
    told[:] = [item for item in told if item.title != "Probe"]


def test_the_real_program_says_what_is_wanted_with_a_link_that_holds_no_token(config, home, inbox):
    asking(config)
    with launched(home, "--port", 0, "--token", "sesame", "--notify", inbox.url, "--notify-after", 0.1) as server:
        title, body = inbox.next()
    words, link = body.splitlines()
    assert title == "Needs you: Choose a queue (gateway)"
    assert words == "architect (subagent) asks: Which queue should the gateway use? (Redis / Kafka)"
    assert link.startswith(f"{server.origin}/sessions/question?card=") and "sesame" not in link


def test_what_ended_long_ago_during_a_sleep_is_no_news(config, notify, inbox, told):
    stale, fresh = Writer.within(config, "stale", "/work/a", time.time() - 3000), begin(config, "fresh", "Fresh")
    stale.prompt("Stale")
    server = notify(inbox)
    server.wait_for_row("stale")
    sleeps = server.services.hub.sessions.processes.sleeps
    sleeps._last = Sleep(now_ms() - 3000_000, now_ms())
    stale.finish(ENDING, after=90)
    fresh.finish(ENDING, after=90)
    server.wait_for_row("stale", status="done")
    wait_until(lambda: told)
    rounds_pass(config, told)
    assert [item.title for item in told] == ["Fresh"]


def test_each_kind_is_told_once_and_not_again_after_a_restart(config, notify, inbox, told):
    asking_permission(config)
    failed = begin(config, "failed", "Fails")
    failed.record("assistant", 1, isApiErrorMessage=True, message={"content": "API Error: 529 Overloaded"})
    os.utime(begin(config, "stalled", "Stalls").path, (time.time() - 200,) * 2)
    begin(config, "long", "Long").finish(ENDING, after=90)
    begin(config, "short", "Short").finish("Done", after=5)
    server = notify(inbox)
    wanted = [
        ("Fails", "Failed"),
        ("Long", "Done after 1m30s"),
        ("Migrate the orders", "Needs you"),
        ("Stalls", "Stalled"),
    ]
    wait_until(lambda: len(told) >= len(wanted))
    assert {f"Claude asks to use Bash: {COMMAND} (Drops data)", ENDING, "API Error: 529 Overloaded"} < {
        one.text for one in told
    }
    server.stop()
    server.start()
    rounds_pass(config, told)
    assert kinds(told) == wanted


def test_what_a_stop_catches_unsent_is_told_after_the_next_start(config, notify, inbox, told, monkeypatch):
    asking(config)
    with monkeypatch.context() as patient:
        patient.setattr("watcher.notify.targets.GATHER_SECONDS", 3600)
        (server := notify(inbox)).wait_for_row("question", status="needs_you")
        server.stop()
    assert told == []
    server.start()
    assert kinds(wait_until(lambda: told)) == [("Choose a queue", "Needs you")]


def test_old_news_notes_and_short_waits_are_not_told(config, notify, inbox, told):
    write_rules("[rules.secrets]\nlevel = 'note'")
    copied = Writer.within(config, "copied")
    copied.prompt("Long ago")
    copied.bash("rm -rf src", "", "")
    copied.finish("Done", after=600)
    os.utime(copied.path, (time.time() - 1,) * 2)
    begin(config, "noted", "Noted").read(".env", "A=1")
    waiting = asking(config)
    server = notify(inbox, after_ms=3600_000)
    server.wait_for_row("question", status="needs_you")
    waiting.bash("git clean -fd", "", "")
    wait_until(lambda: told)
    assert [one.text for one in told] == ["Deletes untracked files: git clean -fd"]


def test_of_two_servers_one_tells_and_the_other_takes_over(config, notify, inbox):
    first = notify(inbox)
    begin(config, "a", "First").call("AskUserQuestion")
    assert "First" in inbox.next()[0]
    second = notify(inbox)
    begin(config, "b", "Second").call("AskUserQuestion")
    second.wait_for_row("b", status="needs_you")
    assert "Second" in inbox.next()[0]
    first.stop()
    begin(config, "c", "Third").call("AskUserQuestion")
    assert inbox.next()[0] == "Needs you: Third (shop)"


def test_a_prompt_is_told_once_though_its_call_is_logged_late(config, log, notify, inbox, told):
    log.prompt("Go")
    write_liveness(config, status="waiting", waitingFor="permission prompt")
    server = notify(inbox)
    assert "The details are not in the log" in wait_until(lambda: told)[0].text
    first = log.call("Bash", command="touch a")
    wait_until(lambda: server.rows()["one"]["pending"])
    assert len(told) == 1
    write_liveness(config)
    server.wait_for_row("one", status="working")
    log.result(first, "")
    log.call("Bash", command="touch b")
    wait_until(lambda: (server.rows()["one"]["doing"] or {}).get("subject") == "touch b")
    write_liveness(config, status="waiting", waitingFor="permission prompt")
    assert wait_until(lambda: told[1:])[0].text == "Claude asks to use Bash: touch b"


def test_an_alert_waits_for_its_prompt_and_says_that_it_was_denied(config, notify, inbox, told):
    log = begin(config, "one", "Tidy")
    call = log.call("Bash", command="rm -rf src")
    write_liveness(config, status="waiting", waitingFor="permission prompt")
    notify(inbox)
    wait_until(lambda: told)
    write_liveness(config)
    log.result(call, "The user doesn't want to proceed with this tool use.", error=True)
    wait_until(lambda: told[1:])
    rounds_pass(config, told)
    assert [(item.kind, item.text) for item in told] == [
        ("Needs you", "Claude asks to use Bash: rm -rf src (Recursive deletion)"),
        ("Alert", "Denied, so it did not run. Recursive deletion: rm -rf src"),
    ]


@pytest.mark.parametrize("is_logged", [True, False], ids=["with a mark", "before any output"])
def test_an_interrupted_turn_has_not_finished(config, notify, inbox, told, is_logged):
    log = begin(config, "one", "Long")
    log.bash("make", "", "", took=90)
    if is_logged:
        log.prompt("[Request interrupted by user]")
    write_liveness(config, status="idle")
    notify(inbox).wait_for_row("one", reason="Interrupted. Your turn")
    rounds_pass(config, told)
    assert told == []


def test_a_session_without_a_title_is_not_called_by_its_id(config, log, notify, inbox, told):
    log.write({"type": "permission-mode", "sessionId": "one"})
    write_liveness(config, status="waiting", waitingFor="permission prompt")
    notify(inbox)
    assert kinds(wait_until(lambda: told)) == [("A new session", "Needs you")]


def test_a_loop_is_told_once_though_the_tail_of_its_log_holds_one_too(config, notify, inbox, told):
    log = begin(config, "loud", "Loud")
    for _ in range(20):
        log.bash("make", "", "x" * 5000, code=1)
    log.finish("I give up", after=0)
    server = notify(inbox)
    wait_until(lambda: server.rows()["loud"]["figures"] and told)
    rounds_pass(config, told)
    assert kinds(told) == [("Loud", "Alert")]


def test_a_process_that_dies_long_after_its_last_record(config, notify, inbox, told):
    log = begin(config, "build", "Builds")
    log.call("Bash", command="make")
    os.utime(log.path, (time.time() - 7200,) * 2)
    path = write_liveness(config, "build")
    notify(inbox).wait_for_row("build", status="working")
    path.unlink()
    assert kinds(wait_until(lambda: told)) == [("Builds", "Failed")]


def test_a_burst_is_one_message_and_a_target_that_hangs_delays_no_other(config, notify, new_inbox):
    hanging, quick = new_inbox(), new_inbox()
    hanging.is_answering.clear()
    asking(config, "first")
    server = notify(hanging, quick)
    assert hanging.next() == quick.next()
    for index in range(12):
        asking(config, f"s{index}")
    wait_until(lambda: sum(row["status"] == "needs_you" for row in server.rows().values()) == 13)
    assert "Which queue" in quick.next()[1]
    hanging.is_answering.set()
    title, body = hanging.next()
    assert (title, body.count("Which queue")) == ("agent-watcher: 12 notifications", 8)
    assert body.endswith("And 4 more.")


def test_a_dead_target_is_reported_once_without_its_url(config, notify, inbox, caplog):
    inbox.status = 500
    notify(inbox)
    for index in range(3):
        asking(config, f"s{index}")
        inbox.next()
    (message,) = caplog.messages
    assert (
        message.startswith("notification target 1 (json://…) failed: ") and "500" in message and "hook" not in message
    )


def test_the_text_is_redacted_and_stays_text(config, notify, inbox):
    log = begin(config, "hostile", "@everyone <!channel> [x](http://a.example)")
    log.bash("printenv", "", "DB_PASSWORD=zq8Lm3vXw91pT")
    log.call("AskUserQuestion", questions=[{"question": "Use zq8Lm3vXw91pT? <b>**now**</b> <@U1>\n# `a` \x1b[31m"}])
    notify(inbox)
    title, body = inbox.next()
    assert title == "Needs you: ＠everyone ＜!channel> ［x］(http꞉//a.example) (shop)"
    assert body.splitlines()[0] == "Claude asks: Use ［redacted］? ＜b>∗∗now∗∗＜/b> ＜＠U1> # ʼaʼ"


@pytest.mark.parametrize("noticed_by", ["seems_changed", "has_changed"])
def test_while_an_upgrade_waits_it_is_told_without_the_logs_words(config, notify, inbox, monkeypatch, noticed_by):
    monkeypatch.setattr(f"watcher.base.worker.loaded_code.{noticed_by}", lambda: True)
    asking(config)
    notify(inbox)
    title, body = inbox.next()
    words, link = body.splitlines()
    assert (title, words) == ("Needs you", "The details are left out, since they could not be checked for secrets.")
    assert link.startswith("http://here/sessions/question?card=")


def test_it_is_told_while_the_installed_code_does_not_load(home, config, inbox, tmp_path, monkeypatch):
    install(tmp_path / "site", "1")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.chdir(tmp_path)
    with launched(home, "--port", 0, "--notify", inbox.url, "--notify-after", 0, quiet=True) as server:
        assert fetch(server.address.replace("/?", "/api/access?"))
        for name in ("__init__.py", "notify/sender.py"):
            (tmp_path / "site/watcher" / name).write_text("not Python at all")
        asking(config)
        assert inbox.next()[0] == "Needs you"


def test_an_ordinary_command_stays_as_it_is():
    assert inert(text := "cd ~/my_app && cat a | sort > b < c") == text
    assert inert("_a_ ~b~ ||c|| &lt; www.a.example") == "＿a＿ ∼b∼ ¦|c¦| ＆lt; www․a.example"


def test_the_demo_stores_nothing_of_what_it_told(home, config, notify, inbox, told):
    asking(config)
    notify(inbox, keeps_history=False)
    wait_until(lambda: told)
    assert not list(home.rglob("notified.json"))


def test_a_test_is_sent_and_a_bad_target_is_named(inbox):
    assert command("notify", inbox.url).out == "Sent a test to notification target 1 (json://…)\n"
    assert inbox.next()[0] == "agent-watcher: a test"
    for words in (["notify", inbox.url, "nonsense://secret"], ["--notify", inbox.url, "--notify", "nonsense://secret"]):
        done = command(*words)
        assert done.status == 2 and "target 2 (nonsense://…) failed: it is not a valid Apprise URL" in done.errors
        assert "secret" not in done.errors


def test_a_plan_near_its_limit_is_told_once_for_each_window(config, inbox, notify):
    resets = in_hours(2.51)
    write_plan(config, five_hour=window(85, resets), seven_day=window(31))
    server = notify(inbox)
    assert inbox.next() == (
        "Alert: Plan limit (config)",
        "85% of the five-hour limit is used. It resets in 2h30m\nhttp://here/",
    )
    server.stop()
    write_plan(config, five_hour=window(95, resets), seven_day=window(80, in_hours(50.5)))
    server.start()
    assert inbox.next()[1] == "80% of the weekly limit is used. It resets in 2d2h\nhttp://here/"


def test_a_finished_session_is_told_with_its_masked_receipt(config, notify, inbox):
    log = begin(config, "one", "Long")
    log.bash("make settings", "Look", "DB_PASSWORD=plum7orchard")
    commit(log, "a1b2c3d", "Stop using plum7orchard")
    run_tests(log, RED, took=90)
    log.finish("Done")
    notify(inbox)
    commits, tests, message, _link = inbox.next()[1].splitlines()
    assert commits.startswith("✓ 1 commit: a1b2c3d Stop using ") and "plum7orchard" not in commits
    assert (tests, message) == ("✗ Tests failed: 1 failed, 40 passed.", "Done")


def test_a_session_of_another_machine_is_told_with_its_name(serve, inbox, told):
    with closing(Receiver("devbox", "ssh", lambda paths: None)) as receiver:
        send_waiting_session(receiver)
        serve(Path(mirror_folder("devbox")), notifying=Notifying((inbox.url,), 0, "http://here"))
        (item,) = wait_until(lambda: told)
    assert (item.kind, item.project, item.text) == (
        "Needs you",
        "shop on devbox",
        "Claude asks to use Bash: make deploy",
    )
