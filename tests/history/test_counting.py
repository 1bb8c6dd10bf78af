"""Each request counts once, for the session that made it."""

import json
import os
import random
import shutil
from collections import Counter

import pytest

from testkit.logwriter import Writer, encode
from tests.support.history import COUNTS, answer, command, fork, outputs, reply, sessions
from tests.support.read import exported
from tests.support.stories import tell_story
from tests.support.systems import store_in
from watcher.dialects.claude.dialect import CLAUDE
from watcher.history import history
from watcher.history.scan import indexer, reading


def by_the_engine(log):
    whole = exported(log)
    return {name: sum(agent["usage"][name] for agent in whole["agents"]) for name in COUNTS}, whole


@pytest.mark.parametrize("seed", range(12))
def test_a_session_equals_its_summary_however_its_files_grow(config, tmp_path, seed):
    tell_story(draft := Writer.within(tmp_path / "draft", "one"), seed, turns=5)
    files, dice = [path for path in sorted((tmp_path / "draft").rglob("*")) if path.is_file()], random.Random(seed)
    for share in (0.3, 0.6, 0.9, None):
        for path in files:
            data, copy = path.read_bytes(), config / path.relative_to(tmp_path / "draft")
            copy.parent.mkdir(parents=True, exist_ok=True)
            end = int(len(data) * dice.uniform(share - 0.1, share + 0.1)) if share else None
            with copy.open("ab") as file:
                file.write(data[file.tell() : end])
        answer("usage")
    row, (tokens, whole) = sessions()["one"], by_the_engine(draft)
    files = whole["summary"]["files_changed"]
    assert {name: row["usage"][name] for name in COUNTS} == tokens
    assert (row["title"], row["cost_usd"]) == (whole["title"], pytest.approx(whole["summary"]["cost"]["usd"]))
    assert (row["added"], row["removed"]) == (sum(f["added"] for f in files), sum(f["removed"] for f in files))


def test_totals_equal_an_independent_count_also_when_read_apart_and_in_batches(config, monkeypatch):
    for seed in range(6):
        tell_story(Writer.within(config, f"s{seed}"), seed, damage=False)
    fork(Writer.within(config, "s0"), Writer.within(config, "copy"))
    lines = (line for path in config.rglob("*.jsonl") for line in path.read_bytes().splitlines())
    messages = {m["id"]: m["usage"] for m in (json.loads(line).get("message", {}) for line in lines) if "usage" in m}
    expected = sum(map(Counter, messages.values()), Counter())
    for module, name, value in ((indexer, "MANY_BYTES", 0), (reading, "BATCH_BYTES", 1)):
        with monkeypatch.context() as patches:
            patches.setattr(reading, "_CHUNK_BYTES", 700)
            patches.setattr(module, name, value)
            store_in(config.parent / name, patches)
            total = answer("usage")["total"]
        assert {name: total[name] for name in COUNTS} == expected


@pytest.mark.parametrize("marks", [{}, {"requestSessionId": "one"}, {"forkedFrom": {}}, {"sessionId": "one"}])
@pytest.mark.parametrize("request_id", ["req_1", None])
@pytest.mark.parametrize("newer", ["one", "copy"])
def test_a_copy_adds_nothing_whichever_is_read_first(config, log, marks, request_id, newer):
    log.prompt("Go")
    reply(log, "msg_1", 100, request_id)
    fork(log, copy := Writer.within(config, "copy"), **marks)
    reply(copy, "msg_2", 7)
    if marks:  # else only their ends tell them apart
        reply(log, "msg_3", 0, fresh=0, after=600)
    os.utime(log.path.with_stem(newer), (2e9, 2e9))
    assert outputs() == {"one": 100, "copy": 7}


def test_a_copy_that_holds_the_counts_only_so_far_loses_none(config, log):
    reply(log, "msg_1", 1, "req_1")
    fork(log, copy := Writer.within(config, "copy"), forkedFrom={})
    reply(copy, "msg_1", 90, "req_1", forkedFrom={})
    assert sum(outputs().values()) == 90


