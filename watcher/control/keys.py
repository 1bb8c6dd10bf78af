"""This module makes and checks the control keys: those that are printed in a link, and those of paired devices."""

import asyncio
import logging
import secrets
import sys
from contextlib import suppress

from msgspec import Struct, field

from watcher.base.errors import Refusal
from watcher.control.key_file import Device, StoredKeys, digest_of, key_file, read_keys, write_keys
from watcher.disk.files import now_ms

MAX_DEVICES = 50
_MOST_PRINTED = 50
_PRINTED_KEY_SECONDS = 30 * 86_400
# The time at which a device was last seen is written no more often than this.
_SAVE_SEEN_SECONDS = 600
_PR_SET_DUMPABLE = 4

log = logging.getLogger("watcher")


def now_seconds() -> int:
    return now_ms() // 1000


def close_own_memory() -> None:
    """Stop the user's other processes from reading this one's first environment and memory, as Linux lets them."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)


class Holder(Struct, eq=False):
    """A holder is whoever has shown a key. All printed keys have one holder, which has no device."""

    device: Device | None = None
    revoked: asyncio.Event = field(default_factory=asyncio.Event)


class Keys:
    """The file is read once, so a running server never takes up a key that another process has put there."""

    def __init__(self, chosen: str | None, withheld: str = "") -> None:
        """Make a key to print, or take the one that a script has chosen, unless `withheld` gives a reason not to."""
        self.withheld = withheld
        self.newest: str | None = None
        self._printed = Holder()
        # A chosen key is not stored: it may be weak enough to be found from its hash.
        self._chosen_digest = ""
        self._saved_at = 0
        self._has_unsaved_revocation = False
        try:
            stored = read_keys()
        except Refusal as refusal:
            stored = StoredKeys()
            self.withheld = str(refusal)
            log.warning("no key can act: %s", refusal)
        self.first_code = stored.first_code
        self.sealing_secret = stored.sealing_secret or secrets.token_hex(32)
        self.made = {key: time for key, time in stored.made.items() if now_seconds() - time < _PRINTED_KEY_SECONDS}
        self._paired = {device.digest: Holder(device) for device in stored.devices}
        if self._paired and not self.withheld:
            self.withheld = (
                "a device is paired, so another browser gets its key from that one, under Settings. "
                f"If you have lost them all, stop the watcher and delete {key_file().path}"
            )
        if not self.withheld:
            self._make_printed_key(chosen)

    def _make_printed_key(self, chosen: str | None) -> None:
        self.newest = chosen or secrets.token_urlsafe(32)
        if chosen:
            self._chosen_digest = digest_of(chosen)
            return
        self.made = dict([*self.made.items(), (digest_of(self.newest), now_seconds())][-_MOST_PRINTED:])
        try:
            self.save()
        except Refusal as refusal:
            log.warning("%s. This key is valid only until watcher stops", refusal)

    @property
    def devices(self) -> list[Device]:
        return [holder.device for holder in self._paired.values() if holder.device]

    @property
    def printed_count(self) -> int:
        return len(self.made) + bool(self._chosen_digest)

    def holder_of(self, given: str) -> Holder | None:
        digest = digest_of(given)
        if digest in self.made or digest == self._chosen_digest:
            return self._printed
        return self._paired.get(digest)

    def note_seen(self, device: Device) -> None:
        device.seen = now_seconds()
        if device.seen - self._saved_at >= _SAVE_SEEN_SECONDS:
            with suppress(Refusal):  # The time is only shown, so a full disk must not lock the device out.
                self.save()

    def add(self, device_id: str, name: str) -> str:
        """Give a new device its key, which is returned only this once."""
        key = secrets.token_urlsafe(32)
        device = Device(device_id, name, digest_of(key), paired=now_seconds(), seen=now_seconds())
        self._paired[device.digest] = Holder(device)
        first_code = self.first_code
        self.first_code = None
        try:
            self.save()
        except Refusal:
            del self._paired[device.digest]
            self.first_code = first_code
            raise
        return key

    def revoke(self, device: Device | None, by: Holder) -> None:
        """End a device's key, or else all printed keys. They end at once, also if that cannot be stored.

        The asker's own key ends only if that is stored, since a page that is shut out could not show the warning.
        """
        holder = self._paired[device.digest] if device else self._printed
        try:
            self.save(without=holder)
        except Refusal as refusal:
            if holder is by:
                raise
            self._end(holder)
            self._has_unsaved_revocation = True
            raise Refusal(f"it is revoked only until the watcher stops: {refusal}", "store") from None
        self._end(holder)

    def _end(self, holder: Holder) -> None:
        holder.revoked.set()
        if holder.device:
            del self._paired[holder.device.digest]
        else:
            self.made = {}
            self._chosen_digest = ""

    def save_revocations(self) -> None:
        """Store the revocations that could not be stored when they were made, or refuse again."""
        if self._has_unsaved_revocation:
            self.save()

    def save(self, without: Holder | None = None) -> None:
        self._saved_at = now_seconds()
        made = {} if without is self._printed else self.made
        devices = [holder.device for holder in self._paired.values() if holder.device and holder is not without]
        write_keys(StoredKeys(made, devices, self.first_code, self.sealing_secret))
        self._has_unsaved_revocation = False
