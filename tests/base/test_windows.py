"""What Windows does differently. All but the marked tests hold on every system."""

import ntpath
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from testkit.launch import WATCHER
from tests.support.systems import only_on_windows
from watcher.base import command_lines, windows
from watcher.base.state_files import make_private_folder
from watcher.disk.files import is_readable, open_regular
from watcher.service.log import MAX_LOG_BYTES, last_lines, log_path, opened_log
from watcher.sessions.project_files import is_local
from watcher.sources.roots import named_root
from watcher.storage.kept import copy_of, original_of
from watcher.storage.machines import machine_of, mirror_folder
from watcher.storage.mirrors import mirror_of


def test_a_log_that_is_being_read_can_be_renamed_and_deleted(tmp_path):
    (path := tmp_path / "店.jsonl").write_bytes(b"one\r\n\x1atwo")
    with open_regular(str(path)) as file:
        path.rename(tmp_path / "moved.jsonl").unlink()
        assert file.read() == b"one\r\n\x1atwo"
    assert not list(tmp_path.glob("*.jsonl"))
    with pytest.raises(FileNotFoundError):
        open_regular(str(path))


@only_on_windows
def test_replacing_waits_for_a_reader_but_not_for_ever(tmp_path, monkeypatch):
    (path := tmp_path / "file").write_text("old")
    (draft := tmp_path / "draft").write_text("new")
    with path.open() as reader:
        with pytest.raises(PermissionError):
            windows.replace_file(draft, path)
        monkeypatch.setattr(windows, "time", SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: reader.close()))
        windows.replace_file(draft, path)
    assert path.read_text() == "new"


def test_the_services_log_is_rotated_while_somebody_reads_it():
    log_path().parent.mkdir(parents=True)
    log_path().write_text("x" * MAX_LOG_BYTES)
    log = opened_log()
    with log_path().open():
        log.info("the next line")
    log.handlers[0].close()
    assert [line.split(" ", 2)[2] for line in last_lines(5)] == ["the next line"]
    assert os.path.getsize(f"{log_path()}.1") == MAX_LOG_BYTES


@only_on_windows
def test_a_copys_path_may_be_longer_than_260_characters():
    log = "C:\\" + "\\".join(["folder" * 10] * 4) + "\\one.jsonl"
    copy = copy_of(log)
    assert (copy[:4], len(copy) > 260, original_of(copy)) == ("\\\\?\\", True, log)
    make_private_folder(os.path.dirname(copy))
    open(copy, "wb").close()
    open_regular(copy).close()
    assert copy_of(windows.for_long_paths(log)) == copy_of(log.replace("\\", "/")) == copy
    assert windows.without_long_prefix(r"\\?\UNC\server\share") == r"\\server\share"
    assert windows.for_long_paths(r"\\server\share\kept") == r"\\?\UNC\server\share\kept"


@only_on_windows
def test_a_mirrors_path_may_be_long_too_and_has_one_spelling():
    of_machine = os.path.join(mirror_folder("far"), "claude", "one.jsonl")
    for log in (of_machine, os.path.join(mirror_of(r"C:\store.db"), "one.jsonl")):
        make_private_folder(os.path.dirname(log))
        open(log, "wb").close()
        named = named_root(windows.without_long_prefix(log)).path
        assert (log[:4], original_of(copy_of(log)), named) == ("\\\\?\\", log, log)
    assert machine_of(of_machine) == "far"


@only_on_windows
def test_a_file_that_another_program_shares_with_nobody_is_not_readable(log):
    import _winapi

    log.prompt("Go")
    held = _winapi.CreateFile(str(log.path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    assert (is_readable(str(log.path)), is_readable(str(log.path.parent))) == (False, True)
    _winapi.CloseHandle(held)
    assert is_readable(str(log.path))


def test_a_command_to_paste_is_for_powershell_on_windows(monkeypatch):
    monkeypatch.setattr(command_lines, "sys", SimpleNamespace(platform="win32"))
    install = command_lines.command_line(r"C:\My Python\python.exe", "-m", "pip", "install", "agent-watcher[mcp]")
    assert install == r"& 'C:\My Python\python.exe' -m pip install 'agent-watcher[mcp]'"
    assert command_lines.and_then(command_lines.removing(r"C:\O'Hara\[1]"), "watcher usage") == (
        r"Remove-Item -LiteralPath ('C:\O' + [char]39 + 'Hara\[1]'); if ($?) { watcher usage }"
    )


def test_chinese_goes_into_a_pipe_as_utf_8(log):
    log.prompt("修复结账")
    assert "修复结账".encode() in subprocess.run([*WATCHER, "ls"], capture_output=True, check=True).stdout


@only_on_windows
def test_colours_are_turned_on_in_a_console_and_not_elsewhere():
    script = (
        "from watcher.base.windows import turn_on_escapes; import os; console = os.open('CONOUT$', os.O_RDWR); "
        "print(turn_on_escapes(console), turn_on_escapes(1))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW
    )
    assert done.stdout.split() == [b"True", b"False"]


@only_on_windows
@pytest.mark.parametrize("words", [["--control", "--no-open", "--port", "0"], ["connect"], ["doctor"]])
def test_each_command_says_that_control_is_missing(config, words):
    done = subprocess.run([*WATCHER, *words], capture_output=True)
    assert b"control needs Linux or macOS" in done.stdout + done.stderr
    assert done.returncode == (0 if words == ["doctor"] else 2)


def test_a_path_from_a_log_never_leads_to_a_share(monkeypatch):
    monkeypatch.setattr("watcher.sessions.project_files.os", SimpleNamespace(path=ntpath))
    assert is_local(r"C:\shop\a.txt")
    assert not any(map(is_local, (r"\\host\a\b", "//host/a/b", r"\\?\UNC\host\a\b", r"\??\UNC\host\a\b")))
