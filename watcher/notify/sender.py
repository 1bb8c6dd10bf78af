"""This script sends one message to one target. It is a process because Apprise is large and a target may hang.

The server reads this text as it starts, and the script imports nothing of the watcher. So it still works while the
watcher's files are being upgraded. It reads its order as JSON, and prints why it failed as a JSON string.
"""

import json
import logging
import sys

import apprise


class _FirstWarning(logging.Handler):
    words = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.words = self.words or record.getMessage()


def send(target: str, title: str, body: str) -> str:
    """Return why the message was not sent, or nothing if it was. Without a body, only check the target's URL."""
    logging.getLogger(apprise.LOGGER_NAME).addHandler(warning := _FirstWarning(logging.WARNING))
    asset = apprise.AppriseAsset(app_id="agent-watcher", app_desc="agent-watcher", app_url="", image_url_mask="")
    sender = apprise.Apprise(asset=asset)
    if not sender.add(target):
        return "it is not a valid Apprise URL, such as ntfys://HOST/TOPIC"
    if body and not sender.notify(body, title, body_format=apprise.NotifyFormat.TEXT):
        return warning.words or "it rejected the message"
    return ""


if __name__ == "__main__":
    print(json.dumps(send(**json.load(sys.stdin))))
