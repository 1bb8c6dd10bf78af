"""python -m scripts.fuzz [TARGET] [SECONDS]: fuzzes one of the readers that this project wrote. Needs atheris.

TARGET is a program, whose logs are read into a timeline, or `shell`, `relay` or `query`. tests/stress/ spoils whole
files instead: stores, kept copies' records and frames.
"""

import json
import os
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import NamedTuple, get_args
from unittest.mock import patch

import atheris
import msgspec
import orjson

with atheris.instrument_imports(include=["watcher"]):
    from watcher.analysis.cost import cost_section
    from watcher.analysis.receipt import receipt_at
    from watcher.analysis.todos import todos_section
    from watcher.base.errors import Refusal
    from watcher.base.pausable import at_once
    from watcher.changes.files import ChangedFiles
    from watcher.control.remote.link import RelayLink
    from watcher.history.words.query import query_of
    from watcher.index.log_indexer import LogIndexer
    from watcher.index.session import Session
    from watcher.index.thread import MAIN
    from watcher.model.calls import ShellLanguage
    from watcher.model.dialect import Dialect
    from watcher.shell.checks import judge_checks
    from watcher.shell.git import commits_made, pull_requests_made
    from watcher.shell.headlines import output_headline
    from watcher.sources.registry import new_sources
    from watcher.views.agents import describe_agents
    from watcher.views.cards import Cards
    from watcher.views.paging import display_order
    from watcher.views.parts import parts_of
    from watcher.views.session_at import SessionAt

    DIALECTS = {program: source.dialect for program, source in new_sources().items()}

from testkit.launch import scratch_variables

PROJECT = Path(__file__).parent.parent
_LINES_OF_SAMPLE = 5
_NEWS = b'{"type":"news","now":1,"report":{"revision":"a","has_plugin":true,"sessions":[%s]}}' % (
    b'{"session_id":"a","pending":[],"control":{"turn_id":"a","request_id":null,"messages":[],"is_installed":true}}'
)
_WORDS = sqlite3.connect(":memory:")
_WORDS.execute("CREATE VIRTUAL TABLE words USING fts5 (text)")


class Target(NamedTuple):
    check: Callable[[bytes], None]
    samples: Callable[[], Iterable[bytes]]
    package: str  # the strings in its sources are the format's words


def _timeline(dialect: Dialect, data: bytes, cut: int) -> bytes:
    session, cards = Session(dialect), Cards()
    log = LogIndexer(session, MAIN, lambda offset, length: data[offset : offset + length])
    for start in range(0, len(data), cut):
        log.feed(data[start : start + cut], 0, is_last=start + cut >= len(data))
    session.settle()
    moment = SessionAt(session)
    shown = [(cards.describe(moment, *place), parts_of(moment, *place)) for place in display_order(moment)]
    files = at_once(ChangedFiles().section(moment))
    receipt = at_once(receipt_at(moment, files["files_changed"]))
    summary = todos_section(moment), files, receipt, cost_section(moment, {})
    return orjson.dumps([shown, describe_agents(moment), summary, session.title], default=msgspec.to_builtins)


def _check_log(dialect: Dialect, data: bytes) -> None:
    whole = _timeline(dialect, data, len(data) or 1)
    assert whole == _timeline(dialect, data, 1 + sum(data[-4:])), "the cut changed the timeline"


def _log_samples(program: str) -> Iterable[bytes]:
    """Gives a few lines at a time, of the demo's logs or of a random session."""
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, scratch_variables(Path(home))):
        if program == "claude":
            logs = list((PROJECT / "demo_logs").rglob("*.jsonl"))
        else:
            stories = import_module(f"tests.support.{program}_stories")
            logs = [stories.tell_story(Path(home), seed, [1]) for seed in range(3)]
        lines = [line for path in logs for line in path.read_bytes().splitlines(True)]
    for index in range(len(lines)):
        sample = b"".join(lines[index : index + _LINES_OF_SAMPLE])
        yield sample if index % 8 else sample.decode().encode("utf-16")


def _check_shell(data: bytes) -> None:
    script, _, output = data.decode(errors="replace").partition("\0")
    for language, succeeded in product(get_args(ShellLanguage), (True, None)):
        judge_checks(script, language, output, succeeded)
        commits_made(script, language, output, succeeded)
        pull_requests_made(script, language, output)
        output_headline(script, language, output, not succeeded)


def _shell_samples() -> Iterable[bytes]:
    for path in (PROJECT / "tests/shell/outputs").iterdir():
        for run in map(json.loads, path.read_bytes().splitlines()):
            yield f"{run['command']}\0{run['output']}".encode()
    yield b"git commit -F - <<E\nFix\nE\ngit log --oneline && gh pr create\0[main a1b2c3d] Fix\nhttps://a.b/c/d/pull/7"


def _check_relay(data: bytes) -> None:
    with suppress(ValueError):  # the link ends at that
        RelayLink("devbox", lambda _: None)._hear(data)


def _check_query(data: bytes) -> None:
    with suppress(Refusal):
        for term in query_of(data.decode(errors="replace")).terms:
            _WORDS.execute("SELECT * FROM words(?)", [term.in_any_form])


TARGETS = {
    **{
        program: Target(partial(_check_log, dialect), partial(_log_samples, program), f"dialects/{program}")
        for program, dialect in DIALECTS.items()
    },
    "shell": Target(_check_shell, _shell_samples, "shell"),
    "relay": Target(_check_relay, lambda: [_NEWS, b'{"type":"answer","number":1,"status":200}'], "control/remote"),
    "query": Target(_check_query, lambda: ['deploy "a cart" 总价 runn'.encode()], "history/words"),
}


def main(name: str = "claude", seconds: str = "600") -> None:
    target = TARGETS[name]
    # The parser is in Rust, where coverage cannot guide the fuzzer to the format's words.
    sources = "".join(path.read_text("utf-8") for path in (PROJECT / "watcher" / target.package).glob("*.py"))
    words = {word for word in sources.split('"')[1::2] if word.isascii() and word.isprintable() and "\\" not in word}
    with tempfile.TemporaryDirectory() as corpus, tempfile.NamedTemporaryFile("w") as dictionary:
        for index, sample in enumerate(target.samples()):
            Path(corpus, str(index)).write_bytes(sample)
        print(
            *(f'"{word}"\n"\\"{word}\\":"' for word in words if 0 < len(word) < 40),
            sep="\n",
            file=dictionary,
            flush=True,
        )
        flags = [f"-max_total_time={seconds}", "-timeout=5", "-max_len=6000", f"-dict={dictionary.name}"]
        atheris.Setup([sys.argv[0], corpus, *flags], target.check)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
