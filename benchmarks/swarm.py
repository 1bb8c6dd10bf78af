"""python -m benchmarks.swarm: what the scheduler adds between nodes, and what one agent costs."""

import asyncio
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import psutil
from playwright.sync_api import Page, expect, sync_playwright

from testkit.chromium import launch
from testkit.claude_cli import environment
from testkit.launch import WATCHER, launched, scratch_variables
from testkit.standin_api import hang, standin_api, text
from watcher.swarm.database import Database
from watcher.swarm.design.reading import design_of
from watcher.swarm.design.store import Designs
from watcher.swarm.run.attempt import Attempt
from watcher.swarm.run.runner import Runner
from watcher.swarm.run.store import Executions
from watcher.wire.swarms import RunAction

_NODES, _WIDTH, _AGENTS = 200, 10, 8
_NOTE_LONG_TASKS = """() => {
  window.long = [];
  new PerformanceObserver((list) => long.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
}"""


async def _gaps(edges: list[tuple[int, int]]) -> list[float]:
    """From the end of a node's last predecessor to its own start, in ms. Each works for 5 ms and gives 2 kB."""
    began, ended = dict[str, float](), dict[str, float]()

    async def work(attempt: Attempt) -> object:
        began[attempt.node.id] = time.perf_counter()
        await asyncio.sleep(0.005)
        ended[attempt.node.id] = time.perf_counter()
        return "x" * 2000

    nodes = [{"id": str(number)} for number in range(_NODES)]
    topology = {"nodes": nodes, "edges": [{"source": str(one), "target": str(other)} for one, other in edges]}
    with closing(Database()) as database:
        store = Executions(database)
        store.add(execution := store.prepare(design_of({"topology": topology, "maxParallel": 16})))
        (runner := Runner(store, Designs(database), execution.run.id, work)).act(RunAction("go", "resume"))
        await runner.run()
    before = execution.graph.before
    return [1000 * (began[node] - max(map(ended.__getitem__, before[node]))) for node in began if before[node]]


def _scheduler() -> None:
    chance = random.Random(1)
    above = {n: range((n // _WIDTH - 1) * _WIDTH, n // _WIDTH * _WIDTH) for n in range(_WIDTH, _NODES)}
    shapes = {
        "a chain": [(number, number + 1) for number in range(_NODES - 1)],
        f"layers of {_WIDTH}": [(source, n) for n, layer in above.items() for source in chance.sample(layer, 5)],
    }
    for shape, edges in shapes.items():
        gaps = asyncio.run(_gaps(edges))
        figures = f"median {statistics.median(gaps):.1f} ms, slowest {max(gaps):.1f} ms"
        print(f"| Between nodes, {_NODES} in {shape} | < 20 ms | {figures} |")


def _agents(home: Path) -> None:
    nodes = [{"id": f"agent_{number}", "skillMarkdown": f"<{number}>"} for number in range(_AGENTS)]
    edges = [{"source": f"agent_{number}", "target": f"agent_{number + 1}"} for number in range(_AGENTS - 1)]
    (file := home / "swarm.json").write_text(json.dumps({"topology": {"nodes": nodes, "edges": edges}}))
    scripts = {f"<{number}>": [[hang()] * (number == _AGENTS - 1) + [text("Done.")]] for number in range(_AGENTS)}
    with standin_api(scripts) as api:
        words, variables = [*WATCHER, "swarm", "run", str(file), "--json"], environment(home, api.url)
        with subprocess.Popen(words, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and not any(request.is_hanging for request in api.requests):
                time.sleep(0.05)
            sizes = [child.memory_full_info() for child in psutil.Process(process.pid).children(recursive=True)]
            own = psutil.Process(process.pid).memory_info().rss
            api.released.set()
            states = json.loads(process.communicate()[0])["nodes"]
    first, *later, _ = (
        (datetime.fromisoformat(state["ended_at"]) - datetime.fromisoformat(state["started_at"])).total_seconds()
        for state in states
    )
    print(f"| An agent with one instant answer | | {statistics.median(later):.2f} s; a run's first {first:.2f} s |")
    print(f"| Its two processes | | {sum(size.rss for size in sizes) >> 20} MB resident |")
    print(f"| The process that runs the swarm | | {own >> 20} MB resident |")


def _canvas(home: Path) -> None:
    """A hundred nodes: one of them is dragged, and then all."""
    edges = [{"source": f"n{n - 10 - n % 3 % (n % 10 + 1)}", "target": f"n{n}"} for n in range(10, 100)]
    design = {
        "topology": {"nodes": [{"id": f"n{n}", "skillMarkdown": "Words. " * 300} for n in range(100)], "edges": edges}
    }
    with closing(Database()) as database:
        swarm = Designs(database).create(design_of(design)).design.id
    with launched(home, "--control", "--port", 0) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.address.replace("/?", f"/swarms/{swarm}?"))
        page.wait_for_selector("[data-swarm-node]")
        page.evaluate(_NOTE_LONG_TASKS)
        for what in ("one node", "all 100"):
            if what != "one node":
                page.keyboard.down("Shift")
                page.wait_for_selector(".react-flow__pane.selection")
                _drag(page, (295, 150), (1050, 820))
                page.keyboard.up("Shift")
                expect(page.locator(".react-flow__node.selected")).to_have_count(100)
            page.wait_for_timeout(1000)
            page.evaluate("long.length = 0")
            box = page.locator('[data-swarm-node="n55"]').bounding_box()
            assert box
            _drag(page, (x := box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2), (x + 12, y + 90))
            page.wait_for_timeout(1000)  # its saving counts too
            assert box != page.locator('[data-swarm-node="n55"]').bounding_box()
            long = page.evaluate("long")
            figure = f"{len(long)}" + (f", the longest {max(long):.0f} ms" if long else "")
            print(f"| Tasks over 50 ms in a drag of {what}, on a canvas of 100 | 0 | {figure} |")


def _drag(page: Page, start: tuple[float, float], end: tuple[float, float]) -> None:
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=60)
    page.mouse.up()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(scratch_variables(Path(scratch)))
        print("| What | Target | Measured |\n|---|---|---|")
        _scheduler()
        _agents(Path(scratch))
        _canvas(Path(scratch))
