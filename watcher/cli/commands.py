"""Lists the commands, and parses a command line. A new command is a row of `COMMANDS`, and a function that runs it."""

import argparse
import os
from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

from watcher import __version__
from watcher.base.errors import Refusal
from watcher.cli import flags
from watcher.cli.swarm.commands import add_swarm


class Command(NamedTuple):
    run: str  # a function of the parsed arguments; named, so that each command loads only what it needs
    about: str
    flags: Sequence[Callable[[argparse.ArgumentParser], None]]
    usage: str = ""  # with `brief`, its line in `watcher --help`
    brief: str = ""
    converts_pins: bool = True  # those of an earlier release, before it runs
    sets_up_logging: bool = True


_SERVING = [flags.add_serving, flags.add_notifying, flags.add_stalls, flags.add_zone, flags.add_traces]

_WATCH = Command(
    "watcher.cli.serving:watch",
    "See what Claude Code, Codex, OpenCode and Gemini CLI are doing: a live timeline of their logs, in the browser.",
    [flags.add_paths, flags.add_machines, *_SERVING],
)
COMMANDS = {
    "open": Command(
        "watcher.cli.opening:open_command",
        "Open the running server in a browser, and print its read-only link.",
        [flags.add_opening],
        usage="[SESSION]",
        brief="open the running server in a browser",
        converts_pins=False,
    ),
    "service": Command(
        "watcher.cli.service:service",
        "Run the watcher as a background service that starts at login.",
        [lambda parser: flags.add_service(parser, _WATCH.flags)],
        usage="install | status | …",
        brief="run in the background, starting at login",
    ),
    "demo": Command(
        "watcher.cli.demo:demo",
        "Watch sample sessions run live, with a few earlier days to search. Their logs lie in a temporary folder.",
        _SERVING,
        brief="watch sample sessions run live",
        converts_pins=False,
    ),
    "replay": Command(
        "watcher.cli.serving:replay",
        "Replay a session in the browser.",
        [flags.add_session, flags.add_speed, *_SERVING],
        usage="SESSION [--speed N]",
        brief="replay a session in the browser",
    ),
    "export": Command(
        "watcher.cli.exporting:export",
        "Export a session and its subagents as one file, or send them as traces.",
        [flags.add_session, flags.add_export, flags.add_zone, flags.add_traces],
        usage="SESSION --format F",
        brief="export as html, md, json and more",
    ),
    "ls": Command(
        "watcher.cli.reports.listing:ls",
        "List sessions, newest first, including those whose logs were deleted.",
        [flags.add_listing, flags.add_filters],
        usage="[FILTERS]",
        brief="list sessions",
    ),
    "search": Command(
        "watcher.cli.reports.searching:search",
        "Search all sessions. The best matches come first.",
        [flags.add_words, flags.add_listing, flags.add_filters],
        usage="WORDS [FILTERS]",
        brief="search all sessions",
    ),
    "usage": Command(
        "watcher.cli.reports.usage:usage",
        "Show token usage and estimated cost. Each request counts once, even after its log is deleted.",
        [flags.add_grouping, flags.add_filters],
        usage="[--by WHAT] [FILTERS]",
        brief="show token usage and cost",
    ),
    "show": Command(
        "watcher.cli.reports.receipt:show",
        "Print a session's receipt: a summary of its commits, pull requests, test results and to-dos.",
        [flags.add_session, flags.add_json],
        usage="SESSION",
        brief="show a session's commits, tests and cost",
    ),
    "digest": Command(
        "watcher.cli.reports.outcomes:digest",
        "Summarize today's sessions, or those of the given days, by project. Prints Markdown with secrets masked.",
        [flags.add_selection, flags.add_json],
        usage="[FILTERS]",
        brief="summarize today's sessions",
    ),
    "why": Command(
        "watcher.cli.reports.outcomes:why",
        "Find the steps that made a commit, a file or a line, and the prompt behind each.",
        [flags.add_subject, flags.add_logs, flags.add_zone, flags.add_json],
        usage="COMMIT | FILE[:LINE]",
        brief="find the prompt behind a commit or line",
    ),
    "troubles": Command(
        "watcher.cli.reports.outcomes:troubles",
        "List recurring errors, most widespread first, and what worked afterwards.",
        [flags.add_selection, flags.add_limit, flags.add_json],
        usage="[FILTERS]",
        brief="list recurring errors",
    ),
    "mcp": Command(
        "watcher.cli.asking:mcp",
        "Let an agent search and read past sessions, as an MCP server on standard input and output. It only reads. "
        "In a terminal, it prints the command that adds it to Claude Code, Codex, OpenCode or Gemini CLI.",
        [flags.add_setup, flags.add_logs, flags.add_zone],
        brief="let an agent search past sessions",
    ),
    "status": Command(
        "watcher.cli.status:status",
        "Count live sessions by status: needs you, stalled, working, your turn.",
        [flags.add_logs, flags.add_stalls, flags.add_json, flags.add_zone],
        brief="status line for a shell prompt or tmux",
        converts_pins=False,
        sets_up_logging=False,  # a shell's prompt would wait for the import
    ),
    "wait": Command(
        "watcher.cli.status:wait",
        "Wait until a session stops working, and print its status.",
        [flags.add_session, flags.add_timeout, flags.add_stalls, flags.add_json, flags.add_zone],
        usage="SESSION",
        brief="wait until a session stops working",
    ),
    "name": Command(
        "watcher.cli.reports.notes:name",
        "Rename a session. The name is shown instead of its title.",
        [flags.add_session, flags.add_name],
        usage="SESSION [NAME]",
        brief="name a session",
    ),
    "keep": Command(
        "watcher.cli.keeping:keep",
        "Save a copy of each session now, so that it outlasts its log. A running server does this automatically.",
        [],
        brief="save a copy of each session now",
    ),
    "restore": Command(
        "watcher.cli.keeping:restore",
        "Restore a session's log files from its kept copy, so that it can be resumed. No file is overwritten.",
        [flags.add_session],
        usage="SESSION",
        brief="restore a deleted log from its copy",
    ),
    "pin": Command(
        "watcher.cli.reports.notes:pin",
        "Keep a copy of a session permanently, even if keeping is off or the size limit is reached.",
        [flags.add_session],
        usage="SESSION",
        brief="keep a session's copy permanently",
    ),
    "unpin": Command(
        "watcher.cli.reports.notes:unpin",
        "Unpin a session. A copy kept only for the pin is removed; you are asked first if no other copy remains.",
        [flags.add_session, flags.add_force],
        usage="SESSION",
        brief="unpin a session",
    ),
    "forget": Command(
        "watcher.cli.reports.forgetting:forget",
        "Remove a session, or all that match the filters, from the history and the kept copies. Logs are not deleted.",
        [flags.add_session_or_filters, flags.add_undo, flags.add_force],
        usage="SESSION | FILTERS",
        brief="remove sessions from the history",
    ),
    "machines": Command(
        "watcher.cli.machines:machines",
        "List the other machines whose logs are mirrored here, and say why one cannot be reached.",
        [flags.add_drop, flags.add_force, flags.add_json, flags.add_zone],
        usage="[--drop NAME]",
        brief="list other machines, or drop one",
    ),
    "feed": Command(
        "watcher.cli.machines:feed",
        "Send this machine's sessions on standard output, until the input is closed. It only reads.",
        [flags.add_protocol],
        brief="used by --ssh on the remote machine",
        converts_pins=False,
    ),
    "send": Command(
        "watcher.cli.sending:send",
        "Publish this machine's sessions to NATS JetStream, with their secrets masked, for any watcher --nats.",
        [flags.add_sending],
        usage="URL [--once]",
        brief="publish this machine's sessions to NATS",
        converts_pins=False,
    ),
    "relay": Command(
        "watcher.cli.machines:relay",
        "Pass requests on to the server that runs here under --control. Each needs that server's key.",
        [flags.add_protocol],
        brief="used by --control --ssh on the remote",
        converts_pins=False,
    ),
    "config": Command(
        "watcher.cli.setup.config:config",
        "List, get or set the settings in settings.toml. A flag overrides a setting.",
        [flags.add_key_and_value],
        usage="[KEY [VALUE]]",
        brief="list, get or set a setting",
    ),
    "connect": Command(
        "watcher.cli.setup.integrations:connect",
        "Install the plugin that lets watcher --control act on Claude Code's sessions, or update it.",
        [],
        brief="install the plugin for --control",
    ),
    "disconnect": Command(
        "watcher.cli.setup.integrations:disconnect",
        "Remove the --control plugin from Claude Code.",
        [],
        brief="remove the plugin for --control",
    ),
    "doctor": Command(
        "watcher.cli.setup.doctor:doctor",
        "Check the logs, the stored data, the settings and each optional part, and suggest a fix for each problem.",
        [flags.add_logs, flags.add_json],
        brief="check the setup",
        converts_pins=False,
        sets_up_logging=False,  # its findings say the same
    ),
    "swarm": Command(
        "watcher.cli.swarm.commands:swarm",
        "Design a team of agents for a task, and run it.",
        [add_swarm],
        usage="COMMAND",
        brief="design, check, run and resume swarms",
    ),
    "notify": Command(
        "watcher.cli.setup.integrations:send_test",
        "Send a test to each notification target.",
        [flags.add_targets],
        usage="[URL]",
        brief="send a test notification",
    ),
    "completion": Command(
        "watcher.cli.setup.completion:completion",
        'Print a script that completes commands, flags and sessions. In bash: eval "$(watcher completion bash)"',
        [flags.add_shell],
        usage="SHELL",
        brief="print a tab completion script",
    ),
}
# The watcher runs these itself. They are no choices of `service`, so no help, error or completion lists them.
_INTERNAL = {
    "service serve": Command("watcher.cli.serving:serve_as_service", "Used by watcher service run.", _WATCH.flags),
    "service check": Command("watcher.cli.service:check", "Used by a running server after an upgrade.", []),
}
_ALL = COMMANDS | _INTERNAL


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")


