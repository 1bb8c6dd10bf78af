"""python -m scripts.fuzz [SECONDS]: fuzzes the line reader, the record parser and the index. Needs atheris."""

import sys
import tempfile
from pathlib import Path

import atheris
import orjson

with atheris.instrument_imports(include=["watcher"]):
    from watcher.analysis.cost import cost_section
    from watcher.analysis.todos import todos_section
    from watcher.base.pausable import at_once
    from watcher.changes.files import ChangedFiles
    from watcher.dialects.claude.dialect import CLAUDE
    from watcher.index.log_indexer import LogIndexer
    from watcher.index.session import Session
    from watcher.index.thread import MAIN
    from watcher.views.agents import describe_agents
    from watcher.views.cards import Cards
    from watcher.views.paging import display_order
    from watcher.views.parts import parts_of
    from watcher.views.session_at import SessionAt


def _timeline(data: bytes, cut: int) -> bytes:
    session, cards = Session(CLAUDE), Cards()
    log = LogIndexer(session, MAIN, lambda offset, length: data[offset : offset + length])
    for start in range(0, len(data), cut):
        log.feed(data[start : start + cut], 0, is_last=start + cut >= len(data))
    session.settle()
    moment = SessionAt(session)
    shown = [(cards.describe(moment, *place), parts_of(moment, *place)) for place in display_order(moment)]
    summary = todos_section(moment), at_once(ChangedFiles().section(moment)), cost_section(moment, {})
    return orjson.dumps([shown, describe_agents(moment), summary, session.title])


def check(data: bytes) -> None:
    assert _timeline(data, len(data) or 1) == _timeline(data, 1 + sum(data[-4:])), "the cut changed the timeline"


def main(seconds: str = "600") -> None:
    project = Path(__file__).parent.parent
    lines = [line for path in (project / "demo_logs").rglob("*.jsonl") for line in path.read_bytes().splitlines(True)]
    # The parser is in Rust, where coverage cannot guide the fuzzer to the format's words.
    sources = "".join(path.read_text("utf-8") for path in (project / "watcher/dialects/claude").glob("*.py"))
    words = {word for word in sources.split('"')[1::2] if word.isascii() and word.isprintable() and "\\" not in word}
    with tempfile.TemporaryDirectory() as corpus, tempfile.NamedTemporaryFile("w") as dictionary:
        for index in range(len(lines)):
            sample = b"".join(lines[index : index + 3])
            Path(corpus, str(index)).write_bytes(sample if index % 8 else sample.decode().encode("utf-16"))
        print(
            *(f'"{word}"\n"\\"{word}\\":"' for word in words if 0 < len(word) < 40),
            sep="\n",
            file=dictionary,
            flush=True,
        )
        flags = [f"-max_total_time={seconds}", "-timeout=5", "-max_len=6000", f"-dict={dictionary.name}"]
        atheris.Setup([sys.argv[0], corpus, *flags], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
