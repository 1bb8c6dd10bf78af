"""A tool's call and its result, as the engine sees them for any program.

The methods give what holds for a tool that nothing is known of, and a dialect overrides those that it can do better.
They are methods since most calls are never asked, and working everything out at once would slow the index.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from watcher.base.fields import Json, as_json
from watcher.model.file_changes import Change, Excerpt, LineCounts
from watcher.model.parts import Part
from watcher.model.todos import Todo, TodoChange
from watcher.model.wording import in_words, texts_in
from watcher.wire.enums import Category, Outcome
from watcher.wire.sessions import Question

# Calls that start agents, and calls that wait for a person.
SPAWNING: frozenset[Category] = frozenset({"spawn", "workflow"})
WAITING: frozenset[Category] = frozenset({"ask", "plan"})
ShellLanguage = Literal["bash", "powershell", "cmd"]
# A background command's output goes to a file that is named by its id.
_OUTPUT_FILE = re.compile(r"[/\\]([\w-]{1,100})\.out(?:put)?\b")


def mcp_name(name: str) -> tuple[str, str]:
    """Splits `mcp__SERVER__TOOL`, as every dialect names such a tool. For any other, the server is empty."""
    server, separator, tool = name.removeprefix("mcp__").partition("__")
    return (server, tool) if separator and name.startswith("mcp__") else ("", name)


class Headline(NamedTuple):
    """A headline is what a call's closed card says."""

    argument: str  # the one that says most; for a call that starts a subagent, that agent's type
    description: str


def todos_headline(todos: tuple[Todo, ...]) -> Headline:
    completed = sum(todo.status == "completed" for todo in todos)
    in_progress = next((todo.description for todo in todos if todo.status == "in_progress"), "")
    return Headline(f"{completed}/{len(todos)}", in_progress)


def questions_headline(questions: list[Question]) -> Headline:
    return Headline(" ".join(question["question"] for question in questions), "")


class Searched(NamedTuple):
    """A text that a search looks at."""

    text: str
    is_markdown: bool


class Launch(Struct):
    """A launch has the names under which a call's work goes on elsewhere."""

    agent_id: str = ""
    task_id: str = ""
    run_id: str = ""
    team: str = ""
    teammate: str = ""
    may_not_report: bool = False  # so the call counts as ended, until a report or its agent says more


class Report(Struct):
    """A report says that background work has ended."""

    call_id: str
    task_id: str
    outcome: Outcome
    summary: str
    text: str


class Claim(NamedTuple):
    """A claim is an outcome that only a result's words tell. Any tool could print them, so it holds only for some."""

    outcome: Outcome
    categories: tuple[Category, ...]


class Result(Struct, gc=False):
    call_id: str
    outcome: Outcome  # running: only the launch of background work
    words: str = ""  # for the methods below, unless the dialect overrides them
    claim: Claim | None = None
    denied: bool = False  # by a person, a rule or a hook
    asked: bool = False  # it waited for a person's permission
    ends_turn: bool = False

    def outcome_for(self, category: Category) -> Outcome:
        claim = self.claim
        return claim.outcome if claim and self.outcome == "ok" and category in claim.categories else self.outcome

    def has_succeeded(self, category: Category) -> bool | None:
        """Tells whether its command has succeeded. None: it has not ended, or the log does not say how it did."""
        outcome = self.outcome_for(category)
        return outcome == "ok" if outcome in ("ok", "error") else None

    def took(self) -> int | None:
        """Gives how many milliseconds its call ran, where the two are logged together."""
        return None

    def is_of_an_earlier_call(self, category: Category) -> bool:
        """Tells whether a poll has brought how an earlier command ended, which is no failure of the poll's own."""
        return False

    def sums_up(self) -> bool:
        """Tells whether its outcome is only that of the calls `within` its call, whose failures count by themselves."""
        return False

    def text(self) -> str:
        """Gives what a person wants to read of it, without what is meant only for the model."""
        return self.words

    def text_for_model(self) -> str:
        return self.text()

    def printed(self) -> str:
        """Gives all that the tool has printed, its errors too."""
        return self.text()

    def report(self) -> str:
        """Gives a subagent's report, where the result is that of the call that started it."""
        return self.text()

    def searched(self) -> Iterator[Searched]:
        yield Searched(self.text(), False)

    def has_image(self) -> bool:
        return False

    def stored_output(self) -> str:
        """Gives the bare name of the file that holds the whole output, if that was too large for the log."""
        return ""

    def file_changes(self) -> dict[str, Change]:
        """Gives, by path, what the result alone says has changed, as for a shell command."""
        return {}

    def names_all_changes(self) -> bool:
        """Tells whether `file_changes` is known to be complete."""
        return False

    def is_staged(self) -> bool:
        """Tells whether an edit waits for a review, so that its file is as it was."""
        return False

    def original_text(self) -> str | None:
        """Gives the whole file as it was before an edit."""
        return None

    def lacks_original(self) -> bool:
        """Tells whether nothing in it shows what an edit has replaced, so that `with_original` would help."""
        return False

    def with_original(self, text: str) -> "Result":
        """Gives the result as if the log had held that text as the file before the edit."""
        return self

    def launch(self) -> Launch:
        return Launch()

    def running_ids(self) -> list[str]:
        """Gives the ids under which its commands run on. A later call names them in `polled_ids`."""
        return [self.launch().task_id] if self.outcome_for("shell") == "running" else []

    def polled_report(self) -> Report | None:
        """Gives the end of background work, as the model learnt it by asking or by stopping it."""
        return None


