"""The order in which nodes run, on random graphs."""

import asyncio
from contextlib import closing
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.swarms import decision, design, tool
from watcher.base.errors import Refusal
from watcher.swarm.database import Database
from watcher.swarm.design.reading import design_of
from watcher.swarm.design.store import Designs
from watcher.swarm.run.runner import Runner
from watcher.swarm.run.store import Executions


@st.composite
def graphs(draw):
    """What each node does, and the edges, which only lead to later letters."""
    names = "abcdefgh"[: draw(st.integers(2, 8))]
    does = {name: draw(st.sampled_from(["work", "work", "work", "fail", True, False])) for name in names}
    pairs = [pair for pair in combinations(names, 2) if draw(st.integers(0, 2)) == 0]
    whens = st.sampled_from([None, True, False])
    return does, {pair: draw(whens) if type(does[pair[0]]) is bool else None for pair in pairs}


def expected(does, edges):
    def is_taken(source, target):
        chosen = [pair for pair, when in edges.items() if pair[0] == source and when is does[source]]
        return found[source] == "done" and ((source, target) in chosen if chosen else edges[source, target] is None)

    found = {}
    for name in does:
        before = [source for source, target in edges if target == name]
        if any(found[source] in ("failed", "pending") for source in before):
            found[name] = "pending"
        elif before and not any(is_taken(source, name) for source in before):
            found[name] = "skipped"
        else:
            found[name] = "failed" if does[name] == "fail" else "done"
    return found


async def run_through(database, content, does, edges, random):
    """It is cut off at random moments, and taken up from the store."""
    store, at_work, finished = Executions(database), set(), []

    async def work(attempt):
        name = attempt.node.id
        stored = store.load(attempt.execution.run.id).nodes
        assert name not in (*at_work, *finished)
        assert all(stored[source].status in ("done", "skipped") for source, target in edges if target == name)
        at_work.add(name)
        try:
            assert len(at_work) <= content["maxParallel"]
            for _ in range(random.randrange(12)):
                await asyncio.sleep(0)
        finally:
            at_work.remove(name)
        finished.append(name)
        if does[name] == "fail":
            raise Refusal("it fails")
        return does[name]

    store.add(execution := store.prepare(design_of(content)))
    while store.run(execution.run.id).status in ("paused", "running"):
        runner = Runner(store, Designs(database), execution.run.id, work)
        runner.execution.run.is_paused = False  # `resume` would retry what has failed
        task = asyncio.create_task(runner.run())
        for _ in range(random.randrange(1, 80)):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
    return store.load(execution.run.id), finished


@settings(max_examples=150)
@given(graphs(), st.integers(1, 4), st.randoms(use_true_random=True))
def test_no_node_starts_early_or_twice(graph, most, random):
    does, edges = graph
    nodes = [decision(name, "@") if type(what) is bool else tool(name, "add") for name, what in does.items()]
    random.shuffle(nodes)
    content = design(*nodes, edges=[(" ".join(pair), when) for pair, when in edges.items()], maxParallel=most)
    with closing(Database()) as database:
        execution, finished = asyncio.run(run_through(database, content, does, edges, random))
    wanted = expected(does, edges)
    assert {name: state.status for name, state in execution.nodes.items()} == wanted
    assert sorted(finished) == [name for name, status in wanted.items() if status in ("done", "failed")]
    assert {state.error for state in execution.nodes.values()} <= {None, "it fails"}
    assert execution.run.status == ("failed" if "failed" in wanted.values() else "done")
