"""These messages pass between a server and `watcher relay` on another machine, each as one line of JSON."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from watcher.control.reports import Id, Millis
from watcher.wire.sessions import Pending, Steering

VERSION = 1
GREETING = b"\nagent-watcher relay %d\n" % VERSION
# A longer message from the relay ends the connection, which is then made again.
MAX_LINE_BYTES = 8 << 20
MAX_ANSWER_BYTES = 256 << 10
# A request beyond this many unanswered ones gets an error.
MAX_UNDER_WAY = 16
# The relay says something this often, and the server there answers its question for news within this time.
HEARTBEAT_SECONDS = 5
REPORT_PATH = "/api/controlled"

Kind = Literal["act", "hold", "start", "choices", "progress", "pair", "remember"]
# This is all that can be asked of the server there. Each is a POST, for which its guard wants its key or a code.
PATHS: dict[Kind, str] = {
    "act": "/api/sessions/{}/actions",
    "hold": "/api/hold",
    "start": "/api/starts",
    "choices": "/api/starts/choices",
    "progress": "/api/starts/{}/progress",
    "pair": "/api/pair",
    "remember": "/api/devices",
}


class Call(Struct):
    """A call is one request for the server there."""

    number: int
    kind: Kind
    # This is the id of a session or of a start, for the path.
    subject: Annotated[str, Meta(pattern=r"\A(?:[A-Za-z0-9_-][A-Za-z0-9_.~-]{0,199})?\Z")]
    key: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9._~-]{0,512}\Z")]
    body: str


class Answer(Struct, tag="answer"):
    number: int
    # The status is the server's. Without one, `was_sent` tells whether the request may have reached it.
    status: int | None
    body: Annotated[str, Meta(max_length=MAX_ANSWER_BYTES)] = ""
    was_sent: bool = True


class Controlled(Struct):
    """This is what the server there knows of a session that it can act on, beyond what the log says."""

    session_id: Id
    control: Steering
    pending: Annotated[list[Pending], Meta(max_length=10)]
    waits_for: Literal["permission", "question", "plan"] | None = None


class Report(Struct):
    revision: Id
    has_plugin: bool
    sessions: Annotated[list[Controlled], Meta(max_length=200)]


class News(Struct, tag="news"):
    """With neither a report nor an obstacle, nothing has changed."""

    now: Millis  # on the clock there
    report: Report | None = None
    obstacle: Literal["no_server", "own_token", "too_old"] | None = None
