"""What may name a session, and which of those names is the best."""

import re

from watcher.base.fields import as_text
from watcher.model.steps import Call, Prompt, Title

# From the worst to the best. local: a command that the CLI answered itself. given: by a person.
(
    NO_RANK, LOCAL_RANK, COMMAND_RANK, PLAN_RANK, LAST_PROMPT_RANK, PROMPT_RANK, SUMMARY_RANK, AGENT_NAME_RANK,
    GENERATED_RANK, GIVEN_RANK,
) = range(10)  # fmt: skip
NO_TITLE = Title(NO_RANK, "")
TITLE_CHARS = 120

_KEPT_CHARS = 1000
# Of these the first stays, so that a session keeps its name. Of the CLI's own titles, the last counts.
_FIRST_STAYS = (LOCAL_RANK, COMMAND_RANK, PLAN_RANK, PROMPT_RANK)
_HANDED_PLAN = "Implement the following plan:"
_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(\S.*)")
# Of headings and bold words. Backticks stay, since they tell a command from the words around it.
_MARKS = re.compile(r"^#{1,6} +(?=\S)|(?<!\S)\*\*(\w[^*\n]*)(?<!\s)\*\*", re.MULTILINE)
_FENCED = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_PLAN_LABEL = re.compile(r"(?:(?:implementation )?plan|计划)\s?(?:[:：—–]|-\s|$)\s*", re.IGNORECASE)
_SECTIONS = ("context", "overview", "summary", "goal", "background")
_COMMAND = re.compile(r"/[\w:.-]+(?:\s+|$)")
_ONE_WORD = re.compile(r"[!-~]{1,12}")


def _heading(plan: str) -> str:
    """Its title. A plan that begins with a section has none, and then its first line of text must do."""
    lines = _FENCED.sub("", plan[: 8 * _KEPT_CHARS]).splitlines()
    for heading in filter(None, map(_HEADING.match, lines)):
        words = heading[1].strip("#* \t")
        words = words[label.end() :] if (label := _PLAN_LABEL.match(words)) else words
        if words.lower() in _SECTIONS:
            break
        if words:
            return words
    return next((line for line in lines if line.strip() and not _HEADING.match(line)), "")


def title_in(text: str, rank: int = PROMPT_RANK, is_command: bool = False) -> Title:
    """Of a prompt's text. Many sessions begin with the same command, or the same words before a plan."""
    if text.startswith(_HANDED_PLAN):
        return Title(rank, _heading(text.removeprefix(_HANDED_PLAN)) or text)
    if command := _COMMAND.match(text):
        words = text[command.end() : _KEPT_CHARS]
        if len(words.split()) < 3 and (words.isascii() or len(words) < 6):
            return Title(COMMAND_RANK, text)
        return Title(rank, words if is_command else text)
    return Title(rank, _MARKS.sub(r"\1", text[:_KEPT_CHARS]) if text[:_KEPT_CHARS].strip() else text)


def prompt_title(prompt: Prompt, best: Title) -> Title:
    if prompt.how == "local":
        return Title(LOCAL_RANK, prompt.text)
    is_answer = best.rank in (COMMAND_RANK, PLAN_RANK) and _ONE_WORD.fullmatch(prompt.text)  # such as "yes"
    is_picture = prompt.images and prompt.text == "[image]"
    return (
        Title(COMMAND_RANK, prompt.text)
        if is_answer or is_picture
        else title_in(prompt.text, PROMPT_RANK, prompt.is_command)
    )


def plan_title(call: Call) -> Title:
    return Title(PLAN_RANK, _heading(as_text(call.input.get("plan"))))


def better(best: Title, offered: Title) -> Title:
    """`best` itself, unless the other takes its place."""
    wins = offered.rank > best.rank or (offered.rank == best.rank and best.rank not in _FIRST_STAYS)
    return Title(offered.rank, offered.text[:_KEPT_CHARS]) if wins and offered.text.strip() else best
