"""Plays the model for the real Claude Code: the Messages API on loopback, answering from scripts."""

import base64
import json
import re
import select
import socket
import struct
import threading
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote, urlsplit

Json = dict[str, Any]
# The model's messages in one conversation, in order. Each is a list of content blocks.
Script = Sequence[Sequence[Json]]
# Bedrock and Vertex name the model in the path.
_BEDROCK = re.compile(r"/model/([^/]+)/invoke-with-response-stream")
_VERTEX = re.compile(r".*/models/([^/]+):streamRawPredict")
_PIECE_SECONDS = 0.2


def thinking(words: str) -> Json:
    return {"type": "thinking", "thinking": words, "signature": "made-up"}


def text(words: str) -> Json:
    return {"type": "text", "text": words}


def tool_use(call_id: str, name: str, /, **given: object) -> Json:
    return {"type": "tool_use", "id": call_id, "name": name, "input": given}


def hang() -> Json:
    """The first answer stops here, until it is released or the CLI hangs up. Before any block, it has no headers."""
    return {"type": "hang"}


def failure(status: int, times: int | None = None, retry_after: int | None = None, words: str = "") -> Json:
    """In the place of a message. With `times`, only that many requests fail, and then the blocks after it are sent."""
    return {"type": "failure", "status": status, "times": times, "retry_after": retry_after, "words": words}


def stream_error(times: int | None = None, kind: str = "overloaded_error") -> Json:
    """The answer has begun with 200, and ends here in an error event. With `times`, only that many answers do."""
    return {"type": "stream_error", "times": times, "kind": kind}


def out_of_tokens() -> Json:
    """The answer ends here, with the stop reason `max_tokens`."""
    return {"type": "out_of_tokens"}


def slowly(block: Json, seconds: float, always_buffered: bool = False) -> Json:
    """The model takes this long over the block.

    As with the real API, a tool's argument comes only at the end, with pings until then, unless the request asks for
    eager streaming. `always_buffered` plays a gateway that ignores that wish.
    """
    return block | {"pace": {"seconds": seconds, "always_buffered": always_buffered}}


def plan_headers(window: str, percent: float, resets: int) -> dict[str, str]:
    """The headers that tell a subscriber of a window, `5h` or `7d`. `resets` is in seconds since the epoch."""
    prefix = "anthropic-ratelimit-unified"
    return {
        f"{prefix}-status": "allowed",
        f"{prefix}-{window}-utilization": str(percent / 100),
        f"{prefix}-{window}-reset": str(resets),
    }


@dataclass
class Request:
    conversation: str  # its first prompt
    step: int
    messages: list[Json]
    arrived: float  # by time.monotonic
    body: Json
    headers: dict[str, str]  # with names in lower case
    is_hanging: bool = False
    was_abandoned: bool = False


class Unscripted(Exception):
    """A request that no script answers, or that its script fails."""

    def __init__(self, words: str, status: int = 400, retry_after: int | None = None) -> None:
        super().__init__(words)
        self.status, self.retry_after = status, retry_after


class StandinApi:
    """A conversation is known by its first prompt, so a subagent has a script of its own.

    Failing that, it is known by the longest key that its system prompt or its first message holds.
    """

    def __init__(self, scripts: Mapping[str, Script]) -> None:
        self.url = ""
        self.usage: defaultdict[str, Counter[str]] = defaultdict(Counter)  # as reported, summed by first prompt
        self.refused: list[str] = []
        self.requests: list[Request] = []
        self.released = threading.Event()
        self.may_answer = threading.Event()  # while it is clear, each request waits
        self.may_answer.set()
        self.scripts = dict(scripts)
        self.pages: dict[str, tuple[int, Json]] = {}  # what any other path than that of messages gets
        self.keys: set[str] = set()  # that it was sent
        self.reply_headers: dict[str, str] = {}  # that every reply bears
        self.connections = 0
        self._answered = 0
        self._lock = threading.Lock()

    def answer(self, request: Json, headers: dict[str, str]) -> tuple[Request, Json]:
        self.may_answer.wait()
        prompt = self._conversation(request)
        # A request carries its whole history, which says how far the script has got.
        step = sum(message["role"] == "assistant" for message in request["messages"])
        if step >= len(self.scripts[prompt]):
            raise Unscripted(f"the script for {prompt!r} has no message {step + 1}")
        content = self.scripts[prompt][step]
        asked = Request(prompt, step, request["messages"], time.monotonic(), request, headers)
        with self._lock:
            earlier = sum((one.conversation, one.step) == (prompt, step) for one in self.requests)
            self.requests.append(asked)
            if content and (first := content[0])["type"] == "failure":
                if first["times"] is None or earlier < first["times"]:
                    raise Unscripted(first["words"] or "the script fails here", first["status"], first["retry_after"])
                content = content[1:]
            if earlier:
                content = [block for block in content if block != hang()]
            content = [block for block in content if not _is_used_up(block, earlier)]
            self._answered += 1
            number = self._answered
            usage = _usage(number)
            self.usage[prompt].update(usage)
        return asked, {
            "id": f"msg_standin_{number}",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": [block for block in content if block != out_of_tokens()],
            "stop_reason": _stop_reason(content),
            "stop_sequence": None,
            "usage": usage,
        }

    def _conversation(self, request: Json) -> str:
        content = request["messages"][0]["content"]
        # The CLI puts context of its own in blocks beside the prompt.
        texts = [content] if isinstance(content, str) else [block.get("text", "") for block in content]
        for words in texts:
            if words in self.scripts:
                return words
        everything = "\n".join([*texts, *(block["text"] for block in request.get("system", ()))])
        if held := [key for key in self.scripts if key in everything]:
            return max(held, key=len)
        raise Unscripted(f"no script starts with {texts[-1][:200]!r}")


