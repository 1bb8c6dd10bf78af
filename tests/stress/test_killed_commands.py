"""kill -9 between two writes that the seed chooses. Afterwards all is as after a run that nothing has disturbed."""

import asyncio
import random
import subprocess
import sys

from tests.stress.busy_home import answers, fill, own_files, start_anew
from tests.stress.dying import PIECE_BYTES, as_if_large, counting_uses, receive
from tests.support.folders import contents
from tests.support.history import command
from tests.support.keeping import kept_contents
from tests.support.machines import all_outgoing, files_in, mirrored
from tests.support.node import PROJECT
from tests.support.systems import KILLED_BY_9
from watcher.machines.frames import Holdings

# The first mirrors OpenCode and Gemini, and counts tokens. The others read the calls, index the words, and copy.
STAGES = (["usage"], ["ls"], ["search", "cart"], ["keep"])


def uses_of(words):
    with counting_uses() as uses:
        assert command(*words).status == 0
    return next(uses)


def is_killed_at(use, words):
    line = [sys.executable, "-m", "tests.stress.dying", str(use), *words]
    run = subprocess.run(line, capture_output=True, encoding="utf-8", cwd=PROJECT)
    assert (run.returncode in (0, KILLED_BY_9), run.stderr) == (True, "")
    return run.returncode != 0


def test_while_logs_are_mirrored_read_indexed_and_copied(home, config, prices_at_hand, monkeypatch, seed):
    fill(home, seed)
    start_anew(home)
    as_if_large(monkeypatch.setattr)
    uses = [uses_of(words) for words in STAGES]
    expected, files, copies = answers(), own_files(home), kept_contents(home)
    start_anew(home)
    dice, kills = random.Random(seed), 0
    for words, count in zip(STAGES, uses, strict=True):
        kills += is_killed_at(dice.randrange(1, count), words)
        if dice.random() < 0.7:  # or the next stage is killed in what this one has left
            assert command(*words).errors == ""
    assert kills and command("keep").errors == ""
    assert answers() == expected
    assert (own_files(home), kept_contents(home)) == (files, copies)
    assert copies.items() >= {("config" / name, data) for name, data in contents(config).items()}


def test_while_another_machine_is_mirrored(home, config, seed):
    """The receiver is killed while it takes all files, and then while they grow, are rewritten and go."""
    fill(home, seed)
    dice, logs = random.Random(seed), sorted(config.glob("projects/*/*.jsonl"))
    for _ in range(2):
        frames = len(asyncio.run(all_outgoing(Holdings(piece_bytes=PIECE_BYTES))))
        is_killed_at(dice.randrange(1, 4 * frames), ["receive"])
        logs[0].write_bytes(logs[0].read_bytes() + b"{}\n" * PIECE_BYTES)
        logs[1].write_bytes(logs[1].read_bytes()[dice.randrange(1000) :])
    receive()
    assert mirrored() == files_in(config / "projects")
    assert mirrored(within="codex") == files_in(home / ".codex")
    assert [name for name in own_files(home) if "drafts" in name.parts or name.name.startswith(".watcher-")] == []
