"""This module keeps what Codex's background server has said of the threads that it has loaded."""

import secrets

from msgspec import Struct

from watcher.base.bounded import put_newest
from watcher.base.fields import Json, as_object, as_objects, as_text
from watcher.control.codex import prompts
from watcher.control.reports import Prompt
from watcher.disk.files import now_ms
from watcher.index.thread import MAIN
from watcher.model.preview import one_line

_MAX_ID_CHARS = 200
_MAX_APPROVALS = 10
_WAITS = {"waitingOnApproval": "permission", "waitingOnUserInput": "question"}

RequestId = int | str


def id_in(fields: Json, name: str) -> str:
    """Gives an id, or nothing if it cannot be one."""
    text = as_text(fields.get(name))
    return text if len(text) <= _MAX_ID_CHARS else ""


class Approval(Struct):
    """The server's request that somebody approve a command or a patch. Each subscriber gets it."""

    request_id: RequestId
    params: Json
    prompt: Prompt  # its input is empty if it cannot be shown whole
    lacks_patch: bool  # its patch began before the subscription did


class LoadedThread(Struct):
    id: str
    # This is None until the thread has been read, and empty for one that no log shows, such as a title's.
    session_id: str | None = None
    nickname: str = ""
    # This is "busy" or what it waits for. It is empty while the thread is idle, and None until the server has said.
    activity: str | None = None
    since: int = 0
    is_subscribed: bool = False  # also by the server's own choice, as for each new subagent
    has_joined: bool = False  # the server has told its turn and its open requests
    failed_joins: int = 0
    lacks_patch: bool = False
    turn_id: str = ""
    approvals: dict[RequestId, Approval] = {}
    patches: dict[str, list[Json]] = {}  # by item, of those that have begun

    @property
    def is_root(self) -> bool:
        return self.id == self.session_id

    @property
    def is_waiting(self) -> bool:
        return self.activity in _WAITS.values()

    def take_facts(self, facts: Json) -> None:
        root = id_in(facts, "sessionId") if facts.get("parentThreadId") else self.id
        self.session_id = "" if facts.get("ephemeral") or not facts else root
        self.nickname = one_line(as_text(facts.get("agentRole") or facts.get("agentNickname")), 60)
        if self.activity is None:  # or else a notification has told, and each later change brings another
            self.take_status(as_object(facts.get("status")))

    def take_status(self, status: Json) -> None:
        activity = ""
        if status.get("type") == "active":
            flags = status.get("activeFlags")
            activity = next((wait for flag, wait in _WAITS.items() if type(flags) is list and flag in flags), "busy")
        if activity != self.activity:
            self.activity = activity
            self.since = now_ms()
            self.failed_joins = 0
        if not activity:
            self.forget_turn()

    def forget_turn(self) -> None:
        self.turn_id = ""
        self.lacks_patch = False
        self.approvals.clear()
        self.patches.clear()

    def take_turn(self, turn: Json) -> None:
        """Takes the latest turn, as the server has told it on joining."""
        if not (self.activity and turn.get("status") == "inProgress"):
            return
        self.turn_id = self.turn_id or id_in(turn, "id")
        for item in as_objects(turn.get("items")):
            self.take_item(item)
        for approval in self.approvals.values():
            if approval.lacks_patch and (changes := self.patches.get(approval.prompt.call_id)):
                approval.prompt.input = prompts.patch_input(approval.params, changes)
                approval.lacks_patch = False

    def take_item(self, item: Json) -> None:
        """Keeps a patch that has begun, since the request to approve it names it only by its id."""
        if item.get("type") != "fileChange" or item.get("status") != "inProgress":
            return
        item_id = id_in(item, "id")
        changes = as_objects(item.get("changes"))
        # The model chooses the ids. Of two patches with the same one, nothing tells which is asked about.
        is_clear = prompts.is_small(changes) and self.patches.get(item_id, changes) == changes
        put_newest(self.patches, item_id, changes if is_clear else [], _MAX_APPROVALS)

    def take_request(self, request_id: RequestId, method: str, params: Json) -> None:
        """Keeps a request that the page can answer. Any other is left to the terminal, and gets no reply from here."""
        known = self.approvals.get(request_id)
        if known and known.params == params:  # each join brings it again
            return
        self.approvals.pop(request_id, None)
        tool = prompts.answerable_tool(method, params)
        if tool is None or len(self.approvals) >= _MAX_APPROVALS:
            return
        item_id = id_in(params, "itemId")
        lacks_patch = tool != prompts.COMMAND and item_id not in self.patches
        self.lacks_patch |= lacks_patch
        if tool == prompts.COMMAND:
            given = prompts.command_input(params)
        else:
            given = prompts.patch_input(params, self.patches.get(item_id, []))
        prompt = Prompt(secrets.token_hex(8), item_id, MAIN, tool, given, now_ms(), hides_dialog=False)
        self.approvals[request_id] = Approval(request_id, params, prompt, lacks_patch)
