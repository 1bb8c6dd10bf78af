"""Defines the flags, in groups that commands can share."""

import argparse
import importlib.util
from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from watcher.base import typed_values
from watcher.base.errors import Refusal
from watcher.base.extras import install_line
from watcher.export.formats import FORMATS
from watcher.storage.settings_file import SETTINGS, keep_settings_private, stored_settings
from watcher.wire.enums import STATUS_FILTERS, UsageKey

Value = TypeVar("Value")

_ON_OR_OFF = argparse.BooleanOptionalAction


def checked(read: Callable[[str], Value]) -> Callable[[str], Value]:
    """Wraps a function that reads a value, so that argparse puts the flag's name before its refusal."""

    def read_flag(text: str) -> Value:
        try:
            return read(text)
        except Refusal as refusal:
            raise argparse.ArgumentTypeError(str(refusal)) from None

    return read_flag


def _add_setting(parser: argparse.ArgumentParser, key: str, metavar: str, about: str) -> None:
    """Adds the flag for one of the settings. Its value is None unless it is given."""
    setting = SETTINGS[key]
    default = f" (default: {setting.default})" if setting.default else ""
    parser.add_argument(
        f"--{key.replace('_', '-')}",
        type=checked(setting.read),
        action="append" if setting.is_list else "store",
        metavar=metavar,
        help=about + default,
    )


def _status(text: str) -> str:
    return text.lower().replace("-", "_").replace(" ", "_")


