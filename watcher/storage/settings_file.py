"""settings.toml, which holds what a person sets once."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from watcher.base import typed_values
from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.state_files import config_path, make_private_folder, state_path, write_private
from watcher.base.toml_text import KeyFault, read_toml
from watcher.disk.files import printable, read_typed_file

VERSION = 1
_BLANK = f"version = {VERSION}\n"
_LOCK_SECONDS = 10


class Setting(NamedTuple):
    read: Callable[[str], object]  # takes the value as text, so that the file and a flag accept the same
    default: object
    about: str
    is_list: bool = False
    is_secret: bool = False
    # A demo must not notify a phone, and a replay must not take the port of the server that is running.
    only_for_watching: bool = False


# A setting that has a flag has that flag's name.
SETTINGS = {
    "timezone": Setting(
        typed_values.zone, None, "an IANA name, or local; default: Asia/Shanghai for step times, local for days"
    ),
    "logs": Setting(typed_values.folder, (), "more folders of logs, such as another account's", is_list=True),
    "prices": Setting(typed_values.price, (), "each 'MODEL INPUT OUTPUT', in dollars per million tokens", is_list=True),
    "keep": Setting(
        typed_values.yes_or_no, None, "keep a copy of each session; off by default if cleanupPeriodDays is set"
    ),
    "keep_except": Setting(typed_values.project, (), "projects that are not kept, by path or name", is_list=True),
    "keep_gb": Setting(typed_values.positive, 5, "size limit for kept copies, in gigabytes"),
    "ssh": Setting(typed_values.ssh_host, (), "other machines to follow", is_list=True, only_for_watching=True),
    "machine_gb": Setting(typed_values.positive, 10, "size limit for each remote machine's logs, in gigabytes"),
    "machine_files": Setting(typed_values.positive, 200_000, "file limit for each remote machine"),
    "nats": Setting(typed_values.nats_servers, None, "a NATS server to follow", is_secret=True, only_for_watching=True),
    "nats_gb": Setting(typed_values.positive, 50, "size limit for all logs from NATS, in gigabytes"),
    "stall_after": Setting(typed_values.duration, 120, "seconds until a model request counts as stalled"),
    "open": Setting(typed_values.yes_or_no, True, "open a browser at the start"),
    "host": Setting(typed_values.host, "127.0.0.1", "the address to listen on", only_for_watching=True),
    "port": Setting(typed_values.port, None, "default: the first free port from 7317", only_for_watching=True),
    "public_url": Setting(typed_values.public_url, None, "the address of your TLS proxy", only_for_watching=True),
    "control": Setting(typed_values.yes_or_no, False, "control sessions from the browser", only_for_watching=True),
    "notify": Setting(
        typed_values.notification_url, (), "Apprise URLs", is_list=True, is_secret=True, only_for_watching=True
    ),
    "notify_after": Setting(
        typed_values.duration_or_zero, 30, "seconds that a session waits for you before a notification"
    ),
    "otlp": Setting(typed_values.endpoint, None, "where to send traces", is_secret=True, only_for_watching=True),
    "otlp_headers": Setting(
        typed_values.header, (), "headers sent with traces, each NAME=VALUE", is_list=True, is_secret=True
    ),
    "otlp_content": Setting(
        typed_values.yes_or_no, False, "include prompts and outputs in traces", only_for_watching=True
    ),
}


def settings_path() -> Path:
    return config_path("settings.toml")


def _as_key(spelling: str) -> str:
    return spelling.lower().replace("-", "_")


def key_named(words: str) -> str:
    """Gives the key of the setting that a person means, who may spell it as its flag is spelled."""
    key = _as_key(words)
    if key in SETTINGS:
        return key
    from difflib import get_close_matches

    similar = get_close_matches(key, SETTINGS, 1)
    advice = f"did you mean {similar[0]}?" if similar else f"the settings are {', '.join(SETTINGS)}"
    raise Refusal(f"unknown setting {words[:40]!r}; {advice}")


def value_of(key: str, given: object) -> object:
    """Checks what was given for a setting, and gives it in the setting's own type."""
    setting = SETTINGS[key]
    items = given if type(given) is list else [given]
    if any(type(item) in (list, dict) for item in items) or not (setting.is_list or len(items) == 1):
        raise Refusal(f"{key} takes {'a list of values' if setting.is_list else 'one value'}")
    values = [setting.read(str(item).strip()) for item in items]
    return values if setting.is_list else values[0]


def _check_version(table: Json) -> None:
    version = table.get("version", VERSION)
    if version != VERSION:
        is_newer = type(version) is int and version > VERSION
        raise KeyFault(("version",), "it needs a newer agent-watcher" if is_newer else f"write version = {VERSION}")


def _values(table: Json) -> Json:
    _check_version(table)
    values: Json = {}
    for spelling in table:
        if spelling == "version":
            continue
        try:
            key = key_named(spelling)
            if key in values:
                raise Refusal(f"{key} is set twice")
            values[key] = value_of(key, table[spelling])
        except Refusal as refusal:
            raise KeyFault((spelling,), str(refusal)) from None
    return values


@contextmanager
def _naming_the_file() -> Iterator[str]:
    """Gives the file's path, and puts it before the words of any refusal."""
    try:
        yield str(settings_path())
    except Refusal as refusal:
        raise Refusal(f"{printable(str(settings_path()))}, {refusal}", "settings") from None


def stored_settings() -> Json:
    """Gives the settings that the file sets, without the defaults of the others."""
    with _naming_the_file() as path:
        text = read_typed_file(path)
        return read_toml(text, _values) if text else {}


def listed_setting(key: str) -> list[str]:
    """Gives a setting's list. It is empty while the file has a mistake, which every command reports at its start."""
    with suppress(Refusal):
        return list(stored_settings().get(key, ()))
    return []


def own_prices() -> list[str]:
    """Gives the prices that the user has set."""
    return listed_setting("prices")


def keep_settings_private() -> None:
    """Closes the file to other users. An editor makes it readable to anyone, and it may hold passwords."""
    with suppress(OSError):
        if settings_path().stat().st_mode & 0o077:
            settings_path().chmod(0o600)


def change_setting(key: str, value: object) -> None:
    """Writes a setting to the file, or takes it out if the value is None.

    The rest of the file stays as it was typed, and a wrong value can be mended this way.
    """
    from filelock import FileLock

    lock = state_path("settings.lock")
    try:
        make_private_folder(lock.parent)
        with FileLock(lock, _LOCK_SECONDS):  # or of two changes at once, one would be lost
            _write_setting(key, value)
    except OSError as error:
        raise Refusal(f"cannot change the settings: {error.strerror or error}") from None


def remove_if_blank() -> None:
    """Removes the file if it holds only the line with which it was begun."""
    with suppress(OSError):
        if settings_path().read_bytes() == _BLANK.encode():
            settings_path().unlink()


def _write_setting(key: str, value: object) -> None:
    import tomlkit

    with _naming_the_file() as path:
        text = read_typed_file(path) or _BLANK
        read_toml(text, _check_version)
    document = tomlkit.parse(text)
    spelling = next((given for given in document if _as_key(given) == key), key)
    if value is None:
        document.pop(spelling, None)
    else:
        document[spelling] = value
    # The file may be a link into a person's dotfiles.
    write_private(Path(os.path.realpath(path)), tomlkit.dumps(document).encode(), is_durable=True)
