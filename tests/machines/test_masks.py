"""Masking of sessions that are still growing."""

import gzip
import json
import re
import shutil
import subprocess

import pytest

from testkit.launch import WATCHER
from testkit.logwriter import encode
from testkit.secret_samples import samples
from tests.support import codex_stories, gemini_stories, opencode_stories
from tests.support.machines import all_outgoing, files_in, mirrored
from tests.support.stories import tell_story
from tests.support.systems import DATA
from watcher.machines.frames import PIECE_BYTES, Heartbeat, Holdings
from watcher.machines.masks import Masks, masked_heartbeat
from watcher.machines.sender import Sender
from watcher.storage.machines import RemoteProcess, mirror_folder

# Only the words around it tell that this is a secret.
PLAIN = "Tr0ub4dor-horse-staple"
TOKEN = "ghp_" + "aB3dE6gH9" * 4


@pytest.fixture
def send(receiver):
    """Each call is a sender that has just started, and knows only its bookmark and its key."""
    bookmark = Holdings()

    async def once(masks=None):
        for one in await all_outgoing(bookmark, (masks or Masks(b"key")).mask):
            assert receiver.take(one.frame) == "taken"
            if one.position:
                bookmark.files[one.frame.name] = one.position
        return b"".join(files_in(mirror_folder("devbox")).values()).decode()

    return once


