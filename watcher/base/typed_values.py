"""Reads values as a person types them, after a flag or in the settings. Each function refuses with the cause."""

import math
import os
import re
from urllib.parse import urlsplit

from watcher.base.errors import Refusal
from watcher.base.zones import zone_named

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
# This is thirty years in seconds, and an exabyte in gigabytes. More would overflow as milliseconds or as bytes.
_LARGEST = 1e9
_HTTPS_PORT = 443


def positive(text: str) -> float:
    try:
        number = float(text.removesuffix("x"))
    except ValueError:
        number = 0
    if not (math.isfinite(number) and number > 0):
        raise Refusal(f"{text[:40]!r} is not a positive number")
    return min(number, _LARGEST)


def duration(text: str) -> float:
    """Reads a positive number of seconds."""
    return positive(text)


def duration_or_zero(text: str) -> float:
    return 0 if text in ("0", "0.0") else duration(text)


def count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Refusal(f"{text[:40]!r} is not a whole number")
    return int(text)


def port(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) < 65536):
        raise Refusal(f"{text[:40]!r} is not a port from 0 to 65535")
    return int(text)


def yes_or_no(text: str) -> bool:
    if text.lower() not in (*_YES, *_NO):
        raise Refusal(f"{text[:40]!r} is neither true nor false")
    return text.lower() in _YES


def zone(name: str) -> str:
    zone_named(name)
    return name


def host(text: str) -> str:
    if text.count(":") == 1:
        raise Refusal(f"{text[:40]!r} includes a port; set the port separately")
    if not text or "/" in text or " " in text:
        raise Refusal(f"{text[:40]!r} is not a host's name or address, such as 127.0.0.1")
    return text


def public_url(text: str) -> str:
    """Reads an HTTPS origin, and gives it as a browser would name it. A refusal repeats no password."""
    example = "such as https://laptop.example.ts.net"
    try:
        address = urlsplit(text)
        name = (address.hostname or "").encode("idna").decode()
        number = address.port
    except ValueError:
        raise Refusal(f"this is not an address {example}") from None
    if address.scheme != "https":
        raise Refusal(f"a public address begins with https://, {example}")
    if "@" in address.netloc:
        raise Refusal("a public address cannot include a user or password, since it goes into every notification")
    if address.path.strip("/") or address.query or address.fragment:
        raise Refusal(f"a public address has no path, since the page needs a whole host or port, {example}")
    if not re.fullmatch(r"[a-z0-9._:-]{1,253}", name) or number == 0:
        raise Refusal(f"this is not an address {example}")
    origin = f"https://[{name}]" if ":" in name else f"https://{name}"
    return origin if number in (None, _HTTPS_PORT) else f"{origin}:{number}"


def folder(text: str) -> str:
    if not os.path.isabs(path := os.path.expanduser(text)):
        raise Refusal(f"{text[:80]!r} is not an absolute path, such as ~/.claude-work")
    return os.path.normpath(path)


def project(text: str) -> str:
    """Reads a project's whole path, or the last part of that."""
    if not text or text.partition("/")[0] in (".", ".."):
        raise Refusal(f"{text[:80]!r} is not a project; give its absolute path or folder name")
    return os.path.expanduser(text)


def price(text: str) -> str:
    """Reads a model's name, and dollars for a million tokens: input, output, and maybe cache read and cache write."""
    model, *words = text.replace(",", " ").split() or [""]
    try:
        dollars = [float(word.removeprefix("$")) for word in words]
    except ValueError:
        dollars = []
    if not (2 <= len(dollars) <= 4 and all(0 <= one < 1e6 for one in dollars)) or re.search(r"\d,\d", text):
        advice = "a model, then dollars per million input and output tokens, such as 'glm-4.6 0.6 2.2'"
        raise Refusal(f"{text[:60]!r} is not a price; write {advice}")
    return " ".join([model, *(f"{one:g}" for one in dollars)])


def notification_url(text: str) -> str:
    """Reads an Apprise URL. A refusal does not repeat it, since it may hold a password."""
    if "://" not in text:
        raise Refusal("a target is an Apprise URL, such as ntfys://HOST/TOPIC")
    return text


def header(text: str) -> str:
    name, _, value = text.partition("=")
    if not (text.isascii() and text.isprintable() and name.replace("-", "_").isidentifier() and value.strip()):
        raise Refusal("this is not a header such as Authorization=Bearer abc123")
    return text


def endpoint(text: str) -> str:
    try:
        address = urlsplit(text)
        fits = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        fits = False
    if not fits:
        raise Refusal("this is not an address such as http://localhost:4318")
    return text


def ssh_host(text: str) -> str:
    """ssh would take a word that begins with a dash for an option, and may hand a host's name to a shell."""
    if not re.fullmatch(r"\w[\w.@:/%+\[\]-]{0,79}", text, re.ASCII):
        raise Refusal(f"{text[:40]!r} is not a host for ssh, such as devbox or me@devbox; options go in ssh_config")
    if re.fullmatch(r"[^:]+:\d+", text):
        raise Refusal(f"ssh takes no port after a host; write ssh://{text}, or put the port in ssh_config")
    if text.lower() == "local":
        raise Refusal("`local` stands for this machine in filters; give the host another name in ssh_config")
    return text


def nats_servers(text: str) -> str:
    """Reads one address, or a cluster's with commas between them. A refusal does not repeat what may be a password."""
    try:
        addresses = [urlsplit(url) for url in text.split(",")]
        fits = all(
            one.scheme in ("nats", "tls")
            and one.hostname
            and one.port != 0
            and not (one.path.strip("/") or one.query or one.fragment)
            for one in addresses
        )
    except ValueError:
        fits = False
    if not fits:
        raise Refusal("this is not an address such as nats://HOST:4222 or tls://HOST")
    return text


def without_credentials(urls: str) -> str:
    """Gives what `nats_servers` has read in a form that may be shown."""
    addresses = map(urlsplit, urls.split(","))
    return ",".join(f"{address.scheme}://{address.netloc.rpartition('@')[2]}" for address in addresses)
