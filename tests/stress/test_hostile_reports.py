"""Whatever a log holds stays text in every report: in a terminal, in Markdown, in a spreadsheet and for a model."""

import csv
import io
import random
import re

import pytest
from markdown_it import MarkdownIt

from tests.stress.hostile import SCRAPS, write_hostile
from tests.support.asking import ask, own_lines
from tests.support.history import command
from watcher.export.redact.quotations import Passage, masked_text
from watcher.model.markdown import code_span
from watcher.notify.items import Item
from watcher.notify.wording import worded

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
LONGEST_REPORT = 200_000
RECENT = ("--since", "3d")


@pytest.fixture
def run_ids(home, config, prices_at_hand, seed):
    dice = random.Random(seed)
    texts = [" ".join(SCRAPS), *(dice.choice(("", " ")).join(dice.choices(SCRAPS, k=4)) for _ in range(2))]
    return [run_id for number, text in enumerate(texts) for run_id in write_hostile(home, text, f"s{number}")]


def printed(*words):
    done = command(*words)
    assert (done.status, bool(done.out), len(done.out) < LONGEST_REPORT) == (0, True, True), done.errors
    assert CONTROLS.findall(done.out.replace("\r\n", "\n") + done.errors) == [], words
    return done.out


def outside_of_code(markdown):
    tokens = (child for block in MarkdownIt().parse(markdown) for child in (block, *(block.children or ())))
    return " ".join(f"{token.content}{token.attrs}" for token in tokens if token.type not in ("inline", "code_inline"))


def test_a_mask_takes_no_code_spans_end_away():
    spans = " · ".join(map(code_span, ("DB_PASSWORD='Otter-4471", "a ` <b>planted</b>")))
    assert masked_text([Passage(spans)]) == "`DB_PASSWORD='[redacted]` · `` a ` <b>planted</b> ``"


def test_in_a_notification():
    text = " ".join(SCRAPS).encode(errors="replace").decode()
    for words in worded([Item("Done", text, text, text, "", b"", (text,))], 1):
        assert "onerror" in words and not CONTROLS.search(words) and not re.search(r"[`\[]|<\S|://", words)


def test_in_every_report(config, run_ids):
    for words in (["ls"], ["search", "zebra"], *(["usage", "--by", by] for by in ("project", "model", "session"))):
        printed(*words)
        cells = (cell for row in csv.reader(io.StringIO(printed(*words, "--csv"))) for cell in row)
        assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "@"))] == []
    reports = [["digest", *RECENT], ["troubles", *RECENT], ["why", "a1b2c3d"], ["why", "a.py"]]
    markdown = [printed(*words) for words in (*reports, *(["show", run_id] for run_id in run_ids))]
    answers = [ask("search_sessions", "zebra"), ask("why", "a1b2c3d")]
    answers += (ask("get_receipt", run_id) for run_id in run_ids)
    answers += (ask("read_turns", run_id, "1") for run_id in run_ids)
    for path in config.rglob("*.jsonl"):
        path.unlink()
    markdown += (printed("show", f"s{number}") for number in range(3))
    assert all(re.search("planted|zebra", text) for text in markdown[:5] + answers[:3])
    assert [text for text in markdown if re.search("planted|zebra", outside_of_code(text))] == []
    assert [line for answer in answers for line in own_lines(answer) if "planted" in line] == []
    assert [answer for answer in answers if CONTROLS.search(answer) or "</system" in answer] == []
