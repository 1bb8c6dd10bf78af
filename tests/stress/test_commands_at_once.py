"""Several commands at once beside a server, on a home of which nothing has been read yet."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

from testkit.launch import launched
from tests.stress.busy_home import fill, own_files, start_anew
from tests.support.history import command, outputs, sessions
from tests.support.machines import run

FORGOTTEN = ("islands", "ses_one")
USAGE = ("usage", "--by", "session", "--json")


def remaining(tokens):
    return {run_id: count for run_id, count in tokens.items() if run_id not in FORGOTTEN}


def test_no_figure_is_wrong_no_change_is_lost_and_nothing_forgotten_comes_back(home, config, prices_at_hand, seed):
    fill(home, seed)
    expected = remaining(outputs())
    start_anew(home)
    lines = [USAGE, ("search", "cart"), ("keep",), ("pin", "s1"), ("name", "s2", "Mine"), ("config", "keep_gb", "4")]
    lines += (("forget", run_id, "--force") for run_id in FORGOTTEN)
    random.Random(seed).shuffle(lines)
    with launched(home, "--port", 0), ThreadPoolExecutor(4) as pool:
        runs = dict(zip(lines, pool.map(lambda words: run(*words), lines), strict=True))
    assert {words: done.stderr for words, done in runs.items() if done.returncode or done.stderr} == {}
    meanwhile = {row["key"]: row["output_tokens"] for row in json.loads(runs[USAGE].stdout)["rows"]}
    assert (remaining(meanwhile), command("keep").status, outputs()) == (expected, 0, expected)
    assert (list(sessions("--pinned")), sessions()["s2"]["name"]) == (["s1"], "Mine")
    assert [name for name in own_files(home) if b"urcharge" in (home / name).read_bytes()] == []
    assert [name for name in own_files(home) if name.name.startswith(FORGOTTEN) and name.suffix] == []
