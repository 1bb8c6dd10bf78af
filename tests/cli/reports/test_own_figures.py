"""Days, prices and names are the reader's own."""

import json
import time

import pytest

from tests.support.history import command, outputs, reply, sessions
from tests.support.read import exported
from tests.support.systems import needs_tz

pytestmark = pytest.mark.usefixtures("prices_at_hand")


@pytest.fixture
def in_los_angeles(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "America/Los_Angeles")
        time.tzset()
        yield
    time.tzset()


@needs_tz
def test_days_are_the_readers_until_a_zone_is_chosen_and_the_clock_is_chinas(log, in_los_angeles):
    log.prompt("Go")
    log.finish("Done.")
    assert list(outputs(by="day")) == ["2026-03-01"]
    assert "14:30:01 · **You**" in command("export", log.path, "--format", "md").out
    command("config", "timezone", "Europe/Berlin")
    assert list(outputs(by="day")) == ["2026-03-02"]
    assert "07:30:01 · **You**" in command("export", log.path, "--format", "md").out


def test_markdown_names_the_date_after_midnight(log):
    log.prompt("Go")
    log.finish("Done.", after=10 * 3600)
    assert "2026-03-03 00:30:01 · **Claude" in command("export", log.path, "--format", "md").out


def test_a_price_from_the_settings_holds_in_the_history_and_the_export(log):
    reply(log, "msg_1", 1_000_000, fresh=2_000_000, model="acme/Own-1")
    assert sessions()["one"]["cost_usd"] is None
    assert command("config", "prices", "own-1", "0.5", "2").status == 0
    command("config", "prices", "own-2 1 1")
    assert sessions()["one"]["cost_usd"] == exported(log)["summary"]["cost"]["usd"] == 3
    assert "is not a price" in command("config", "prices", "own-1 0,5 2").errors


def test_an_export_has_the_sessions_name(log):
    log.prompt("Go")
    command("name", "one", "The big move")
    assert json.loads(command("export", "one").out)["title"] == "The big move"
    assert command("export", log.path, "--format", "md").out.startswith("# `The big move`")


def test_a_search_finds_accents_whether_composed_or_apart(log):
    log.bash("ls", "", "cafe\u0301.txt and ガイドブック")
    for words in ("café", "カ\u3099イト\u3099"):
        assert len(json.loads(command("search", words, "--json").out)["sessions"]) == 1
