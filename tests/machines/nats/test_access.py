"""Credentials and TLS are passed through, and the config of the docs holds each user to its part."""

import base64
import os
import re
import subprocess
import sys
from binascii import crc_hqx
from pathlib import Path

import nkeys
import pytest

from testkit.launch import launched, scratch_variables
from testkit.nats_server import nats_server
from tests.support.machines import mirrored
from tests.support.nats import Box, following, until
from tests.support.systems import given_to_children
from watcher.base.errors import Refusal
from watcher.machines.nats.link import STREAM, WATCHERS_INBOX, connected
from watcher.storage.machines import known_machines

DOCS = Path(__file__).parents[3] / "docs/reference/nats.md"
USERS = ("admin", "devbox", "ci", "team")


def login(user):
    return {"NATS_USER": user, "NATS_PASSWORD": f"password-of-{user}"}


@pytest.fixture
def broker(tmp_path):
    config = re.search(r"```conf\n(.*?)```", DOCS.read_text(), re.DOTALL)[1]
    passwords = {f"{user.upper()}_PASSWORD": login(user)["NATS_PASSWORD"] for user in USERS}
    with nats_server(tmp_path / "nats", config, passwords) as server:
        yield server


def url_of(broker, user):
    return broker.url.replace("//", f"//{user}:password-of-{user}@")


async def test_a_machine_sends_only_under_its_own_name(box, broker):
    box.log("one").prompt(os.urandom(5_000_000).hex())  # so much that the server asks the watcher whether to go on
    with box.sending(**login("devbox")) as sender:
        sender.stdout.readline()
        assert "--make-stream" in sender.stdout.readline()
    assert "has the stream" in box.send_once("--make-stream", **login("admin"))
    for user in ("ci", "team"):
        said = box.send_once(status=2, **login(user))
        assert "only under its own name" in said and "password-of" not in said
    box.send_once("--no-redact", **login("devbox"))
    async with following(url_of(broker, "team")):
        await until(lambda: mirrored() == box.files)
    assert known_machines() == ["devbox"]


@pytest.mark.parametrize(
    ("user", "verb", "subject"),
    [
        ("ci", "publish", "watcher.devbox.logs.x"),
        ("ci", "publish", "watcher.devbox.state.x"),
        ("ci", "publish", f"$JS.API.CONSUMER.CREATE.{STREAM}"),
        ("ci", "publish", f"$JS.API.STREAM.MSG.GET.{STREAM}"),
        ("ci", "subscribe", "watcher.devbox.>"),
        ("ci", "subscribe", "_INBOX._watcher.>"),
        ("team", "publish", "watcher.devbox.logs.x"),
        ("team", "publish", f"$JS.API.STREAM.PURGE.{STREAM}"),
    ],
)
async def test_the_server_refuses(broker, user, verb, subject):
    with pytest.raises(Refusal, match="does not permit"):
        async with connected(url_of(broker, user), WATCHERS_INBOX if user == "team" else user) as client:
            await getattr(client, verb)(subject)
            await until(lambda: False)


async def test_no_child_of_a_watcher_inherits_its_password(home, box, broker):
    box.log("one").prompt("Hello")
    box.send_once(**login("admin"))
    with launched(
        home, "--port", 0, "--nats", broker.url, variables=scratch_variables(home) | login("team")
    ) as watcher:
        await until(mirrored)

        def given_with_the_history():
            given = given_to_children(watcher.process.pid) or []
            return any("watcher.history.worker" in command for command, _ in given) and given

        given = await until(given_with_the_history)
        assert [command for command, environment in given if "NATS_PASSWORD" in environment] == []


def test_a_wrong_password_is_not_repeated(box, broker):
    box.url = broker.url.replace("//", "//devbox:hunter22@")
    said = box.send_once(status=2)
    assert "does not accept these credentials" in said and "hunter22" not in said
    box.url = "nats://devbox:hunter22/x@127.0.0.1"
    assert "hunter22" not in box.send_once(status=2)


async def test_a_token_and_an_nkey_are_passed_through(tmp_path, monkeypatch):
    raw = bytes([nkeys.PREFIX_BYTE_SEED | nkeys.PREFIX_BYTE_USER >> 5, (nkeys.PREFIX_BYTE_USER & 31) << 3]) + b"k" * 32
    seed = base64.b32encode(raw + crc_hqx(raw, 0).to_bytes(2, "little")).rstrip(b"=")
    (tmp_path / "seed").write_bytes(seed + b"\n")
    public = nkeys.from_seed(seed).public_key.decode()
    for name, value, rule in (
        ("NATS_TOKEN", "made-up", 'token: "made-up"'),
        ("NATS_NKEY", str(tmp_path / "seed"), f"users: [{{nkey: {public}}}]"),
    ):
        with nats_server(tmp_path / name, f"authorization {{ {rule} }}") as server, monkeypatch.context() as patch:
            with pytest.raises(Refusal, match="credentials"):
                async with connected(server.url, "devbox"):
                    pass
            patch.setenv(name, value)
            async with connected(server.url, "devbox") as client:
                assert client.is_connected


def test_tls_with_an_own_authority_and_a_clients_certificate(tmp_path):
    certificate, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    words = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -days 1 -addext"
    made = [*words.split(), "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(made, check=True, capture_output=True)
    tls = f'tls {{ cert_file: "{certificate}", key_file: "{key}", ca_file: "{certificate}", verify: true }}'
    with nats_server(tmp_path / "nats", f"jetstream {{}}\n{tls}") as server:
        box = Box(tmp_path / "devbox", server.url.replace("nats:", "tls:"))
        box.log("one").prompt("Hello")
        assert "is not trusted" in box.send_once(status=2)
        assert "sent 1 session" in box.send_once(NATS_CA=certificate, NATS_CERT=certificate, NATS_KEY=key)


@pytest.mark.parametrize("words", [["send", "nats://127.0.0.1:1"], ["--nats", "nats://127.0.0.1:1"]])
def test_without_the_extra_it_names_the_line_that_installs_it(words):
    program = "import sys; sys.modules['nats'] = None; from watcher.cli import main; main()"
    ended = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, encoding="utf-8")
    assert ended.returncode == 2 and "nats-py[nkeys]" in ended.stderr
