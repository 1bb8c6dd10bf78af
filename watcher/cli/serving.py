"""Starts the server, for `watcher`, the service, `watcher replay` and `watcher demo`."""

import io
import logging
import os
import signal
import socket
import sys
import threading
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn
from urllib.parse import urlencode

from watcher import __version__
from watcher.base import typed_values
from watcher.base.descriptors import raise_limit
from watcher.base.errors import Refusal
from watcher.base.memory import uncollected
from watcher.base.typed_values import without_credentials
from watcher.cli.opening import as_recorded, open_browser, open_instead_of_starting, page_path
from watcher.cli.output import warn
from watcher.cli.sessions import named_session
from watcher.keeping.policy import first_start_line
from watcher.model.preview import one_line
from watcher.notify.settings import Notifying
from watcher.server.codes import ACCESS_PATH, Codes
from watcher.server.listen import DEFAULT_PORT, is_loopback, listen
from watcher.server.settings import Settings, Tracing
from watcher.server.token import TOKEN_SHAPE, stored_token
from watcher.service.instance import Access, Instance, recorded, running_servers
from watcher.service.supervisor import UPGRADED, clear_fault, end_with_supervisor
from watcher.service.upgrades import Upgrades
from watcher.sessions.read_once import require_log
from watcher.sources.claude.places import swarm_root
from watcher.sources.roots import default_roots, machines_root, named_root, newest_session_in, places_of
from watcher.sources.source import Root

if TYPE_CHECKING:
    from watcher.control.keys import Keys
    from watcher.server.plugin_channel import PluginChannel

# The addresses that stand for every interface, each with the one by which this machine reaches itself.
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


# The roots, and the session to open on.
Watched = tuple[list[Root], str | None]
# A server is the service, or watches in a terminal, or has started again there, or only shows a demo or a replay.
Role = Literal["service", "terminal", "restarted", "show"]

# A server in a terminal that starts again after an upgrade finds its port in this variable.
_RESTART_PORT = "WATCHER_RESTART_PORT"

# The server takes these out of its environment, so that no child of its inherits them.
_NATS_LOGIN = ("NATS_USER", "NATS_PASSWORD", "NATS_TOKEN")

log = logging.getLogger("watcher")


class Suggestion(NamedTuple):
    """A suggestion is a page worth a look, whose link the demo prints."""

    label: str
    path: str
    query: dict[str, str]


def watch(arguments: Namespace) -> None:
    role: Role = "terminal"
    if earlier_port := os.environ.pop(_RESTART_PORT, None):
        role = "restarted"
        arguments.port = typed_values.port(earlier_port)
    elif arguments.is_bare and not arguments.control_key and open_instead_of_starting(arguments):
        return
    _leave_to_running_servers(arguments)
    named = list(map(named_root, arguments.paths))
    if named and "ssh" in arguments.given_settings:
        named += map(machines_root, arguments.ssh)
    elif named:
        arguments.ssh = []  # whoever names a path wants to see only that
    if named and "nats" not in arguments.given_settings:
        arguments.nats = None
    elif named and arguments.nats:
        named.append(machines_root())
    serve(arguments, _named(named), keeps_copies=not arguments.paths, role=role)


def _leave_to_running_servers(arguments: Namespace) -> None:
    """Only one server can have the port and the control of the settings, so a second one does without them."""
    for server in running_servers():
        if server.port == arguments.port and "port" not in arguments.given_settings:
            arguments.port = None
        if server.controls and arguments.control and "control" not in arguments.given_settings:
            arguments.control = False
            warn(f"this server is read-only, since the one at {server.address} has control")


def serve_as_service(arguments: Namespace) -> None:
    """What the service prints goes to its log, so it prints no token and makes no key. Its port never wanders."""
    end_with_supervisor()
    log.setLevel(logging.INFO)
    arguments.port = arguments.port or DEFAULT_PORT
    serve(arguments, nullcontext((default_roots(), None)), keeps_copies=True, role="service")


def replay(arguments: Namespace) -> None:
    speed = f"{arguments.speed:g}" if arguments.speed else "auto"
    serve(arguments, _named([named_session(arguments)]), {"replay": speed})