def parser_of(name: str) -> argparse.ArgumentParser:
    """Returns a command's parser. The empty name gives that of plain `watcher`, whose help lists the commands."""
    command = _ALL.get(name, _WATCH)
    lines = [f"  {f'watcher {other} {row.usage}':37}{row.brief}\n" for other, row in COMMANDS.items()]
    parser = _Parser(
        prog=f"watcher {name}".strip(),
        description=command.about,
        epilog=None if name else "".join(["commands:\n", *lines]),
        formatter_class=argparse.HelpFormatter if name else argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"agent-watcher {__version__}")
    for add in command.flags:
        add(parser)
    return parser


def parse(words: list[str]) -> tuple[Command, argparse.Namespace]:
    """Returns the command that the words name, and its arguments with the settings filled in."""
    name = next((name for name in reversed(_ALL) if name.split() == words[: len(name.split())]), "")
    parser = parser_of(name)
    # Parsing them intermixed loses what follows `--`, and knows no commands below a command.
    read = parser.parse_args if "--" in words or name in ("swarm", "service") else parser.parse_intermixed_args
    arguments = read(words[len(name.split()) :])
    arguments.is_bare = words in ([], ["--open"])
    flags.fill_from_settings(arguments, is_watching=name in ("", "service", "service serve"))
    flags.check_together(arguments)
    if not name and arguments.paths:
        _refuse_misspelt_command(arguments.paths[0])
    return _ALL.get(name, _WATCH), arguments


def _refuse_misspelt_command(word: str) -> None:
    """Refuses a first word that is no path, if it is close to a command's name."""
    if not os.path.lexists(word):
        from difflib import get_close_matches

        if near := get_close_matches(word, COMMANDS, n=1, cutoff=0.75):
            raise Refusal(f"unknown command or file {word}; did you mean: watcher {near[0]}")
