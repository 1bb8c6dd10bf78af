"""The texts of a recording, and their HTML. Each stands once, however many cards and versions show it."""

from collections.abc import Iterator
from hashlib import blake2b

from msgspec.structs import replace

from watcher.model.parts import Part
from watcher.render.paging import page_count, page_texts
from watcher.render.renderer import Renderer
from watcher.wire.recording import RecordedPart, RecordingLine

# Past this much text in all cards together, the longest outputs are trimmed to one common length.
MAX_TEXT_CHARS = 16_000_000
_MIN_PART_CHARS = 300


def longest_kept(lengths: list[int]) -> int | None:
    """Gives the length to which texts of these lengths must be trimmed to fit together, or None if they fit whole."""
    room = MAX_TEXT_CHARS
    for index, length in enumerate(sorted(lengths)):
        texts_left = len(lengths) - index
        if length * texts_left > room:
            return max(_MIN_PART_CHARS, room // texts_left)
        room -= length
    return None


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


class StringTable:
    """Gives each different text a number, by which the recording refers to it.

    It keeps only a digest of each, so its memory grows with the number of cards, as the index does.
    """

    def __init__(self, renderer: Renderer, longest: int | None) -> None:
        self._renderer = renderer
        self._longest = longest
        self._numbers: dict[bytes, int] = {}  # by the text's digest
        self._html_numbers: dict[bytes, list[int]] = {}  # those of a part's pages, by the part's digest
        self._unwritten: list[str] = []

    def part(self, part: Part) -> RecordedPart:
        if self._longest and len(part.text) > self._longest:
            kept = "" if part.form == "image" else part.text[: self._longest]
            part = replace(part, text=kept, facts={**part.facts, "trimmed": len(part.text) - len(kept)})
        key = _digest(f"{part.form} {part.first_line} {part.language!r} {part.text}")
        if key not in self._html_numbers:
            pages = (self._renderer.render(part, page) for page in range(page_count(part)))
            self._html_numbers[key] = [self._number(page["html"]) for page in pages]
        text = list(map(self._number, page_texts(part)))
        return {
            "role": part.role,
            "form": part.form,
            "facts": part.facts,
            "html": self._html_numbers[key],
            "text": text,
        }

    def text(self, text: str) -> list[int]:
        """Gives the numbers of a text's pages. It is cut as a part is, since most texts are also some part's."""
        return list(map(self._number, page_texts(Part("", "text", text[: self._longest]))))

    def _number(self, text: str) -> int:
        key = _digest(text)
        if key not in self._numbers:
            self._numbers[key] = len(self._numbers)
            self._unwritten.append(text)
        return self._numbers[key]

    def new_lines(self) -> Iterator[RecordingLine]:
        """Gives a line for each text that has got its number since the last call."""
        texts = self._unwritten
        self._unwritten = []
        return (("string", text) for text in texts)