def serve(
    arguments: Namespace,
    watched: AbstractContextManager[Watched],
    query: dict[str, str] | None = None,
    scratch: Path | None = None,
    keeps_copies: bool = False,
    role: Role = "show",
    suggestions: Sequence[Suggestion] = (),
) -> None:
    """Serves until it is stopped. With `scratch`, no history is kept, and swarms are kept in that folder."""
    _check_arguments(arguments)
    raise_limit()
    _unwind_on_signals()
    is_attended = role in ("terminal", "show")  # a person has just started it, and waits for a link
    upgrades = None
    nats = None if role == "show" else arguments.nats or None
    nats_login = {name: os.environ.pop(name) for name in _NATS_LOGIN if nats and name in os.environ}
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        roots, run_id = stack.enter_context(watched)
        if arguments.control:
            roots = list(dict.fromkeys([*roots, swarm_root()]))
        listener = stack.enter_context(listen(arguments.host, arguments.port))
        token = None if arguments.no_token else arguments.token or stored_token()
        path = page_path(run_id)
        channel = _channel(arguments.control, stack) if arguments.control or arguments.notify else None
        keys = _keys(arguments.control_key or None, token, role) if arguments.control else None
        query = query or {}
        codes = Codes()
        hosts = [] if role == "show" else list(dict.fromkeys(arguments.ssh))
        instance = None if role == "show" else _instance(arguments, listener, roots, role)
        if instance:
            stack.enter_context(recorded(instance))
        if role == "service":
            clear_fault()
            log.info("agent-watcher %s listens on %s port %d", __version__, *listener.getsockname()[:2])
        elif is_attended:
            news = [f"Following {host} over SSH" for host in hosts]
            if nats:
                news.append(f"Following the machines that send to {without_credentials(nats)}")
            news += filter(None, [first_start_line(roots) if keeps_copies else None])
            links = _links(listener, path, query, token, keys, arguments.public_url)
            # The demo's folders are temporary, and of no use to name.
            _announce(links + _suggested(suggestions, listener, token), listener, [] if scratch else roots, news)
        # Every process can read a browser's arguments. So it gets a code that works once, and never one for the key.
        if arguments.open and not (keys and keys.newest) and is_attended:
            address = _local_address(listener, path, query | ({"code": codes.issue(ACCESS_PATH)} if token else {}))
            threading.Thread(target=open_browser, args=[address], daemon=True).start()
        upgrades = Upgrades() if instance else None
        # Only now, so that the browser starts while these load.
        with uncollected():
            from watcher.server.services import Services
            from watcher.server.uvicorn_server import Server

        settings = Settings(
            roots,
            host=arguments.host,
            token=token,
            public_url=arguments.public_url or None,
            timezone=arguments.timezone or "",
            stall_after_ms=round(1000 * arguments.stall_after),
            keeps_history=not scratch,
            keeps_copies=keeps_copies,
            notifying=_notifying(arguments, listener),
            tracing=Tracing(arguments.otlp, bool(arguments.otlp_content)) if arguments.otlp else None,
            ssh_hosts=hosts,
            nats=nats,
            nats_login=nats_login,
            keys=keys,
            channel=channel,
            swarms_folder=scratch,
            codes=codes,
            instance=instance,
            upgrades=upgrades,
        )
        Server(Services(settings, run_id)).listen_on(listener)
    if upgrades and upgrades.has_stopped_server and instance:
        _start_again(instance, arguments.control_key, nats_login)


def _start_again(instance: Instance, chosen_key: str | None, nats_login: dict[str, str]) -> NoReturn:
    """Hands over to the new code. In a terminal that keeps the process and the address, and the printed link holds."""
    if instance.is_service:
        sys.exit(UPGRADED)
    if sys.platform == "win32":
        raise Refusal("on Windows a server in a terminal cannot replace itself; run watcher again")
    variables = {**os.environ, **nats_login, _RESTART_PORT: str(instance.port)}
    if chosen_key:
        variables["WATCHER_CONTROL_KEY"] = chosen_key
    os.execve(sys.executable, [sys.executable, "-P", "-m", "watcher", *sys.argv[1:]], variables)


def _instance(arguments: Namespace, listener: socket.socket, roots: list[Root], role: Role) -> Instance:
    access: Access = "own_token" if arguments.token else "stored_token"
    return Instance(
        address=_local_address(listener, "", {}),
        pid=os.getpid(),
        controls=arguments.control,
        is_service=role == "service",
        access="no_token" if arguments.no_token else access,
        roots=as_recorded(roots),
    )


def check_ways_in(arguments: Namespace) -> None:
    """Refuses flags that would open the logs to anyone, or leave the key no way but over the network in the clear."""
    if arguments.no_token and not is_loopback(arguments.host):
        raise Refusal(f"--no-token is for localhost only: anyone who can reach {arguments.host} could read your logs")
    if arguments.no_token and arguments.public_url:
        raise Refusal(
            f"--no-token is for localhost only: anyone who can reach {arguments.public_url} could read your logs. "
            "Add --no-public-url"
        )
    if arguments.control and not (is_loopback(arguments.host) or arguments.host in _EVERYWHERE):
        raise Refusal(
            f"--control needs HTTPS outside localhost, so it would not work at {arguments.host}. "
            "Omit --host, and use ssh -L or a TLS proxy with --public-url"
        )


def _check_arguments(arguments: Namespace) -> None:
    check_ways_in(arguments)
    if arguments.token is not None and not TOKEN_SHAPE.fullmatch(arguments.token):
        raise Refusal("a --token is 1 to 512 letters, digits and the characters . _ ~ -")
    check_targets(arguments.notify)


def check_targets(urls: list[str]) -> None:
    if urls:
        from watcher.notify.targets import targets_of

        for target in targets_of(tuple(urls)):
            target.check()


