"""Holds the pieces of SQL that the scan and the reports share."""

from collections.abc import Iterable

import orjson

# This tests a column against a list of any length. The parameter `among` takes the text that `json_list` gives.
AMONG = "IN (SELECT value FROM json_each(:among))"
# A row of sums is counted unless a watched session has a better claim to its requests. schema.py explains `ahead`,
# and `History.sessions` defines the function.
IS_COUNTED = "(ahead = '' OR NOT any_is_watched(ahead))"


def json_list(values: Iterable[int | str]) -> str:
    return orjson.dumps(list(values)).decode()