class Call(Struct, gc=False):
    id: str
    name: str
    input: Json  # the tool's own arguments, which the engine shows and searches but never interprets
    category: Category = "other"
    cwd: str = ""  # the folder that the agent was in, where the log says so

    def headline(self) -> Headline:
        return Headline(self.script() or self.path() or in_words(self.input), "")

    def parts(self, result: Result | None) -> list[Part]:
        """Lists what its opened card shows."""
        input_part = Part("input", "code", as_json(self.input, indent=True), "json")
        if result is None:
            return [input_part]
        role: Literal["error", "output"] = "error" if result.outcome == "error" else "output"
        return [input_part, Part(role, "terminal", result.text(), stored=result.stored_output())]

    def result_preview(self, text: str) -> str:
        """Gives its result's text as a closed card shows it."""
        return text

    def is_quiet(self) -> bool:
        """Tells whether a closed card leaves out its result when that is a success."""
        return False

    def searched(self) -> Iterator[Searched]:
        is_markdown = self.category in ("spawn", "plan")
        texts = dict.fromkeys((self.name, *texts_in(self.input), *self.headline()))
        return (Searched(text, is_markdown) for text in texts)

    def essence(self) -> tuple[str, Json]:
        """Gives what is equal for two calls that do the same, however the model has described them."""
        return self.name, self.input

    def within(self) -> str:
        """Gives the id of the call that has made this one, as a script does. It may be logged long after that."""
        return ""

    # Commands

    def script(self) -> str:
        """Gives the shell command that it runs, if it runs one."""
        return ""

    def workdir(self) -> str:
        """Gives the folder that its arguments name for the command, which may count from `cwd`."""
        return ""

    def language(self) -> ShellLanguage:
        return "bash"

    def polled_ids(self) -> list[str]:
        """Gives the ids of the earlier commands whose output it fetches, by asking for it or by reading its file."""
        return _OUTPUT_FILE.findall(self.script() or self.path()) if self.category in ("shell", "read") else []

    def keystrokes(self) -> str:
        """Gives what it types into a command that is running, which may be a shell."""
        return ""

    def sql(self) -> str:
        """Gives the statement that it sends to a database, if it sends one."""
        return ""

    # Files

    def path(self) -> str:
        """Gives the one file that it reads or edits."""
        return ""

    def opened_path(self) -> str:
        """Gives the file or folder whose words it reads or writes, which for a search is not its `path`."""
        return self.path()

    def change(self, result: Result | None) -> Change:
        """Gives what an edit does to its file."""
        return Change(is_unlogged=True)

    def moved_to(self) -> str:
        """Gives the path at which an edit leaves its file, if that is another."""
        return ""

    def lines_changed(self, result: Result | None) -> LineCounts:
        return self.change(result).hunk_counts()

    def is_plain_edit(self) -> bool:
        """Tells whether its `change` is to the file's own text, so that it can be copied as a patch."""
        return self.category == "edit"

    def overwrites(self) -> bool:
        """Tells whether an edit replaces the whole file."""
        return False

    def shows_lines(self) -> bool:
        """Tells whether its result has an `excerpt`."""
        return False

    def excerpt(self, result: Result) -> Excerpt | None:
        """Gives the lines of the file that it has read."""
        return None

    def shows_whole_file(self) -> bool:
        return False

    def whole_file(self, result: Result) -> str | None:
        """Gives the text that such a call has written or read."""
        return None

    # Agents, plans and questions

    def instruction(self) -> str:
        """Gives the prompt of the subagent that it starts."""
        return ""

    def teammate(self) -> str:
        """Gives the name of the subagent that it starts, if that gets one."""
        return ""

    def plan(self) -> str:
        """Gives the plan that it asks a person to approve."""
        return ""

    def questions(self) -> list[Question]:
        return []

    def answers(self, result: Result) -> list[str]:
        """Gives what a person chose or typed in answer to its questions."""
        return []

    def todo_change(self, result: Result) -> TodoChange | None:
        return None
