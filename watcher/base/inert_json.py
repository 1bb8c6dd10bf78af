"""Makes JSON safe to print. orjson leaves DEL and the C1 controls as they are, and a terminal obeys those."""

import re

import orjson

_CONTROL = re.compile(rb"\x7f|\xc2[\x80-\x9f]")


def inert_json(value: object, option: int | None = None) -> bytes:
    data = orjson.dumps(value, option=option)
    if b"\xc2" not in data and b"\x7f" not in data:
        return data
    return _CONTROL.sub(_escaped, data)


def _escaped(control: re.Match[bytes]) -> bytes:
    code_point = control.group()[-1]  # in UTF-8, the last byte of these characters
    return b"\\u%04x" % code_point
