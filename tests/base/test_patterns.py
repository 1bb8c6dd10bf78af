"""Patterns mean what they mean in RE2. The expected answers are those of google-re2 1.1."""

import re

import pytest

from watcher.base.patterns import Pattern, PatternError

# Each row has a pattern, a text that it is in, and one that it is not in.
ANSWERS = [
    (r"^\w+$", "a_1", "é"),
    (r"\W", "删", "a"),
    (r"\d", "7", "٣"),
    (r"[^\D]", "7", "٣"),
    (r"\s", "\f", "\v\u00a0"),
    (r"\brm\b", "请rm掉", "form"),
    (r"a\B", "ab", "aé"),
    (r"prod$", "prod", "prod\n"),
    (r"(?m)^prod$", "a\nprod\nb", "prod\r\n"),
    (r"\Aa\z", "a", "a\n"),
    (r"a.b", "a\rb", "a\nb"),
    (r"(?s)^a.b", "a\nb", "ab"),
    (r"^.$", "😀", "ab"),
    (r"(?i)straße", "STRAẞE", "STRASSE"),
    (r"(?i:a)b", "Ab", "AB"),
    (r"(?ii)a(?-i)b(?)", "Ab", "AB"),
    (r"\pL", "删", "1"),
    (r"\p{Han}", "删", "。"),
    (r"\p{^Greek}", "a", "Ω"),
    (r"[\P{^Greek}]", "Ω", "a"),
    (r"[[:alpha:]]", "a", "é"),
    (r"[[:^space:]x]", "a", "\v"),
    (r"[:alpha:]", ":", "b"),
    (r"\Qa.*(\E+$", "a.*((", "ab("),
    (r"\Q\d", r"\d", "7"),
    (r"(?P<verb>rm) (?<flag>-rf)", "rm -rf", "rm -r"),
    (r"\101\x42\x{5220}\0", "AB删\0", "AB删"),
    (r"\<a\>\_\ ", "<a>_ ", "a_ "),
    (r"${HOME}|find .* {} x{,2}", "find . {} x{,2}", "find . {} xx"),
    (r"^a{2,3}?$", "aaa", "aaaa"),
    (r"[]a]", "]", "b"),
    (r"[^]a]", "b", "]a"),
    (r"[a[b]]", "[]", "a"),
    (r"[a&&b~~c]", "&", "d"),
    (r"[+--]", ",", "."),
    (r"[\w-.]", "-", ","),
    (r"a #b", "a #b", "a"),
    (r"^a\Cb", "a\nb", "ab"),
    (r"^(a|)+$", "", "b"),
]
MISTAKES = [
    (r"(a", "missing )"),
    (r"a)", "unexpected )"),
    (r"[a", "missing ]"),
    (r"[z-a]", "invalid character class range"),
    (r"(?=a)", "invalid perl operator: (?="),
    (r"(?<!a)b", "invalid perl operator: (?<"),
    (r"(?x)a", "invalid perl operator: (?x"),
    (r"(a)\1", r"invalid escape sequence: \1"),
    (r"a\Z", r"invalid escape sequence: \Z"),
    ("a\\", "trailing \\"),
    (r"*.py", "nothing to repeat: *"),
    (r"a*+", "bad repetition operator: *+"),
    (r"\p{Nothing}", "Unicode property not found"),
    (r"((a{1000}){1000}){1000}", "exceeds size limit"),
]


@pytest.mark.parametrize(("source", "with_it", "without_it"), ANSWERS)
def test_a_pattern_matches_as_in_re2(source, with_it, without_it):
    pattern = Pattern(source)
    assert (pattern.is_in(with_it), pattern.is_in(without_it)) == (True, False)


@pytest.mark.parametrize(("source", "words"), MISTAKES)
def test_a_mistake_is_named(source, words):
    with pytest.raises(PatternError, match=re.escape(words)):
        Pattern(source)


@pytest.mark.parametrize("source", [r"(a+)+$", r"(a|aa)*b", r"(.*)*(.*)*x", r"^(\w+\s?)*$"])
def test_a_pattern_that_would_backtrack_answers_thousands_of_calls(source):
    pattern = Pattern(source)
    assert not any(pattern.is_in("a" * length + "!") for length in range(2000, 5000))
