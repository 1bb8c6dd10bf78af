import logging
import os
import shutil
import signal
import time
from contextlib import closing
from itertools import repeat
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from testkit.controlled import controlled
from testkit.launch import scratch_variables
from testkit.logwriter import Writer
from testkit.sshd import SSHD, Sshd
from testkit.starting import starting
from tests.support.served import Served
from tests.support.swarms import TOKEN, Bench
from tests.support.systems import DATA, ON_WINDOWS, needs_agent
from tests.support.two_machines import TwoMachines
from watcher.pricing import published
from watcher.pricing.rates import Tariff

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


# Control and swarms are not there on Windows, and their tests import what only Unix has.
collect_ignore = ["control", "swarm"] if ON_WINDOWS else []

SLOW_FIXTURES = {"browser", "rig", "bench", "two"}
SLOW_FILES = (
    "/control/",
    "/cli/",
    "/notify/",
    "/promises/",
    "/service/",
    "/stress/",
    "parity",
    "otlp",
    "real_cli",
    "server/test_hist",
)


def pytest_collection_modifyitems(items):
    """Slow tests need a browser, Claude Code or many processes. They go first, so that both cores end together.

    The browser's tests keep a core busy and the others mostly wait, so their files take turns.
    """
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) or any(part in item.nodeid for part in SLOW_FILES):
            item.add_marker("slow")
        if item.path.name == "test_real_cli.py":
            item.add_marker(needs_agent)
    with_browser = {item.path for item in items if "browser" in item.fixturenames}
    others = {item.path for item in items if item.get_closest_marker("slow")} - with_browser
    turns = {path: turn for files in (with_browser, others) for turn, path in enumerate(sorted(files, reverse=True))}
    items.sort(key=lambda item: (turns.get(item.path, len(turns)), item.path))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may see the real home folder."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name, value in scratch_variables(folder).items():
        monkeypatch.setenv(name, value)
    return folder


@pytest.fixture(autouse=True, scope="session")
def signals_as_in_a_terminal():
    """Under nohup or `&` these are ignored, and a server that a test starts would inherit that. A handler is not."""
    for number in (signal.SIGINT,) if ON_WINDOWS else (signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def text_as_on_linux(monkeypatch):
    """The tests' own files are UTF-8 with LF. The product names its encodings, so this hides nothing of it."""
    if ON_WINDOWS:
        read, write = Path.read_text, Path.write_text
        monkeypatch.setattr(Path, "read_text", lambda path, encoding="utf-8", errors=None: read(path, encoding, errors))
        monkeypatch.setattr(
            Path,
            "write_text",
            lambda path, text, encoding="utf-8", errors=None, newline="": write(path, text, encoding, errors, newline),
        )


@pytest.fixture(autouse=True)
def no_logged_fault(caplog):
    """The server survives its own faults, so a test would not notice one."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def config(home):
    (home / "config" / "projects").mkdir(parents=True)
    return home / "config"


@pytest.fixture
def log(config):
    """The session `one`, whose clock starts at 14:30:00 China time on a fixed day."""
    return Writer.within(config, "one")


@pytest.fixture
def other(config):
    return Writer.within(config, "two", "/work/docs", time.time() - 5)


@pytest.fixture
def ports():
    return repeat(0)


@pytest.fixture
def serve(config, ports, prices_at_hand, history_when_asked, monkeypatch):
    monkeypatch.setattr("watcher.server.uvicorn_server._TICK_SECONDS", 0.05)  # each stop waits for one
    servers = []

    def start(*roots, **options):
        servers.append(Served(roots or [config], next(ports), **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def rig(home, ports):
    """The plugin is installed, and the watcher runs with --control."""
    if ON_WINDOWS:
        pytest.skip("there is no control on Windows")
    with controlled(home, next(ports)) as made:
        made.connect()
        made.start_watcher("--stall-after", "1")
        yield made


@pytest.fixture
def starter(home, ports):
    """The watcher runs with --control, as a service would, beside stand-in programs and a tmux server of its own."""
    if not (shutil.which("tmux") or os.environ.get("CI")) or ON_WINDOWS:
        pytest.skip("tmux is not installed")
    with starting(home, next(ports)) as made:
        yield made


@pytest.fixture
def two(home, tmp_path, ports, monkeypatch):
    """Two machines, with a real sshd between them. Neither watcher is started yet."""
    if not ((shutil.which("tmux") and SSHD) or os.environ.get("CI")) or ON_WINDOWS:
        pytest.skip("tmux or sshd is not installed")
    with closing(Sshd(tmp_path / "far")) as sshd, starting(sshd.home) as far, controlled(home, next(ports)) as near:
        sshd.start()
        monkeypatch.setenv("PATH", sshd.path)
        yield TwoMachines(near, far, sshd)


@pytest.fixture
def store_path(home):
    return home / f"{DATA}/agent-watcher/history.sqlite3"


@pytest.fixture
def prices_at_hand(monkeypatch):
    """A process for the price list would add half a second to each test. Those that start the program have one."""

    class SameProcess:
        def __init__(self, *_, **__):
            pass

        def ask(self, tariffs, _):
            yield [published.rates_of(Tariff(*tariff)) for tariff in tariffs]

        async def answer_to(self, tariffs, seconds):
            return next(self.ask(tariffs, seconds))

        def close(self):
            pass

    monkeypatch.setattr("watcher.pricing.lookup.Worker", SameProcess)


@pytest.fixture
def history_when_asked(request, monkeypatch):
    """Its two processes would add a second to each test that lasts long enough, though few look at them."""
    if not request.node.get_closest_marker("with_history"):
        monkeypatch.setattr("watcher.server.history._START_SECONDS", 3600)


@pytest.fixture
def bench(home, ports):
    if ON_WINDOWS:
        pytest.skip("there are no swarms on Windows")
    with (made := Bench(home.resolve(), next(ports))).stack:
        yield made


@pytest.fixture
def demo():
    from testkit.mcp_server import demo_mcp

    with demo_mcp(TOKEN) as server:
        yield server
