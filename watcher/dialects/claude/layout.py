"""The names of Claude Code's files and folders, and the small JSON files that lie beside its logs."""

import re
from collections.abc import Container

from watcher.base.fields import Json, as_count, as_id, as_text
from watcher.model.records import Liveness, Origin

CONFIG_VARIABLE = "CLAUDE_CONFIG_DIR"
CONFIG_FOLDER = ".claude"
PROJECTS = "projects"
LIVENESS = "sessions"
SUBAGENTS = "subagents"
STORED_OUTPUTS = "tool-results"
BACKUPS = "file-history"
PROMPTS = "history.jsonl"
FOLDER_NAME_CHARS = 200
SIDECAR_SUFFIX = ".meta.json"
AGENT_PREFIX = "agent-"
SET_ASIDE = ".orphaned-"
# Folders that never hold a session of their own.
NOT_PROJECTS = frozenset({SUBAGENTS, STORED_OUTPUTS, "memory", "workflows"})
# A secret key lies beside each liveness file, so nothing else in that folder may be opened.
LIVENESS_NAME = re.compile(r"\d{1,10}\.json")

# Claude Desktop keeps each of Cowork's tasks in a folder with a config folder of its own, and a second log beside that.
COWORK_TASKS = "local-agent-mode-sessions"
_TASK_PREFIX = "local_"
_AUDIT_LOG = "audit.jsonl"

_ACTIVITY_BY_WAIT = {
    "permission prompt": "permission", "worker request": "permission", "sandbox request": "sandbox",
    "input needed": "question",
}  # fmt: skip


def project_folder_name(cwd: str) -> str:
    """Gives the name of the folder that holds a project's logs.

    The CLI cuts a longer name at the same length and adds a hash, so compare by prefix. To its JavaScript, an emoji is
    two characters.
    """
    return re.sub(r"[^A-Za-z0-9]", lambda char: "--" if char[0] > "\uffff" else "-", cwd)[:FOLDER_NAME_CHARS]


def is_cowork_task(folder_name: str, names: Container[str]) -> bool:
    """Tells whether a folder is one of Cowork's tasks, by its name and the `names` of what it holds."""
    return folder_name.startswith(_TASK_PREFIX) and (CONFIG_FOLDER in names or _AUDIT_LOG in names)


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
    activity = _ACTIVITY_BY_WAIT.get(as_text(raw.get("waitingFor")), "dialog") if status == "waiting" else status
    platform, _, rest = as_text(raw.get("pidDomain")).partition(":")
    machine, _, namespace = rest.partition(":")
    return Liveness(
        pid=pid,
        session_id=session_id,
        activity=activity,
        start_ticks=as_id(raw.get("procStart")),
        machine=machine,
        pid_namespace=namespace,
        platform=platform,
        changed=as_id(raw.get("statusUpdatedAt")),
    )
