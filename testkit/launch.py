"""Starts the real program in a scratch home, for the tests and benchmarks."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from watcher.control.within_agent import MARKS

# Every shared wait gives up after this many seconds. That costs nothing when its condition comes.
PATIENCE = 120
NO_API = "http://127.0.0.1:1"
WATCHER = (sys.executable, "-m", "watcher")


def scratch_variables(home: Path) -> dict[str, str]:
    folders = {"CLAUDE_CONFIG_DIR": "config", "XDG_STATE_HOME": "state", "WIN_PD_OVERRIDE_LOCAL_APPDATA": "state"}
    folders |= {"XDG_DATA_HOME": "data", "XDG_CONFIG_HOME": ".config", "XDG_CACHE_HOME": "cache"}
    folders["CLAUDE_CODE_MANAGED_SETTINGS_PATH"] = "managed"
    folders |= {"APPDATA": "AppData/Roaming", "LOCALAPPDATA": "AppData/Local"}
    folders["CODEX_HOME"] = ".codex"
    folders |= {"GEMINI_CLI_SYSTEM_SETTINGS_PATH": "managed/gemini.json", "GEMINI_CLI_HOME": ""}
    folders["GEMINI_CLI_SYSTEM_DEFAULTS_PATH"] = "managed/gemini-defaults.json"
    places = {"HOME": str(home), "USERPROFILE": str(home), **{name: str(home / own) for name, own in folders.items()}}
    # Neither this machine's keyring nor its keys.
    keys = dict.fromkeys(("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"), "")
    places["OPENCODE_DB"] = ""
    # An agent may be running the tests, and the watcher would then make no key.
    places |= dict.fromkeys(MARKS, "")
    places |= {"TMUX": "", "TMUX_TMPDIR": str(home)}  # nor its tmux server
    return places | keys | {"ANTHROPIC_BASE_URL": NO_API, "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}


@dataclass
class Launched:
    process: subprocess.Popen[str]
    address: str  # as it was printed

    @property
    def origin(self) -> str:
        return "/".join(self.address.split("/")[:3])


@contextmanager
def launched(
    home: Path,
    *arguments: object,
    command: Sequence[str] = WATCHER,
    cwd: Path | None = None,
    quiet: bool = False,
    variables: Mapping[str, str] | None = None,
    opens_browser: bool = False,
) -> Iterator[Launched]:
    """`quiet`: its standard error can be read from the process. `variables`: its whole environment."""
    words = [*command, *map(str, arguments), "--open" if opens_browser else "--no-open"]
    environment, errors = variables or os.environ | scratch_variables(home), subprocess.PIPE if quiet else None
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8", env=environment, cwd=cwd or home
    ) as process:
        try:
            assert process.stdout
            found = re.search(r"http\S+", process.stdout.readline())
            assert found, "it printed no address"
            yield Launched(process, found[0])
        finally:
            process.terminate()  # not SIGINT, which a background job inherits as ignored
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()
