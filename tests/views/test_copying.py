"""A copied card is what a person would paste."""

import subprocess

import pytest

from tests.support.read import session_of
from tests.support.systems import require_git
from watcher.views.parts import copied_text, shown_parts
from watcher.views.session_at import SessionAt

FILE = "def total():\n\tif cart:\n\t\treturn 1\n\treturn 0\n" + "# filler\n" * 10 + "end = 1"
QUESTION = {
    "question": "Which parts?",
    "header": "Scope",
    "multiSelect": True,
    "options": [{"label": "Cart, tax", "preview": "cart/\ntax/"}, {"label": "tax"}, {"label": "Mail"}],
}


def last_card(log):
    moment = SessionAt(session_of(log.path))
    place = moment, moment.session.main, moment.session.main.nodes[-1]
    parts = shown_parts(*place)
    return parts, copied_text(*place, parts)


def applied(log, folder, original):
    require_git()
    path = folder / "src/my cart.py"
    path.parent.mkdir()
    if original is not None:
        path.write_bytes(original.encode())
    subprocess.run(["git", "apply"], input=last_card(log)[1].encode(), cwd=folder, check=True)
    return path.read_bytes().decode()


@pytest.mark.parametrize(
    ("old", "new", "everywhere"),
    [("return 1", "return 2", False), ("end = 1", "end = 2\n", False), ("def ", "async def ", False), ("1", "9", True)],
)
def test_an_edit_is_a_patch_that_git_applies(log, tmp_path, old, new, everywhere):
    call = log.call(
        "Edit", file_path="/work/shop/src/my cart.py", old_string=old, new_string=new, replace_all=everywhere
    )
    log.result(call, "Updated", extra={"originalFile": FILE})
    assert applied(log, tmp_path, FILE) == FILE.replace(old, new)


def test_the_clis_own_patch_gets_its_tabs_back(log, tmp_path):
    call = log.call("Edit", file_path="/work/shop/src/my cart.py", old_string="\t\treturn 1", new_string="\t\treturn 2")
    lines = [" def total():", "   if cart:", "-    return 1", "+    return 2", "   return 0"]
    log.result(call, "Updated", extra={"structuredPatch": [{"oldStart": 1, "newStart": 1, "lines": lines}]})
    assert applied(log, tmp_path, FILE) == FILE.replace("return 1", "return 2")


def test_a_new_file_is_a_patch_too(log, tmp_path):
    log.result(log.call("Write", file_path="/work/shop/src/my cart.py", content=FILE), "Made", extra={"type": "create"})
    assert applied(log, tmp_path, None) == FILE


def test_todos_are_a_list(log):
    log.todos(["Plan", "Build", "Ship"], 1)
    assert last_card(log)[1] == "- [x] Plan\n- [ ] Build (under way)\n- [ ] Ship"


@pytest.mark.parametrize("has_fields", [True, False])
def test_a_question_keeps_its_header_its_previews_and_all_of_the_answer(log, has_fields):
    answer = "Cart, tax, and search too"
    extra = {"answers": {"Which parts?": answer}, "annotations": {"Which parts?": {"notes": "By Friday"}}}
    words = f'User has answered your questions: "Which parts?"="{answer}". You can now continue.'
    log.result(log.call("AskUserQuestion", questions=[QUESTION]), words, extra=extra if has_fields else None)
    parts, copied = last_card(log)
    assert [part.facts["title"] for part in parts if part.facts] == ["Scope", "Cart, tax"]
    listed = "Which parts?\n\n- [x] Cart, tax\n- [ ] tax\n- [ ] Mail\n\ncart/\ntax/\n\nand search too"
    assert copied == listed + "\n\nBy Friday" * has_fields


def test_a_background_command_shows_its_launch_and_then_its_result(log):
    call = log.call("Bash", command="make")
    log.result(call, "Command running in background with ID: t1", extra={"backgroundTaskId": "t1", "stdout": ""})
    assert [part.text for part in last_card(log)[0]] == ["make", "Command running in background with ID: t1"]
    log.write(
        {"type": "system", "subtype": "task_notification", "task_id": "t1", "status": "completed", "summary": "Built"}
    )
    assert [part.text for part in last_card(log)[0]] == ["make", "Built"]
