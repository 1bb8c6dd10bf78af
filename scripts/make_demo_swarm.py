"""The demo's swarm: the research template, with invented sessions and results."""

import shutil
import subprocess
import uuid
from pathlib import Path

import msgspec

from testkit.launch import WATCHER, scratch_variables
from testkit.logwriter import START, Writer
from watcher.base.fields import Json
from watcher.swarm.design.store import bundled_templates
from watcher.swarm.run.recording import RecordedCall, RecordedNode, Recording

QUESTIONS = ["How many jobs an hour must it carry?", "What happens when a worker dies?", "Who has to run it?"]
EVIDENCE = "- The shop peaks at 9,000 jobs an hour (`load.csv`).\n- Postgres took 140,000 an hour in our own trial."
OBJECTIONS = "- A busy queue table needs vacuuming.\n- Redis would be one more service to back up and to watch."
REPORT = """\
# Keep the job queue in Postgres

It carries fifteen times our peak, and a job commits together with the order that causes it.

| | Postgres | Redis |
|---|---|---|
| Jobs an hour, in our trial | 140,000 | 900,000 |
| A worker dies | The job is unlocked | Needs a reaper |
| New services | None | One |

Look again if the peak passes 50,000 jobs an hour.
"""
# For each node, what it reads and what it gives.
WORK: dict[str, tuple[list[str], object]] = {
    "scope": (["brief.md"], {"questions": QUESTIONS}),
    "evidence": (["load.csv", "trial/postgres.txt", "trial/redis.txt"], EVIDENCE),
    "objections": (["incidents.md", "on-call.md"], OBJECTIONS),
    "write": ([], REPORT),
    "check": (["report.md", "notes/evidence.md"], {"sound": True, "problems": []}),
}
_READ_SECONDS, _THINK_SECONDS = 1.2, 2.5


def write_swarm(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    design, nodes = bundled_templates()["research-report"], dict[str, RecordedNode]()
    design.name, design.task_description = (
        "Choose a job queue",
        "Should the shop's job queue live in Postgres or in Redis?",
    )
    for node in (node for node in design.topology.nodes if node.id in WORK):
        (files, result), run_id = WORK[node.id], str(uuid.uuid5(uuid.NAMESPACE_URL, node.id))
        before = [nodes[edge.source].ends_at for edge in design.topology.edges if edge.target == node.id]
        log, calls = Writer.within(folder, run_id, "/work/job-queue", START + max(before, default=0)), []
        log.prompt(design.task_description, 0.3)
        log.title(f"{node.name} · {design.name}")
        for name in files:
            calls.append(RecordedCall(round(log.now - START + _THINK_SECONDS, 1), _READ_SECONDS, "Read", name))
            log.read(name, "(The demo leaves this file out.)", _THINK_SECONDS, _READ_SECONDS)
        log.finish(result if isinstance(result, str) else msgspec.json.encode(result).decode(), 2 * _THINK_SECONDS)
        exported = _exported(next(folder.rglob(f"{run_id}.jsonl")))
        tokens = sum(exported["agents"][0]["usage"].values())
        nodes[node.id] = RecordedNode(
            run_id, calls, round(log.now - START, 1), result, exported["summary"]["cost"]["usd"], tokens
        )
    (folder / "recording.json").write_bytes(msgspec.json.format(msgspec.json.encode(Recording(design, nodes))) + b"\n")


def _exported(log: Path) -> Json:
    """So that the run's figures are those of its sessions."""
    return dict(
        msgspec.json.decode(subprocess.check_output([*WATCHER, "export", str(log)], env=scratch_variables(log.parent)))
    )
