"""Claude Code's tools: the category of each, and what its closed card says. tool_cards.py has the opened card."""

import re

from watcher.base.fields import as_id, as_text
from watcher.dialects.claude.todos import written_todos
from watcher.dialects.claude.wrappers import message_in_words
from watcher.model.calls import Call, Headline, mcp_name, questions_headline, todos_headline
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
# These tools' results say only that the call worked, or begin with a line of a file, so a closed card leaves them out.
QUIET = frozenset({"Read", "TodoWrite", "TaskUpdate", "TaskCreate"})

# These tools answer in JSON, which is meant for the model.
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

# A closed card shows the first of these arguments that the call has.
_HEADLINE_ARGUMENTS = (
    "command", "file_path", "notebook_path", "pattern", "url", "query", "path", "skill", "subject", "plan",
    "message", "task_id", "bash_id", "shell_id", "prompt",
)  # fmt: skip
_RUNS_SQL = re.compile(r"sql|migration|\A(?!.*(?:doc|search)).*(?:query|execute)", re.IGNORECASE)
_WORKFLOW_FIELD = r"""\b{}:\s*["']([^"'\n]{{1,200}})"""


def headline(call: Call) -> Headline:
    arguments = call.input
    description = as_text(arguments.get("description"))
    if call.category == "workflow":
        script = as_text(arguments.get("script"))[:2000]
        name = as_text(arguments.get("name")) or _workflow_field(script, "name")
        return Headline(name, description or _workflow_field(script, "description"))
    if call.category == "spawn":
        return Headline(as_text(arguments.get("subagent_type")), description)
    if call.name == "TodoWrite":
        return todos_headline(written_todos(call))
    if call.name == "TaskUpdate":
        return Headline(f"#{as_id(arguments.get('taskId'))} {as_text(arguments.get('status'))}".strip(), description)
    if call.category == "ask":
        return questions_headline(call.questions())
    if call.name == "SendMessage":
        recipient = as_text(arguments.get("to") or arguments.get("recipient"))
        message = arguments.get("message") or arguments.get("content")
        words = message_in_words(message) or message_in_words({"type": arguments.get("type")})
        address = f"→ {recipient}" if recipient else ""
        return Headline(words, " · ".join(filter(None, (address, as_text(arguments.get("summary"))))))
    for key in _HEADLINE_ARGUMENTS:
        if argument := as_text(arguments.get(key)):
            if key == "pattern" and not description:
                description = as_text(arguments.get("path"))
            return Headline(argument, description)
    rest = {key: value for key, value in arguments.items() if key != "description"}
    return Headline(in_words(rest), description)


def _workflow_field(script: str, key: str) -> str:
    match = re.search(_WORKFLOW_FIELD.format(key), script)
    return match[1] if match else ""


def script_of(call: Call) -> str:
    """Gives the command that a call runs, also in a shell that an MCP server offers, as in Cowork."""
    is_shell = call.category == "shell" or mcp_name(call.name)[0]
    return as_text(call.input.get("command") or call.input.get("cmd")) if is_shell else ""


def sql_of(call: Call) -> str:
    """Gives the statement that a call sends to a database through an MCP server."""
    server, tool = mcp_name(call.name)
    if not server:
        return ""
    statement = call.input.get("sql") or call.input.get("statement")
    if not statement and _RUNS_SQL.search(tool):
        statement = call.input.get("query")
    return as_text(statement)
