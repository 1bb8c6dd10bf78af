"""Changes JSON at places that a seed chooses: to odd values, and to values that stand elsewhere in it."""

import json
import sqlite3
from contextlib import closing, suppress

ODD = [None, True, -1, 0, 2**63, 10**30, 1.5, 1e300, "", " ", "\0\ud83d", "../x", "/", "9" * 5000, "{", "é" * 300]
ODD += [[], [1], [None], [[]], [{}], {}, {"a": None}, {"type": []}, "0001-01-01T00:00:00Z", "9999-12-31T23:59:59-23:00"]


class Spoiler:
    def __init__(self, dice, share):
        self._dice, self._share = dice, share
        self._seen = {}  # by the name of their field

    def value(self, value, name=""):
        dice, others = self._dice, self._seen.setdefault(name, [])
        others.append(value)
        if dice.random() < self._share:
            return dice.choice(dice.choice((ODD, others)))
        if isinstance(value, dict):
            return {key: self.value(item, key) for key, item in value.items() if dice.random() > self._share / 3}
        if isinstance(value, list):
            return [self.value(item, name) for item in value]
        if isinstance(value, str) and dice.random() < self._share:
            cut = dice.randrange(len(value) + 1)
            return dice.choice((value[:cut], value[cut:], value[:cut] + value))
        return self.text(value) if isinstance(value, str) and value.startswith("{") else value

    def text(self, text):
        with suppress(ValueError):
            return json.dumps(self.value(json.loads(text)))
        return text

    def file(self, path):
        if path.suffix == ".json":
            path.write_text(self.text(path.read_text("utf-8")), "utf-8")
        elif path.suffix == ".jsonl":
            first, *lines = path.read_text("utf-8").split("\n")
            for _ in range(round(self._share * len(lines))):
                lines.insert(self._dice.randrange(len(lines)), self._dice.choice(lines))
                del lines[self._dice.randrange(len(lines))]
            path.write_text("\n".join(map(self.text, [first, *lines])) + "\n", "utf-8")
        elif path.suffix == ".db":
            self._database(path)

    def _cell(self, cell, column):
        spoiled = self.value(cell, column)
        if isinstance(spoiled, str):
            return spoiled.encode(errors="replace").decode()
        is_too_large = isinstance(spoiled, int) and spoiled >= 2**63
        return json.dumps(spoiled).encode() if is_too_large or isinstance(spoiled, list | dict) else spoiled

    def _database(self, path):
        with closing(sqlite3.connect(path)) as db, db:
            db.create_function("spoiled", 2, self._cell)
            for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                for (column,) in db.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall():
                    db.execute(f'UPDATE OR IGNORE "{table}" SET "{column}" = spoiled("{column}", ?)', [column])