def test_one_id_is_several_requests_where_a_relay_reuses_it(config, log):
    for fresh in (10, 20, 30):
        log.prompt("More")
        reply(log, "chat-0", 5, fresh=fresh)
        answer("usage")
    reply(Writer.within(config, "two", now=log.now), "chat-0", 40)
    assert outputs() == {"one": 15, "two": 40} and by_the_engine(log)[0]["output_tokens"] == 15


def test_a_long_id_needs_no_request_id_and_no_time_to_be_known_again(config, log):
    reply(log, "gen-1772433000-Xq3ZpL", 5)
    fork(log, Writer.within(config, "copy"), timestamp="2026-03-09T00:00:00Z")
    assert outputs() == {"one": 5}


def test_the_same_message_id_under_another_request_id_is_another_request(log, other):
    reply(log, "msg_1", 5, "req_1")
    reply(other, "msg_1", 6, "req_2")
    assert outputs() == {"one": 5, "two": 6}


def test_a_side_question_does_not_count_what_it_replays(log):
    reply(log, "msg_1", 100, "req_1")
    aside = Writer("one", path=log.path.with_suffix("") / "subagents/agent-aside_question-1.jsonl", agent_id="aside")
    reply(aside, "msg_1", 100, "req_9")
    reply(aside, "msg_2", 3, "req_10")
    assert outputs() == {"one": 103} and by_the_engine(log)[0]["output_tokens"] == 103


def test_what_decides_a_price_is_kept(log):
    advisor = {"type": "advisor_message", "model": "claude-opus-4-6", "input_tokens": 900, "output_tokens": 50}
    hour = {"cache_creation_input_tokens": 4000, "cache_creation": {"ephemeral_1h_input_tokens": 3000}}
    reply(log, "msg_1", 100, usage={"iterations": [advisor]})
    reply(log, "msg_2", 100, model="claude-opus-4-6", usage={"speed": "fast", "inference_geo": "us"})
    reply(log, "msg_3", 100, fresh=250_000, usage=hour)
    assert sessions()["one"]["cost_usd"] == pytest.approx(exported(log)["summary"]["cost"]["usd"])
    log.write({"type": "cost-state", "totalCostUSD": 99})
    assert sessions()["one"]["cost_usd"] < 5
    assert outputs(by="model") == {"claude-sonnet-4-5": 200, "claude-opus-4-6": 150}


def test_unpriced_tokens_are_never_free(log, other):
    reply(log, "msg_1", 1_000_000, fresh=0)
    reply(log, "msg_2", 5, model="local-llama")
    report = answer("usage", "--by", "model")
    assert [(row["cost_usd"], row["unpriced_tokens"]) for row in report["rows"]] == [(15, 0), (None, 15)]
    assert (report["total"]["cost_usd"], report["total"]["unpriced_tokens"]) == (15, 15)
    assert sessions()["one"]["cost_usd"] is None
    lines = command("usage", "--by", "model").out.splitlines()
    assert [line.split()[-1] for line in lines[1:4]] == ["$15.00", "unpriced", "$15.00+"]


def test_a_corrected_price_corrects_the_past(log, monkeypatch):
    reply(log, "msg_1", 1_000_000, fresh=0)
    assert answer("usage")["total"]["cost_usd"] == 15
    log.path.unlink()
    monkeypatch.setattr("watcher.pricing.published.rates_of", lambda _: (0, 0, 0, 2e-6, 0))
    assert answer("usage")["total"]["cost_usd"] == 15  # the list is not loaded again without cause
    monkeypatch.setattr("watcher.history.scan.rates.edition", lambda _: "corrected")
    assert answer("usage")["total"]["cost_usd"] == 2


