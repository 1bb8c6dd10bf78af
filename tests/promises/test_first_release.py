"""What was written against the first release (b867008), or stored by it. What it expects is never changed."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from testkit.launch import launched
from tests.support.history import command
from watcher.swarm.design.reading import open_design
from watcher.swarm.design.toolbox import Toolbox

FOLDER = Path(__file__).with_name("first_release")


def test_its_client_learns_what_it_learnt_then():
    printed = subprocess.check_output([sys.executable, "-X", "utf8", FOLDER / "client.py"], timeout=120)
    assert json.loads(printed) == json.loads((FOLDER / "answers.json").read_bytes())


def test_its_token_still_opens_the_page(home):
    (home / "state/agent-watcher").mkdir(parents=True)
    shutil.copy(FOLDER / "token.json", home / "state/agent-watcher")
    with launched(home, "--port", 0) as server:
        assert server.address.endswith("?token=a-token-of-the-first-release")


def test_its_swarm_file_opens_with_every_agent_and_edge():
    stored = json.loads(data := (FOLDER / "swarm.json").read_bytes())
    design = open_design(data, Toolbox({})).design
    assert [node.id for node in design.topology.nodes] == [node["id"] for node in stored["topology"]["nodes"]]
    assert [{"source": one.source, "target": one.target} for one in design.topology.edges] == stored["topology"][
        "edges"
    ]
    assert (design.task_description, len(design.todos)) == (stored["taskDescription"], len(stored["todos"]))
    assert command("swarm", "check", FOLDER / "swarm.json").status == 0
