"""The sieve may let too much through, but never too little."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.matchers import either_matcher  # noqa: F401
from watcher.analysis.needle import Needle

pytestmark = pytest.mark.usefixtures("either_matcher")

GAPS = ["", "", "", "*", "**", "`", "~~", "[", "*`", "](http://a.test)", "*](b)", "\x1b[31m"]
LETTERS = "abpsyZ04数据库ЖдΩßé😀"


@pytest.mark.parametrize("query", ["Prompt 40.", "parser.py", "y", "数据库", "Привет"])
def test_words_pass_wherever_they_lie(query):
    sieve, record = Needle(query).sieve, json.dumps({"text": query}, ensure_ascii=False).encode()
    places = [(before, after) for before in range(140) for after in range(0, 140, 3)]
    assert [place for place in places if not sieve.passes(b" " * place[0] + record + b" " * place[1])] == []


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    letters=st.lists(st.tuples(st.sampled_from(LETTERS), st.sampled_from(GAPS)), min_size=1, max_size=15),
    around=st.tuples(*[st.text(LETTERS + "*`[] ", max_size=200)] * 2),
    escapes=st.booleans(),
)
def test_the_line_of_a_word_with_marks_in_it_passes(letters, around, escapes):
    needle = Needle("".join(letter for letter, _ in letters))
    text = "".join(map("".join, letters)).join(around)
    line = json.dumps({"text": text}, ensure_ascii=escapes).encode() + b"\n"
    data = b"{}\n" + line + b"{}\n"
    assert needle.sieve.passes(line)
    assert line in needle.sieve.lines_in(data, len(data))


def test_lines_without_every_word_are_ruled_out():
    lines = [b"tests** pass\n", b"the s**ales** TAX\n", b"sales\n", b"tax\n", b"sale* tax\n", b"Tax on sales"]
    data = b"".join(lines)
    assert list(Needle("sales tax").sieve.lines_in(data, len(data))) == [lines[1], lines[5]]


def test_a_line_of_false_starts_hides_no_other(either_matcher):  # noqa: F811
    lines = [b"s**" * 100_000 + b"\n", b"none\n", b"sales\n"]
    data = b"".join(lines)
    passed_unread = [lines[0]] if either_matcher == "hyperscan" else []
    assert list(Needle("sales").sieve.lines_in(data, len(data))) == [*passed_unread, lines[2]]
