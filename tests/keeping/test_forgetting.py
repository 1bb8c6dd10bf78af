"""`forget` leaves no trace, and takes filters."""

import shlex
import shutil

import pexpect
import pytest

from testkit.launch import WATCHER
from tests.support.folders import contents
from tests.support.history import command, sessions
from tests.support.keeping import kept_folder, kept_ids, killed
from tests.support.systems import DATA, needs_pty


@pytest.fixture
def both(whole, other):
    other.prompt("Write the docs")
    command("keep")


def test_no_file_or_name_is_left_and_the_log_is_not_kept_again(home, whole):
    command("keep")
    command("pin", "one")
    assert command("forget", "one").status == 0
    command("keep")
    assert list(kept_folder().iterdir()) == []
    assert not any(b"zebra" in data for data in contents(home / DATA).values())
    command("forget", "--undo", "one")
    command("keep")
    assert "one" in kept_ids()


def test_filters_list_what_fits_and_remove_it_only_by_force(config, both):
    shutil.rmtree(config / "projects")
    before, refused = contents(kept_folder()), command("forget", "--project", "shop")
    assert (refused.status, "Fix the zebra" in refused.out, "Write the docs" in refused.out) == (2, True, False)
    assert ("1 session (last copies: 1, pinned: 0)" in refused.errors, contents(kept_folder())) == (True, before)
    assert command("forget", "--project", "shop", "--force").out.endswith("Forgot 1 session.\n")
    assert (list(sessions()), kept_ids()) == (["two"], ["two"])


@needs_pty
def test_a_terminal_is_asked(both):
    def typed(answer):
        words = shlex.join([*WATCHER, "forget", "--since", "2000-01-01"])
        return pexpect.run(words, events={r"forget 2 sessions.*\[y/N\]": answer}, withexitstatus=True)[1]

    assert (typed("\n"), len(sessions())) == (2, 2)
    assert (typed("y\n"), sessions(), kept_ids()) == (0, {}, [])


@pytest.mark.parametrize(
    "words", [[], ["--project", ""], ["--project", " "], ["one", "--pinned"], ["--undo", "--pinned"]]
)
def test_no_filter_never_means_all(both, words):
    assert (command("forget", *words, "--force").status, len(sessions())) == (2, 2)


def test_a_forget_that_was_killed_can_be_done_again(config, whole):
    command("keep")
    shutil.rmtree(config / "projects")
    assert killed("remove", 5, "forget", "one", "--force")
    assert (command("forget", "one", "--force").status, list(kept_folder().iterdir())) == (0, [])
