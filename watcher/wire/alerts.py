"""Defines alerts, which are hints that a step deserves a look."""

from typing import NotRequired, TypedDict

from watcher.wire.enums import Concern, Level


class AlertWords(TypedDict):
    level: Level
    concern: Concern
    label: str  # the user's own words, in the place of the concern's
    subject: str


class Alert(AlertWords):
    id: str  # unique in its session. That of a day's cost is the same in all
    rule: str
    node_id: str
    text: str  # in English; the page makes its own words
    at: int  # the play time at which it was raised
    denied_at: NotRequired[int]  # and that at which its call was denied, and so never ran
    dismissed: NotRequired[bool]


class AlertsSection(TypedDict):
    alerts: list[Alert]
