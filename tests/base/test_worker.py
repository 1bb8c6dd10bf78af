"""The helper process. This module is also the one that it runs."""

import os
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.support.systems import needs_signals
from watcher.base.errors import Refusal
from watcher.base.worker import Worker, WorkerFailed, run_worker


def obey(request, reply):
    reply(os.getpid())
    if request == "refuse":
        raise Refusal("not that")
    if request == "crash":
        os._exit(1)
    if request == "hang":
        time.sleep(600)
    reply(request)


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    with closing(Worker(__name__)) as made:
        yield made


def test_one_process_answers_on_after_a_refusal(worker):
    pid, echo = worker.ask({"text": "a\nb 字"})
    with pytest.raises(Refusal, match="not that"):
        list(worker.ask("refuse"))
    assert (echo, list(worker.ask(1))) == ({"text": "a\nb 字"}, [pid, 1])


@pytest.mark.parametrize(("order", "seconds"), [("crash", None), ("hang", 0.05)])
def test_a_crash_and_a_hang_are_failures(worker, order, seconds):
    with pytest.raises(WorkerFailed):
        list(worker.ask(order, seconds))


async def test_a_coroutine_gets_the_replies_and_then_the_refusal(worker):
    pid, echo = [reply async for reply in worker.replies_to("echo")]
    replies = worker.replies_to("refuse")
    assert (echo, await anext(replies)) == ("echo", pid)
    with pytest.raises(Refusal, match="not that"):
        await anext(replies)


async def test_a_request_never_gets_the_replies_of_one_whose_asker_has_left(worker):
    left = worker.replies_to("first")
    pid = await anext(left)
    await left.aclose()
    assert [reply async for reply in worker.replies_to("second")] == [pid, "second"]


async def test_closing_it_ends_the_wait_of_a_coroutine(worker):
    replies = worker.replies_to("hang")
    await anext(replies)
    worker.close()
    with pytest.raises(WorkerFailed):
        await anext(replies)


@needs_signals
def test_a_ctrl_c_in_its_parents_terminal_does_not_reach_it(worker):
    assert os.getpgid(worker._process.pid) != os.getpgid(0)


def test_it_ends_in_mid_work_when_its_parent_is_gone(worker):
    process = psutil.Process(next(worker.ask("hang")))
    worker._process.stdin.close()
    assert process.wait(20) == 0


if __name__ == "__main__":
    run_worker(obey)
