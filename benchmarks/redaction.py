"""python -m benchmarks.redaction: what redaction finds in the labelled set, and how fast it is.

With --without-hyperscan it runs as on a platform that lacks that library.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.generate import write_session
from testkit.launch import scratch_variables
from testkit.secret_samples import Sample, samples
from watcher.base import literals
from watcher.export.exporter import open_for_export
from watcher.export.redact.finder import Finder
from watcher.export.redact.masker import Masker
from watcher.sources.roots import named_log

# The tests, and the tuning of the rules, use lower seeds.
_SEEDS, _MEGABYTES = range(1000, 1050), 200


def _is_wrong(sample: Sample) -> bool:
    finder = Finder()
    finder.take_text(sample.text)
    left = Masker(finder.findings()).mask(sample.text)
    return any(secret in left for secret in sample.secrets) if sample.kind else left != sample.text


def _accuracy() -> None:
    lines, wrong = Counter[str](), Counter[str]()
    for sample in (sample for seed in _SEEDS for sample in samples(seed)):
        lines[sample.kind] += 1
        wrong[sample.kind] += _is_wrong(sample)
    harmless, alarms = lines.pop(""), wrong.pop("")
    for kind, count in lines.items():
        print(f"  {kind}: {count - wrong[kind]} of {count}")
    print(f"Recall: {lines.total() - wrong.total():,} of {lines.total():,}. False alarms: {alarms} of {harmless:,}")


def _seconds(log: Path, redact: bool) -> float:
    """Returns the processor time until a format could be written."""
    began = time.process_time()
    with open_for_export(named_log(str(log)), redact, "UTC", lambda *_: None):
        return time.process_time() - began


def _speed(folder: Path) -> None:
    writer = write_session(folder / "config", _MEGABYTES)
    for sample in samples(0):
        writer.bash("cat notes", "", sample.text)
    assert writer.path
    megabytes = sum(file.stat().st_size for file in folder.rglob("*.jsonl")) / 1e6
    plain, redacted = (min(_seconds(writer.path, redact) for _ in range(3)) for redact in (False, True))
    print(f"{megabytes:.0f} MB are read in {plain:.1f} s, and with redaction in {redacted:.1f} s.")
    print(f"Redaction: {megabytes / (redacted - plain):.1f} MB/s; with the reading, {megabytes / redacted:.1f} MB/s")


if __name__ == "__main__":
    if "--without-hyperscan" in sys.argv:
        literals.HAS_HYPERSCAN = False
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(scratch_variables(Path(scratch)))
        _accuracy()
        _speed(Path(scratch))
