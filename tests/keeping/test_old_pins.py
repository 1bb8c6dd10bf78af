"""Pins as earlier releases stored them: plain files under their whole paths, in pins/."""

import shutil

import pytest

from testkit.logwriter import Writer
from tests.support.folders import contents
from tests.support.history import command, outputs, sessions
from tests.support.keeping import kept_contents, kept_folder, killed, nodes_of, without_top

EARLIER = "as-pinned-1798565520000-one"


@pytest.fixture
def old_pins(store_path):
    return store_path.with_name("pins")


@pytest.fixture
def pinned(config, whole, old_pins):
    """The pin has an earlier version, and Claude Code's own files are gone. Gives what the old pins hold."""
    shutil.copy2(whole.path, whole.path.with_stem(EARLIER))
    shutil.copytree(whole.path.with_suffix(""), whole.path.with_name(EARLIER))
    whole.prompt("After the earlier version")
    files, nodes, tokens = contents(config), {name: nodes_of(name) for name in ("one", EARLIER)}, outputs()
    shutil.copytree(config, old_pins / without_top(config))
    shutil.rmtree(config / "projects")
    (draft := old_pins.with_name("copying-x1y2") / "draft").parent.mkdir()
    draft.write_text("Fix the zebra")
    return files, nodes, tokens


def assert_whole(config, old_pins, pinned):
    files, nodes, tokens = pinned
    assert ({name: nodes_of(name) for name in sessions("--pinned")}, outputs()) == (nodes, tokens)
    assert (kept_contents(config), old_pins.exists(), list(old_pins.parent.glob("copying-*"))) == (files, False, [])


def test_the_first_command_converts_them_and_forget_takes_the_earlier_version_too(config, old_pins, pinned):
    assert_whole(config, old_pins, pinned)
    command("forget", "one", "--force")
    assert (sessions(), list(kept_folder().iterdir())) == ({}, [])


@pytest.mark.parametrize(("function", "at_call"), [("fsync", 1), ("replace", 4), ("replace", 9), ("unlink", 4)])
def test_a_kill_loses_nothing(config, old_pins, pinned, function, at_call):
    assert (killed(function, at_call, "ls"), old_pins.exists()) == (True, True)
    assert_whole(config, old_pins, pinned)


def test_on_a_full_disk_they_stay_for_the_next_command(config, old_pins, pinned, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr("os.fsync", full)
        assert "No space left" in command("usage").errors
        assert "not converted yet" in command("forget", "one", "--force").errors
    assert_whole(config, old_pins, pinned)


def test_a_pin_of_a_capture_and_one_that_differs_from_its_copy(tmp_path, log, old_pins):
    log.prompt("As it is now")
    command("keep")
    capture = tmp_path / "capture.txt"
    for place, words in ((log.path, "As an earlier release pinned it"), (capture, "Captured")):
        Writer("one", path=old_pins / without_top(place)).prompt(words)
    assert [node["preview"] for node in nodes_of(capture)] == ["Captured"]
    titles = {row["title"]: row["pinned"] for row in sessions().values()}
    assert titles == {"As it is now": False, "As an earlier release pinned it": True}
