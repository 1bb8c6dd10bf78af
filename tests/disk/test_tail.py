"""A write moves a file's mtime before its size, and a check can fall between the two."""

import os

import pytest

from watcher.disk.tail import Tail

SIZE = 100_000


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_new_mtime_that_several_appends_follow_is_left_to_the_audit(tmp_path, is_edited):
    (path := tmp_path / "log").write_bytes(b"a" * SIZE)
    tail = Tail(str(path))
    tail.check(0)
    tail.read(SIZE)
    if is_edited:
        path.write_bytes(b"a" * (SIZE // 2) + b"b" + b"a" * (SIZE // 2 - 1))
    os.utime(path, (1, 1))
    assert tail.check(1) == "ok"
    with path.open("ab") as file:
        file.write(b"more")
    assert (tail.check(2), tail.needs_audit, tail.audit(SIZE)) == ("ok", True, None if is_edited else SIZE)
