"""python -m benchmarks.soak [MINUTES]: 50 busy sessions and 20 clients that come and go, then a look for leaks."""

import asyncio
import random
import signal
import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks.crowd import CLIENTS, Follower, keep_writing, start_logs
from scripts.launch import launched
from scripts.logwriter import Writer
from watcher.server.hub import LINGER_SECONDS

# The real program, which also prints its numbers of tasks and of live objects on a signal.
_COUNTING = """
import asyncio, signal, sys
from watcher.cli import main
signal.signal(signal.SIGUSR1, lambda *_: print("tasks", len(asyncio.all_tasks()), sys.getallocatedblocks(), flush=True))
main()
"""
_RATE, _SESSIONS_EACH = 10, 8
# The board holds between 64 and 256 kB of each active log, so the number of live objects swings.
_OBJECTS_SLACK = 1.5


async def _round(origin: str, logs: list[Writer], seconds: float, cards: int) -> tuple[int, int]:
    """Returns the cards lost, and the cards in each log."""
    dice, names = random.Random(cards), [log.session_id for log in logs]
    followers = [Follower(origin, dice.sample(names, _SESSIONS_EACH)) for _ in range(CLIENTS)]
    tasks = [asyncio.create_task(follower.come_and_go(dice)) for follower in followers]
    cards += await keep_writing(logs, seconds, _RATE) - 1
    for last in (False, True):
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        if not last:
            tasks = [asyncio.create_task(follower.follow()) for follower in followers]
            await asyncio.sleep(10)
    await asyncio.sleep(LINGER_SECONDS + 4)
    return sum(follower.lost(cards) for follower in followers), cards


def main(minutes: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        logs = start_logs(Path(folder, "config"))
        with launched(Path(folder), "--port", 0, "--no-token", command=[sys.executable, "-c", _COUNTING]) as server:
            process, rests, cards = psutil.Process(server.process.pid), [], 1
            assert server.process.stdout
            for stage, seconds in (("warm-up", 30), ("soak", 60 * minutes)):
                lost, cards = asyncio.run(_round(server.origin, logs, seconds, cards))
                process.send_signal(signal.SIGUSR1)
                told = next(line for line in server.process.stdout if line.startswith("tasks"))
                tasks, objects = map(int, told.split()[1:])
                megabytes = round(process.memory_info().rss / 1e6)
                rests.append((lost, tasks, process.num_fds(), objects))
                print(
                    f"After the {stage}: {cards * len(logs):,} cards, {lost} lost; "
                    f"{tasks} tasks, {process.num_fds()} handles, {objects:,} objects, {megabytes} MB"
                )
    before, after = rests
    holds = (
        before[0] == after[0] == 0
        and after[1] <= before[1]
        and after[2] <= before[2]
        and after[3] <= before[3] * _OBJECTS_SLACK
    )
    sys.exit(0 if holds else "Something was lost or leaked.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 10)
