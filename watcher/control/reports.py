"""What the plugin says on its channel. None of it can approve anything. Unknown fields are a newer plugin's."""

from typing import Annotated, Any

from msgspec import Meta, Struct

PROTOCOL = 1
MAX_REPORT_BYTES = 4 << 20

Id = Annotated[str, Meta(max_length=200)]
Millis = Annotated[int, Meta(ge=0, le=1 << 45)]


class Prompt(Struct):
    key: Id
    call_id: Id  # '' where the plugin could not tell
    agent_id: Id
    tool: Id
    input: dict[str, Any]
    since: Millis
    hides_dialog: bool
    agent_type: str = ""
    suggestions: Annotated[list[dict[str, Any]], Meta(max_length=100)] = []


class ModelRequest(Struct):
    id: Id
    since: Millis


class Message(Struct):
    id: Id
    text: str
    refusal: str | None = None


class Outcome(Struct):
    code: Id
    detail: str = ""


class Collect(Struct):
    instance: Annotated[str, Meta(min_length=16, max_length=200)]


class Report(Collect):
    number: int
    session_id: Id
    turns: dict[Id, Id]  # by agent, as are the requests
    requests: dict[Id, ModelRequest]
    prompts: Annotated[list[Prompt], Meta(max_length=10)]
    messages: Annotated[list[Message], Meta(max_length=20)]
    outcomes: dict[Id, Outcome]
    takes_messages: bool = True
    first_prompt: Annotated[str, Meta(max_length=1000)] = ""