def test_a_deleted_log_takes_nothing_away(config, log):
    log.prompt("Fix the cart")
    log.collect(log.spawn("Explore", "Look", "Look"), "Seen")
    log.finish("Done")
    before = sessions()["one"]
    shutil.rmtree(config / "projects")
    after = sessions()["one"]
    assert after == before | {"deleted": True, "live": False, "resume_command": None}
    assert after["usage"]["output_tokens"] == 600


def test_subagents_count_from_their_copies_where_only_their_folder_is_left(config, log):
    log.collect(log.spawn("a", "Look", "Look"), "Seen")
    command("keep")
    for path in config.rglob("*.jsonl"):
        path.unlink()
    assert outputs() == {"one": 400}


def test_files_without_their_sessions_log_count_too(log):
    reply(log, "msg_1", 1)
    folder = log.path.parent
    reply(Writer("gone", path=folder / "gone/subagents/agent-a.jsonl", agent_id="a"), "msg_2", 20)
    reply(Writer("gone", path=folder / "agent-b.jsonl", agent_id="b"), "msg_3", 300)
    reply(Writer("one", path=folder / "agent-c.jsonl", agent_id="c"), "msg_4", 4000)
    reply(Writer("one", path=folder / "one.orphaned-1-a.jsonl"), "msg_5", 50_000)
    assert outputs() == {"one": 54_001, "gone": 320}


def test_a_log_that_moves_or_lies_in_two_roots_is_one_session(config, log, tmp_path):
    reply(log, "msg_1", 5)
    command("name", "one", "Mine")
    shutil.copytree(config, tmp_path / "backup")
    assert outputs("--logs", tmp_path / "backup") == {"one": 5}
    log.path = log.path.parent.rename(log.path.parent.with_name("-worktree")) / log.path.name
    reply(log, "msg_2", 6)
    assert [(row["title"], row["usage"]["output_tokens"]) for row in sessions().values()] == [("Mine", 11)]


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_renamed_log_stays_one_session(config, log, is_kept):
    log.bash("git commit -am Fix", "Commit", "[main a1b2c3d] Fix\n 1 file changed")
    before = answer("usage")["total"]
    command("name", "one", "Mine")
    if is_kept:
        command("pin", "one")
    for name in ("mine", "one", "yours"):
        log.path = log.path.rename(log.path.with_stem(name))
        listed = [(row["run_id"], row["title"], row["pinned"], row["kept"]) for row in sessions().values()]
        assert (listed, answer("usage")["total"]) == ([(name, "Mine", is_kept, False)], before)
    assert len(answer("why", "a1b2c3d")["steps"]) == 1
    reply(Writer.within(config, "one", now=log.now + 60), "msg_2", 7)  # another session takes a former name
    assert outputs() == {"yours": before["output_tokens"], "one": 7}


def test_a_fork_of_a_deleted_log_is_no_rename(config, log):
    reply(log, "msg_1", 5)
    os.utime(log.path, (log.now, log.now))
    answer("usage")
    fork(log, Writer.within(config, "two"))
    log.path.unlink()
    assert set(sessions()) == {"one", "two"}


def test_a_forks_receipt_leaves_out_what_it_inherited_and_loads_only_its_originals(config, log, monkeypatch):
    reply(log, "msg_1", 10**6, fresh=0)
    fork(log, forked := Writer.within(config, "fork"), forkedFrom={})
    reply(forked, "msg_2", 2 * 10**6, fresh=0)
    reply(Writer.within(config, "apart"), "msg_3", 1)
    answer("usage")
    loaded, load = [], history.load_sessions
    monkeypatch.setattr(history, "load_sessions", lambda *given: loaded.extend(found := load(*given)) or found)
    shown = command("show", "fork").out
    assert "$30.00" in shown and "whose $15.00 counts for the original" in shown
    assert {one.run_id for one in loaded} == {"one", "fork"}


