"""Keeping in a running server."""

import subprocess
from unittest.mock import patch

import pytest

from testkit.launch import WATCHER, launched
from tests.support.folders import contents
from tests.support.history import command
from tests.support.keeping import age, copy_of, kept_contents, kept_ids, unpacked, zstd
from tests.support.served import wait_until
from tests.support.systems import remove_tree
from watcher.base.worker import Worker

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    for name in ("_START_SECONDS", "_REST_SECONDS"):
        monkeypatch.setattr(f"watcher.server.keeping.{name}", 0.05)


def is_all_kept(config):
    try:
        return kept_contents(config) == contents(config)
    except zstd.ZstdError:  # a copy is being written
        return False


def test_it_keeps_what_is_there_and_follows_growth_new_sessions_and_the_settings(config, whole, other, serve):
    serve(keeps_copies=True)
    wait_until(lambda: is_all_kept(config))
    whole.collect(whole.spawn("Explore", "Again", "Look again"), "Seen again")
    other.prompt("A new session")
    wait_until(lambda: is_all_kept(config))
    command("config", "keep_except", "docs")
    wait_until(lambda: not copy_of(other.path).exists())


def test_a_server_on_a_named_path_follows_only_the_pins(whole, other, serve):
    other.prompt("Not kept")
    command("pin", "one")
    serve()
    whole.finish("More")
    wait_until(lambda: unpacked(copy_of(whole.path)) == whole.path.read_bytes())
    assert "two" not in kept_ids()


def test_the_board_lists_a_kept_session_as_before_without_unpacking_it(config, whole, serve):
    for path in config.rglob("*.jsonl"):
        age(path, 29 if path == whole.path else 29.1)
    command("keep")
    server = serve()
    before = server.wait_for_row("one", kept=False)
    with patch.object(zstd, "open", side_effect=AssertionError("a copy was unpacked")):
        remove_tree(config / "projects/-work-shop")
        after = server.wait_for_row("one", kept=True)
        assert serve().wait_for_row("one") == after
    assert {name for name in before if before[name] != after[name]} <= {"kept", "figures", "context_percent", "receipt"}


@pytest.mark.parametrize(("words", "keeps"), [([], True), (["config/projects"], False), (["replay", "one"], False)])
def test_only_a_plain_start_keeps_and_the_first_says_so(home, whole, words, keeps):
    def printed():
        with launched(home, *words, "--port", 0) as program:
            return "".join(iter(program.process.stdout.readline, "Press Ctrl-C to stop.\n"))

    assert ("To turn that off: watcher config keep false" in printed()) == keeps
    if keeps:
        assert "Keeping" not in printed()


def test_a_server_and_a_command_do_not_bring_back_what_was_forgotten(whole, other, serve):
    serve(keeps_copies=True)
    wait_until(copy_of(whole.path).exists)
    assert subprocess.run([*WATCHER, "forget", "one"], capture_output=True).returncode == 0
    whole.finish("More")
    other.prompt("Later")
    wait_until(copy_of(other.path).exists)
    command("keep")
    assert kept_ids() == ["two"]


@pytest.mark.parametrize(("seconds_per_byte", "stays"), [(0, True), (1, False)])
def test_its_process_stays_only_for_a_growing_log_that_is_soon_due_again(
    whole, serve, monkeypatch, seconds_per_byte, stays
):
    workers = []

    def start(*words):
        workers.append(Worker(*words))
        return workers[-1]

    monkeypatch.setattr("watcher.server.keeping.Worker", start)
    monkeypatch.setattr("watcher.server.keeping._LEAST_PAUSE_SECONDS", 0)
    monkeypatch.setattr("watcher.server.keeping._IDLE_SECONDS", 3600 if stays else 0.01)
    monkeypatch.setattr("watcher.server.keeping._LONGEST_PAUSE_SECONDS", 0.5)
    monkeypatch.setattr("watcher.server.keeping._PAUSE_SECONDS_PER_BYTE", seconds_per_byte)
    serve(keeps_copies=True)
    wait_until(lambda: workers and workers[0]._process.poll() is not None)
    for words in ("More", "And more"):
        whole.finish(words)
        wait_until(lambda: unpacked(copy_of(whole.path)) == whole.path.read_bytes())
    if stays:
        assert (len(workers), workers[-1]._process.poll()) == (2, None)
    else:
        wait_until(lambda: workers[-1]._process.poll() is not None)
