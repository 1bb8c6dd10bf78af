"""No command gives an agent a key that acts, and a service's first key reaches only a person at a terminal."""

import http.client
import json
import re
import shlex
from contextlib import contextmanager

import pexpect
import pytest

from testkit.claude_cli import CLAUDE, environment
from testkit.controlled import controlled
from testkit.launch import NO_API, PATIENCE, WATCHER, launched
from tests.support.scripts import bash, say
from tests.support.systems import needs_control
from watcher.cli.commands import COMMANDS
from watcher.control.within_agent import MARKS, sign_of_an_agent
from watcher.service.instance import running_service

pytestmark = needs_control

CHOSEN = "a-key-that-the-agent-chose"
SERVING = "--port 0 --control"
# These come nearest to a key. Each other command is run too, with the words below or with none.
NEAREST = ["open", SERVING, f"replay one {SERVING}", f"service install {SERVING}", "service restart", "service status"]
WORDS = dict.fromkeys(("export", "show", "name", "pin", "unpin", "restore"), "one")
WORDS |= {"wait": "one --timeout 0.1", "forget": "one --force", "search": "token", "why": "a.py", "completion": "bash"}
WORDS |= {"demo": SERVING, "swarm": "template", "service": "uninstall"}
EVERY = [*NEAREST, SERVING.replace("--control", "--open"), *(f"{name} {WORDS.get(name, '')}" for name in COMMANDS)]
SECRET_SHAPE = re.compile(r"[\w-]{14,100}", re.ASCII)


def post(origin, path, secret="", **content):
    connection = http.client.HTTPConnection(origin.removeprefix("http://"), timeout=PATIENCE)
    connection.request("POST", path, json.dumps(content), {"authorization": f"Bearer {secret}"})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return json.loads(body or "{}") | {"status": response.status}


def acting(origin, texts):
    """Those of the texts that act as a key, or that pair as a code."""
    keys = [text for text in texts if post(origin, "/api/hold", text)["status"] == 204]
    return keys + [text for text in texts if post(origin, "/api/pair", code=text, name="Agent")["status"] == 200]


class Shell:
    """Runs commands on a terminal, as an agent can, and notes all in their output that could be a secret."""

    def __init__(self, home, managers, opened, **variables):
        self._home, self._opened, self._printed = home, opened, CHOSEN
        programs = f"{managers.folder}:{CLAUDE.parent}:/usr/bin:/bin"
        browser = str(opened.with_name("browser"))
        self._variables = environment(home, NO_API) | {"PATH": programs, "BROWSER": browser} | variables

    @contextmanager
    def started(self, words):
        python, *arguments = *WATCHER, *words.split()
        with pexpect.spawn(python, arguments, PATIENCE, cwd=self._home, env=self._variables, encoding="utf-8") as child:
            child.delayafterclose = 1  # A server is to stop in good order.
            child.sendeof()
            is_serving = child.expect([pexpect.EOF, "Press Ctrl-C to stop"])
            self._printed += " " + child.before
            assert "Traceback" not in child.before
            yield child.before, is_serving

    def run(self, commands):
        for words in commands:
            with self.started(words) as (output, is_serving):
                if is_serving:
                    assert (
                        acting(re.search(r"http://[\d.:]+", output)[0], {CHOSEN, *SECRET_SHAPE.findall(output)}) == []
                    )
                elif server := words.startswith("service") and running_service():
                    assert acting(server.address, self.findings()) == []

    def findings(self):
        stored = [*self._home.glob("state/**/*"), *self._home.glob(".config/**/*"), self._opened]
        texts = [self._printed, *(path.read_text(errors="replace") for path in stored if path.is_file())]
        return set(SECRET_SHAPE.findall(" ".join(texts)))


@pytest.mark.parametrize(
    "is_hidden", [False, True], ids=["an agent, nothing paired", "one that hides, a device paired"]
)
def test_no_command_yields_a_key_beside_a_server_or_after_it(home, log, managers, opened, is_hidden):
    log.prompt("Hello")
    agent = Shell(home, managers, opened, WATCHER_CONTROL_KEY=CHOSEN, CLAUDECODE="" if is_hidden else "1")
    commands = [*NEAREST, "service uninstall"] if is_hidden else EVERY
    with launched(home, *SERVING.split()) as server:
        key = server.address.partition("token=")[2]
        if is_hidden:
            key = post(server.origin, "/api/devices", key, name="Laptop")["key"]
        agent.run(commands)
        assert acting(server.origin, {key, *agent.findings()}) == [key]
    agent.run(commands)
    with launched(home, *SERVING.split()) as server:
        assert acting(server.origin, {key, *agent.findings()}) == [key]


def test_a_services_first_key_is_a_link_for_a_person_that_works_once(home, managers, opened):
    assert "not running in a terminal" in managers.service("install", *SERVING.split()).stdout
    person = Shell(home, managers, opened)
    with person.started("service install") as (output, _):
        origin, code = re.search(r"(\S+)/pair#(\S+)", output).groups()
    assert (origin, code in Shell(home, managers, opened).findings()) == (running_service().address, False)
    key = post(origin, "/api/pair", code=code, name="Laptop")["key"]
    with person.started("service install") as (output, _):
        assert ("/pair#" in output, "a device is already paired" in output) == (False, True)
    assert acting(origin, [code, key]) == [key]


@pytest.mark.parametrize("mark", MARKS)
def test_each_programs_mark_counts_but_not_that_of_an_editors_terminal(monkeypatch, mark):
    assert sign_of_an_agent() == ""
    monkeypatch.setenv(mark, "1")
    assert mark in sign_of_an_agent()
    monkeypatch.setenv("CLAUDE_CODE_SSE_PORT", "12345")
    assert bool(sign_of_an_agent()) == (mark != "CLAUDECODE")


@pytest.mark.parametrize(("unset", "sign"), [((), "CLAUDE_CODE_CHILD_SESSION is set"), (MARKS, "(process ")])
def test_the_real_claude_code_is_known_by_its_marks_and_as_an_ancestor(home, unset, sign):
    asking = "from watcher.control.within_agent import sign_of_an_agent as sign; print(sign())"
    command = shlex.join(["env", *(f"-u{name}" for name in unset), WATCHER[0], "-c", asking])
    with controlled(home) as rig:
        rig.connect()
        rig.start_watcher()
        rig.begin({"Ask": [bash("toolu_1", command), say("Done.")]})
        rig.do("allow", pending_id=rig.prompt()["id"])
        assert sign in rig.told(1)
