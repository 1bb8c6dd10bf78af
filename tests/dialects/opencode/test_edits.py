"""The patch of a session applies, although OpenCode takes the shared indentation off its diffs."""

import difflib
import subprocess
import textwrap

import pytest

from testkit.opencode_store import PROJECT
from tests.support.opencode import mirrored, only
from tests.support.read import calls, export
from tests.support.systems import require_git

BEFORE = "class Cart:\n" + "".join(f"    item_{number} = {number}\n" for number in range(12))
AFTER = BEFORE.replace("item_6 = 6", "item_6 = 60")
PATH = f"{PROJECT}/cart.py"


def diff_of(before, after, is_trimmed=True):
    _, _, header, *lines = difflib.unified_diff(before.splitlines(True), after.splitlines(True))
    texts = "".join(line[1:] for line in lines)
    texts = (textwrap.dedent(texts) if is_trimmed else texts).splitlines(True)
    return "--- a\n+++ b\n" + header + "".join(line[0] + text for line, text in zip(lines, texts, strict=True))


@pytest.fixture
def patched(tmp_path):
    def apply(files):
        folder = tmp_path / "project"
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
        require_git()
        subprocess.run(["git", "apply"], input=export(mirrored(), "patch"), cwd=folder, check=True)
        return {path.name: path.read_text() for path in folder.iterdir()}

    return apply


def read(reply, form):
    rows = list(enumerate(BEFORE.splitlines(), 1))
    output = {
        "files": "<file>\n"
        + "".join(f"{at:05}| {row}\n" for at, row in [*rows, (14, "")])
        + "\n(End of file)\n</file>",
        "1.x": "<path>p</path>\n<content>\n" + "".join(f"{at}: {row}\n" for at, row in rows) + "\n(End of file)",
        "2.x": "Read file p, lines 1-13" + "".join(f"\n{at}: {row}" for at, row in rows),
    }
    reply.answer(reply.call("read", filePath="cart.py"), output[form])


@pytest.mark.parametrize("old", ["= 6", "    item_6 = 6", "5\n    item_6 = 6"])
def test_an_edit(store, patched, old):
    reply = store.session().reply()
    if old == "= 6":  # nothing else tells its indentation
        read(reply, store.form)
    metadata = {"diff": diff_of(BEFORE, AFTER)}
    if store.form == "2.x":
        metadata = {"files": [{"file": "cart.py", "patch": diff_of(BEFORE, AFTER, is_trimmed=False)}]}
    reply.answer(reply.call("edit", filePath=PATH, oldString=old, newString=old + "0"), **metadata).end()
    assert patched({"cart.py": BEFORE}) == {"cart.py": AFTER}


@only("1.x")
def test_deleting_the_end_of_a_line_leaves_its_line_break(store, patched):
    reply, after = store.session().reply(), BEFORE.replace(" = 6", "")
    read(reply, store.form)
    reply.answer(reply.call("edit", filePath=PATH, oldString=" = 6", newString=""), diff=diff_of(BEFORE, after)).end()
    assert patched({"cart.py": BEFORE}) == {"cart.py": after}


def test_writes(store, patched):
    reply = store.session().reply()
    read(reply, store.form)
    reply.answer(reply.call("write", filePath=PATH, content=AFTER), exists=True)
    reply.answer(reply.call("write", filePath="new.txt", content="new\n"), exists=False).end()
    assert patched({"cart.py": BEFORE}) == {"cart.py": AFTER, "new.txt": "new\n"}


@only("1.x")
def test_a_patch_has_a_card_for_each_file(store, patched):
    text = (
        "*** Begin Patch\n*** Update File: cart.py\n*** Move to: basket.py\n@@\n-    item_6 = 6\n+    item_6 = 60\n"
        "*** Add File: new.txt\n+  new\n*** Delete File: old.txt\n*** End Patch"
    )
    files = [
        {"filePath": PATH, "type": "move", "patch": diff_of(BEFORE, AFTER)},
        {"filePath": f"{PROJECT}/new.txt", "type": "add", "patch": diff_of("", "  new\n")},
        {"filePath": f"{PROJECT}/old.txt", "type": "delete", "patch": diff_of("old\n", "")},
    ]
    reply = store.session().reply()
    call = reply.call("apply_patch", patchText=text)
    reply.answer(call, "Success", files=files).end()
    assert [one["id"] for one in calls(mirrored())] == [call["callID"] + ending for ending in ("", "-2", "-3")]
    assert patched({"cart.py": BEFORE, "old.txt": "old\n"}) == {"basket.py": AFTER, "new.txt": "  new\n"}
