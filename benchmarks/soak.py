"""python -m benchmarks.soak [MINUTES]: 50 busy sessions and 20 clients that come and go, then a look for leaks."""

import asyncio
import random
import shutil
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.crowd import CLIENTS, Follower, keep_writing, start_logs
from testkit.launch import Launched, launched
from testkit.logwriter import Writer
from watcher.live.open_sessions import LINGER_SECONDS

# The real program, which also prints its numbers of tasks and of live objects on a signal.
_COUNTING = """
import asyncio, signal, sys
from watcher.cli import main
signal.signal(signal.SIGUSR1, lambda *_: print("tasks", len(asyncio.all_tasks()), sys.getallocatedblocks(), flush=True))
main()
"""
# An open session's index grows with its log. Rounds of equal load tell a leak from that.
_ROUNDS, _RATE, _SESSIONS_EACH = 5, 10, 8
_SLACK = 1.1


@dataclass
class _Rest:
    lost: int
    tasks: int
    handles: int
    objects: int
    megabytes: int


async def _round(origin: str, logs: list[Writer], seconds: float, dice: random.Random) -> int:
    """Returns the cards lost."""
    names = [log.session_id for log in logs]
    followers = [Follower(origin, dice.sample(names, _SESSIONS_EACH)) for _ in range(CLIENTS)]
    tasks = [asyncio.create_task(follower.come_and_go(dice)) for follower in followers]
    cards = await keep_writing(logs, seconds, _RATE)
    for last in (False, True):
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        if not last:
            tasks = [asyncio.create_task(follower.follow()) for follower in followers]
            await asyncio.sleep(10)
    await asyncio.sleep(LINGER_SECONDS + 4)
    return sum(follower.lost(cards) for follower in followers)


def _at_rest(server: Launched, lost: int) -> _Rest:
    assert server.process.stdout
    process = psutil.Process(server.process.pid)
    process.send_signal(signal.SIGUSR1)
    tasks, objects = map(int, next(line for line in server.process.stdout if line.startswith("tasks")).split()[1:])
    return _Rest(lost, tasks, process.num_fds(), objects, round(process.memory_info().rss / 1e6))


def main(minutes: float) -> None:
    print("| After round | Cards lost | Tasks | File handles | Live objects | Resident |\n|---|---|---|---|---|---|")
    rests, dice = [], random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "config")
        with launched(Path(folder), "--port", 0, "--no-token", command=[sys.executable, "-c", _COUNTING]) as server:
            for number in range(1, _ROUNDS + 1):
                shutil.rmtree(config, ignore_errors=True)
                logs = start_logs(config, f"round-{number}")
                rest = _at_rest(server, asyncio.run(_round(server.origin, logs, 60 * minutes / _ROUNDS, dice)))
                rests.append(rest)
                figures = number, rest.lost, rest.tasks, rest.handles, f"{rest.objects:,}", f"{rest.megabytes} MB"
                print("|", " | ".join(map(str, figures)), "|", flush=True)
    first, last = rests[0], rests[-1]
    holds = (
        not any(rest.lost for rest in rests)
        and last.tasks <= first.tasks
        and last.handles <= first.handles
        and last.objects <= first.objects * _SLACK
        # Python keeps the arenas of its busiest moment, and their number settles in the second round.
        and last.megabytes <= rests[1].megabytes * _SLACK
    )
    sys.exit(0 if holds else "Something was lost or leaked.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 10)
