"""`watcher why`, on a real repository."""

import subprocess

import pytest

from testkit.logwriter import Writer
from tests.support.history import answer, command
from tests.support.outcomes import commit, surcharge
from tests.support.read import nodes_of
from tests.support.systems import require_git


def git(*words):
    require_git()
    person = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"]
    return subprocess.run(["git", *person, *words], capture_output=True, encoding="utf-8", check=True).stdout.strip()


@pytest.fixture
def shop(tmp_path, monkeypatch):
    (folder := tmp_path / "shop").mkdir()
    monkeypatch.chdir(folder)
    git("init")
    return folder


def prompts(subject):
    return [step["prompt"] for step in answer("why", subject)["steps"]]


def write(log, path, text):
    log.result(log.call("Write", file_path=str(path), content=text), "Created", extra={"type": "create"})


def test_a_hash_of_any_length_leads_to_the_step_that_made_it_and_to_none_that_printed_it(log, other):
    surcharge(log)
    other.prompt("What is new?")
    other.bash("git log --oneline", "Look", "e4f5a6b Round it up")
    made = [node["id"] for node in nodes_of(log) if "Round it up" in node["preview"] and "tool" in node]
    for subject in ("e4f5", "E4F5A6B", "e4f5a6b" + "0" * 33):
        (step,) = answer("why", subject)["steps"]
        assert (step["run_id"], [step["node_id"]], step["prompt"]) == ("one", made, "Round it up to whole euros")
    assert "Prompt: `Round it up to whole euros`" in command("why", "e4f5a6b").out
    assert "no session made a commit" in command("why", "0123456").errors


def test_a_rebased_commit_is_found_by_its_subject_and_files(config, shop):
    for name, file in (("right", "ship.py"), ("wrong", "tax.py")):
        log = Writer.within(config, name, str(shop))
        log.prompt(f"The {name} prompt")
        log.edit(file, "a\n", "b\n")
        commit(log, "1234567", "Fix it")
    (shop / "ship.py").write_text("b\n")
    git("add", ".")
    git("commit", "-m", "Fix it", f"--date=@{int(log.now) - 30}")
    assert prompts(git("rev-parse", "HEAD")) == prompts("HEAD") == ["The right prompt"]
    assert "by time, subject and files" in command("why", "HEAD").out
    git("commit", "--amend", "-m", "By a person")
    assert prompts("HEAD") == []


def test_a_file_has_its_edits_from_every_session_and_worktree_but_no_reads(config, shop):
    (shop / "ship.py").write_text("b\n")
    folders = {"first": shop, "worktree": shop / ".claude/worktrees/islands", "elsewhere": shop.with_name("docs")}
    for minute, (name, folder) in enumerate(folders.items()):
        log = Writer.within(config, name, str(folder), 1.78e9 + 60 * minute)
        log.prompt(name)
        log.read("ship.py", "a")
        log.edit("ship.py", "a\n", "b\n")
        log.result(log.call("Edit", file_path=f"{folder}/ship.py"), "String to replace not found", error=True)
    assert prompts("ship.py") == prompts("./ship.py") == prompts(shop / "ship.py") == ["worktree", "first"]
    (shop / "ship.py").unlink()
    assert prompts("docs/ship.py") == ["elsewhere"]


def test_a_line_is_found_by_its_words_wherever_it_has_moved(config, shop):
    log = Writer.within(config, "one", str(shop))
    log.prompt("Write it")
    write(log, shop / "ship.js", "function base() {\n  return 5;\n}\n")
    log.prompt("Add islands")
    child = log.spawn("general-purpose", "Add", "Add the function")
    child.edit("ship.js", "", "function island() {\n  return 7;\n}\n", line=4)
    log.collect(child, "Added")
    lines = ["// by a person", "function base() {", "\treturn 5;", "}", "function island() {", "  return 7;", "}"]
    (shop / "ship.js").write_bytes(b"\xef\xbb\xbf" + "\r\n".join(lines).encode())
    assert [prompts(f"ship.js:{line}") for line in range(1, 8)] == [[], *[["Write it"]] * 3, *[["Add islands"]] * 3]
    assert prompts("ship.js:6:3") == prompts("ship.js#L6") == ["Add islands"]
    assert "has no line 8" in command("why", "ship.js:8").errors


def test_the_lines_of_a_file_that_is_gone_are_followed_by_number(log):
    log.prompt("Write it")
    write(log, "/work/shop/ship.py", "one\ntwo\nthree\n")
    log.prompt("Put two lines in the place of the first")
    log.edit("ship.py", "one\n", "zero\nhalf\n")
    second = "Put two lines in the place of the first"
    assert [prompts(f"ship.py:{line}") for line in (2, 3, 4, 5)] == [[second], ["Write it"], ["Write it"], []]


@pytest.mark.parametrize("subject", ["", " ", "x" * 5000])
def test_a_subject_that_names_nothing_is_refused(log, subject):
    log.prompt("Go")
    assert "name a commit, a file, or a line" in command("why", subject).errors


@pytest.mark.parametrize(
    ("subject", "seconds_later", "found"),
    [("Fix lint", 9 * 86_400, []), ("Fix lint", -9 * 86_400, []), ("Reworded", -1, ["Go"]), ("Reworded", 20, [])],
)
def test_a_commit_is_an_agents_only_if_it_was_authored_during_its_call(config, shop, subject, seconds_later, found):
    log = Writer.within(config, "one", str(shop))
    log.prompt("Go")
    log.edit("ship.py", "a\n", "b\n")
    commit(log, "1234567", "Fix lint")
    (shop / "ship.py").write_text("b\n")
    git("add", ".")
    git("commit", "-m", subject, f"--date=@{int(log.now) + seconds_later}")
    assert prompts("HEAD") == found


def test_a_background_subagents_step_has_the_prompt_that_started_it(log):
    log.prompt("Write it in the background")
    child = log.spawn("general-purpose", "Write", "Write it")
    log.launch(child)
    log.finish("Launched")
    log.prompt("What is a monad?")
    child.now = log.now + 5
    child.edit("ship.py", "a\n", "b\n")
    grandchild = child.spawn("general-purpose", "Tax", "Write the tax")
    grandchild.edit("tax.py", "a\n", "b\n")
    assert prompts("ship.py") == prompts("tax.py") == ["Write it in the background"]


def test_a_file_that_a_command_wrote_is_found(config, shop):
    log = Writer.within(config, "one", str(shop))
    log.prompt("Write it")
    log.bash("cat > ship.py <<'EOF'\ndef ship(): pass\nrate = 1\nEOF", "Write", "")
    log.prompt("Raise it")
    log.bash("sed -i s/1/2/ ship.py", "Edit", "")
    (shop / "ship.py").write_text("def ship(): pass\nrate = 2\n")
    assert (prompts("ship.py"), prompts("ship.py:1")) == (["Raise it", "Write it"], ["Write it"])
    assert [(step["is_commit"], step["added"]) for step in answer("why", "ship.py")["steps"]] == [(False, None)] * 2
