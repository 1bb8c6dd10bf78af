"""Real uvicorn on a free port, in a thread."""

import http.client
import json
import threading
import time

from testkit.launch import PATIENCE
from watcher.server.listen import listen
from watcher.server.services import Services
from watcher.server.settings import Settings
from watcher.server.uvicorn_server import Server
from watcher.sources.source import Root


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return found


class Served:
    def __init__(self, roots, port=0, **options):
        self.settings = Settings([Root(str(root), root.is_file()) for root in roots], **options)
        self.port = port
        self.start()

    def start(self):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.services = Services(self.settings)
        self.open_sessions = self.services.hub.sessions.by_id
        self._server = Server(self.services)
        self._thread = threading.Thread(target=self._server.listen_on, args=[listener], daemon=True)
        self._thread.start()
        wait_until(lambda: self._server.started)

    @property
    def connections(self):
        return list(self._server.server_state.connections)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()

    def get(self, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def json(self, path):
        return json.loads(self.get(path).body)

    def rows(self):
        return {row["run_id"]: row for row in self.json("/api/sessions")["sessions"]}

    def wait_for_row(self, run_id, **wanted):
        return wait_until(lambda: (row := self.rows().get(run_id)) and wanted.items() <= row.items() and row)

    def wait_for_process(self, run_id):
        """A log alone can make a session seem at work, before the server has read its liveness file."""
        wait_until(lambda: self.rows().get(run_id, {}).get("terminal"))
