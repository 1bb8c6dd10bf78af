"""A part of an opened card, such as a command or its output, before it is drawn."""

from collections.abc import Iterable

from msgspec import Struct, field

from watcher.model.todos import Todo
from watcher.wire.cards import LineChanges, PartFacts
from watcher.wire.enums import Form, Role

_TODO_MARKS = {"completed": "x", "in_progress": ">", "failed": "!"}
_NOTES = {">": " (under way)", "!": " (failed)"}


class Part(Struct):
    role: Role
    form: Form
    text: str  # a checklist has one item a line, after a mark: x done, > under way, ! failed, or a space
    language: str = ""  # a lexer's name, a file's name, or an image's media type
    first_line: int = 0  # 0: no line numbers
    stored: str = ""  # the name of the file in the session's folder that holds the whole text
    facts: PartFacts = field(default_factory=PartFacts)


class Image(Struct):
    media_type: str
    data: str  # in base64


def image_parts(images: Iterable[Image]) -> list[Part]:
    return [Part("image", "image", image.data, image.media_type) for image in images]


def checklist(role: Role, items: Iterable[tuple[str, str]]) -> Part:
    """Makes a checklist from pairs of a mark and its words."""
    return Part(role, "checklist", "\n".join(mark + words.replace("\n", " ") for mark, words in items))


def todo_checklist(todos: Iterable[Todo]) -> Part:
    return checklist("todos", ((_TODO_MARKS.get(todo.status, " "), todo.description) for todo in todos))


def as_list(text: str) -> str:
    """Gives a checklist's text as a list in Markdown."""
    marks = ((line[0], line[1:]) for line in text.split("\n") if line)
    return "\n".join(f"- [{'x' if mark == 'x' else ' '}] {words}{_NOTES.get(mark, '')}" for mark, words in marks)


def line_changes(added: int, removed: int | None) -> LineChanges:
    if removed is None:
        return {"added": added, "removed": 0, "overwrote": True}
    return {"added": added, "removed": removed}
