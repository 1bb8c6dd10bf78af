"""Brings a design's reference files into a run's workspace: at its start, and again when a person has changed them."""

from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.fields import as_object
from watcher.base.state_files import StateFile
from watcher.disk.files import mtime_of, printable
from watcher.swarm.workspace import Workspace


def _holds(workspace: Workspace, path: str, content: bytes) -> bool:
    """Tells whether the workspace has this very content at the path."""
    try:
        return workspace.read(path) == content
    except Refusal:  # a link, a folder or a huge file has taken its place
        return False


def bring_references(references: Workspace, workspace: Workspace, run_folder: Path) -> list[str]:
    """Copies the references that are new or changed. Gives the paths that it left alone, as the run wrote there."""
    record = StateFile(run_folder / "references.json", is_disposable=True)
    # For each file: when the reference and its copy were last modified, as of the copying.
    before = as_object(record.read().get("files"))
    after = dict(before)
    left_alone = []
    for file in references.files():
        source_time = mtime_of(str(references.folder / file.path))
        copy = str(workspace.folder / file.path)
        name = printable(file.path)
        known = as_object(before.get(name))
        if known.get("source") == source_time:
            continue
        content = references.read(file.path)
        if not Path(copy).exists() or mtime_of(copy) == known.get("copy"):
            workspace.write(file.path, content)
        elif not _holds(workspace, file.path, content):
            left_alone.append(name)
            after[name] = {"source": source_time}
            continue
        after[name] = {"source": source_time, "copy": mtime_of(copy)}
    if after != before:
        record.write({"files": after})
    return left_alone
