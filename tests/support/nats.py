"""Machines that run the real `watcher send`, and a follower within the test."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager, contextmanager

import nats

from testkit import launch
from testkit.launch import WATCHER, scratch_variables
from testkit.logwriter import Writer
from tests.support.machines import files_in
from watcher.base.tasks import repeating
from watcher.machines.nats.follower import Follower


class Box:
    """Another machine, with a home of its own."""

    def __init__(self, home, url, name="devbox"):
        self.home, self.url, self.name = home, url, name
        (home / "config/projects").mkdir(parents=True)

    def log(self, session_id, **options):
        return Writer.within(self.home / "config", session_id, **options)

    @property
    def files(self):
        return files_in(self.home / "config/projects")

    def start(self, *flags, **variables):
        words = [*WATCHER, "send", self.url, "--as", self.name, *flags]
        environment = os.environ | scratch_variables(self.home) | variables
        return subprocess.Popen(
            words, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )

    @contextmanager
    def sending(self, *flags, **variables):
        with self.start(*flags, **variables) as process:
            try:
                yield process
            finally:
                process.kill()

    def send_once(self, *flags, status=0, **variables):
        with self.sending("--once", *flags, **variables) as process:
            said = process.communicate(timeout=launch.PATIENCE)[0]
        assert process.returncode == status and "Traceback" not in said, said
        return said


def following(url):
    return repeating(Follower(url, lambda paths: None).follow)


@asynccontextmanager
async def jetstream_of(url, **options):
    async with await nats.connect(url, allow_reconnect=False, **options) as client:
        yield client.jetstream()


async def until(condition):
    async with asyncio.timeout(launch.PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.05)
    return found
