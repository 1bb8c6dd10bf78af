"""Looks at the kept copies as another program would."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from tests.support.folders import contents
from tests.support.history import command
from tests.support.systems import DATA, KILLED_BY_9
from watcher.base.windows import for_long_paths, without_long_prefix

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_KILLED_AT_A_CALL = """
import os, sys
from watcher import cli

name, calls_left = sys.argv.pop(1), [int(sys.argv.pop(1))]
real = getattr(os, name)

def counted(*words, **more):
    calls_left[0] -= 1
    return real(*words, **more) if calls_left[0] else os.kill(os.getpid(), 9)

setattr(os, name, counted)
cli.main()
"""


def kept_folder():
    return Path(for_long_paths(os.environ["HOME"]), DATA, "agent-watcher/kept")


def without_top(path):
    """Gives a whole path as it is repeated under another folder."""
    return without_long_prefix(str(path)).replace(":\\", "\\", 1).lstrip("/")


def _repeated(path):
    return kept_folder() / "files" / without_top(path)


def copy_of(path):
    return _repeated(f"{path}.zst")


def unpacked(copy):
    return zstd.decompress(copy.read_bytes())


def kept_contents(folder):
    """What the copies of the files below a folder hold, by the names of those files."""
    copies = contents(_repeated(folder))
    return {name.with_suffix(""): zstd.decompress(data) for name, data in copies.items()}


def kept_ids():
    copies = (path for path in kept_folder().glob("files/**/*.jsonl.zst") if re.match("-|[A-Z]--", path.parent.name))
    return sorted(path.name.removesuffix(".jsonl.zst") for path in copies)


def nodes_of(run_id):
    return json.loads(command("export", run_id).out)["nodes"]


def subagent_log(log):
    return next(log.path.with_suffix("").glob("subagents/*.jsonl"))


def age(path, days):
    os.utime(path, (time.time() - days * 86_400,) * 2)


def killed(function, at_call, *words):
    """Runs a command that is killed at that call of a function of `os`. Tells whether it came so far."""
    run = subprocess.run([sys.executable, "-c", _KILLED_AT_A_CALL, function, str(at_call), *words], capture_output=True)
    assert run.returncode in (0, KILLED_BY_9), run.stderr
    return run.returncode != 0
