"""Each test runs a copy of the program, laid out as an installer would, and replaces that."""

import asyncio
import shutil
import signal
from pathlib import Path

import pytest

import watcher
from testkit.launch import launched
from tests.cli.test_commands import fetch
from tests.support.served import wait_until
from tests.support.systems import needs_control
from watcher.base import own_code
from watcher.base.assets import bundled
from watcher.base.own_code import CodeChanged, LoadedCode
from watcher.base.worker import Worker, WorkerFailed
from watcher.server.token import stored_token
from watcher.service import upgrades
from watcher.service.instance import running_servers, running_service
from watcher.service.log import log_path


def install(site, version):
    shutil.rmtree(site / "watcher", ignore_errors=True)
    shutil.copytree(Path(watcher.__file__).parent, site / "watcher")
    shutil.copytree(bundled("web"), site / "watcher/web")
    (site / "watcher/__init__.py").write_text(f'__version__ = "{version}"\n')


@pytest.fixture
def site(tmp_path, monkeypatch):
    install(tmp_path / "site", "1")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "site"


def test_the_service_waits_until_the_new_code_is_whole(site, managers):
    managers.service("install", "--port", "0")
    old = running_service()
    assert fetch(f"{old.address}/api/code?token={stored_token()}")
    install(site, "2")
    (site / "watcher/server/app.py").rename(site / "app.py")
    wait_until(lambda: "the new version does not start: ModuleNotFoundError" in log_path().read_text())
    assert running_service() == old
    (site / "app.py").rename(site / "watcher/server/app.py")
    new = wait_until(lambda: (server := running_service()) and server.release == "2" and server)
    assert (old.release, new.address, "server ended" in log_path().read_text()) == ("1", old.address, False)


@needs_control
def test_in_a_terminal_it_keeps_its_process_address_and_key(site, home):
    with launched(home, "--port", "0", "--control", quiet=True) as server:
        access = server.address.replace("/?", "/api/access?")
        assert fetch(access)["has_key"]
        (old,) = running_servers()
        install(site, "1")
        (new,) = wait_until(lambda: [one for one in running_servers() if one != old])
        assert (new.pid, new.address, fetch(access)["has_key"]) == (old.pid, old.address, True)
        server.process.terminate()
        assert "token=" not in server.process.stdout.read()
        assert server.process.stderr.read() == "watcher: agent-watcher was upgraded; the server restarts\n"


@pytest.fixture
def code(tmp_path, monkeypatch):
    """A package of two files stands in for the program's own."""
    (folder := tmp_path / "code").mkdir()
    (folder / "__init__.py").touch()
    (folder / "other.py").touch()
    monkeypatch.setattr(own_code, "_PACKAGE", folder)
    monkeypatch.setattr(own_code, "_FIRST_FILE", str(folder / "__init__.py"))
    loaded = LoadedCode()
    monkeypatch.setattr("watcher.base.worker.loaded_code", loaded)
    monkeypatch.setattr(upgrades, "loaded_code", loaded)
    loaded.remember()
    return folder


def test_no_worker_answers_an_older_parent(code):
    (code / "other.py").write_text("pulled = True")
    worker = Worker("watcher.pricing.published")
    with pytest.raises(WorkerFailed):
        list(worker.ask([]))
    with pytest.raises(CodeChanged):
        Worker("watcher.pricing.published")


def test_a_swarm_at_work_puts_the_restart_off(code, monkeypatch):
    raised = []
    monkeypatch.setattr(signal, "raise_signal", raised.append)
    for name, value in (("_LOOK_SECONDS", 0), ("_SETTLE_SECONDS", 0), ("_TRIAL", ("-c", ""))):
        monkeypatch.setattr(upgrades, name, value)
    watching = upgrades.Upgrades()
    asyncio.run(watching.look(lambda: False))
    (code / "__init__.py").write_text("new = True")
    asyncio.run(watching.look(lambda: True))
    assert raised == []
    asyncio.run(watching.look(lambda: False))
    assert raised == [signal.SIGTERM]
