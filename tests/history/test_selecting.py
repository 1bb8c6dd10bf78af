"""Days, periods, filters and search."""

import subprocess
from datetime import datetime

import pytest

from testkit.codex_writer import Rollout
from testkit.logwriter import Writer
from tests.support.history import answer, command, outputs, reply, sessions
from tests.support.read import exported
from tests.support.systems import require_git
from watcher.sources.claude.places import swarms_folder


def reply_at(log, moment, output):
    log.now = datetime.fromisoformat(moment).timestamp()
    reply(log, f"msg_{moment}", output, after=0)


def test_days_follow_the_zone_across_both_changes_of_daylight_time(log):
    moments = ["03-08T04:59:59", "03-08T05:00", "03-09T03:59:59", "03-09T04:00", "11-01T04:00", "11-02T04:59:59"]
    for place, moment in enumerate(moments):
        reply_at(log, f"2026-{moment}Z", 10**place)
    zone = "--timezone", "America/New_York"
    days = {"2026-03-07": 1, "2026-03-08": 110, "2026-03-09": 1000, "2026-11-01": 110_000}
    assert outputs(*zone, by="day") == days
    for day, output in days.items():
        assert outputs(*zone, "--since", day, "--until", day, by="day") == {day: output}
    assert outputs(*zone, by="week") == {"2026-03-02": 111, "2026-03-09": 1000, "2026-10-26": 110_000}
    assert outputs(*zone, by="month") == {"2026-03": 1111, "2026-11": 110_000}


def test_a_zone_need_not_be_whole_hours_from_utc(log):
    for moment, output in (("15:59:59", 1), ("18:14:59", 10), ("18:15", 100)):
        reply_at(log, f"2026-03-02T{moment}Z", output)
    assert outputs("--timezone", "Asia/Kathmandu", by="day") == {"2026-03-02": 11, "2026-03-03": 100}
    assert outputs("--timezone", "Asia/Shanghai", by="day") == {"2026-03-02": 1, "2026-03-03": 110}


def test_a_block_begins_at_the_full_hour_of_any_sessions_request(log, other):
    reply_at(other, "2026-03-02T06:50Z", 1)
    for moment, output in (("10:59:59", 10), ("11:00", 100), ("23:30", 1000)):
        reply_at(log, f"2026-03-02T{moment}Z", output)
    blocks = {key[11:16]: output for key, output in outputs("--project", "shop", by="block").items()}
    assert blocks == {"06:00": 10, "11:00": 100, "23:00": 1000}


def test_another_programs_request_begins_no_block_of_this_ones(log, home):
    codex = Rollout(home / ".codex", datetime.fromisoformat("2026-03-02T06:50Z").timestamp())
    codex.prompt("Go")
    codex.finish("Done")
    reply_at(log, "2026-03-02T10:30Z", 10)
    reply_at(log, "2026-03-02T11:30Z", 100)
    assert {key[11:16]: output for key, output in outputs(by="block").items()} == {"06:00": 50, "10:00": 110}


def test_a_session_fits_a_day_by_its_records_not_by_its_span(log):
    log.prompt("Monday")
    log.prompt("Wednesday", after=2 * 86_400)
    assert [len(sessions("--since", day, "--until", day)) for day in ("2026-03-02", "2026-03-03", "2026-03-04")] == [
        1,
        0,
        1,
    ]


@pytest.mark.parametrize("day", ["2026-03-02", "2026/3/2", " 20260302 ", "２０２６－０３－０２", "2026年3月2日"])
def test_a_day_as_people_type_it(log, day):
    log.prompt("Go")
    assert list(sessions("--since", day, "--until", day)) == ["one"]


def test_days_counted_from_today(log, other):
    log.prompt("Old")
    other.prompt("New")
    assert [list(sessions("--since", day)) for day in ("Yesterday", "7d")] == [["two"]] * 2


@pytest.mark.parametrize("day", ["03/02/2026", "2026-02-30", "last week", "0001-01-01", "9" * 5000])
def test_a_day_that_cannot_be_read_gets_an_example(day, store_path):
    done = command("usage", "--until", day)
    assert (done.status, done.out, "2026-03-02" in done.errors, store_path.exists()) == (2, "", True, False)


