"""python -m scripts.break_rules: breaks rules of the timeline one at a time, in a copy. A test must fail for each."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# The rule, the file under watcher/, what it says, and what it says once broken.
BREAKS = [
    ("A preview has 200 characters", "transcript/preview.py", "PREVIEW_CHARS = 200", "PREVIEW_CHARS = 201"),
    ("A cut splits no emoji", "transcript/preview.py", "while cut and _continues(start, cut)", "while False"),
    ("Injected context is no prompt", "transcript/prompts.py", "    text = without_context(text)\n", ""),
    ("A result is its stdout", "transcript/results.py", "if stdout.strip():", "if False:"),
    ("A denied call is stopped", "transcript/results.py", 'if alone and raw.get("toolDenialKind")', "if False"),
    ("A repeated record counts once", "timeline/scribe.py", "if uuid in thread.by_key or hash", "if False and hash"),
    ("An agent has one end", "timeline/scribe.py", "closing.reopened, closing.needs_quiet = self._play, False", "pass"),
    ("A rewound turn is marked", "timeline/scribe.py", "node.abandoned = self._play", "pass"),
    ("A call lasts from its start", "timeline/nodes.py", "self.started or self.time", "self.time"),
    (
        "The next turn stops a call",
        "timeline/calls.py",
        "in self.open:\n            node.dropped",
        "in ():\n            node.dropped",
    ),
    ("Tokens count once a message", "timeline/ledger.py", "if reply.id:", "if False:"),
    ("An id anchors before a prompt", "timeline/anchors.py", "matcher.by_id(links)", "pass"),
    ("A helper claims no call", "timeline/anchors.py", "if not is_helper(t)", "if True"),
    ("A last line needs no newline", "timeline/log.py", "self._take(self._reader.flush(), arrived)", "pass"),
]


def is_caught(file: str, right: str, wrong: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("watcher", "scripts", "tests", "web"):
            shutil.copytree(Path(__file__).parent.parent / name, Path(folder, name))
        shutil.copy(Path(__file__).parent.parent / "pyproject.toml", folder)
        path = Path(folder, "watcher", file)
        source = path.read_text("utf-8")
        assert right in source, f"{file} no longer says {right!r}"
        path.write_text(source.replace(right, wrong, 1), "utf-8")
        tests = subprocess.run([sys.executable, "-m", "pytest", "-x", "tests/core"], cwd=folder, capture_output=True)
    return tests.returncode == 1


if __name__ == "__main__":
    assert not is_caught("errors.py", "", ""), "the tests fail as it is"
    missed = [rule for rule, *change in BREAKS if not is_caught(*change)]
    print(f"A test failed for {len(BREAKS) - len(missed)} of {len(BREAKS)} broken rules.", *missed, sep="\n")
    sys.exit(bool(missed))
