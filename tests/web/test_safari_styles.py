"""No test runs Safari. These read the stylesheets for what Safari 17.5 would drop, and the page cannot do without."""

import re

from tests.support.node import PROJECT

WEB = PROJECT / "web"


def rules_with(pattern):
    """Gives each such rule's declarations, with the whole of its stylesheet."""
    sheets = (path.read_text("utf-8") for path in WEB.rglob("*.css") if not path.is_relative_to(WEB / "vendor"))
    return [(rule, sheet) for sheet in sheets for rule in re.findall(r"\{[^{}]*\}", sheet) if re.search(pattern, rule)]


def test_user_select_has_its_prefix():
    assert {"-webkit-user-select:" in rule for rule, _ in rules_with(" user-select:")} == {True}


def test_a_box_that_cannot_grow_there_keeps_its_handle():
    assert {" resize: none" in rule for rule, _ in rules_with("field-sizing:")} == {False}


def test_a_hidden_scrollbar_is_hidden_there_too():
    assert {"::-webkit-scrollbar" in sheet for _, sheet in rules_with("scrollbar-width: none")} == {True}


def test_an_underline_has_its_style_and_colour_apart():
    assert [rule for rule, _ in rules_with(r" text-decoration: [^; ]+ ")] == []