def _unwind_on_signals() -> None:
    """Has each signal to stop act as Ctrl-C. uvicorn raises it again once it has stopped, before we have tidied up."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))  # the terminal was closed


def _channel(controls: bool, stack: ExitStack) -> "PluginChannel | None":
    """Opens the plugin's channel.

    Without --control it only tells a notification what a prompt is for, so the server can do without it.
    """
    with uncollected():
        from watcher.server.plugin_channel import plugin_channel

    if sys.platform == "win32" and not controls:
        return None
    try:
        return stack.enter_context(plugin_channel(only_listens=not controls))
    except Refusal as refusal:
        if controls:
            raise
        warn(f"{refusal}, so a notification may not say what a prompt is for")
        return None


def _keys(chosen: str | None, token: str | None, role: Role) -> "Keys":
    from watcher.control.keys import Keys, close_own_memory
    from watcher.control.within_agent import sign_of_an_agent

    if chosen and not TOKEN_SHAPE.fullmatch(chosen):
        raise Refusal("WATCHER_CONTROL_KEY is 1 to 512 letters, digits and the characters . _ ~ -")
    if chosen and chosen == token:
        raise Refusal("WATCHER_CONTROL_KEY must differ from the read-only token")
    close_own_memory()
    is_unattended = role == "service" or (role == "restarted" and not chosen)
    keys = Keys(
        chosen, withheld="there is no terminal to show a control key in" if is_unattended else sign_of_an_agent()
    )
    if chosen and not keys.holder_of(chosen):
        warn(f"WATCHER_CONTROL_KEY is ignored: {keys.withheld}")
    return keys


@contextmanager
def _named(named: Iterable[Root]) -> Iterator[Watched]:
    """Gives the named roots or the default ones. The page opens on a lone log, or on this project's newest session."""
    roots = list(dict.fromkeys(named)) or default_roots()
    logs = [require_log(root) for root in roots if root.is_log]
    yield roots, logs[0].run_id if logs and len(roots) == 1 else newest_session_in(roots)


def _origin(name: str, port: int) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{port}"


def _notifying(arguments: Namespace, listener: socket.socket) -> Notifying | None:
    host, port = listener.getsockname()[:2]
    origin = arguments.public_url or _origin(socket.gethostname() if host in _EVERYWHERE else host, port)
    after_ms = round(1000 * arguments.notify_after)
    return Notifying(tuple(arguments.notify), after_ms, origin, bool(arguments.control)) if arguments.notify else None


def _address(origin: str, path: str, query: dict[str, str]) -> str:
    return f"{origin}{path}?{urlencode(query)}" if query else origin + path


def _local_address(listener: socket.socket, path: str, query: dict[str, str]) -> str:
    host, port = listener.getsockname()[:2]
    return _address(_origin(_EVERYWHERE.get(host, host), port), path, query)


def _links(
    listener: socket.socket,
    path: str,
    query: dict[str, str],
    token: str | None,
    keys: "Keys | None",
    public_url: str | None,
) -> list[str]:
    """Words the links to the page. Only the one to loopback may hold a key."""
    host, port = listener.getsockname()[:2]
    key = keys.newest if keys else None
    reading = query | ({"token": token} if token else {})
    lines = [f"agent-watcher is at {_local_address(listener, path, query | {'token': key} if key else reading)}"]
    if key:
        lines.append("Open that link yourself, and keep it to yourself: it can approve commands.")
    elif keys:
        lines.append(f"That link is read-only: {one_line(keys.withheld, 1000)}.")
    if public_url and keys:
        lines.append(f"From a paired device: {public_url}")
    elif public_url:
        lines.append(f"From another device: {_address(public_url, path, reading)}")
    elif host in _EVERYWHERE:
        address = _address(_origin(socket.gethostname(), port), path, reading)
        lines.append(f"From another device{', only to read' if keys else ''}: {address}")
    return lines


def _suggested(suggestions: Sequence[Suggestion], listener: socket.socket, token: str | None) -> list[str]:
    access = {"token": token} if token else {}
    return [f"{label}:\n  {_local_address(listener, path, query | access)}" for label, path, query in suggestions]


def _announce(links: list[str], listener: socket.socket, roots: list[Root], news: list[str]) -> None:
    host = listener.getsockname()[0]
    lines = list(links)
    for root in (root for root in roots if root == roots[0] or os.path.exists(root.path)):
        missing = "" if os.path.exists(root.path) else " (does not exist yet)"
        lines += (f"Watching {one_line(place, 1000)}{missing}" for place in places_of([root]))
    lines += (one_line(line, 1000) for line in news)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a path may hold what the terminal's encoding lacks
    print("\n".join([*lines, "Press Ctrl-C to stop."]), flush=True)
    if not is_loopback(host):
        print(
            "watcher: traffic from other machines is unencrypted, including the token; prefer ssh -L",
            file=sys.stderr,
            flush=True,
        )