def test_another_roots_sessions_stay_out(log, tmp_path):
    reply(log, "msg_1", 5)
    reply(Writer.within(tmp_path / "theirs", "two"), "msg_2", 6)
    assert (outputs("--logs", tmp_path / "theirs"), outputs()) == ({"two": 6}, {"one": 5})


def test_a_request_counts_once_among_the_roots_that_are_asked_about(config, log, tmp_path):
    reply(original := Writer.within(tmp_path / "theirs", "original"), "msg_1", 5)
    fork(original, log, forkedFrom={})
    theirs, ours = ("--logs", tmp_path / "theirs"), ("--logs", config)
    assert [outputs(*roots) for roots in (ours, theirs, ours, ours + theirs)] == [{"one": 5}, {"original": 5}] * 2


def test_only_what_was_appended_is_read(log, monkeypatch):
    for index in range(50):
        reply(log, f"msg_{index}", 1)
    answer("usage")
    taken = []
    monkeypatch.setattr(CLAUDE, "read_brief", lambda line: taken.append(json.loads(line)))
    added = reply(log, "msg_49", 30)
    assert (outputs(), outputs(), taken) == ({"one": 79}, {"one": 79}, [added])


@pytest.mark.parametrize("how", ["in place", "in place, and longer", "replaced"])
def test_a_rewrite_is_noticed(log, how):
    reply(log, "msg_1", 500, "req_1")
    answer("usage")
    data = log.path.read_bytes().replace(b":500", b":200").replace(b"2026-03-02", b"2026-03-09")
    if how == "replaced":
        log.path.rename(log.path.with_suffix(".old"))
    log.path.write_bytes(data + b"\n" * (how == "in place, and longer"))
    os.utime(log.path, (2e9, 2e9))
    assert outputs(by="day") == {"2026-03-09": 200}


def test_damaged_lines_are_counted_until_they_are_mended(log):
    reply(log, "msg_1", 5)
    sound = log.path.read_bytes()
    for count in (1, 2):
        log.append(sound[:90] + b"\n")
        assert f"damaged lines in these logs: {count}." in command("usage").errors
    log.path.write_bytes(sound)
    assert command("usage").errors == ""


def test_what_a_compaction_cut_from_a_log_was_still_spent(log):
    log.prompt("Fix the cart")
    reply(log, "msg_1", 500)
    kept = reply(log, "msg_2", 30)
    answer("usage")
    log.path.write_bytes(encode(kept))
    reply(log, "msg_3", 4)
    assert (outputs(), sessions()["one"]["title"]) == ({"one": 534}, "Fix the cart")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_as_an_editor_saves_it_is_read_on_too(log, encoding):
    draft = Writer("one")
    first, second = (encode(reply(draft, f"msg_{n}", n)).decode().replace("\n", "\r\n") for n in (1, 20))
    whole = (first + second.rstrip()).encode(encoding)
    log.append(whole[: len(whole) * 3 // 4 | 1])
    assert outputs() == {"one": 1}
    log.append(whole[len(whole) * 3 // 4 | 1 :])
    assert outputs() == {"one": 21}


@pytest.mark.parametrize("seed", range(4))
def test_no_value_in_a_log_stops_the_history(log, other, seed):
    tell_story(log, seed, damage=False)
    dice, odd = random.Random(seed), [None, True, -1, 2**70, 1.5, "", "\0\ud83d", "../x", [], [1], {}, {"a": None}]

    def spoiled(value):
        if dice.random() < 0.08:
            return dice.choice(odd)
        if isinstance(value, dict):
            return {key: spoiled(item) for key, item in value.items()}
        return list(map(spoiled, value)) if isinstance(value, list) else value

    for path in log.path.parent.rglob("*.jsonl"):
        lines = [json.loads(line) for line in path.read_bytes().splitlines()]
        path.write_text("".join(json.dumps(spoiled(line)) + "\n" for line in lines * 10))
    reply(other, "msg_1", 5)
    assert outputs()["two"] == 5 and command("ls").status == command("search", "cart").status == 0
