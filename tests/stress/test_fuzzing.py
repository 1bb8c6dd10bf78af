"""The readers that this project wrote, on input made from their own words. FUZZ_EXAMPLES=20000 tries more."""

import json
import os
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.node import PROJECT
from watcher.alerts.rules import read_rules
from watcher.base.errors import Refusal
from watcher.dialects.claude.prompts import read_user_text
from watcher.model.steps import Prompt
from watcher.model.tags import unwrapped
from watcher.swarm.design.faults import faults_of
from watcher.swarm.design.reading import open_design
from watcher.swarm.design.toolbox import Toolbox

fuzzed = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "300")))

DIALECT = "".join(path.read_text("utf-8") for path in sorted((PROJECT / "watcher/dialects/claude").glob("*.py")))
TAGS = sorted({*re.findall(r'["<]([a-z]+(?:-[a-z]+)+)[">]', DIALECT), "result", "status", "summary", "ide_selection"})
SCRAPS = st.sampled_from(
    ["<", ">", "</", "/>", "&lt;", "&#x110000;", "&#xd800;", "&", '"', "\n", " ", "{", '{"type":"x"}']
)
ELEMENTS = st.recursive(
    SCRAPS | st.text(max_size=5) | st.sampled_from(TAGS).map("<{}>".format) | st.sampled_from(TAGS).map("</{}>".format),
    lambda inner: st.builds(
        "<{0}{1}>{2}</{0}>".format,
        st.sampled_from(TAGS),
        st.sampled_from(["", ' teammate_id="a"', " summary='&quot;'", ' id="']),
        st.lists(inner, max_size=4).map("".join),
    ),
)
WRAPPED = st.lists(ELEMENTS, max_size=4).map("".join)

SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
EXPRESSIONS = st.lists(
    st.sampled_from([*"[]{}().*|&!?@,:`'\"<1 ", "nodes", "context", "input", "result", "length", "file:", "../", "a"])
).map("".join)
TEMPLATES = [json.loads(path.read_bytes()) for path in sorted((PROJECT / "watcher/swarm/templates").glob("*.json"))]
FIELDS = sorted(
    {*re.findall(r'"(\w+)": ', json.dumps(TEMPLATES)), "condition", "when", "arguments", "agent_id", "$ref"}
)
VALUES = st.recursive(
    SCALARS | EXPRESSIONS | st.sampled_from(["decision", "tool", "agent", "object"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=3),
    max_leaves=6,
)

RULE_NAMES = st.sampled_from(["mine", "loop", "context", "day_cost", "a.b", '"a b"', '"\\u0061"', ""])
RULE_KEYS = st.sampled_from(["version", "rules", "level", "above", "tool", "field", "pattern", "unless", "text", '""'])
RULE_VALUES = st.sampled_from(
    [
        "1",
        "1e999",
        "nan",
        "9" * 5000,
        "true",
        "[]",
        "['a', 1]",
        "{}",
        "{a = 1}",
        "'off'",
        "''",
        "1979-05-27",
        "'''\nx'''",
    ]
) | st.text("ab()[]{}9,*+?\\|^$.pP<>", max_size=9).map("'{}'".format)
RULE_LINES = (
    RULE_NAMES.map("[rules.{}]".format)
    | st.builds("{} = {}".format, RULE_KEYS, RULE_VALUES)
    | st.sampled_from(["[rules]", "[[rules]]", "[[rules.mine]]", "#", "\r"])
)


@fuzzed
@given(WRAPPED, st.booleans())
def test_any_wrappers_give_words_that_can_be_sent(text, is_injected):
    words = [getattr(step, "text", "") for step in read_user_text(text, "", is_injected)]
    assert all(word.encode() or not word for word in (*words, unwrapped(text)))  # a lone surrogate would raise
    assert len(unwrapped(text)) <= len(text)


@fuzzed
@given(WRAPPED)
def test_what_a_person_typed_around_any_tags_stays_as_typed(text):
    typed = f"Why does {text} fail?"
    assert read_user_text(typed, "human") == [Prompt(typed)]


def _places(value):
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [*([value] if isinstance(value, dict) else []), *(place for item in inside for place in _places(item))]


@fuzzed
@given(st.data())
def test_any_changed_swarm_file_is_checked_or_refused_with_a_cause(data):
    swarm = json.loads(json.dumps(data.draw(st.sampled_from(TEMPLATES))))
    for _ in range(data.draw(st.integers(1, 3))):
        place = (places := _places(swarm))[data.draw(st.integers(0, len(places) - 1))]
        place[data.draw(st.sampled_from(sorted(place) * 3 + FIELDS))] = data.draw(VALUES)
    try:
        opened = open_design(json.dumps(swarm).encode(), Toolbox({}))
    except Refusal as refusal:
        assert len(str(refusal)) > 10
    else:
        assert all(fault.message.encode() for fault in faults_of(opened.design, Toolbox({})))


@fuzzed
@given(st.lists(RULE_LINES, max_size=6))
def test_any_rules_work_or_are_refused_with_their_line(lines):
    text = "\n".join(["version = 1", "[rules.first]", "tool = 'Bash'", *lines])
    try:
        rules = read_rules(text)
    except Refusal as refusal:
        assert 1 <= int(re.match(r"line (\d+): \S", str(refusal))[1]) <= text.count("\n") + 1
    else:
        assert all(rule.level in ("note", "warn", "danger") for rule in rules.by_name.values())
