"""Puts the files of tests/promises/version_1/ into a home. In them, HOME stands for its path."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.systems import DATA

VERSION_1 = Path(__file__).parents[1] / "promises/version_1"


def _text(name, home):
    def in_json(found):
        return json.dumps(str(home / found[1]))[1:-1]

    return re.sub(r"HOME/?([\w./-]*)", in_json, (VERSION_1 / name).read_text("utf-8"))


def lay_out(home, folders):
    """`folders`: by the file's name."""
    for name, folder in folders.items():
        (home / folder).mkdir(parents=True, exist_ok=True)
        (home / folder / name).write_text(_text(name, home), "utf-8")


def lay_out_swarms(home):
    (folder := home / DATA / "agent-watcher/swarms").mkdir(parents=True)
    with closing(sqlite3.connect(folder / "swarms.sqlite3")) as db:
        db.executescript(_text("swarms.sql", home))
