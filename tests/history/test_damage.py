"""What cannot be read again from the logs outlasts any damage to one file."""

import random
import sqlite3
from contextlib import closing

import pytest

from testkit.logwriter import Writer
from tests.support.history import command, fork, outputs, reply, sessions
from watcher.base.command_lines import and_then, removing
from watcher.history.database.schema import APPLICATION_ID, MIGRATIONS
from watcher.history.database.second_copy import SECOND_NAME
from watcher.history.worker import HistoryWorker
from watcher.sources.claude.places import default_root

PAGE = 4096
KEPT = {"one": ("Mine", 5), "two": (None, 6)}


@pytest.fixture(autouse=True)
def used(config, log, other):
    """A named session whose log goes after the last command, one that is there, and one that is forgotten."""
    log.prompt("Deleted since")
    reply(log, "msg_1", 5)
    reply(other, "msg_2", 6)
    Writer.within(config, "private").prompt("Forgotten")
    command("ls")
    command("forget", "private")
    command("name", "one", "Mine")
    log.path.unlink()


def known():
    return {run_id: (row["name"], row["usage"]["output_tokens"]) for run_id, row in sessions().items()}


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(bytes(PAGE))


def root_page(path, table):
    return run_sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")[0][0]


SPOILERS = {
    "no database": lambda data: b"words" * 999,
    "cut": lambda data: data[:9000],
    "cut to nothing": lambda data: b"",
    "pages": lambda data: data[:PAGE].ljust(len(data), b"\xee"),
    "not text": lambda data: data.replace(b"Deleted since", b"Deleted\xffsince"),
    "an earlier version's number": lambda data: data[:63] + b"\1" + data[64:],
    "no version's number": lambda data: data[:60] + b"\x40" + data[61:],
    "a column's name": lambda data: data.replace(b"unsummed", b"unsumned"),
    "another program's": lambda data: data[:68] + b"else" + data[72:],
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_a_damaged_file_is_set_aside_and_everything_comes_back(store_path, fault):
    store_path.write_bytes(spoiled := SPOILERS[fault](store_path.read_bytes()))
    errors = command("ls").errors
    (aside,) = store_path.parent.glob("*.damaged-*restored")
    assert (aside.read_bytes(), f"set aside as {aside}; it was restored from its backup" in errors) == (spoiled, True)
    assert (known(), command("ls").errors) == (KEPT, "")
    command("forget", "one")
    assert [path for path in store_path.parent.iterdir() if b"Mine" in path.read_bytes()] == []


def test_a_deleted_file_and_an_outdated_one_come_back(store_path):
    before = store_path.read_bytes()
    store_path.unlink()
    assert ("was missing" in command("name", "two", "Later").errors, known()["one"]) == (True, KEPT["one"])
    store_path.write_bytes(before)
    assert known() == KEPT | {"two": ("Later", 6)}


def test_a_new_file_in_its_place_gets_all_that_only_the_old_one_held(store_path):
    store_path.unlink()
    with closing(sqlite3.connect(store_path)) as db:  # as the last release begins one, on meeting a newer
        db.executescript(f"{MIGRATIONS[0]}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1")
    assert ("is being added to it" in command("ls").errors, known()) == (True, KEPT)
    command("forget", "one")
    assert [path for path in store_path.parent.iterdir() if b"Deleted since" in path.read_bytes()] == []


def test_the_doctor_finds_a_damaged_second_copy(store_path):
    zero_page(second := store_path.with_name(SECOND_NAME), root_page(second, "sessions"))
    assert and_then(removing(str(second)), "watcher usage") in command("doctor").out


def test_no_page_of_either_file_costs_anything(store_path):
    whole = {path: path.read_bytes() for path in (store_path, store_path.with_name(SECOND_NAME))}
    for damaged, data in whole.items():
        for number in range(1, len(data) // PAGE + 1):
            for path, content in whole.items():
                path.write_bytes(content)
            zero_page(damaged, number)
            command("name", "two")
            assert known() == KEPT, (damaged.name, number)


def test_a_damaged_second_copy_is_made_again(store_path):
    store_path.with_name(SECOND_NAME).write_bytes(b"")
    command("ls")
    store_path.write_bytes(b"")
    assert known() == KEPT


@pytest.mark.parametrize("table", ["requests", "token_sums", "calls"])
def test_without_a_second_copy_the_other_pages_are_saved(store_path, table):
    store_path.with_name(SECOND_NAME).unlink()
    zero_page(store_path, root_page(store_path, table))
    assert ("what could still be read" in command("ls").errors, known()) == (True, KEPT)


def test_a_newer_versions_files_are_left_in_place(store_path):
    run_sql(store_path, "PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in store_path.parent.glob("*.sqlite3*")}
    assert ("a newer version" in command("usage").errors, outputs()["two"]) == (True, 6)
    assert command("name", "two", "Lost").status == 2
    assert {path: path.read_bytes() for path in store_path.parent.glob("*.sqlite3*")} == before


def test_a_running_server_copies_a_name_at_once_and_outlasts_a_cut(store_path):
    worker = HistoryWorker([default_root()], str(store_path.parent), 1000)
    worker.answer({"type": "note", "id": 1, "session": "two", "name": "From the page"}, id)
    for path in store_path.parent.glob("history.sqlite3*"):
        if not path.name.endswith("-shm"):
            path.write_bytes(b"")
    worker.answer({"touched": []}, id)
    assert known() == KEPT | {"two": ("From the page", 6)}


def test_the_second_copy_equals_the_history_after_any_change(config, other, store_path):
    dice, logs = random.Random(1), [other]
    tables = "sessions files forgotten tariffs requests calls slots branches token_sums tool_sums"
    for step in range(40):
        log, choice = dice.choice(logs), dice.random()
        if choice < 0.5:
            log.bash("make", "", "")
            reply(log, f"msg_{dice.randrange(12)}", dice.randrange(99), after=dice.choice([1, 4000, -9000]))
        elif choice < 0.7:
            logs.append(Writer.within(config, f"fork-{step}"))
            fork(log, logs[-1])
        elif choice < 0.8:
            log.path.write_bytes(log.path.read_bytes().replace(b'"output_tokens":6', b'"output_tokens":3'))
        else:
            command("forget", *dice.choice([[], ["--undo"]]), log.session_id)
        command("ls")
        for table in tables.split():
            own, copied = (
                run_sql(path, f"SELECT * FROM {table}") for path in (store_path, store_path.with_name(SECOND_NAME))
            )
            assert own == copied, (step, table)
