"""Both ways to find literals give what a plain search gives."""

import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.matchers import either_matcher  # noqa: F401
from watcher.base.literals import Literals

WORDS = st.text("aA.\0\né密😀", min_size=1, max_size=9)


@pytest.mark.usefixtures("either_matcher")
@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words=st.lists(WORDS, unique=True, max_size=8), data=st.data())
def test_every_occurrence_is_found_in_order(words, data):
    text = "".join(data.draw(st.lists(st.sampled_from([*words, "a"]) | WORDS, max_size=12)))
    spans = [(start, end) for end in range(len(text) + 1) for start in range(end)]
    expected = [(text[start:end], start, end) for start, end in spans if text[start:end] in words]
    assert Literals(words).occurrences(text) == expected
    assert Literals(words).any_in(text) == bool(expected)


@pytest.mark.usefixtures("either_matcher")
@pytest.mark.parametrize("length", [1, 8, 20, 256])
def test_a_literal_is_found_wherever_it_lies(length):
    word = ("Zq81xkT4" * 32)[:length]
    literals = Literals([word, *(f"other-{number}" for number in range(100))])
    for before in range(140):
        for after in range(0, 140, 3):
            assert literals.occurrences(" " * before + word + " " * after) == [(word, before, before + length)]


def test_it_works_where_hyperscan_is_not_installed():
    program = (
        "import sys; sys.modules['hyperscan'] = None\n"
        "from watcher.analysis.needle import Needle\n"
        "from watcher.base.literals import Literals\n"
        "print(Literals(['b']).any_in('abc'), Needle('tax').sieve.passes(b'TAX'), Needle('tax').sieve.passes(b'tag'))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], encoding="utf-8") == "True True False\n"
