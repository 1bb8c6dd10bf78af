"""`watcher completion`, and the answers that its script then asks for."""

import argparse
import os
from contextlib import suppress

import argcomplete

from watcher.base.errors import Refusal
from watcher.cli.commands import COMMANDS, parser_of
from watcher.cli.output import print_text
from watcher.cli.sessions import LATEST, roots_of, scanned


def completion(arguments: argparse.Namespace) -> None:
    print_text(argcomplete.shellcode(["watcher"], shell=arguments.shell))


def _sessions(prefix: str, parsed_args: argparse.Namespace, **_: object) -> list[str]:
    """Returns the session ids that begin with the prefix. Where none does, the shell offers files."""
    with suppress(Refusal):
        ids = (LATEST, *scanned(roots_of(parsed_args)).entries)
        return [one for one in ids if one.startswith(prefix) and one.isprintable()]
    return []


_DAYS = argcomplete.ChoicesCompleter(["today", "yesterday"])
_COMPLETERS = {"session": _sessions, "since": _DAYS, "until": _DAYS}


def complete() -> None:
    """Answers the shell's question about the line being typed, and ends the process."""
    words = os.environ.get("COMP_LINE", "").split()
    if words[1:] and (words[1].startswith("-") or not any(name.startswith(words[1]) for name in COMMANDS)):
        argcomplete.autocomplete(parser_of(""))
    parser = argparse.ArgumentParser("watcher")
    commands = parser.add_subparsers()
    for name, command in COMMANDS.items():
        own = commands.add_parser(name, help=command.brief, parents=[parser_of(name)], add_help=False)
        for action in own._actions:
            if action.dest in _COMPLETERS:
                action.completer = _COMPLETERS[action.dest]  # type: ignore[attr-defined]
    argcomplete.autocomplete(parser, always_complete_options=False)
