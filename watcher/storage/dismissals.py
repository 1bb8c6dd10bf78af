"""The alerts that the user has dismissed."""

from watcher.storage.kept_keys import KeptKeys
from watcher.wire.alerts import Alert
from watcher.wire.limits import ALERTS_LISTED

FILE_NAME = "dismissed.json"


def alert_key(stem: str, alert_id: str) -> str:
    """Gives the key under which an alert is dismissed. A day's cost is one alert, in however many sessions it shows."""
    return alert_id if alert_id.startswith("day_cost ") else f"{stem} {alert_id}"


def undismissed(alerts: list[Alert], stem: str, dismissed: KeptKeys) -> list[Alert]:
    """Gives the latest of a session's alerts that have not been dismissed."""
    return [alert for alert in alerts if alert_key(stem, alert["id"]) not in dismissed][-ALERTS_LISTED:]
