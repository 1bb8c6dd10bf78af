"""The real program, a real ssh and a real sshd, on loopback."""

import json
import os
import random
import shlex
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from testkit.launch import WATCHER, launched, scratch_variables
from testkit.logwriter import Writer
from tests.support.liveness import write_liveness
from tests.support.machines import files_in, listed, mirrored, run, write
from tests.support.served import wait_until
from tests.support.systems import command_of
from watcher.sources.roots import machines_root
from watcher.storage.machines import read_state

pytestmark = pytest.mark.slow


@contextmanager
def following(home):
    with launched(home, "--ssh", "devbox", "--no-token", "--port", 0, variables=dict(os.environ)) as server:
        yield server


def wait_for_row(server, run_id, **wanted):
    def found():
        with build_opener(ProxyHandler({})).open(f"{server.origin}/api/sessions") as answer:
            rows = json.load(answer)["sessions"]
        return next((row for row in rows if row["run_id"] == run_id and wanted.items() <= row.items()), None)

    return wait_until(found)


def test_a_session_is_followed_live_and_stays_readable_when_its_machine_is_off(home, sshd):
    (sshd.home / ".bashrc").write_text("echo Welcome; printf 'no end of line'\n")
    log = Writer.within(sshd.config, "far", now=time.time() - 5)
    log.prompt("Ship it")
    log.call("Bash", command="make deploy")
    write_liveness(sshd.config, "far", "waiting", waitingFor="permission prompt")
    with following(home) as server:
        row = wait_for_row(server, "far", status="needs_you")
        assert (row["machine"], row["terminal"], row["pending"][0]["subject"]) == ("devbox", None, "make deploy")
        assert run("status").stdout == "1 needs you (1 on devbox)\n"
        assert sshd.feeds()[0].environ()["HOME"] == str(sshd.home)
        sshd.close()
        wait_for_row(server, "far", cause="unreachable", live=False, pending=[])
        assert "devbox unreachable since" in run("status").stdout
        wait_until(lambda: "Connection refused" in read_state("devbox").problem)
        log.title("Shipping")
        sshd.start()
        wait_for_row(server, "far", status="needs_you", title="Shipping")
    wait_until(lambda: not sshd.feeds())
    row = listed()["far"]
    assert (row["machine"], row["live"]) == ("devbox", False)
    assert shlex.split(row["resume_command"]) == [
        "ssh",
        "-t",
        "devbox",
        'cd "/work/shop"; exec $SHELL -lic "claude --resume far"',
    ]


OLD_WATCHER = '#!/bin/sh\nshift; echo "watcher: unrecognized arguments: $* (see watcher --help)" >&2; exit 2\n'


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda sshd: sshd.watcher.unlink(), "Install agent-watcher there"),
        (lambda sshd: sshd.watcher.write_text(OLD_WATCHER), "too old"),
        (
            lambda sshd: sshd.watcher.write_text("#!/bin/sh\nprintf '\\nagent-watcher feed 2\\n'"),
            "different protocol versions",
        ),
        (lambda sshd: (sshd.folder / "authorized_keys").write_text(""), "ssh-copy-id devbox"),
        (lambda sshd: (sshd.folder / "known_hosts").write_text(""), "Run `ssh devbox` once"),
    ],
)
def test_a_link_that_cannot_come_up_says_what_to_do(home, sshd, spoil, advice):
    spoil(sshd)
    with following(home):
        assert advice in wait_until(lambda: read_state("devbox").problem)
        assert advice in run("machines").stdout


def test_what_a_login_prints_is_not_taken_for_why_the_link_has_ended(home, sshd):
    # Only the first login runs the watcher. Later ones wait, and so leave the cause as it is.
    once = "#!/bin/sh\n[ -e ~/ran ] && exec cat\ntouch ~/ran; echo 'Welcome to the cluster' >&2\n"
    sshd.watcher.write_text(once + sshd.watcher.read_text().replace("exec ", "") + "exit 0\n")
    with following(home):
        wait_until(lambda: read_state("devbox").is_reachable)
        sshd.feeds()[0].send_signal(signal.SIGINT)
        assert wait_until(lambda: read_state("devbox").problem) == "the connection was closed"


@pytest.mark.parametrize(("host", "advice"), [("devbox:2222", "ssh://devbox:2222"), ("local", "this machine")])
def test_a_host_that_could_not_work_is_refused(host, advice):
    assert advice in run("config", "ssh", host).stderr


