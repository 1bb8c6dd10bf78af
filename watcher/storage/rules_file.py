"""The user's file of alert rules."""

from watcher.alerts.rules import Rules, read_rules
from watcher.base.errors import Refusal
from watcher.base.state_files import config_path
from watcher.disk.files import printable, read_typed_file
from watcher.model.preview import one_line


def rules_path() -> str:
    return str(config_path("rules.toml"))


def stored_rules() -> Rules:
    """Gives the user's rules. If the file has a mistake, it gives the built-in rules, with that as their fault."""
    path = rules_path()
    try:
        text = read_typed_file(path)
        return read_rules(text) if text else Rules()
    except Refusal as refusal:
        return Rules(fault=f"{printable(path)}, {one_line(str(refusal), 400)}. Only the built-in rules apply.")
