"""What `watcher doctor` says about the other machines, NATS and `public_url`.

It tries only the hosts that the settings name, and only reads from them.
"""

import asyncio
import hmac
import os
import secrets
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from watcher.base.errors import Refusal
from watcher.base.typed_values import without_credentials
from watcher.base.zones import LOCAL
from watcher.cli.machines import all_machines, machine_in_words
from watcher.cli.setup.findings import Finding
from watcher.machines import frames, ssh
from watcher.receipts.wording import counted
from watcher.service.instance import MAX_PROOF_BYTES, PROOF_PATH, Instance, running_servers

_ANSWER_SECONDS = 15
# With more machines than this, those that have no fault share one line.
_MACHINES_LISTED = 3
# A proxy gives these when it passes a request to another program, or to a port at which nothing listens.
_LEADS_ELSEWHERE = (200, 404, 502, 503, 504)


def _fault(about: str, words: str, else_mend: str) -> Finding:
    """Makes a fault from a message whose first sentence is the cause, and whose rest is the advice."""
    cause, _, advice = words.partition(". ")
    return Finding(about, "fault", cause, advice or else_mend)


def _try_ssh(host: str) -> Finding:
    """Starts the feed there with its input closed, so that it only greets and ends."""
    by_hand = f"check that this works: ssh {host}"
    try:
        done = subprocess.run(
            ssh.ssh_command(host, "feed", "--protocol", str(frames.VERSION)),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_ANSWER_SECONDS,
            start_new_session=True,
            env=os.environ | ssh.NEVER_ASK,
        )
    except OSError as error:
        return Finding("machine", "fault", f"ssh cannot be run here ({error.strerror})", "install OpenSSH's client")
    except subprocess.TimeoutExpired:
        return Finding("machine", "fault", f"{host} (ssh) does not answer", by_hand)
    if ssh.GREETING in done.stdout:
        return Finding("machine", "ok", f"{host} (ssh) can be reached")
    problem = ssh.explain(host, done.returncode, done.stderr.decode(errors="replace"))
    return _fault("machine", f"{host} (ssh) cannot be followed: {problem}", by_hand)


def _each_machine(hosts: list[str]) -> Iterator[Finding]:
    """A host of the settings is tried now unless it is connected, since what was last heard of it may be old."""
    machines = all_machines()
    connected = {machine["name"] for machine in machines if machine["reachable"]}
    to_try = [host for host in dict.fromkeys(hosts) if host not in connected]
    with ThreadPoolExecutor() as pool:
        yield from pool.map(_try_ssh, to_try)
    for machine in machines:
        name, words = machine["name"], machine_in_words(machine, LOCAL)
        if name in to_try:
            continue
        if machine["notice"]:
            yield _fault("machine", words, "")
        elif machine["expected"] and not machine["reachable"]:
            yield _fault("machine", words, f"if it is gone for good: watcher machines --drop {name}")
        else:
            yield Finding("machine", "ok" if machine["reachable"] else "note", words)


def findings_on_machines(hosts: list[str]) -> list[Finding]:
    findings = list(_each_machine(hosts))
    faults = [finding for finding in findings if finding.state == "fault"]
    if len(findings) - len(faults) <= _MACHINES_LISTED:
        return findings
    others = counted(len(findings) - len(faults), "machine")
    return [*faults, Finding("machine", "ok", f"{others} without a fault; `watcher machines` lists them")]


async def _look_at_stream(urls: str) -> None:
    from watcher.machines.nats import link  # it needs the extra

    async with link.connected(urls, link.WATCHERS_INBOX) as client:
        await client.jetstream(timeout=link.ANSWER_SECONDS).stream_info(link.STREAM)


def finding_on_nats(urls: str) -> Finding:
    try:
        asyncio.run(_look_at_stream(urls))
    except Refusal as refusal:
        cause, _, advice = str(refusal).partition("; ")
        return Finding("NATS", "fault", cause, advice or "start that server, or name another: watcher config nats URL")
    return Finding("NATS", "ok", f"{without_credentials(urls)} can be reached, and has the stream")


def _ask_for_proof(url: str, challenge: str) -> tuple[int, bytes]:
    connection = HTTPSConnection(urlsplit(url).netloc, timeout=_ANSWER_SECONDS)
    try:
        connection.request("GET", f"{PROOF_PATH}?challenge={challenge}")
        response = connection.getresponse()
        return response.status, response.read(MAX_PROOF_BYTES)
    finally:
        connection.close()


def _try_public_url(url: str, servers: list[Instance]) -> Finding:
    """Has a running server prove itself through the proxy. No token or key is sent."""
    challenge = secrets.token_hex(16)
    mend = f"have your TLS proxy pass {url} on to {servers[0].address}"
    try:
        status, answer = _ask_for_proof(url, challenge)
    except (OSError, HTTPException) as error:
        cause = getattr(error, "verify_message", None) or getattr(error, "strerror", None) or error
        return Finding("public URL", "fault", f"{url} cannot be reached from here ({cause})", mend)
    for server in servers:
        if hmac.compare_digest(answer, server.proof(challenge).encode()):
            return Finding("public URL", "ok", f"{url} leads to the watcher at {server.address}")
    if status in _LEADS_ELSEWHERE:
        return Finding("public URL", "fault", f"{url} does not lead to this watcher (status {status})", mend)
    # The proxy may have a login of its own, which is no fault.
    found = f"{url} answers with status {status}, so where it leads is unknown"
    return Finding("public URL", "note", found, "if public_url was set after the watcher started, start that again")


def finding_on_public_url(url: str) -> Finding:
    if servers := running_servers():
        return _try_public_url(url, servers)
    return Finding("public URL", "note", f"{url} was not tried, since no watcher is running")
