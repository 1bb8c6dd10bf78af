import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import HTTPError

import pytest

from testkit.launch import launched
from testkit.logwriter import Writer
from tests.cli.test_commands import fetch
from tests.service.conftest import run
from tests.support.systems import ON_WINDOWS, needs_control
from watcher.base.state_files import state_path
from watcher.server.token import stored_token
from watcher.service.instance import Instance, recorded, running_servers
from watcher.storage.settings_file import change_setting


def test_a_second_start_opens_the_first_on_this_projects_session_by_a_code(home, config, tmp_path, opened):
    (project := tmp_path / "project").mkdir()
    Writer.within(config, "here", str(project)).prompt("Hi")
    with launched(home, "--port", "0", "--no-control" if ON_WINDOWS else "--control") as first:
        done = run(cwd=project)
        assert done.stdout.startswith(f"agent-watcher is at {first.origin}/sessions/here?token={stored_token()}\n")
        page, _, code = opened.read_text().strip().partition("?code=")
        assert (done.returncode, page) == (0, f"{first.origin}/sessions/here")
        access = fetch(f"{first.origin}/api/access?code={code}")
        assert (access["token"], access["has_key"]) == (stored_token(), False)
        with pytest.raises(HTTPError, match="401") as refused:
            fetch(f"{first.origin}/api/access?code={code}")
        refused.value.close()
    assert ON_WINDOWS or list(state_path("servers").iterdir()) == []  # there the test can only kill it


def test_open_finds_a_session_among_the_servers_own_logs(home, tmp_path, opened):
    log = Writer.within(tmp_path / "elsewhere", "abcdef")
    log.prompt("Hi")
    with launched(home, tmp_path / "elsewhere", "--port", "0", "--no-token") as first:
        for words in ("abc", "latest", log.path):
            assert run("open", words, "--no-open").stdout == f"agent-watcher is at {first.origin}/sessions/abcdef\n"
        assert "is not a file or a session id in" in run("open", "xyz").stderr
    assert opened.read_text() == ""


@needs_control
def test_a_start_with_flags_gets_its_own_server_without_the_firsts_port_and_control(home, config):
    with launched(home, "--port", "0", "--control") as first:
        change_setting("port", int(first.origin.rpartition(":")[2]))
        change_setting("control", True)
        with launched(home, quiet=True) as second:
            assert "is read-only" in second.process.stderr.readline()
            assert [(one.address, one.controls) for one in running_servers()] == [
                (first.origin, True),
                (second.origin, False),
            ]


def test_a_bare_start_for_other_logs_gets_its_own_server(home, tmp_path, opened):
    change_setting("port", 0)
    (tmp_path / "other").mkdir()
    with launched(home, tmp_path / "other") as first, launched(home, opens_browser=True) as second:
        assert first.origin != second.origin


def test_a_replay_and_a_killed_server_are_not_found(home, log):
    log.prompt("Hi")
    with launched(home, "--port", "0") as first:
        first.process.kill()
    assert len(list(state_path("servers").glob("*.json"))) == 1
    with launched(home, "replay", log.path, "--port", "0"):
        done = run("open")
    assert (done.returncode, "no watcher is running" in done.stderr) == (2, True)


def test_another_program_on_the_port_is_sent_no_token(opened):
    heard = []

    class Other(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            self.wfile.write(b"HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\n{}")

    with HTTPServer(("127.0.0.1", 0), Other) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        address = f"http://127.0.0.1:{other.server_port}"
        with recorded(
            Instance(address=address, pid=1, controls=False, is_service=False, access="stored_token", roots=[])
        ):
            done = run("open")
    assert "is not your watcher" in done.stderr
    assert (len(heard), stored_token() in heard[0], done.stdout, opened.read_text()) == (1, False, "", "")


def test_the_record_of_a_newer_release_is_passed_over():
    with recorded(Instance(address="", pid=1, controls=False, is_service=False, access="no_token", roots=[])):
        (file,) = state_path("servers").glob("*.json")
        assert len(running_servers()) == 1
        file.write_text(json.dumps(json.loads(file.read_text()) | {"version": 2}))
        assert running_servers() == []
