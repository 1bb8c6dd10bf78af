"""Real OTLP requests, decoded by a receiver on loopback."""

import subprocess
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
import pytest
from google.rpc.status_pb2 import Status
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)

from testkit.codex_writer import Rollout
from testkit.launch import WATCHER, launched
from tests.support.machines import send_waiting_session
from tests.support.served import wait_until
from tests.support.systems import command_of
from watcher.export.otlp.live import LiveTraces
from watcher.export.otlp.sender import Sender
from watcher.machines import receiver as receiving
from watcher.sessions.catalog import EVERYTHING
from watcher.sources.roots import machines_root
from watcher.sources.source import Root
from watcher.storage.settings_file import change_setting


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body, backend = self.rfile.read(int(self.headers["content-length"])), self.server
        backend.requests.append((self.path, self.headers, body))
        backend.times.append(time.monotonic())
        status, headers, reply = backend.answers.pop(0) if backend.answers else (backend.answer, {}, b"")
        status = backend.poisoned if b"Poison" in body else status
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans if status == 200 else ():
            backend.spans += [span for scope in resource.scope_spans for span in scope.spans]
        self.send_response(status)
        for name, value in (headers | {"content-length": len(reply)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.fixture
def backend(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.requests, server.spans, server.answer = [], [], 200
        server.answers, server.times = [], []  # those that come before the usual one; when each request came
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()


def two_turns(log):
    log.prompt("Private prompt")
    child = log.spawn("Explore", "Private description", "Private instruction", after=2)
    child.bash("private command", "", "Private output", took=5, code=1)
    log.collect(child, "Private report")
    log.finish("Private answer")
    log.prompt("Private again", after=60)
    log.finish("Private end")


def send(log, backend, *flags):
    return subprocess.run(
        [*WATCHER, "export", log.path, "--otlp", backend.url, *flags], capture_output=True, encoding="utf-8"
    )


def tree(spans, parent=b""):
    own = sorted((span for span in spans if span.parent_span_id == parent), key=lambda span: span.start_time_unix_nano)
    return [(span.name, *tree(spans, span.span_id)) for span in own]


def test_one_trace_is_told_in_the_singular(log, backend):
    log.prompt("Go")
    log.finish("Done")
    assert send(log, backend).stderr == "Sent 2 spans in 1 trace\n"


def test_spans_name_the_provider_of_their_program(home, backend):
    log = Rollout(home / ".codex")
    log.prompt("Go")
    log.finish("Done")
    assert send(log, backend).returncode == 0
    attributes = (attribute for span in backend.spans for attribute in span.attributes)
    assert {one.value.string_value for one in attributes if one.key == "gen_ai.provider.name"} == {"openai"}


def test_a_trace_for_each_turn_nested_as_on_the_timeline(log, backend, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-team=shop")
    monkeypatch.setenv("OTEL_SERVICE_NAME", "named-service")
    two_turns(log)
    assert send(log, backend).stderr == "Sent 10 spans in 2 traces\n"
    chat = ("chat claude-sonnet-4-5",)
    subagent = ("invoke_agent Explore", chat, ("execute_tool Bash",), chat)
    assert tree(backend.spans) == [
        ("invoke_agent main", chat, ("execute_tool Agent", subagent), chat),
        ("invoke_agent main", chat),
    ]
    assert len({span.trace_id for span in backend.spans}) == 2
    bash = next(span for span in backend.spans if span.name == "execute_tool Bash")
    assert (bash.start_time_unix_nano, bash.end_time_unix_nano, bash.status.code) == (
        1772433004_100_000_000,
        1772433009_100_000_000,
        2,
    )
    output = (
        pair.value.int_value
        for span in backend.spans
        for pair in span.attributes
        if pair.key == "gen_ai.usage.output_tokens"
    )
    assert sum(output) == 5 * 200
    ((path, headers, body),) = backend.requests
    assert (path, headers["x-team"], b"named-service" in body, b"rivate" in body) == ("/v1/traces", "shop", True, False)


def test_sending_twice_gives_the_same_spans_and_content_only_on_request(log, backend):
    two_turns(log)
    send(log, backend)
    send(log, backend)
    assert backend.spans[:10] == backend.spans[10:] != []
    send(log, backend, "--otlp-content")
    assert all(words in backend.requests[-1][2] for words in (b"Private prompt", b"private command", b"Private output"))


def test_a_refusing_backend_fails_an_export_with_one_line(log, backend):
    two_turns(log)
    backend.answer = 400
    done = send(log, backend)
    assert (done.returncode, done.stderr.count("\n"), "400" in done.stderr.rpartition("more:")[2]) == (2, 1, True)


def test_spans_that_the_sdk_leaves_out_are_not_said_to_be_sent(log, backend, monkeypatch):
    two_turns(log)
    monkeypatch.setenv("OTEL_SDK_DISABLED", "true")
    assert (send(log, backend).stderr.startswith("Sent 0 of 10 spans"), backend.requests) == (True, [])


def test_no_request_is_larger_than_a_proxy_usually_takes(log, backend):
    log.prompt("Go")
    for _ in range(30):
        log.bash("字" * 20_000, "", "字" * 20_000)
    send(log, backend, "--otlp-content")
    assert len(backend.spans) > 60
    assert max(len(body) for *_, body in backend.requests) < 1_000_000


def test_live_spans_outlast_a_backend_that_is_down_for_one_warning(log, home, backend, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "3")  # after which the exporter gives up
    log.prompt("Changing")
    log.finish("Not sent")
    backend.answer = 503
    with launched(home, "--port", 0, "--otlp", backend.url, quiet=True) as server:
        assert any("Sending traces" in line for line in server.process.stdout)
        two_turns(log)
        assert "is not accepting spans" in server.process.stderr.readline()
        backend.answer = 200
        wait_until(lambda: len(backend.spans) >= 10)
        server.process.terminate()
        assert server.process.stderr.read() == ""
    live, backend.spans = backend.spans, []
    send(log, backend)
    assert sorted(live, key=lambda span: span.span_id) == sorted(backend.spans[2:], key=lambda span: span.span_id)


def test_the_process_that_sends_is_started_again(log, home, backend):
    with launched(home, "--port", 0, "--otlp", backend.url, quiet=True) as server:
        assert any("Sending traces" in line for line in server.process.stdout)
        children = psutil.Process(server.process.pid).children()
        next(child for child in children if "watcher.export.otlp.live" in command_of(child)).kill()
        assert "will be restarted" in server.process.stderr.readline()
        assert "Sending traces" in server.process.stdout.readline()
        two_turns(log)
        wait_until(lambda: len(backend.spans) >= 10)


def test_stored_headers_go_only_to_the_stored_endpoint(log, backend):
    two_turns(log)
    command = [*WATCHER, "config", "otlp_headers", "-"]
    said = subprocess.run(command, input="Authorization=Basic a://b==", capture_output=True, encoding="utf-8").stdout
    assert said == 'otlp_headers = ["Authorization=…"]\n'
    for stored, sent in (("http://127.0.0.1:1", None), (backend.url, "Basic a://b==")):
        change_setting("otlp", stored)
        send(log, backend)
        assert backend.requests[-1][1]["authorization"] == sent


def test_the_disk_is_left_alone_until_the_server_has_seen_a_change(log, config, backend):
    traces = LiveTraces([Root(str(config))], Sender(backend.url), content=False)
    two_turns(log)
    assert (traces.round([]), backend.spans) == (True, [])
    assert traces.round([str(log.path)])
    assert backend.spans


def test_a_link_that_breaks_ends_no_span(backend):
    with closing(receiving.Receiver("devbox", "ssh", lambda paths: None)) as receiver:
        traces = LiveTraces([machines_root()], Sender(backend.url), content=False)
        send_waiting_session(receiver)
        receiver.note_down("no route")
        assert traces.round([EVERYTHING])
    assert [span.name for span in backend.spans if not span.name.startswith("chat")] == []


def partly(rejected, message):
    answer = ExportTraceServiceResponse(partial_success={"rejected_spans": rejected, "error_message": message})
    return 200, {}, answer.SerializeToString()


@pytest.mark.parametrize(
    ("answer", "code", "said"),
    [
        ((400, {}, Status(message="bad\x1b[2J id").SerializeToString()), 2, "400 Bad Request: bad id"),
        ((500, {}, b"oops"), 2, "accepted no spans: 500"),
        ((302, {"location": "/login"}, b""), 2, "302 Found to /login, which is not followed"),
        ((200, {"content-type": "text/html"}, b"<p>Sign in"), 2, "a web page"),
        ((429, {"retry-after": "3600"}, b""), 2, "asks to wait 3600 s"),
        (partly(3, "too old"), 2, "accepted 7 spans and rejected 3: too old"),
        (partly(0, "soon deprecated"), 0, "Sent 10 spans in 2 traces. The backend warns: soon deprecated"),
    ],
    ids=lambda given: given if type(given) is str else "",
)
def test_each_answer_is_told_as_it_is_and_not_tried_again(log, backend, answer, code, said):
    two_turns(log)
    backend.answers = [answer]
    done = send(log, backend)
    assert (done.returncode, said in done.stderr, len(backend.requests)) == (code, True, 1), done.stderr


def test_retry_after_is_kept_also_beyond_the_exporters_timeout(log, backend, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "3")
    two_turns(log)
    backend.answers = [(503, {"retry-after": "4"}, b"")]
    assert send(log, backend).stderr == "Sent 10 spans in 2 traces\n"
    assert backend.times[1] - backend.times[0] >= 4


@pytest.mark.parametrize("given", ["/otlp?key=a/b", "/otlp/?key=a/b", "/otlp/v1/traces?key=a/b#x"])
def test_an_endpoint_keeps_its_query(log, backend, given):
    two_turns(log)
    backend.url += given
    send(log, backend)
    assert backend.requests[0][0] == "/otlp/v1/traces?key=a/b"


def test_proxy_variables_apply(log, backend, monkeypatch):
    two_turns(log)
    monkeypatch.setenv("http_proxy", backend.url)
    backend.url = "http://127.0.0.2:9"
    send(log, backend)
    assert backend.requests[0][0] == "http://127.0.0.2:9/v1/traces"


def test_a_request_has_the_current_names_and_the_released_ones(log, backend):
    log.prompt("Go")
    log.finish("Done")
    send(log, backend)
    values = {pair.key: pair.value for pair in backend.spans[1].attributes}
    assert values["gen_ai.usage.cache_write.input_tokens"].int_value == 900
    assert "gen_ai.usage.cache_creation.input_tokens" not in values
    assert [value.string_value for value in values["gen_ai.response.finish_reasons"].array_value.values] == ["end_turn"]


@pytest.mark.parametrize("status", [400, 503])
def test_a_session_that_the_backend_will_not_take_stops_no_other(log, other, home, backend, monkeypatch, status):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "3")
    backend.poisoned = status
    with launched(home, "--port", 0, "--otlp", backend.url, quiet=True) as server:
        assert any("Sending traces" in line for line in server.process.stdout)
        log.result(log.call("Poison"), "x")
        assert str(status) in server.process.stderr.readline()
        other.result(other.call("Bash"), "x")
        wait_until(lambda: any(span.name == "execute_tool Bash" for span in backend.spans))
    assert status != 400 or sum(b"Poison" in body for *_, body in backend.requests) == 1
