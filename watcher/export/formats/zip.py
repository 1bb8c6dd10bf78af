"""The zip export: the original files, every other format, and swarm.json. Unpacked, it is a config folder."""

import stat
import time
import zipfile
from typing import IO

from watcher.export.context import ExportContext
from watcher.export.formats.html import write_html
from watcher.export.formats.json import write_json
from watcher.export.formats.markdown import write_markdown
from watcher.export.notes import notes_of
from watcher.export.swarm_json import write_swarm

_WRITERS_BY_NAME = {
    "session.json": write_json,
    "session.md": write_markdown,
    "session.html": write_html,
    "swarm.json": write_swarm,
}
# These are the starts of 1981 and 2100, in epoch seconds. A zip's dates cannot go much further.
_EARLIEST = 347_155_200
_LATEST = 4_102_444_800
# A zip keeps the Unix mode in the upper half of a member's attributes.
_PRIVATE_FILE = (stat.S_IFREG | 0o600) << 16


def write_zip(context: ExportContext, out: IO[bytes]) -> None:
    with zipfile.ZipFile(out, "w") as archive:

        def member(name: str, modified: float) -> IO[bytes]:
            info = zipfile.ZipInfo(name, time.localtime(min(max(modified, _EARLIEST), _LATEST))[:6])
            info.compress_type = zipfile.ZIP_DEFLATED
            info.external_attr = _PRIVATE_FILE
            return archive.open(info, "w", force_zip64=True)

        originals = context.originals
        places = originals.places()
        for count, original in enumerate(originals.files):
            context.progress("logs", count / len(originals.files))
            with member(places[original], original.modified_ns / 1e9) as file:
                file.writelines(original.chunks())
        if notes := notes_of(context):
            with member("NOTES.txt", time.time()) as file:
                file.write("".join(f"{note}\n" for note in notes).encode())
        for name, write in _WRITERS_BY_NAME.items():
            with member(name, time.time()) as file:
                write(context, file)
