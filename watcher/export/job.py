"""The process that makes one export for the server. Its arguments are the log, and the folder to write to."""

import shutil
import sys
import tempfile
from pathlib import Path

from watcher.base.worker import Reply, run_worker
from watcher.export.exporter import open_for_export, save
from watcher.export.progress import overall
from watcher.sources.roots import named_log
from watcher.wire.exports import JobOrder, JobResult
from watcher.wire.replies import ExportProgress


def _export(order: JobOrder, reply: Reply) -> None:
    log, folder = sys.argv[1:]
    tempfile.tempdir = folder  # the server removes this folder, also after killing this process
    form = order["format"]  # without one, the order only asks what would be masked
    redact = order["redact"]
    progress = overall(lambda stage, done: reply(ExportProgress(stage=stage, done=done, more=True)), form, redact)
    with open_for_export(
        named_log(log), redact, order["zone"], progress, order["turns"], order["messages_only"], order["name"]
    ) as context:
        context.inherited_usd = order["inherited_usd"]
        name = save(context, form, Path(folder)).name if form else ""
    values = [] if form else context.masked_values
    reply(JobResult(name=name, masked=context.masked, values=values, unreadable=context.unreadable))


if __name__ == "__main__":
    run_worker(_export, tidy=lambda: shutil.rmtree(sys.argv[2], ignore_errors=True))
