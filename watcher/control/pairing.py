"""Pairing gives a browser a key of its own, in exchange for a code that works once and briefly."""

import re
import secrets
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from watcher.base.errors import Refusal
from watcher.control.journal import Journal, Line
from watcher.control.key_file import Device, PairingCode, digest_of, read_keys, write_keys
from watcher.control.keys import MAX_DEVICES, Holder, Keys, now_seconds
from watcher.model.preview import one_line

CODE_SECONDS = 300
# The list of devices has one more row, for all the keys that were printed in links.
PRINTED_ID = "printed"
# These are Crockford's 32 characters, which are hard to mistype. Twelve of them cannot be guessed in a code's time.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUPS = 3
_GROUP_CHARS = 4
_MAX_NAME_CHARS = 60


def _plain(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper().translate(_LOOKALIKES)


def is_like_a_code(typed: str) -> bool:
    plain = _plain(typed)
    return len(plain) == _GROUPS * _GROUP_CHARS and set(plain) <= set(_ALPHABET)


def _new_code() -> tuple[str, PairingCode]:
    """Return a code as it is shown, and as it is kept."""
    code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_CHARS)) for _ in range(_GROUPS))
    return code, PairingCode(digest_of(_plain(code)), now_seconds() + CODE_SECONDS)


def _fits(kept: PairingCode | None, typed: str) -> bool:
    return kept is not None and now_seconds() < kept.expires and kept.digest == digest_of(_plain(typed))


def pairing_link(origin: str, code: str) -> str:
    """The code is in the fragment, which a browser sends to no server and no proxy."""
    return f"{origin}/pair#{code}"


def leave_first_code() -> str | None:
    """Store a code for the next server that starts, and return it. There is none once a device is paired."""
    stored = read_keys()
    if stored.devices:
        return None
    code, stored.first_code = _new_code()
    write_keys(stored)
    return code


class Paired(Struct):
    id: str
    key: str
    handed: str


class _Invitation(Struct):
    code: PairingCode
    by: Holder
    # The page that invites hands this on to the new device. It may hold secrets, so it is never written down.
    handed: str


class Pairing:
    """At most one invitation is open: a new one ends the one before it."""

    def __init__(self, keys: Keys, journal: Journal) -> None:
        self._keys, self._journal = keys, journal
        self._invitation: _Invitation | None = None

    def is_open(self, code: str) -> bool:
        """Tell whether a code would pair a device here."""
        invited = self._invitation.code if self._invitation else None
        return _fits(invited, code) or _fits(self._keys.first_code, code)

    def invite(self, by: Holder, handed: str) -> str:
        self._check_room()
        code, kept = _new_code()
        self._invitation = _Invitation(kept, by, handed)
        return code

    def redeem(self, code: str, name: str) -> Paired:
        invitation = self._invitation
        if invitation and _fits(invitation.code, code) and not invitation.by.revoked.is_set():
            paired = self.add(name, invitation.by, invitation.handed)
            self._invitation = None
            return paired
        if _fits(self._keys.first_code, code) and not self._keys.devices:
            return self.add(name, None)
        raise Refusal("that code is invalid, already used or expired", "bad_code")

    def add(self, name: str, by: Holder | None, handed: str = "") -> Paired:
        """Pair a device. `by` is None for a service's first one. What cannot be recorded is not done."""
        self._check_room()
        device_id = secrets.token_hex(8)
        name = one_line(name, _MAX_NAME_CHARS) or "?"
        line = _line("pair", device_id, name, by)
        self._journal.record(line)
        try:
            return Paired(device_id, self._keys.add(device_id, name), handed)
        except Refusal as refusal:
            self._record_failure(line, refusal)
            raise

    def revoke(self, device_id: str, by: Holder) -> None:
        """End a key first and record it then, so that a full disk cannot keep a lost phone paired."""
        device: Device | None = next((one for one in self._keys.devices if one.id == device_id), None)
        if device is None and device_id != PRINTED_ID:
            raise Refusal("no such device", "no_device")
        line = _line("revoke", device_id, device.name if device else "", by)
        try:
            self._keys.revoke(device, by)
        except Refusal as refusal:
            self._record_failure(line, refusal)
            raise
        self._journal.record(line)

    def _check_room(self) -> None:
        if len(self._keys.devices) >= MAX_DEVICES:
            raise Refusal(f"at most {MAX_DEVICES} devices can be paired; revoke one first")

    def _record_failure(self, line: Line, refusal: Refusal) -> None:
        with suppress(Refusal):  # The user must hear what has become of the key, and not of the journal.
            self._journal.record(replace(line, code=refusal.code, detail=str(refusal)))


def _line(action: str, device_id: str, name: str, by: Holder | None) -> Line:
    about = {"device": device_id, "name": name, "by": id_of(by) if by else "install"}
    return Line("", secrets.token_hex(8), action, "ok", about=about)


def id_of(holder: Holder) -> str:
    return holder.device.id if holder.device else PRINTED_ID