@contextmanager
def standin_api(scripts: Mapping[str, Script]) -> Iterator[StandinApi]:
    """`scripts`: by the first prompt of their conversation."""
    api = StandinApi(scripts)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, api)) as server:
        api.url = f"http://127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05})
        thread.start()
        try:
            yield api
        finally:
            api.released.set()
            server.shutdown()
            thread.join()


def _is_used_up(block: Json, earlier_requests: int) -> bool:
    return block["type"] == "stream_error" and block["times"] is not None and earlier_requests >= block["times"]


def _stop_reason(content: Sequence[Json]) -> str:
    if out_of_tokens() in content:
        return "max_tokens"
    return "tool_use" if any(block["type"] == "tool_use" for block in content) else "end_turn"


def _usage(number: int) -> dict[str, int]:
    """No two counts are alike, so one that is dropped, doubled or swapped changes a total."""
    return {
        "input_tokens": 11 * number,
        "output_tokens": 103 * number,
        "cache_creation_input_tokens": 307 * number,
        "cache_read_input_tokens": 1009 * number,
    }


def _events(message: Json, request: Json) -> Iterator[tuple[str, Json]]:
    # As with the real API, the output count is a placeholder until the message ends.
    blocks = [block for block in message["content"] if block != hang()]
    hangs_after = message["content"].index(hang()) if len(blocks) < len(message["content"]) else None
    if hangs_after == 0:
        yield "hang", {}
    so_far = {"content": [], "stop_reason": None, "usage": message["usage"] | {"output_tokens": 1}}
    yield "message_start", {"message": message | so_far}
    for index, block in enumerate(blocks):
        if block["type"] == "stream_error":
            words = "Overloaded" if block["kind"] == "overloaded_error" else "the script fails here"
            yield "error", {"error": {"type": block["kind"], "message": words}}
            return
        pace, block = block.get("pace"), {name: value for name, value in block.items() if name != "pace"}
        blank, deltas = _in_pieces(block)
        yield "content_block_start", {"index": index, "content_block": block | blank}
        if pace:
            yield from _meanwhile(index, block, pace, request)
        for delta in deltas:
            yield "content_block_delta", {"index": index, "delta": delta}
        if hangs_after == index + 1:
            yield "hang", {}
        if not _is_cut_short(blocks, index):
            yield "content_block_stop", {"index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield "message_delta", {"delta": ending, "usage": message["usage"]}
    yield "message_stop", {}


def _is_cut_short(blocks: list[Json], index: int) -> bool:
    """Tells whether an error comes within this block. Only a text is left unfinished by an error that follows it."""
    is_before_error = index + 1 < len(blocks) and blocks[index + 1]["type"] == "stream_error"
    return is_before_error and blocks[index]["type"] == "text"


def _meanwhile(index: int, block: Json, pace: Json, request: Json) -> Iterator[tuple[str, Json]]:
    """What the stream holds while the model is slow over a block."""
    if block["type"] == "tool_use":
        is_eager = any(tool["name"] == block["name"] and tool.get("eager_input_streaming") for tool in request["tools"])
        is_buffered, delta = pace["always_buffered"] or not is_eager, {"type": "input_json_delta", "partial_json": " "}
    else:
        is_buffered, delta = False, {"type": "text_delta", "text": ""}
    for _ in range(round(pace["seconds"] / _PIECE_SECONDS)):
        time.sleep(_PIECE_SECONDS)
        yield ("ping", {}) if is_buffered else ("content_block_delta", {"index": index, "delta": delta})


def _bedrock_frame(event: Json) -> bytes:
    """One message of Amazon's binary event stream."""
    named = {b":event-type": b"chunk", b":content-type": b"application/json", b":message-type": b"event"}
    string_type = 7
    headers = b"".join(
        bytes([len(name)]) + name + struct.pack(">BH", string_type, len(value)) + value for name, value in named.items()
    )
    payload = json.dumps({"bytes": base64.b64encode(json.dumps(event).encode()).decode()}).encode()
    lengths = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
    frame = lengths + struct.pack(">I", zlib.crc32(lengths)) + headers + payload
    return frame + struct.pack(">I", zlib.crc32(frame))


def _in_pieces(block: Json) -> tuple[Json, list[Json]]:
    """The fields that a block starts without, and the deltas that fill them."""
    if block["type"] == "tool_use":
        return {"input": {}}, [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
    fields = [name for name in block if name != "type"]
    return dict.fromkeys(fields, ""), [{"type": f"{name}_delta", name: block[name]} for name in fields]


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, api: StandinApi, *connection: Any) -> None:
        self._api = api
        api.connections += 1
        with suppress(ConnectionError):  # an interrupted CLI hangs up
            super().__init__(*connection)

    def do_GET(self) -> None:
        self._note_key()
        status, content = self._api.pages.get(urlsplit(self.path).path, (404, {}))
        self._begin(status, "application/json")
        self.wfile.write(json.dumps(content).encode())

    def _note_key(self) -> None:
        self._api.keys.update(filter(None, map(self.headers.get, ("x-api-key", "authorization"))))

    def do_POST(self) -> None:
        self._note_key()
        body, path = self.rfile.read(int(self.headers["Content-Length"])), urlsplit(self.path).path
        if path in self._api.pages:
            self.do_GET()
            return
        is_bedrock, with_model = bool(_BEDROCK.fullmatch(path)), _BEDROCK.fullmatch(path) or _VERTEX.fullmatch(path)
        try:
            if with_model:
                request = json.loads(body) | {"model": unquote(with_model[1])}
            elif path != "/v1/messages" or not (request := json.loads(body)).get("stream"):
                raise Unscripted(f"{self.path} was not asked for a stream of messages")
            asked, message = self._api.answer(request, {name.lower(): value for name, value in self.headers.items()})
        except Unscripted as why:
            self._refuse(why)
            return
        for name, data in _events(message, request):
            if name == "hang":
                self._hang(asked)
                continue
            if name == "message_start":
                self._begin(200, "application/vnd.amazon.eventstream" if is_bedrock else "text/event-stream")
            event = {"type": name} | data
            self.wfile.write(
                _bedrock_frame(event) if is_bedrock else f"event: {name}\ndata: {json.dumps(event)}\n\n".encode()
            )

    def _refuse(self, why: Unscripted) -> None:
        """The CLI soon gives up on a 400, but backs off and retries a 500."""
        self._api.refused.append(str(why))
        kind = {429: "rate_limit_error", 529: "overloaded_error"}.get(why.status, "invalid_request_error")
        self._begin(why.status, "application/json", why.retry_after)
        self.wfile.write(json.dumps({"type": "error", "error": {"type": kind, "message": str(why)}}).encode())

    def _hang(self, asked: Request) -> None:
        asked.is_hanging = True
        try:
            while not self._api.released.is_set():
                if select.select([self.connection], [], [], 0.02)[0] and not self.connection.recv(1, socket.MSG_PEEK):
                    raise ConnectionAbortedError
        except ConnectionError:
            asked.was_abandoned = True
            raise
        finally:
            asked.is_hanging = False

    def _begin(self, status: int, content_type: str, retry_after: int | None = None) -> None:
        self.send_response(status)
        if retry_after is not None:
            self.send_header("Retry-After", str(retry_after))
        for name, value in self._api.reply_headers.items():
            self.send_header(name, value)
        self.send_header("Content-Type", content_type)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Quiet: `refused` holds what a test needs to know."""
