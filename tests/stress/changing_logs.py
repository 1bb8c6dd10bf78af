"""Logs that grow, are rewritten, move and are deleted, as a seed chooses."""

import os

from testkit.logwriter import encode
from tests.support.machines import write

_NAMES = ("a.jsonl", "b.jsonl", "c.jsonl", "a/subagents/agent-1.jsonl", "a/tool-results/t.txt")
_WAYS = ("append",) * 5 + ("cut", "rewrite", "replace", "move", "delete", "delete")


def change_a_log(config, dice, long_line_chars):
    """Each line is whole and holds no secret, so masking leaves it as it is."""
    name = dice.choice(_NAMES)
    path = next(config.glob(f"projects/*/{name}"), None) or write(config, f"-w/{name}", b"", 0)
    lines = path.read_bytes().splitlines(keepends=True)
    words = "word " * (dice.choice((10, 10, 500, long_line_chars)) // 5)
    new = encode({"type": "note", "number": dice.randrange(1000), "text": words})
    match dice.choice(_WAYS):
        case "append":
            with path.open("ab") as file:
                file.write(new)
        case "cut":
            os.truncate(path, sum(map(len, lines[:-1])))
        case "rewrite":
            path.write_bytes(b"".join([new, *lines[1:]]))
        case "replace":
            write(config, "draft", b"".join([*reversed(lines), new]), 0).replace(path)
        case "move":
            other = config / "projects" / dice.choice(("-w", "-moved")) / name
            other.parent.mkdir(parents=True, exist_ok=True)
            path.replace(other)
        case "delete":
            path.unlink()
