"""What belongs to the copy of one session."""

import os

from watcher.dialects.claude.layout import LOG_SUFFIX
from watcher.disk.catalog import Catalog, Entry, stem_of
from watcher.disk.files import list_folder
from watcher.disk.pinned import copy_of, original_of
from watcher.disk.subagent_files import flat_subagents


def copied_parts(catalog: Catalog, log: str) -> list[str]:
    """The copy of the log, of its folders under any project, and of its flat subagents' files. `log`: the original."""
    copy, stem = copy_of(log), stem_of(log)
    projects = list_folder(os.path.dirname(os.path.dirname(copy)))
    folders = [os.path.join(project.path, stem) for project in projects]
    folders += (copy_of(original_of(folder)) for folder in catalog.session_folders.get(stem, ()))
    # A folder that lies beside a namesake belongs to that session.
    own = (folder for folder in folders if folder + LOG_SUFFIX == copy or not os.path.exists(folder + LOG_SUFFIX))
    flat = (path for one in flat_subagents(catalog, Entry(stem, copy)) for path in (one.path, one.sidecar))
    return [part for part in dict.fromkeys((copy, *own, *flat)) if os.path.exists(part)]
