"""Which node of an edited design is which node of the run."""

import pytest

from tests.support.swarms import decision, design
from watcher.swarm.design.graph import Graph, new_ids
from watcher.swarm.design.reading import design_of


def graph(words):
    """Each node is written as id/key/condition."""
    nodes = (word.split("/") for word in words.split())
    return Graph(design_of(design(*(decision(name, condition, key=key) for name, key, condition in nodes))))


CASES = {
    "an edit": ("a//x", "a//y", {"a": "a"}),
    "a new id": ("a//x", "b//x", {"a": "b"}),
    "a new id and an edit": ("a//x", "b/a/y", {"a": "b"}),
    "a second new id": ("b/a/x", "c/a/y", {"b": "c"}),
    "a new id undone": ("b/a/x", "a//y", {"b": "a"}),
    "swapped ids": ("a//x b//y", "b/a/x a/b/y", {"a": "b", "b": "a"}),
    "a dropped key": ("a/k/x", "a//y", {"a": "a"}),
    "another key": ("a/k/x", "a/other/x", {}),
    "another key where there was none": ("a//x", "a/other/y", {}),
    "a key that is another's id": ("a//x b/a/y", "b/a/y a//x", {"a": "a", "b": "b"}),
    "a copy before its original": ("a/k/x", "copy/k/x a/k/x", {"a": "a"}),
    "copies with new ids": ("a/k/x b/k/y", "d/k/y c/k/x", {"a": "c", "b": "d"}),
    "copies that cannot be told apart": ("a/k/x b/k/y", "c/k/v d/k/w", {}),
}


@pytest.mark.parametrize(("before", "after", "ids"), CASES.values(), ids=CASES)
def test_a_node_is_found_again(before, after, ids):
    assert new_ids(graph(before), graph(after)) == ids
