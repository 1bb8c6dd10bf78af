"""A home with sessions of all four programs, and what the commands say of it."""

import shutil

from testkit.gemini_writer import GeminiWriter
from testkit.logwriter import Writer
from tests.support import codex_stories, gemini_stories, opencode_stories
from tests.support.history import answer, fork
from tests.support.keeping import age
from tests.support.outcomes import surcharge, wrong_command
from tests.support.stories import tell_story

PAUSES = (0.01, 1, 40)
QUESTIONS = (
    ("usage", "--by", "session"),
    ("usage", "--by", "model"),
    ("ls", "--limit", "1000"),
    ("digest", "--since", "2020-01-01"),
    ("troubles", "--since", "2020-01-01"),
    ("search", "cart", "--limit", "1000"),
    ("search", "task", "--limit", "1000"),
    ("why", "a1b2c3d"),
)


def fill(home, seed):
    config = home / "config"
    surcharge(Writer.within(config, "islands"))
    for number in range(3):
        tell_story(log := Writer.within(config, f"s{number}"), 3 * seed + number, damage=False)
        wrong_command(log)
    fork(Writer.within(config, "s0"), Writer.within(config, "copy"))
    for stories in (codex_stories, gemini_stories, opencode_stories):
        stories.tell_story(home, seed, PAUSES)
    rewritten = GeminiWriter.within(home, "0a1e0c3b-7d42-4f6e-9b10-2c8e4d6f0a12", form="whole")
    rewritten.prompt("Empty the cart")
    rewritten.shell("pytest", "5 passed in 0.1s")
    rewritten.reply("It is empty.")
    for path in home.rglob("*"):
        age(path, days=1)  # or a status would tell how many seconds have passed


def _leaves(value, place):
    if isinstance(value, dict | list) and value:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{place}.{key}")
    else:
        yield place, value


def answers():
    """Gives every value of every answer by its place, so that a failing test names what differs."""
    return dict(leaf for question in QUESTIONS for leaf in _leaves(answer(*question), " ".join(question[:3])))


def own_folders(home):
    return sorted(home.glob("*/agent-watcher"))


def start_anew(home):
    for folder in own_folders(home):
        shutil.rmtree(folder)


def own_files(home):
    """Gives the names of the watcher's files, without those that SQLite keeps beside an open database."""
    paths = (path for folder in own_folders(home) for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(home) for path in paths if not path.name.endswith(("-wal", "-shm"))}
