"""Names and forgetting."""

from testkit.logwriter import Writer
from tests.support.folders import files_holding
from tests.support.history import answer, command, fork, outputs, reply, sessions


def test_a_name_stands_for_the_title_until_it_is_taken_away(whole):
    command("name", "on", "My", "name")
    whole.title("Generated")
    assert (sessions()["one"]["title"], len(answer("search", "my name")["sessions"])) == ("My name", 1)
    assert command("name", "one", "x" * 121).status == 2
    command("name", whole.path)
    assert sessions()["one"]["title"] == "Generated"


def test_forgetting_leaves_no_word_and_is_not_undone_by_the_log(config, whole, other, store_path):
    other.finish("Stays")
    command("pin", "one")
    assert command("forget", "one").status == 0
    whole.prompt("Goes on")
    assert (list(sessions()), outputs(), whole.path.exists()) == (["two"], {"two": 200}, True)
    assert files_holding(store_path.parent, "zebra") == []
    command("forget", "--undo", "one")
    assert sorted(sessions()) == ["one", "two"]


def test_a_forgotten_sessions_requests_count_for_one_of_its_copies(config, log):
    reply(log, "msg_1", 5)
    for number in range(9):
        fork(log, Writer.within(config, f"copy-{number}"), forkedFrom={})
    owners = []
    for _ in range(10):
        ((owner, output),) = outputs().items()
        owners.append((owner, output))
        command("forget", owner)
    assert (owners[0], len(set(owners)), {output for _, output in owners}, outputs()) == (("one", 5), 10, {5}, {})
