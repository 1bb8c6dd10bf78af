"""No pattern of a schema can hang the check of a value."""

import pytest

from watcher.base.errors import Refusal
from watcher.swarm.design.schemas import check_value

SCHEMA = {
    "type": "object",
    "properties": {"code": {"pattern": "^(?!x)"}},
    "patternProperties": {"^(a+)+$": {"type": "integer"}},
    "additionalProperties": False,
}


def test_a_name_that_a_pattern_covers_is_checked_against_its_schema():
    check_value({"aaa": 1}, SCHEMA)
    with pytest.raises(Refusal, match="at aaa: 'one' is not of type 'integer'"):
        check_value({"aaa": "one"}, SCHEMA)


def test_a_name_that_would_make_a_pattern_backtrack_is_refused():
    with pytest.raises(Refusal, match="Additional properties are not allowed"):
        check_value({"a" * 99 + "!": 1}, SCHEMA)


def test_a_pattern_with_lookaround_is_not_checked():
    check_value({"code": "x"}, SCHEMA)
