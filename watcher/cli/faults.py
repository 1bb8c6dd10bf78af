"""What the program and its libraries log goes to standard error."""

import logging

from watcher.model.preview import without_controls


class InertFormatter(logging.Formatter):
    """Takes control characters out of a message, which may quote a log or a file's name."""

    def format(self, record: logging.LogRecord) -> str:
        return without_controls(super().format(record))


def show_faults() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(InertFormatter("watcher: %(message)s"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("watchfiles").setLevel(logging.ERROR)
