"""Runs the command that was named, and turns what stops it into a message and an exit status."""

import os
import sys
from pkgutil import resolve_name

from watcher.base.errors import Refusal
from watcher.base.memory import uncollected
from watcher.base.windows import prepare_process
from watcher.cli.commands import parse
from watcher.cli.output import warn
from watcher.storage.kept import old_pins_folder


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops what is raised in a finalizer, and each import runs one. A Ctrl-C that lands there comes again."""
    if not issubclass(lost.exc_type, KeyboardInterrupt):
        sys.__unraisablehook__(lost)
        return
    import signal
    import threading

    # A background job ignores SIGINT, and a command that handles SIGTERM takes the two alike.
    number = signal.SIGTERM if callable(signal.getsignal(signal.SIGTERM)) else signal.SIGINT
    timer = threading.Timer(0.05, signal.raise_signal, [number])  # at once, it would be lost in this hook
    timer.daemon = True
    timer.start()


def _convert_old_pins() -> None:
    """The command runs even if this fails, and the next one tries again."""
    from watcher.keeping.old_pins import migrate_old_pins

    try:
        migrate_old_pins()
    except Refusal as refusal:
        warn(str(refusal))


def dispatch() -> None:
    sys.unraisablehook = _repeat_lost_interrupt
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    prepare_process()
    if "_ARGCOMPLETE" in os.environ:
        resolve_name("watcher.cli.setup.completion:complete")()
    try:
        try:
            command, arguments = parse(sys.argv[1:])
        finally:
            sys.stdout.flush()  # --help may have a closed pipe
        arguments.control_key = os.environ.pop("WATCHER_CONTROL_KEY", None)  # no child may inherit it
        with uncollected():
            run = resolve_name(command.run)
        if command.sets_up_logging:
            resolve_name("watcher.cli.faults:show_faults")()
        if command.converts_pins and os.path.isdir(old_pins_folder()):
            _convert_old_pins()
        run(arguments)
    except Refusal as refusal:
        warn(str(refusal))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # As with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
