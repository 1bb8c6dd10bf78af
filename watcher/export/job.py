"""The process that makes one export for the server. Its arguments are the log, and the folder to write to."""

import shutil
import sys
import tempfile
from pathlib import Path

from watcher.base.worker import Reply, run_worker
from watcher.export.exporter import opened, save
from watcher.export.progress import overall
from watcher.sources.roots import named_log
from watcher.wire.exports import JobOrder, JobResult
from watcher.wire.replies import ExportProgress


def _export(order: JobOrder, reply: Reply) -> None:
    log, folder = sys.argv[1:]
    tempfile.tempdir = folder  # which the server removes, also after killing this process
    form, redact = order["format"], order["redact"]
    progress = overall(lambda stage, done: reply(ExportProgress(stage=stage, done=done, more=True)), form, redact)
    part = order["turns"], order["messages_only"]
    with opened(named_log(log), redact, order["zone"], progress, *part, order["name"]) as context:
        name = save(context, form, Path(folder)).name if form else ""
    values = [] if form else context.masked_values
    reply(JobResult(name=name, masked=context.masked, values=values, unreadable=context.unreadable))


if __name__ == "__main__":
    run_worker(_export, tidy=lambda: shutil.rmtree(sys.argv[2], ignore_errors=True))
