"""Claude Code's tools: the category of each, and what its closed card says. tool_cards.py has the opened card."""

import re

from watcher.base.fields import as_id, as_objects, as_text
from watcher.dialects.claude.todos import written_todos
from watcher.dialects.claude.wrappers import message_in_words
from watcher.model.calls import Call, mcp_name
from watcher.model.wording import in_words
from watcher.wire.enums import Category

_TOOLS: dict[Category, tuple[str, ...]] = {
    "shell": ("Bash", "PowerShell", "Monitor"),
    "read": ("Read", "NotebookRead", "ReadMcpResourceTool"),
    "edit": ("Edit", "MultiEdit", "Write", "NotebookEdit"),
    "search": ("Grep", "Glob", "LS", "ToolSearch", "MCPSearch"),
    "web": ("WebFetch", "WebSearch", "web_fetch", "web_search"),
    "spawn": ("Task", "Agent"),
    "workflow": ("Workflow",),
    "skill": ("Skill",),
    "ask": ("AskUserQuestion",),
    "plan": ("ExitPlanMode",),
    "todo": ("TodoWrite", "TodoRead", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "EnterPlanMode"),
    "poll": ("TaskOutput", "BashOutput", "AgentOutputTool", "TaskStop", "KillShell", "KillBash"),
}
CATEGORIES = {name: category for category, names in _TOOLS.items() for name in names}
# Their results say only that the call worked, or begin with a line of a file, so a closed card leaves them out.
QUIET = frozenset({"Read", "TodoWrite", "TaskUpdate", "TaskCreate"})

# They answer in JSON, which is meant for the model.
ANSWER_IN_JSON = frozenset(
    {
        "SendMessage",
        "Teammate",
        "TeamCreate",
        "TeamDelete",
        "ListAgents",
        "ListPeers",
        "TaskStop",
        "KillShell",
        "KillBash",
    }
)

_TELLING = (
    "command", "file_path", "notebook_path", "pattern", "url", "query", "path", "skill", "subject", "plan",
    "message", "task_id", "bash_id", "shell_id", "prompt",
)  # fmt: skip
_RUNS_SQL = re.compile(r"sql|migration|\A(?!.*(?:doc|search)).*(?:query|execute)", re.IGNORECASE)
_WORKFLOW_FIELD = r"""\b{}:\s*["']([^"'\n]{{1,200}})"""


def headline(call: Call) -> tuple[str, str]:
    """A call's telling argument and its description. A subagent's argument is its type."""
    given = call.input
    description = as_text(given.get("description"))
    if call.category == "workflow":
        script = as_text(given.get("script"))[:2000]
        name, about = (re.search(_WORKFLOW_FIELD.format(key), script) for key in ("name", "description"))
        return as_text(given.get("name")) or (name[1] if name else ""), description or (about[1] if about else "")
    if call.category == "spawn":
        return as_text(given.get("subagent_type")), description
    if call.name == "TodoWrite":
        todos = written_todos(call)
        doing = next((todo.description for todo in todos if todo.status == "in_progress"), "")
        return f"{sum(todo.status == 'completed' for todo in todos)}/{len(todos)}", doing
    if call.name == "TaskUpdate":
        return f"#{as_id(given.get('taskId'))} {as_text(given.get('status'))}".strip(), description
    if call.category == "ask":
        return " ".join(as_text(question.get("question")) for question in as_objects(given.get("questions"))), ""
    if call.name == "SendMessage":
        to, said = as_text(given.get("to") or given.get("recipient")), given.get("message") or given.get("content")
        words = message_in_words(said) or message_in_words({"type": given.get("type")})
        return words, " · ".join(filter(None, (to and f"→ {to}", as_text(given.get("summary")))))
    for key in _TELLING:
        if argument := as_text(given.get(key)):
            return argument, description or (as_text(given.get("path")) if key == "pattern" else "")
    rest = {key: value for key, value in given.items() if key != "description"}
    return in_words(rest), description


def script_of(call: Call) -> str:
    """Also of a shell that an MCP server offers, as in Cowork."""
    is_shell = call.category == "shell" or mcp_name(call.name)[0]
    return as_text(call.input.get("command") or call.input.get("cmd")) if is_shell else ""


def sql_of(call: Call) -> str:
    """That it gives to a database through an MCP server."""
    server, tool = mcp_name(call.name)
    given = call.input if server else {}
    return as_text(given.get("sql") or given.get("statement") or (_RUNS_SQL.search(tool) and given.get("query")))