def last_words():
    return json.loads(mirrored()["-work-shop/one.jsonl"].splitlines()[-1])["message"]["content"][0]["text"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_secret_learnt_earlier_is_masked_later_and_alike(log, send, restarts):
    masks = None if restarts else Masks(b"key")
    log.prompt(f"Use {TOKEN}")
    log.bash("cat .env", "Read it", f"DB_PASSWORD={PLAIN}")
    log.say(f"Trying {PLAIN}")
    assert PLAIN not in await send(masks)
    first = last_words()
    log.say(f"Trying {PLAIN}")
    assert PLAIN not in await send(masks)
    assert last_words() == first and first.startswith("Trying [redacted-")


async def test_the_whole_session_is_known_before_any_of_it_leaves(log, send):
    log.prompt(f"Try {PLAIN}")
    helper = log.spawn("general", f"Log in with {PLAIN}", f"Go on with {PLAIN}")
    stored = log.path.with_suffix("") / "tool-results/big.txt"
    stored.parent.mkdir()
    stored.write_text(f"logged in with {PLAIN}\n{TOKEN}")
    helper.say("filler " * PIECE_BYTES)
    helper.bash("cat .env", "Read it", f"DB_PASSWORD={PLAIN}")
    sent = await send()
    assert len(mirrored()) == 4 and all(b"[redacted-" in content for content in mirrored().values())
    assert PLAIN not in sent and TOKEN not in sent


async def test_a_torn_line_waits_and_a_damaged_one_stays_here(log, send):
    log.append(b'{"cut": "' + TOKEN[:20].encode() + b"\n")
    line = encode({"type": "user", "message": {"content": f"key {TOKEN}"}})
    log.append(line[:-20])
    assert await send() == '{"a cut record was left out\n'
    log.append(line[-20:])
    sent = await send()
    assert "key [redacted-" in sent and "ghp_" not in sent


async def test_a_whole_record_does_not_wait_for_its_newline(log, send):
    for part in (b'{"n":1}', b'\n{"n":2}', b'{"n":3}\n'):
        log.append(part)
        sent = await send()
        assert sent.endswith(part.decode().strip() + "\n")
    assert sent == '{"n":1}\n{"n":2}\n{"n":3}\n'


async def test_a_rewritten_log_is_searched_again(log, send):
    masks = Masks(b"key")
    log.prompt("filler " * PIECE_BYTES)
    await send(masks)
    log.path.write_bytes(b"")
    log.prompt(f"Try {PLAIN} " + "x " * PIECE_BYTES)
    log.bash("cat .env", "Read it", f"DB_PASSWORD={PLAIN}")
    log.say("other " * 2 * PIECE_BYTES)
    assert PLAIN not in await send(masks)


async def test_the_kinds_of_secret_that_an_export_masks_are_masked_line_by_line(log, send):
    masks = Masks(b"key")
    chosen = [sample for sample in samples(1) if sample.kind != "person"][::8]
    for sample in chosen:
        log.bash("make", "Run it", sample.text)
        sent = await send(masks)
    assert len(chosen) > 10
    assert [secret for sample in chosen for secret in sample.secrets if secret in sent] == []


async def test_a_session_with_too_much_to_mask_stays_here_and_others_go(log, other, receiver, monkeypatch):
    monkeypatch.setattr("watcher.export.redact.finder.MAX_VALUES", 200)  # a home on Windows has many spellings
    log.prompt(" ".join(f"person{number}@shop.example" for number in range(300)))
    other.prompt("Hello")
    sender = Sender(Holdings(), Masks(b"key").mask)
    await sender.scan()
    while one := await sender.next_ready():
        receiver.take(one.frame)
    assert list(mirrored()) == ["-work-docs/two.jsonl"]
    assert "too much to mask" in sender.unsent["claude/projects/-work-shop/one.jsonl"]


def test_a_heartbeat_is_masked():
    heartbeat = Heartbeat(1, [RemoteProcess("one", True, words, 1) for words in ("waiting", "ann@shop.example")])
    assert [process.activity for process in masked_heartbeat(heartbeat).processes] == ["waiting", "[redacted]"]


async def test_masked_logs_give_the_same_sessions_tokens_and_receipts(home, log, send):
    tell_story(log, 1)
    log.bash(f"TOKEN={TOKEN} pytest", "Test", "3 passed in 0.1s")
    log.bash("git commit -m Mend", "Commit", "[main 1a2b3c4] Mend\n 1 file changed")
    for stories in (codex_stories, gemini_stories, opencode_stories):
        stories.tell_story(home, 2, (1, 3))

    def report(*filters):
        words = [*WATCHER, "digest", "--since", "2000-01-01", "--json", *filters]
        sessions = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)["sessions"]
        fields = "program", "title", "project", "usage", "cost_usd", "receipt"
        return {one["run_id"]: json.dumps([one[field] for field in fields]) for one in sessions}

    plain = report()
    assert TOKEN not in await send()
    for own in ("config", ".codex", ".gemini", "data/opencode"):
        shutil.rmtree(home / own)
    for derived in (home / f"{DATA}/agent-watcher").iterdir():
        if derived.name != "machines":
            shutil.rmtree(derived) if derived.is_dir() else derived.unlink()
    masked = {run_id: re.sub(r"\[redacted-\d+\]", TOKEN, facts) for run_id, facts in report().items()}
    assert masked == plain and len(plain) == 4


def store(log, name, content):
    log.prompt("Go")
    (folder := log.path.with_suffix("") / "tool-results").mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)


async def test_a_stored_output_in_json_is_masked_as_its_words_would_be(log, send):
    chosen = [sample for sample in samples(1) if sample.secrets and "shop" not in sample.text]
    store(log, "mcp.json", json.dumps([{"text": f"Found:\n{one.text}\n"} for one in chosen], indent=2).encode())
    await send()
    texts = [block["text"] for block in json.loads(mirrored()["-work-shop/one/tool-results/mcp.json"])]
    pairs = zip(chosen, texts, strict=True)
    assert [secret for sample, text in pairs for secret in sample.secrets if secret in text] == []


async def test_a_stored_output_that_is_no_text_stays_here(log, send):
    store(log, "wide.txt", TOKEN.encode("utf-16"))
    store(log, "packed.gz", gzip.compress(TOKEN.encode()))
    store(log, "names.txt", b"one\0two\0")
    await send()
    stored = {name.rpartition("/")[2]: content for name, content in mirrored().items() if "tool-results" in name}
    assert stored == {"wide.txt": b"", "packed.gz": b"", "names.txt": b"one\0two\0"}