def test_a_key_can_be_bound_to_the_feed(home, sshd):
    keys = sshd.folder / "authorized_keys"
    keys.write_text(f'restrict,command="~/.local/bin/watcher feed" {keys.read_text()}')
    write(sshd.config, "-w/a.jsonl", b"{}\n")
    with following(home):
        wait_until(lambda: mirrored() == {"-w/a.jsonl": b"{}\n"})


def test_a_second_server_reads_the_mirror_and_then_takes_over(home, sshd):
    log = Writer.within(sshd.config, "far", now=time.time() - 5)
    log.prompt("First")
    with following(home) as first:
        wait_for_row(first, "far")
        with following(home) as second:
            log.title("Second")
            wait_for_row(second, "far", title="Second")
            assert len(sshd.feeds()) == 1
            first.process.kill()
            log.title("Third")
            wait_for_row(second, "far", title="Third")


def test_a_host_cannot_be_an_option_and_the_feed_ends_with_its_input():
    assert "is not a host for ssh" in run("--ssh=-V").stderr
    done = subprocess.run([*WATCHER, "feed"], input=b"", capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"\nagent-watcher feed 1\n")


def _change(config, dice):
    name = dice.choice(["-w/a.jsonl", "-w/b.jsonl", "-w/a/subagents/agent-1.jsonl", "-w/a/tool-results/t.txt"])
    path = write(config, name, b"", 0, "ab")
    old = path.read_bytes()
    new = dice.randbytes(dice.choice([30, 3000, 400_000])).hex().encode() + b"\n"
    how = dice.choice(["append"] * 4 + ["overwrite", "cut", "replace"])
    if how == "append":
        write(config, name, new, 0, "ab")
    elif how == "overwrite":
        write(config, name, old[: len(old) // 2] + new[:30], 0, "r+b")
    elif how == "cut":
        os.truncate(path, len(old) // 3)
    else:
        write(config, "-w/draft", new, 0).replace(path)


@pytest.mark.parametrize("seed", range(int(os.environ.get("STRESS_SEEDS", 1))))
def test_the_mirror_ends_equal_to_the_source_whoever_is_killed(home, sshd, seed):
    dice = random.Random(seed)
    with ExitStack() as stack:
        server = stack.enter_context(following(home))
        for victim in dice.sample(["ssh", "sshd", "feed", "server"] * 2, 8):
            # Each kill comes just after a change has arrived, while others are under way.
            write(sshd.config, "-w/c.jsonl", b"{}\n", 0, "ab")
            for _ in range(8):
                _change(sshd.config, dice)
            wait_until(lambda: mirrored().get("-w/c.jsonl") == (sshd.config / "projects/-w/c.jsonl").read_bytes())
            for _ in range(dice.randrange(8)):
                _change(sshd.config, dice)
            if victim == "sshd":
                sshd.close()
                sshd.start()
            elif victim == "server":
                server.process.kill()
                server = stack.enter_context(following(home))
            else:
                with suppress(psutil.NoSuchProcess):
                    clients = (one for one in psutil.Process(server.process.pid).children() if one.name() == "ssh")
                    for process in sshd.feeds() if victim == "feed" else clients:
                        process.kill()
        wait_until(lambda: mirrored() == files_in(sshd.config / "projects"))


def test_as_on_windows_ssh_runs_in_a_loop_of_its_own_and_ends_with_the_server(tmp_path, serve, monkeypatch):
    """The feed is started without ssh, so that this runs on Windows too."""
    (far := tmp_path / "far").mkdir()
    log = Writer.within(far / "config", "far", now=time.time() - 5)
    log.prompt("Ship it")
    script = f"import os, watcher.cli; os.environ.update({scratch_variables(far)!r}); watcher.cli.main()"
    monkeypatch.setattr("watcher.machines.ssh.ssh_command", lambda _, *words: [sys.executable, "-c", script, *words])
    monkeypatch.setattr("watcher.machines.ssh._SERVER_HAS_SUBPROCESSES", False)
    server = serve(Path(machines_root("devbox").path), ssh_hosts=["devbox"])
    server.wait_for_row("far", machine="devbox")
    log.title("Shipping")
    server.wait_for_row("far", title="Shipping")
    (feed,) = (child for child in psutil.Process().children() if "feed" in command_of(child))
    server.stop()
    assert not feed.is_running()
