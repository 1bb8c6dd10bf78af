import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.served import PATIENCE


class Inbox(ThreadingHTTPServer):
    def __init__(self):
        self.messages, self.status, self.is_answering = queue.Queue(), 200, threading.Event()
        self.is_answering.set()

        class Handler(BaseHTTPRequestHandler):
            def do_POST(handler):
                message, status = json.loads(handler.rfile.read(int(handler.headers["content-length"]))), self.status
                self.messages.put(message)
                self.is_answering.wait(3 * PATIENCE)
                handler.send_response(status)
                handler.end_headers()

            def log_message(*_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"json://127.0.0.1:{self.server_port}/hook?rto=60"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def handle_error(self, *_):
        """A sender that has been stopped takes no answer."""

    def next(self):
        message = self.messages.get(timeout=PATIENCE)
        return message["title"], message["message"]


@pytest.fixture
def new_inbox(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    made = []
    yield lambda: made.append(Inbox()) or made[-1]
    for inbox in made:
        inbox.is_answering.set()
        inbox.shutdown()
        inbox.server_close()


@pytest.fixture
def inbox(new_inbox):
    return new_inbox()
