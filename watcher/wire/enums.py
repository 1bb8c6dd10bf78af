"""The closed sets of names. The page's type check fails until it has words, or an icon, for each."""

from typing import Literal, get_args

NodeKind = Literal["User_Query", "Agent_Thinking", "Agent_Message", "Tool_Use", "Agent_Child", "Agent_End", "Notice"]
Outcome = Literal["running", "ok", "error", "stopped"]
# A call or a subagent is unknown if it was at work when its machine was last heard.
CallStatus = Literal[Outcome, "unknown"]
# What a call does, whatever its tool is named. spawn, workflow: starts agents; a skill may. ask, plan: waits for a
# person's answer, or approval. todo: concerns the plan of work. poll: asks after background work, or stops it.
Category = Literal[
    "shell", "read", "edit", "search", "web", "spawn", "workflow", "skill", "ask", "plan", "todo", "poll", "other"
]
# What a notice is about.
Topic = Literal[
    "summary", "compaction", "background", "teammate", "message", "hook", "interrupt", "output", "api_error", "retry",
    "note", "skipped",
]  # fmt: skip
SkipReason = Literal["not_json", "cut_record", "not_a_record", "too_long", "too_many_objects"]

# What a part of an opened card is; "" is the card's own text.
Role = Literal[
    "", "input", "command", "output", "stderr", "error", "file", "diff", "links", "todos", "question", "preview",
    "answer", "notes", "plan", "instruction", "report", "image", "attached", "record", "cardless",
]  # fmt: skip
# How it is drawn.
Form = Literal["text", "markdown", "code", "terminal", "diff", "list", "checklist", "image"]

SessionStatus = Literal["working", "needs_you", "stalled", "done", "failed"]
# A session that is done but was cut off is shown as stopped, so it can be selected by that word too.
STATUS_FILTERS = (*get_args(SessionStatus), "stopped")
AgentStatus = Literal[SessionStatus, "pending", "stopped", "unknown"]
# Why a session has its status.
Cause = Literal[
    "tool", "model", "retry", "agents", "busy", "permission", "sandbox", "question", "plan", "dialog", "slow",
    "silent", "your_turn", "finished", "exited", "cleared", "interrupted", "left", "empty", "api_error", "died",
    "foreign", "unreadable", "tool_or_wait", "unreachable",
]  # fmt: skip
# Why a session cannot be shown, or is no longer followed.
Problem = Literal["missing", "unreadable", "too_large", "foreign", "fault"]
PendingKind = Literal["permission", "question", "plan"]
# How an action ended.
ActionCode = Literal[
    "ok", "unreachable", "unconfirmed", "expired", "gone", "answered", "over", "arrived", "queue_full", "old_plugin",
    "refused",
]  # fmt: skip
# What keeps the page from acting on another machine.
Obstacle = Literal["only_read", "only_feed", "link_down", "no_server", "own_token", "too_old"]
# How much an alert matters. A note sends no notification.
Level = Literal["note", "warn", "danger"]
# What an alert is about.
Concern = Literal[
    "failures", "rounds", "reversals", "delete", "force_push", "reset", "clean", "history", "drop", "download", "disk",
    "teardown", "secret_read", "secret_written", "secret_used", "context", "session_cost", "day_cost", "pattern",
    "claim",
]  # fmt: skip
AnchoredBy = Literal["id", "prompt", "order", "time", "end"]

Calendar = Literal["day", "week", "month"]
Stack = Literal["project", "model", "program"]
UsageKey = Literal[Calendar, Stack, "session", "block"]
SessionOrder = Literal["updated", "title", "project", "cost"]

TodoStatus = Literal["pending", "in_progress", "completed", "failed"]
WaitCause = Literal["model", "permission", "question", "prompt"]
ExportFormat = Literal["json", "md", "html", "zip", "patch", "receipt"]
# What a redaction masks. password: also whatever else is named as a secret.
SecretKind = Literal["token", "password", "private_key", "cookie", "email", "home"]
# Where a person types into a session, and answers its prompts.
FrontEnd = Literal["terminal", "desktop", "editor", "program"]
# Why the log gives no exact patch for a file. watcher/changes/patch.py has each in words.
PatchFault = Literal[
    "overwritten", "removed", "changed", "unplaced", "unlogged", "twice", "line_ends", "indentation", "shell", "outside"
]
# What a check looks at, and what its output says of that.
CheckKind = Literal["test", "lint", "build"]
CheckOutcome = Literal["passed", "failed", "unknown"]
# Where a session's tests stand. edited_since: they ran, and code was edited after that.
TestsState = Literal["passed", "failed", "edited_since", "not_run", "unknown"]
# Why a request wrote the cache again. changed: something early in the conversation did, such as its tools.
RebuildCause = Literal["pause", "model", "changed"]
