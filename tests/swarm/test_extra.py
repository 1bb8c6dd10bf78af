"""Libraries that are loaded late."""

import sys
import threading
from types import SimpleNamespace

from watcher.swarm.extra import IMPORTING, load


def can_another_thread_import():
    answers = []

    def try_lock():
        answers.append(IMPORTING.acquire(blocking=False))
        if answers[0]:
            IMPORTING.release()

    thread = threading.Thread(target=try_lock)
    thread.start()
    thread.join()
    return answers[0]


async def test_no_other_late_import_can_begin_while_a_library_loads(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "probe", SimpleNamespace(ask=can_another_thread_import))
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "late_library.py").write_text("import probe\nwas_open_to_others = probe.ask()\n")
    await load("late_library")
    assert sys.modules.pop("late_library").was_open_to_others is False
    assert can_another_thread_import()