@pytest.fixture
def three(config, log, other):
    log.prompt("Fix the cart")
    log.branch = "fix/cart"
    log.edit("src/Parser.py", "a", "b")
    log.branch = "main"
    log.prompt("Merged")
    log.finish("The tax is rounded")
    other.model = "claude-opus-4-6"
    other.prompt("Write the docs")
    other.read("src/parser.py", "The TAX")
    other.call("AskUserQuestion")
    tree = Writer.within(config, "three", "/work/shop/.claude/worktrees/quick", log.now)
    tree.prompt("Try it apart")
    tree.record("assistant", 1, isApiErrorMessage=True, message={"content": "API Error: 529"})


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], ["two", "three", "one"]),
        (["--project", "Shop"], ["three", "one"]),
        (["--project", "/work/shop/"], ["three", "one"]),
        (["--project", "hop"], []),
        (["--branch", "fix/cart"], ["one"]),
        (["--model", "opus"], ["two"]),
        (["--status", "needs-you"], ["two"]),
        (["--status", "failed", "--project", "shop"], ["three"]),
        (["--file", "parser.py"], ["one"]),
        (["--limit", "1"], ["two"]),
    ],
)
def test_filters(three, words, expected):
    assert list(sessions(*words)) == expected


def test_any_worktree_belongs_to_its_repository_also_once_it_is_removed(config, home):
    def git(*words):
        require_git()
        subprocess.run(["git", "-C", home / "shop", "-c", "user.name=a", "-c", "user.email=a@b", *words], check=True)

    (home / "shop").mkdir()
    git("init", "-q")
    git("commit", "-qm", "First", "--allow-empty")
    git("worktree", "add", "-q", home / "beside")
    log = Writer.within(config, "one", str(home / "beside"))
    log.prompt("Go")
    assert sessions()["one"]["project"] == str(home / "shop")
    git("worktree", "remove", home / "beside")
    log.prompt("On")
    assert sessions()["one"]["project"] == str(home / "shop")


def test_the_own_folders_of_all_swarms_are_one_project(config):
    swarms = swarms_folder().resolve()
    places = {"a": swarms / "runs/1/workspace", "b": swarms / "designer", "c": swarms.with_name("swarms-of-mine")}
    for name, place in places.items():
        Writer.within(config, name, str(place)).prompt("Go")
    projects = {name: row["project"] for name, row in sessions().items()}
    assert projects == {"a": str(swarms), "b": str(swarms), "c": str(places["c"])}


def test_search_names_the_cards_and_dates_them(three, log):
    found = {session["run_id"]: session["matches"] for session in answer("search", '"the TAX"')["sessions"]}
    last = exported(log)["nodes"][-1]
    match = {"node_id": last["id"], "snippet": "The tax is rounded", "timestamp": last["timestamp"]}
    assert found["one"] == [{**match, "words": ["the tax"]}]
    assert set(found) == {"two", "one"}
    assert [session["run_id"] for session in answer("search", "tax", "--project", "shop")["sessions"]] == ["one"]


def test_search_finds_a_deleted_session_by_its_title_or_a_file_that_it_changed(three, log):
    answer("ls")
    log.path.unlink()
    for words, snippet in (("parser.py", "/work/shop/src/Parser.py"), ("cart", "Fix the cart")):
        (session,) = answer("search", words, "--project", "shop")["sessions"]
        assert (session["deleted"], [match["snippet"] for match in session["matches"]]) == (True, [snippet])


def test_a_session_that_ls_calls_stopped_is_selected_by_that_word_and_as_done(log, other):
    log.prompt("Go")
    log.prompt("[Request interrupted by user]")
    other.prompt("Go")
    other.finish("Gone.")
    for status, expected in (("stopped", {"one"}), ("done", {"one", "two"})):
        assert {session["run_id"] for session in answer("ls", "--status", status)["sessions"]} == expected
