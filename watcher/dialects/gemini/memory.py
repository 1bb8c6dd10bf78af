"""Reads a log's records in order, so that what Gemini CLI writes more than once is told once.

The memory has these fields:

    told         for each of the latest replies, the names of its pieces that have been told
    open         the names of the results that the open calls wait for
    prompts      the ids of the latest prompts, by a digest of their words
    originals    the id of a prompt, by the id of the copy that a compression has made of it
    notices      the ids of the notices since the last prompt or reply
    snapshot_at  the time of the compression that is being written, if one is
    folder, model
"""

from watcher.base.bounded import put_newest
from watcher.base.digests import digest
from watcher.base.fields import Json, as_id, as_text, as_time
from watcher.dialects.gemini.content import snapshot_in
from watcher.dialects.gemini.records import read_record, reply_record
from watcher.dialects.gemini.replies import Piece, pieces_of, reply_of, result_name
from watcher.model.calls import Call, Result
from watcher.model.records import Record
from watcher.model.steps import Notice, Prompt, Signal

_REPLIES_REMEMBERED = 16
_PROMPTS_REMEMBERED = 32
_MAX_PIECES = 4000
_MAX_ID_CHARS = 200
_MAX_PATH_CHARS = 1000
# A compression is written at once. Should a kill have cut it off, a message this much later is no part of it.
_COMPRESSION_MS = 60_000


def _remember(memory: Json, table: str, key: str, value: object, most: int) -> None:
    put_newest(memory.setdefault(table, {}), key, value, most)


def _key(value: object) -> str:
    return as_id(value)[:_MAX_ID_CHARS]


def _is_part_of_compression(raw: Json, memory: Json) -> bool:
    """Tells the messages between a summary and its patch, which repeat the latest turns under new ids."""
    if "snapshot_at" not in memory or "$set" in raw:
        return False
    is_soon = (as_time(raw.get("timestamp")) or 0) - memory["snapshot_at"] < _COMPRESSION_MS
    if is_soon and raw.get("type") in ("user", "gemini") and not (raw.get("model") or raw.get("tokens")):
        return True
    del memory["snapshot_at"]
    return False


def _note_copy(raw: Json, memory: Json) -> None:
    for step in read_record(raw, {}).steps:
        if type(step) is Prompt and (original := memory.get("prompts", {}).get(str(digest(step.text)))):
            _remember(memory, "originals", _key(raw.get("id")), original, _PROMPTS_REMEMBERED)


def _note_open_calls(pieces: list[Piece], memory: Json) -> None:
    awaited = dict.fromkeys(memory.get("open", ()))
    for piece in pieces:
        if isinstance(piece.step, Call):
            awaited[result_name(piece.step.id)] = None
        else:
            awaited.pop(piece.name, None)
    memory["open"] = list(awaited)[-_MAX_PIECES:]


def _read_reply(raw: Json, memory: Json) -> Record:
    note: Json = {}
    if raw.get("toolCalls") and memory.get("folder"):
        note["folder"] = memory["folder"]
    if model := as_text(raw.get("model")):
        memory["model"] = model[:_MAX_ID_CHARS]
    else:
        note["model"] = memory.get("model", "")
    message_id = _key(raw.get("id"))
    before = memory.get("told", {}).get(message_id) if message_id else None
    told = set(before["names"]) if before else set()
    cards = before["cards"] if before else 0
    pieces = pieces_of(raw, note.get("folder", ""))
    places = [place for place, piece in enumerate(pieces) if piece.name not in told]
    new_pieces = [pieces[place] for place in places]
    new_cards = sum(type(piece.step) is not Signal for piece in new_pieces)
    tokens = digest(repr(reply_of(raw, "").usage))
    if before:
        note["only"] = places
    if tokens in told and all(isinstance(piece.step, Result) for piece in new_pieces):
        note["counted"] = True
    # The first card of a message has the message's id, by which a rewind names it.
    if not new_cards:
        note["uuid"] = ""
    elif cards:
        note["uuid"] = f"{message_id}~{cards}"
    names = [*(before["names"] if before else ()), *(piece.name for piece in new_pieces)]
    if tokens not in told:
        names.append(tokens)
    _remember(
        memory, "told", message_id, {"names": names[-_MAX_PIECES:], "cards": cards + new_cards}, _REPLIES_REMEMBERED
    )
    _note_open_calls(new_pieces, memory)
    record = reply_record(raw, pieces, note)
    record.note = note if new_cards else None
    return record


def _read_other(raw: Json, memory: Json) -> Record:
    note: Json = {}
    if "$rewindTo" in raw and (original := memory.get("originals", {}).get(_key(raw["$rewindTo"]))):
        note["original"] = original
    elif memory.get("open") and raw.get("type") in ("info", "error"):
        note["busy"] = True
    record = read_record(raw, note)
    first = record.steps[0] if record.steps else None
    if isinstance(first, Result):  # a resume may also answer calls that had ended
        awaited = set(memory.pop("open", ()))
        results = enumerate(step for step in record.steps if isinstance(step, Result))
        note["only"] = [place for place, result in results if result_name(result.call_id) in awaited]
        record = read_record(raw, note)
    elif type(first) is Prompt:
        _remember(memory, "prompts", str(digest(first.text)), _key(record.uuid), _PROMPTS_REMEMBERED)
        memory.pop("open", None)
    elif type(first) is Notice and snapshot_in(raw) is not None:
        memory["snapshot_at"] = record.time or 0
    if "folder" not in memory and (folder := record.cwd):
        memory["folder"] = folder[:_MAX_PATH_CHARS]
    record.note = note
    return record


def _rewinds_only_notices(raw: Json, memory: Json) -> bool:
    """Tells the rewind by which a resume takes the last notices out of the model's history. It abandons nothing."""
    if raw.get("type") in ("info", "warning", "error"):
        _remember(memory, "notices", _key(raw.get("id")), True, _REPLIES_REMEMBERED)
    elif "type" in raw:
        memory.pop("notices", None)
    return "$rewindTo" in raw and _key(raw["$rewindTo"]) in memory.get("notices", ())


def read_next(raw: Json, memory: Json) -> Record:
    is_copy = _is_part_of_compression(raw, memory)
    if is_copy:
        _note_copy(raw, memory)
    if _rewinds_only_notices(raw, memory) or is_copy:
        note = {"is_silent": True}
        record = read_record(raw, note)
        record.note = note
        return record
    return _read_reply(raw, memory) if raw.get("type") == "gemini" else _read_other(raw, memory)
