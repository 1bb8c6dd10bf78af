"""A range of turns, and the messages alone."""

import subprocess

import pytest

from testkit.launch import WATCHER
from tests.support.read import all_bytes, export, exported, unzipped
from watcher.base.errors import Refusal
from watcher.export.formats import FORMATS


@pytest.fixture
def story(log):
    """Everything in a turn has that turn's word in it. Work that the second begins ends in the third."""
    stored = log.path.with_suffix("") / "tool-results"
    background = ""
    for word in ("Alder", "Birch", "Cedar"):
        log.prompt(f"{word} prompt", 30)
        log.write({"type": "last-prompt", "lastPrompt": f"{word} prompt"})
        log.think(f"{word} thought")
        log.say(f"{word} begins")
        child = log.spawn("Explore", f"{word} agent", f"{word} instruction")
        child.result(child.call("Bash", command=f"make {word}"), "x", extra={"persistedOutputPath": f"{word}.txt"})
        log.collect(child, f"{word} report")
        stored.mkdir(exist_ok=True)
        (stored / f"{word}.txt").write_text(f"{word} output")
        log.edit(f"{word}.py", "a", "b")
        if word == "Birch":
            background = log.call("Bash", command="test Birch", run_in_background=True)
            log.result(background, "Command running in background with ID: b1", extra={"backgroundTaskId": "b1"})
            log.write({"type": "queue-operation", "operation": "enqueue", "content": "Cedar prompt"})
        log.finish(f"{word} ends")
    log.notify(background, "b1", "Birch <failure>", "failed")
    log.finish("Cedar woke")
    log.write({"type": "cost-state", "totalCostUSD": 90, "timestamp": log.timestamp})
    return log


def test_a_range_has_the_same_cards_as_those_turns_have_in_the_whole(story):
    def without_place(nodes):
        return [{**node, "seq": None, "gap_ms": None} for node in nodes]

    whole, part = exported(story), exported(story, turns="2")
    starts = [index for index, node in enumerate(whole["nodes"]) if node["kind"] == "User_Query"]
    whole["nodes"][starts[2] - 1]["kind"] = "Agent_End"  # in the range, nothing follows it
    assert without_place(part["nodes"]) == without_place(whole["nodes"][starts[1] : starts[2]])
    assert [node["tool"]["status"] for node in part["nodes"] if "tool" in node] == ["ok", "ok", "ok", "error"]
    assert part["excerpt"] == {"first": 2, "last": 2, "of": 3, "messages_only": False}
    assert [file["path"] for file in part["summary"]["files_changed"]] == ["/work/shop/Birch.py"]


@pytest.mark.parametrize("form", [form for form in FORMATS if form != "patch"])
def test_no_format_holds_a_word_of_the_other_turns(story, form):
    data = all_bytes(export(story.path, form, turns="2"), form)
    assert [word in data for word in (b"Alder", b"Birch" if form == "receipt" else b"Birch output", b"Cedar")] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("turns", "words"), [("2-", "BC"), ("-2", "AB"), ("1–9", "ABC"), (" 2 - 3", "BC"), ("3..3", "C")]
)
def test_a_range_as_people_type_it(story, turns, words):
    prompts = [node["text"][0] for node in exported(story, turns=turns)["nodes"] if node["kind"] == "User_Query"]
    assert "".join(prompts) == words


@pytest.mark.parametrize(
    ("turns", "cause"),
    [("4", "no turn 4: the session has 3"), ("0", "count from 1"), ("3-2", "earlier"), ("x", "such as")],
)
def test_a_wrong_range_is_refused_with_its_cause(story, turns, cause):
    with pytest.raises(Refusal, match=cause):
        exported(story, turns=turns)


def test_a_later_range_does_not_take_the_cost_of_the_whole_process(story):
    assert exported(story)["summary"]["cost"]["usd"] == 90
    assert 0 < exported(story, turns="3")["summary"]["cost"]["usd"] < 1


def test_the_messages_alone(story):
    files = unzipped(export(story.path, "zip", turns="2-3", messages_only=True))
    nodes = exported(story, turns="2-3", messages_only=True)["nodes"]
    whole = {node["id"]: (node["kind"], node["text"], node["timestamp"]) for node in exported(story)["nodes"]}
    assert [node["text"] for node in nodes] == [
        *(f"{word} {what}" for word in ("Birch", "Cedar") for what in ("prompt", "begins", "ends")),
        "Cedar woke",
    ]
    assert all(whole[node["id"]] == (node["kind"], node["text"], node["timestamp"]) for node in nodes)
    assert not any(word in b"".join(files.values()) for word in (b"Birch thought", b"make Birch", b"Birch report"))
    assert files["NOTES.txt"] == b"Turns 2 to 3 of 3. Only the prompts and Claude's messages.\n"


def test_a_secret_that_is_named_outside_the_range_is_masked_inside_it(log):
    log.prompt("DB_PASSWORD=Zq81xk and someone@mail.example")
    log.finish("Noted")
    log.prompt("Try Zq81xk")
    part = exported(log, turns="2", redact=True)
    assert (part["nodes"][0]["text"], part["masked"]) == ("Try [redacted]", {"password": 1})


@pytest.mark.parametrize("part", [{"turns": "2"}, {"messages_only": True}])
def test_what_a_later_rewind_abandoned_stays_abandoned(log, part):
    log.prompt("Begin")
    fork = log.finish("Begun")["uuid"]
    log.prompt("One way")
    log.finish("Went")
    log.last_uuid = fork
    log.prompt("Another way")
    assert [node["text"] for node in exported(log, **part)["nodes"] if node.get("abandoned")] == ["One way", "Went"]


def test_the_flags(story):
    command = [*WATCHER, "export", story.path, "--format", "md", "--turns", "3", "--messages-only", "--no-redact"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.stderr == "Turn 3 of 3. Only the prompts and Claude's messages.\n"
    assert ["Cedar ends" in done.stdout, "Birch" in done.stdout, "**Tool**" in done.stdout] == [True, False, False]


def test_a_title_tells_nothing_of_other_turns_unless_a_person_gave_it(log):
    for word in ("Alder", "Birch", "Cedar"):
        log.prompt(f"{word} prompt")
        log.title(f"{word} title")
        log.finish("Done")
    assert [exported(log, turns=turns)["title"] for turns in ("1", "2")] == ["Alder title", "Birch prompt"]
    log.write({"type": "custom-title", "customTitle": "Trees"})
    assert exported(log, turns="2")["title"] == "Trees"


def test_a_command_to_the_cli_begins_no_turn(log):
    log.prompt("Go")
    log.finish("Done")
    log.prompt("<command-name>/exit</command-name>")
    part = exported(log, turns="1", messages_only=True)
    assert [(node["kind"], node["text"]) for node in part["nodes"][1:]] == [
        ("Agent_End", "Done"),
        ("User_Query", "/exit"),
    ]
