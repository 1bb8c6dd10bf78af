"""The names of Claude Code's files and folders, and the small JSON files that lie beside its logs."""

import re
from collections.abc import Container

from watcher.base.fields import Json, as_count, as_id, as_text
from watcher.model.records import Liveness, Origin

CONFIG_VARIABLE, CONFIG_FOLDER = "CLAUDE_CONFIG_DIR", ".claude"
PROJECTS, LIVENESS, SUBAGENTS, STORED_OUTPUTS = "projects", "sessions", "subagents", "tool-results"
BACKUPS, PROMPTS = "file-history", "history.jsonl"
FOLDER_NAME_CHARS = 200
SIDECAR_SUFFIX, AGENT_PREFIX = ".meta.json", "agent-"
SET_ASIDE = ".orphaned-"
# Folders that never hold a session of their own.
NOT_PROJECTS = frozenset({SUBAGENTS, STORED_OUTPUTS, "memory", "workflows"})
# A secret key lies beside each liveness file, so nothing else in that folder may be opened.
LIVENESS_NAME = re.compile(r"\d{1,10}\.json")

# Claude Desktop keeps each of Cowork's tasks in a folder with a config folder of its own, and a second log beside that.
COWORK_TASKS, _TASK_PREFIX, _AUDIT = "local-agent-mode-sessions", "local_", "audit.jsonl"
_WAITS = {
    "permission prompt": "permission", "worker request": "permission", "sandbox request": "sandbox",
    "input needed": "question",
}  # fmt: skip


def project_folder_name(cwd: str) -> str:
    """The CLI cuts a longer name here and adds a hash, so compare by prefix. To its JavaScript, an emoji is two."""
    return re.sub(r"[^A-Za-z0-9]", lambda char: "--" if char[0] > "\uffff" else "-", cwd)[:FOLDER_NAME_CHARS]


def is_cowork_task(folder_name: str, names: Container[str]) -> bool:
    """`names`: of what the folder holds."""
    return folder_name.startswith(_TASK_PREFIX) and (CONFIG_FOLDER in names or _AUDIT in names)


def resume_arguments(session_id: str) -> list[str]:
    return ["claude", f"--resume={session_id}"] if session_id.startswith("-") else ["claude", "--resume", session_id]


def read_sidecar(raw: Json, log_id: str, folder_name: str) -> Origin:
    return Origin(
        log_id=log_id,
        call_id=as_id(raw.get("toolUseId")),
        parent_log_id=as_id(raw.get("parentAgentId")),
        run_id="" if folder_name == SUBAGENTS else folder_name,
        name=as_text(raw.get("name")),
        type=as_text(raw.get("agentType")),
        description=as_text(raw.get("description")),
    )


def read_liveness(raw: Json) -> Liveness | None:
    pid, session_id = as_count(raw.get("pid")), as_text(raw.get("sessionId"))
    if not (0 < pid < 2**31 and session_id):
        return None
    status = as_text(raw.get("status"))
    activity = _WAITS.get(as_text(raw.get("waitingFor")), "dialog") if status == "waiting" else status
    platform, _, rest = as_text(raw.get("pidDomain")).partition(":")
    machine, _, namespace = rest.partition(":")
    start, changed = as_id(raw.get("procStart")), as_id(raw.get("statusUpdatedAt"))
    return Liveness(pid, session_id, activity, start, machine, namespace, platform, changed)
