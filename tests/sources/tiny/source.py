"""The logs of a made-up program, Tiny. This is all that it takes to add one.

Tiny writes `~/.tiny/ID.tiny`, where each line has `at` in milliseconds and is one of these:

    {"user": "Run the tests", "folder": "/work/shop"}
    {"run": "pytest", "id": "c1", "reply": "r1", "model": "gpt-4o", "tokens": [1000, 20]}
    {"ran": "c1", "output": "3 passed", "code": 0}
    {"said": "They pass.", "reply": "r2", "model": "gpt-4o", "tokens": [1100, 5]}
"""

import os

from watcher.base.fields import as_count, as_id, as_text
from watcher.model.calls import Call, Result
from watcher.model.dialect import Dialect
from watcher.model.records import Record
from watcher.model.steps import AssistantText, Prompt, Reply
from watcher.sources.source import Root, Source


class TinyCommand(Call):
    def script(self):
        return as_text(self.input.get("line"))


class TinyRecord(Record):
    @property
    def cwd(self):
        return as_text(self.raw.get("folder"))


def _steps(raw):
    if "user" in raw:
        return [Prompt(as_text(raw["user"]))]
    if "run" in raw:
        return [TinyCommand(as_id(raw.get("id")), "run", {"line": raw["run"]}, "shell")]
    if "ran" in raw:
        return [Result(as_id(raw["ran"]), "error" if raw.get("code") else "ok", as_text(raw.get("output")))]
    if "said" in raw:
        return [AssistantText(as_text(raw["said"]), ends_turn=True)]
    return []


def _reply(raw):
    match raw.get("tokens"):
        case [sent, written]:
            usage = as_count(sent), 0, 0, as_count(written), 0
            return Reply(as_id(raw.get("reply")), as_text(raw.get("model")), usage)
    return None


class TinyDialect(Dialect):
    program, name, speaker = "tiny", "Tiny", "Tiny"

    def read_record(self, raw):
        return TinyRecord(raw, "", as_count(raw.get("at")) or None, _steps(raw), _reply(raw))


class TinySource(Source):
    dialect = TinyDialect()

    def default_roots(self):
        return [Root(os.path.expanduser("~/.tiny"), program="tiny")]

    def is_log(self, path):
        return path.endswith(".tiny")

    def session_id(self, path):
        return os.path.basename(path).removesuffix(".tiny")


SOURCE = TinySource
