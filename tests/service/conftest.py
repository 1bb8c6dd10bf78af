import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from testkit.launch import PATIENCE, WATCHER
from tests.support.systems import ON_WINDOWS


def run(*words, command=WATCHER, cwd=None, **variables):
    words = [*command, *map(str, words)]
    return subprocess.run(
        words, capture_output=True, encoding="utf-8", timeout=PATIENCE, cwd=cwd, env=os.environ | variables
    )


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


class Managers:
    """The stand-ins for all managers, which come first on the PATH."""

    def __init__(self, folder):
        self.folder = folder
        self.name = "Scheduler" if ON_WINDOWS else "Systemd"
        self.standin = [sys.executable, str(Path(__file__).with_name("standin.py")), str(folder)]
        for program in ("systemctl", "loginctl", "launchctl", "schtasks"):
            script(folder / program, f'exec {shlex.join([*self.standin, program])} "$@"')

    def service(self, *words, **variables):
        """Runs `watcher service`, as on the system that has this manager."""
        forced = f"import sys, watcher.cli, watcher.service.managers as m; m._BY_PLATFORM[sys.platform] = m.{self.name}"
        if ON_WINDOWS:  # which would find the real schtasks before any on the PATH
            forced += f"; import subprocess as s; run = s.run; s.run = lambda c, **o: run([*{self.standin}, *c], **o)"
        return run("service", *words, command=[sys.executable, "-c", f"{forced}; watcher.cli.main()"], **variables)

    def status(self):
        return json.loads(self.service("status", "--json").stdout)

    def calls(self):
        return [json.loads(line) for line in (self.folder / "calls").read_text().splitlines()]


@pytest.fixture
def managers(tmp_path, monkeypatch):
    (folder := tmp_path / "managers").mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    yield (made := Managers(folder))
    subprocess.run([*made.standin, "systemctl", "stop"], check=True)


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """The file in which a stand-in browser notes each address that it is given."""
    file = tmp_path / "opened"
    file.touch()
    if ON_WINDOWS:
        (browser := tmp_path / "browser.py").write_text(
            f"import sys\nprint(sys.argv[1], file=open({str(file)!r}, 'a'))"
        )
        monkeypatch.setenv("BROWSER", shlex.join([sys.executable, str(browser), "%s"]))
    else:
        monkeypatch.setenv("BROWSER", str(script(tmp_path / "browser", f'echo "$1" >> {file}')))
    return file
