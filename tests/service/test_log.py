import re

import psutil

from tests.cli.test_commands import fetch
from tests.support.served import wait_until
from tests.support.systems import KILLED, command_of, is_private
from watcher.base.waits import Backoff
from watcher.server.token import stored_token
from watcher.service.instance import running_service
from watcher.service.log import MAX_LOG_BYTES, fit_for_log, log_path, opened_log


def test_the_log_stays_small_and_private():
    log_path().parent.mkdir(parents=True)
    log = opened_log()
    for _ in range(2000):
        log.info("x" * 1000)
    log.handlers[0].close()
    files = log_path().parent.iterdir()
    assert [(is_private(one), one.stat().st_size <= MAX_LOG_BYTES) for one in files] == [(True, True)] * 2
    assert re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d[+-]\d{4} x", log_path().read_text())


def test_a_line_loses_its_urls_credentials_and_controls():
    line = "no 'tgram://123:abc/4' for /a?token=abc Bearer abc \x1b[2Jend\r\n"
    assert fit_for_log(line) == "no 'tgram://…' for /a?token=… Bearer … end"


def test_a_workers_death_is_logged_and_it_is_started_again(managers, log):
    log.prompt("Hi")
    managers.service("install", "--port", "0")
    fetch(f"{running_service().address}/api/sessions?token={stored_token()}")  # a process that nobody asks soon ends

    def history():
        children = psutil.Process(running_service().pid).children()
        return next((child for child in children if "watcher.history.worker" in command_of(child)), None)

    (first := wait_until(history)).kill()
    wait_until(lambda: f"watcher.history.worker ended with status {KILLED}" in log_path().read_text())
    wait_until(lambda: history() not in (None, first))


def test_the_wait_doubles_and_a_long_good_run_resets_it(monkeypatch):
    backoff = Backoff(1, 4)
    assert [backoff.after_failure() for _ in range(4)] == [1, 2, 4, 4]
    monkeypatch.setattr("time.monotonic", lambda: 1e12)
    assert backoff.after_failure() == 1
