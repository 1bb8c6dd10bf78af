"""The commands below `watcher service`."""

import os
import sys
from argparse import Namespace
from importlib import import_module
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.fields import Json, as_object
from watcher.base.state_files import StateFile
from watcher.base.waits import wait_until
from watcher.cli.output import print_json, print_text
from watcher.disk.files import printable
from watcher.model.preview import one_line
from watcher.service import installing
from watcher.service.environment import secrets_left_behind
from watcher.service.instance import Instance, connection_to, running_servers, running_service
from watcher.service.log import last_lines, log_path
from watcher.service.managers import this_systems_manager
from watcher.service.supervisor import clear_fault, is_supervised, last_fault, supervise
from watcher.storage.settings_file import stored_settings

_START_SECONDS = 10
_LOG_LINES_SHOWN = 10
_NOT_RUNNING_STATUS = 3  # as with systemctl


def _say(words: str) -> None:
    print_text(one_line(printable(words), 2000))


def _given_settings(arguments: Namespace) -> Json:
    """Gives the flags as settings. `--no-otlp` unsets its own."""
    given = {key: getattr(arguments, key) for key in arguments.given_settings if key != "open"}
    return {key: None if value == "" else value for key, value in given.items()}


def _server_in_the_way(port: int, controls: bool) -> Instance | None:
    """Finds a server in a terminal that has what the service needs."""
    in_terminals = (server for server in running_servers() if not server.is_service)
    return next((server for server in in_terminals if server.port == port or (controls and server.controls)), None)


def _steady_port(host: str, wanted: int | None) -> int:
    """Gives the port that the service will always have. If none is set and the usual one is taken, it finds another."""
    from watcher.server.listen import DEFAULT_PORT, listen

    if (wanted or DEFAULT_PORT) in (server.port for server in running_servers()):
        return wanted or DEFAULT_PORT
    with listen(host, wanted) as listener:
        return int(listener.getsockname()[1])


def _await_start() -> None:
    clear_fault()  # it may be the earlier service's
    if wait_until(lambda: running_service() or last_fault(), _START_SECONDS) and not running_service():
        raise Refusal(f"the service could not start: {last_fault()}")


def _say_where() -> None:
    if server := running_service():
        _say(f"agent-watcher is at {server.address} and starts at each login. To open it: watcher open")
    else:
        _say("It starts at each login, but is not running yet. See: watcher service status")


def _install(arguments: Namespace) -> None:
    from watcher.cli.first_key import first_key
    from watcher.cli.serving import check_targets, check_ways_in
    from watcher.keeping.policy import first_start_line
    from watcher.server.listen import DEFAULT_PORT, is_loopback
    from watcher.sources.roots import default_roots

    if arguments.paths:
        raise Refusal("the service watches the default folders; add others with: watcher config logs PATH")
    if arguments.token or arguments.no_token:
        raise Refusal("the service always uses the stored token, which `watcher open` hands to the browser")
    manager = this_systems_manager(_say)
    manager.require()
    if is_supervised() and not installing.is_installed(manager):
        raise Refusal("`watcher service run` was started outside the service manager; stop it first")
    check_ways_in(arguments)
    check_targets(arguments.notify)
    settings = _given_settings(arguments)
    port = _steady_port(arguments.host, arguments.port)
    if port != (DEFAULT_PORT if arguments.port is None else arguments.port):
        settings["port"] = port
    in_the_way = _server_in_the_way(port, arguments.control)
    first = first_key() if arguments.control and not in_the_way else None
    installing.install(manager, settings, (lambda: None) if in_the_way else _await_start, _say)
    if in_the_way:
        _say(f"The service takes over within a minute once you stop the watcher at {in_the_way.address}.")
    else:
        _say_where()
    if first:
        server = running_service()
        local = server.address if server else f"http://127.0.0.1:{port}"
        for line in first.lines([local, arguments.public_url] if arguments.public_url else [local]):
            _say(line)
    elif arguments.control:
        _say("If no device is paired yet, run `watcher service install` again after that, for a link that pairs one.")
    if left := secrets_left_behind():
        _say(f"The service does not get {', '.join(left)}, which may hold a secret. See docs/service.md.")
    if not is_loopback(arguments.host):
        _say("Traffic from other machines is unencrypted, including the token; prefer ssh -L.")
    for line in filter(None, (first_start_line(default_roots()), manager.advice())):
        _say(line)


def _restart(_: Namespace) -> None:
    manager = this_systems_manager(_say)
    if not installing.is_installed(manager):
        mend = "stop `watcher service run`, and start it again" if is_supervised() else "run: watcher service install"
        raise Refusal(f"the service is not installed; {mend}")
    stored_settings()  # a mistake in them leaves the running service alone
    manager.start()
    _await_start()
    _say_where()


def _uninstall(_: Namespace) -> None:
    manager = this_systems_manager(_say)
    if not installing.is_installed(manager):
        _say("The service is not installed.")
        return
    installing.uninstall(manager, _say)
    clear_fault()
    _say(f"Your history stays, and so does {log_path()}")


def service_fault() -> str:
    """Says why the service does not serve, or nothing if it does."""
    try:
        if server := running_service():
            with connection_to(server):
                return ""
        stored_settings()
        if is_supervised():
            return last_fault() or "it is starting"
    except Refusal as refusal:
        return str(refusal)
    return "it is stopped"


def _status(arguments: Namespace) -> None:
    manager = this_systems_manager(_say)
    is_installed = installing.is_installed(manager)
    server = running_service()
    fault = service_fault() if is_installed or is_supervised() else "it is not installed"
    if arguments.json:
        facts = {key: getattr(server, key, None) for key in ("address", "pid", "release", "controls")}
        state = {"installed": is_installed, "running": not fault, "fault": printable(fault) or None}
        print_json({**state, **facts, "manager": manager.name, "log": printable(str(log_path()))})
    elif not is_installed and not is_supervised():
        _say("The service is not installed. To start it at each login: watcher service install")
    else:
        if server and not fault:
            control = ", with control" if server.controls else ""
            _say(f"Running at {server.address} (process {server.pid}, version {server.release}{control})")
        else:
            _say(f"Not running: {fault}")
            _say("It tries again each minute." if is_supervised() else "To start it: watcher service restart")
        if is_installed:
            _say(f"Started at login by {manager.name}, from {manager.paths()[0]}")
        _say(f"Its log is {log_path()}")
        for line in last_lines(_LOG_LINES_SHOWN):
            print_text(f"  {one_line(line, 300)}")
    if fault:
        sys.exit(_NOT_RUNNING_STATUS)


def _run(arguments: Namespace) -> None:
    if arguments.variables:
        os.environ.update(as_object(StateFile(Path(arguments.variables)).read().get("variables")))
    _say(f"The service writes to {log_path()}")
    supervise()


def check(_: Namespace) -> None:
    """Fails unless a server could start from the installed code and the settings."""
    from watcher.render.page import assets

    stored_settings()
    assets()
    for module in ("watcher.cli.serving", "watcher.server.uvicorn_server", "watcher.history.worker"):
        import_module(module)


def service(arguments: Namespace) -> None:
    commands = {
        "install": _install,
        "uninstall": _uninstall,
        "restart": _restart,
        "status": _status,
        "run": _run,
    }
    commands[arguments.service_command](arguments)