def add_serving(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _add_setting(parser, "host", "HOST", "the address to listen on")
    _add_setting(parser, "port", "PORT", "default: the first free one from 7317; 0 lets the system choose")
    _add_setting(parser, "public_url", "URL", "the https:// address of your reverse proxy or tunnel")
    add("--no-public-url", dest="public_url", action="store_const", const="", help="ignore the public_url setting")
    add("--open", action=_ON_OR_OFF, help="open a browser (default: yes)")
    token = parser.add_mutually_exclusive_group()
    token.add_argument("--token", help="use this token in place of the stored one")
    token.add_argument("--no-token", action="store_true", help="do not require a token (localhost only)")
    add("--control", action=_ON_OR_OFF, help="approve tool calls, send messages, stop and retry from the browser")


def add_opening(parser: argparse.ArgumentParser) -> None:
    words = "a session id or prefix, a log's path, or latest (default: this project's newest)"
    parser.add_argument("session", nargs="?", metavar="SESSION", help=words)
    parser.add_argument("--no-open", dest="opens_browser", action="store_false", help="only print the link")


def add_service(
    parser: argparse.ArgumentParser, of_server: Sequence[Callable[[argparse.ArgumentParser], None]]
) -> None:
    commands = parser.add_subparsers(dest="service_command", required=True, metavar="COMMAND")

    def command(name: str, words: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=words, description=words, allow_abbrev=False)

    install = command("install", "start the service now and at each login; the flags are stored as settings")
    add_json(command("status", "show whether the service is running, and the end of its log"))
    command("restart", "restart the service, to apply changed settings")
    command("uninstall", "stop and remove the service")
    run = command("run", "run in the foreground, for your own process manager")
    run.add_argument("--variables", help=argparse.SUPPRESS)
    for add in of_server:
        add(install)


def add_notifying(parser: argparse.ArgumentParser) -> None:
    words = "an Apprise URL to notify; may be repeated. One with a password belongs in: watcher config notify -"
    _add_setting(parser, "notify", "URL", words)
    parser.add_argument("--no-notify", dest="notify", action="store_const", const=[], help="send no notifications")
    _add_setting(parser, "notify_after", "SECONDS", "notify when a session has needed you for this long")


def add_machines(parser: argparse.ArgumentParser) -> None:
    _add_setting(parser, "ssh", "HOST", "also watch HOST over SSH (needs agent-watcher there); may be repeated")
    parser.add_argument("--no-ssh", dest="ssh", action="store_const", const=[], help="ignore the ssh setting")
    _add_setting(parser, "nats", "URL", "also watch every machine that publishes to this NATS server")
    parser.add_argument("--no-nats", dest="nats", action="store_const", const="", help="ignore the nats setting")


def add_drop(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--drop", metavar="NAME", help="delete the local copy of this machine's logs")


def add_protocol(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--protocol", type=int, metavar="N", help="exit unless this protocol version is supported")


def add_targets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("urls", nargs="*", metavar="URL", help="an Apprise URL (default: those of the settings)")


def add_key_and_value(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("key", nargs="?", metavar="KEY", help=f"one of: {', '.join(SETTINGS)}")
    add("values", nargs="*", metavar="VALUE", help="several for a list; - reads it from standard input")
    add("--unset", action="store_true", help="reset the setting to its default")


def add_stalls(parser: argparse.ArgumentParser) -> None:
    _add_setting(parser, "stall_after", "SECONDS", "mark a session as stalled when a model request takes this long")


def add_export(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=FORMATS, help="default: from FILE's extension, else json")
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="the output file, or a folder to write a dated file in (default: standard output)",
    )
    words = "mask keys, tokens, passwords, e-mail addresses and the home folder (default: in html, md and receipt)"
    add("--redact", action=_ON_OR_OFF, help=words)
    add(
        "--turns",
        default="",
        metavar="FIRST-LAST",
        help="only these turns, counted from 1: 3, 3-5 or 3- (default: all)",
    )
    add("--messages-only", action="store_true", help="only the prompts and the agent's messages")


def add_paths(parser: argparse.ArgumentParser) -> None:
    kinds = "a config folder, a projects folder, one project or one log"
    default = "each program's own folder; `watcher doctor` lists them"
    parser.add_argument("paths", nargs="*", metavar="PATH", help=f"{kinds} (default: {default})")


def has_otlp() -> bool:
    try:
        return importlib.util.find_spec("opentelemetry.exporter.otlp.proto.http") is not None
    except ModuleNotFoundError:
        return False


def has_nats() -> bool:
    return importlib.util.find_spec("nats") is not None


def add_sending(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    words = "nats://HOST or tls://HOST. Credentials come from NATS_USER, NATS_PASSWORD, NATS_CREDS and the like"
    add("nats", type=checked(typed_values.nats_servers), metavar="URL", help=words)
    add("--as", dest="machine_name", metavar="NAME", help="the name that watchers see (default: this host's)")
    add("--once", action="store_true", help="exit once everything is sent")
    add("--make-stream", action="store_true", help="only create the stream, for senders without that permission")
    add("--again", action="store_true", help="also send what has been sent before")
    add("--redact", action=_ON_OR_OFF, default=True, help="mask secrets and e-mail addresses (default: yes)")


def add_logs(parser: argparse.ArgumentParser) -> None:
    words = "look for sessions here, not in the programs' own folders; may be repeated"
    parser.add_argument("--logs", action="append", default=[], metavar="PATH", help=words)


def add_session(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("session", metavar="SESSION", help="a log's path, a session id or prefix, or latest")
    add_logs(parser)


def add_session_or_filters(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("session", nargs="?", metavar="SESSION", help="a log's path, a session id or prefix, or latest")
    add_selection(parser)
    _add_status(parser)


def add_selection(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("filters").add_argument
    add("--project", default="", metavar="NAME", help="the project's path or folder name")
    add("--since", default="", metavar="DAY", help="from this day: 2026-03-02, today, yesterday, or 7d for 7 days ago")
    add("--until", default="", metavar="DAY", help="up to and including this day")
    add("--branch", default="", metavar="NAME", help="sessions that were on this branch")
    add("--model", default="", metavar="NAME", help="a model, or a part of its name")
    add("--program", default="", metavar="NAME", help="sessions of this program, such as claude or codex")
    add("--machine", default="", metavar="NAME", help="sessions on the named machine; use local for this one")
    add("--file", default="", metavar="PATH", help="sessions that changed a file with this in its path")
    add("--pinned", action="store_true", help="pinned sessions")
    add_zone(parser)
    add_logs(parser)


def add_filters(parser: argparse.ArgumentParser) -> None:
    add_selection(parser)
    forms = parser.add_mutually_exclusive_group()
    add_json(forms)
    forms.add_argument("--csv", action="store_true", help="print CSV")


def add_json(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_status(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--status", type=_status, choices=STATUS_FILTERS, help="sessions with this status")


def add_listing(parser: argparse.ArgumentParser) -> None:
    _add_status(parser)
    add_limit(parser)


def add_limit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--limit", type=checked(typed_values.count), metavar="N", help="maximum number of results; 0 for all"
    )


def add_subject(parser: argparse.ArgumentParser) -> None:
    words = "a commit's hash or a name such as HEAD, a file, or FILE:LINE"
    parser.add_argument("subject", metavar="COMMIT | FILE[:LINE]", help=words)


def add_words(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORDS", help="""in any order; for a phrase, '"quote it twice"'""")


def add_grouping(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--by", type=str.lower, choices=get_args(UsageKey), default="day", help="default: %(default)s")


def add_timeout(parser: argparse.ArgumentParser) -> None:
    words = "give up after this, with exit status 124"
    parser.add_argument("--timeout", type=checked(typed_values.duration_or_zero), metavar="SECONDS", help=words)


def add_name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="NAME", help="omit to go back to the original title")


def add_undo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--undo", action="store_true", help="add a forgotten session back, if its log still exists")


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="do not ask for confirmation, even to remove the last remaining copy"
    )


def add_setup(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--setup", action="store_true", help="print the setup commands and exit; no setting is changed")


def add_shell(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))


def add_speed(parser: argparse.ArgumentParser) -> None:
    words = "0.5 to 1000 (default: to suit the log's length)"
    parser.add_argument("--speed", type=checked(typed_values.positive), metavar="N", help=words)


def add_zone(parser: argparse.ArgumentParser) -> None:
    _add_setting(
        parser, "timezone", "ZONE", "an IANA name, or local (default: Asia/Shanghai for step times, local for days)"
    )


def add_traces(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _add_setting(parser, "otlp", "ENDPOINT", "send traces to this OTLP/HTTP endpoint")
    add("--no-otlp", dest="otlp", action="store_const", const="", help="send no traces")
    add("--otlp-content", action=_ON_OR_OFF, help="put prompts, inputs and outputs into the traces")


def fill_from_settings(arguments: argparse.Namespace, is_watching: bool) -> None:
    """Fills in the flags that were not given: from the settings file, or else with their defaults."""
    given = vars(arguments)
    asks_for_content = given.get("otlp_content")
    arguments.given_settings = [key for key in SETTINGS if given.get(key) is not None]
    if unset := [key for key in SETTINGS if key in given and given[key] is None]:
        keep_settings_private()
        stored = stored_settings()
        for key in unset:
            applies = key in stored and (is_watching or not SETTINGS[key].only_for_watching)
            given[key] = stored[key] if applies else SETTINGS[key].default
    if asks_for_content and not arguments.otlp:
        raise Refusal("--otlp-content needs --otlp ENDPOINT")


def check_together(arguments: argparse.Namespace) -> None:
    """Refuses flags that contradict each other, or that need an extra which is not installed."""
    if getattr(arguments, "otlp", None) and not has_otlp():
        raise Refusal(f"--otlp needs the OpenTelemetry SDK: {install_line('otlp')}")
    if getattr(arguments, "nats", None) and not has_nats():
        raise Refusal(f"NATS needs its client: {install_line('nats')}")
    if getattr(arguments, "messages_only", False) and arguments.otlp:
        raise Refusal("--messages-only leaves out the requests and calls that --otlp would send")
