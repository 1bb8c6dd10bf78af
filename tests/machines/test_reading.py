"""The commands read a mirror like any logs, with no server running."""

import json
import os
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from testkit.gemini_writer import GeminiWriter
from testkit.launch import scratch_variables
from testkit.logwriter import Writer
from testkit.opencode_store import Store
from tests.keeping.test_policy import in_desktop
from tests.support.history import command
from tests.support.liveness import write_liveness
from tests.support.machines import all_outgoing, files_in, listed, mirrored, run, write
from tests.support.systems import SETTINGS
from watcher.base.pausable import at_once
from watcher.machines.frames import Holdings
from watcher.sessions.catalog import Catalog
from watcher.sessions.liveness import Processes
from watcher.sources.roots import machines_root
from watcher.storage.kept import kept_folder
from watcher.storage.machines import mirror_folder
from watcher.views.session_at import Process

pytestmark = pytest.mark.slow
DEMO = Path(__file__).parents[2] / "demo_logs"


@pytest.fixture
def far(tmp_path):
    (tmp_path / "far/config/projects").mkdir(parents=True)
    return tmp_path / "far"


@pytest.fixture
def fetch(far, receiver, monkeypatch):
    """Mirrors the far home, which only the sender sees."""

    async def fetch():
        holdings = receiver.holdings()
        with monkeypatch.context() as patch:
            for name, value in scratch_variables(far).items():
                patch.setenv(name, value)
            outgoing = await all_outgoing(holdings)
        assert {receiver.take(one.frame) for one in outgoing} == {"taken"}
        return [one.frame for one in outgoing]

    return fetch


def talk(config, session_id="far", cwd="/work/shop"):
    log = Writer.within(config, session_id, cwd)
    log.prompt("Mend the invoices")
    log.finish("They are mended.")
    return log


async def test_all_programs_read_as_they_do_on_their_own_machine(far, fetch, monkeypatch):
    shutil.copytree(DEMO / "projects", far / "config/projects", dirs_exist_ok=True)
    shutil.copytree(DEMO / "codex", far / ".codex")
    with closing(Store(far / "data/opencode", "1.x")) as store:
        store.session("ses_One").prompt("Run the build")
    for session_id, form in (("aaaaaaaa-1", "current"), ("bbbbbbbb-2", "whole")):
        GeminiWriter.within(far, session_id, form=form).prompt("Say hello")
    await fetch()
    here = listed()
    with monkeypatch.context() as patch:
        for name, value in scratch_variables(far).items():
            patch.setenv(name, value)
        there = listed()
    fields = "program", "title", "project", "usage", "added"
    assert {key: [row[field] for field in fields] for key, row in here.items()} == {
        key: [row[field] for field in fields] for key, row in there.items()
    }
    assert {(row["program"], row["machine"]) for row in here.values()} == {
        (program, "devbox") for program in ("claude", "codex", "opencode", "gemini")
    }
    codex = next(key for key, row in here.items() if row["program"] == "codex")
    assert "Codex on `devbox`" in run("show", codex).stdout
    assert "Codex on `devbox`" in run("digest", "--since", "2020-01-01").stdout


async def test_filters_search_and_export_know_the_machine(config, far, fetch):
    talk(config, "near")
    talk(far / "config").edit("ship.py", "a\n", "b\n")
    await fetch()
    assert "`shop` on `devbox`" in run("why", "ship.py").stdout
    assert "(shop main on devbox)" in run("search", "invoices").stdout
    assert [list(listed("--machine", name)) for name in ("devbox", "local", "other")] == [["far"], ["near"], []]
    assert "devbox" in run("ls").stdout
    assert "far" in run("search", "invoices", "--machine", "devbox").stdout
    assert "They are mended." in run("export", "far", "--format", "md").stdout


async def test_search_and_why_name_the_machine(config, far, fetch):
    for log in (talk(config, "near"), talk(far / "config")):
        log.edit("total.py", "1", "2")
    await fetch()
    headings = sorted(line for line in command("search", "invoices").out.splitlines() if not line.startswith(" "))
    assert [heading.endswith(" on devbox)") for heading in headings] == [True, False]
    sessions = sorted(line for line in command("why", "total.py").out.splitlines() if "Session" in line)
    assert [line.rpartition(" · ")[2] for line in sessions] == ["`shop` on `devbox`", "`shop`"]


async def test_a_copied_session_counts_once_and_follows_the_fuller_log(config, far, fetch):
    log = talk(far / "config")
    log.spawn("Explore", "Look", "Look around").finish("Nothing here.")
    shutil.copytree(far / "config/projects", config / "projects", dirs_exist_ok=True)
    alone = listed()["far"]
    await fetch()
    assert [(row["machine"], row["usage"]) for row in listed().values()] == [(None, alone["usage"])]
    log.title("Went on there")
    await fetch()
    assert [(row["machine"], row["title"], row["usage"]) for row in listed().values()] == [
        ("devbox", "Went on there", alone["usage"])
    ]


async def test_another_machines_folder_and_processes_are_not_this_ones(tmp_path, config, far, fetch):
    worktree = tmp_path / "tree"
    worktree.mkdir()
    (worktree / ".git").write_text("gitdir: /work/repository/.git/worktrees/tree\n")
    talk(config, "same", str(worktree))
    log = Writer.within(far / "config", "same", str(worktree), time.time() - 5)
    log.prompt("Another session")
    write_liveness(far / "config", "same", "waiting", waitingFor="input needed")
    await fetch()
    assert {row["machine"]: (row["project"], row["status"]) for row in listed().values()} == {
        None: (os.path.normpath(os.path.join(worktree, "/work/repository")), "done"),
        "devbox": (str(worktree), "needs_you"),
    }


async def test_a_deleted_log_stays_unless_retention_was_chosen_and_is_not_copied_again(far, fetch):
    logs = talk(far / "config", "first"), talk(far / "config", "second")
    await fetch()
    logs[0].path.unlink()
    await fetch()
    (far / "config/settings.json").write_text('{"cleanupPeriodDays": 7}')
    logs[1].path.unlink()
    await fetch()
    assert list(mirrored()) == ["-work-shop/first.jsonl"]
    assert run("keep").returncode == 0
    assert list(Path(kept_folder()).rglob("*.zst")) == []
    assert "--force" in run("forget", "first").stderr


@pytest.mark.parametrize("first_to_go", ["*/*.jsonl", "*/*/*/*"])
async def test_a_period_for_claude_desktop_takes_its_deleted_sessions_alone(far, fetch, first_to_go):
    projects = far / "config/projects"
    for name in ("app", "terminal"):
        log = talk(far / "config", name)
        log.spawn("Explore", "Look", "Look around").finish("Nothing here.")
        write(far / "config", f"-work-shop/{name}/tool-results/t.txt", b"output")
    in_desktop(projects / "-work-shop/app.jsonl")
    (far / "config/settings.json").write_text('{"desktopSessionCleanupPeriodDays": 90}')
    await fetch()
    of_terminal = {name: content for name, content in files_in(projects).items() if "/terminal" in name}
    for path in list(projects.glob(first_to_go)):
        path.unlink()
    await fetch()
    shutil.rmtree(projects / "-work-shop")
    await fetch()
    assert (mirrored(), len(of_terminal)) == (of_terminal, 4)


async def test_a_forgotten_session_goes_for_good_until_that_is_undone(far, fetch):
    log = talk(far / "config")
    log.spawn("Explore", "Look", "Look around").finish("Nothing here.")
    frames = await fetch()
    assert "gone from the mirror of devbox" in run("forget", "far").stdout
    log.prompt("More")
    assert [type(frame).__name__ for frame in await fetch()] == ["Heartbeat"]
    assert (len(frames), mirrored(), listed()) == (4, {}, {})
    assert "will be read again" in run("forget", "far", "--undo").stdout
    await fetch()
    assert list(listed()) == ["far"]


async def test_a_machine_can_be_dropped_once_nothing_follows_it(far, fetch, receiver):
    talk(far / "config")
    await fetch()
    assert run("pin", "far").returncode == 0
    assert "stop that first" in run("machines", "--drop", "devbox", "--force").stderr
    receiver.close()
    assert run("machines").stdout == "devbox (ssh) is offline: no watcher is connected to it\n"
    assert run("machines", "--drop", "devbox", "--force").returncode == 0
    assert not Path(mirror_folder("devbox")).exists()
    assert json.loads(run("machines", "--json").stdout) == {"machines": []}
    assert listed()["far"]["kept"]


async def test_a_mirror_is_never_passed_on(far, fetch, monkeypatch):
    talk(far / "config")
    await fetch()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", mirror_folder("devbox") + "/claude")
    assert [type(one.frame).__name__ for one in await all_outgoing(Holdings())] == ["Heartbeat"]


def waits_for_permission(config):
    log = Writer.within(config, "far", now=time.time() - 5)
    log.prompt("Ship it")
    log.call("Bash", command="make deploy")
    write_liveness(config, "far", "waiting", waitingFor="permission prompt")
    return log


async def test_a_synced_copy_does_not_hide_that_its_session_needs_you(config, far, fetch):
    waits_for_permission(far / "config")
    shutil.copytree(far / "config/projects", config / "projects", dirs_exist_ok=True)
    await fetch()
    assert [(row["machine"], row["status"]) for row in listed().values()] == [(None, "needs_you")]


async def test_work_on_an_unreachable_machine_is_neither_done_nor_stopped(far, fetch, receiver):
    waits_for_permission(far / "config")
    await fetch()
    receiver.note_down("no route")
    waited = run("wait", "far", "--timeout", "0.1")
    assert (waited.returncode, waited.stdout) == (124, "unknown\n")
    assert "`make deploy` · unknown" in run("export", "far", "--format", "md").stdout


async def test_the_logs_of_the_settings_travel_or_are_named(far, fetch):
    waits_for_permission(far / "work")
    talk(far / "single", "named")
    talk(far / "single", "beside")
    (far / "work/projects.json").write_text("{}")
    (far / "loose").mkdir()
    talk(far / "config", "capture").path.rename(far / "loose/capture.jsonl")
    places = [str(far / name) for name in ("work", "loose", "single/projects/-work-shop/named.jsonl")]
    (far / SETTINGS / "agent-watcher").mkdir(parents=True)
    (far / SETTINGS / "agent-watcher/settings.toml").write_text(f"logs = {json.dumps(places)}")
    await fetch()
    assert sorted(mirrored(within="")) == [f"claude/projects/-work-shop/{name}.jsonl" for name in ("far", "named")]
    assert listed()["far"]["status"] == "needs_you"
    assert f"it cannot send 1 of its files, such as {far / 'loose/capture.jsonl'}" in run("machines").stdout
    (far / "loose/capture.jsonl").unlink()
    await fetch()
    assert run("machines").stdout == "devbox (ssh) is connected\n"


async def test_a_prompt_that_was_answered_there_is_over_before_its_liveness_file_says_so(far, fetch, monkeypatch):
    monkeypatch.setattr("watcher.sessions.liveness._FILE_LAG_MS", 600_000)
    talk(far / "config")
    write_liveness(far / "config", "far", "waiting", waitingFor="permission prompt")
    await fetch()
    catalog, processes = Catalog([machines_root()]), Processes([machines_root()])
    at_once(catalog.scan())
    processes.scan()
    processes.note_dialog("far", Process(True, "permission", 1, is_from_plugin=True), "devbox")
    assert processes.of("far") is None and processes.of_entry(catalog.entries["far"]).is_from_plugin
    processes.note_dialog("far", None, "devbox")
    assert processes.of_entry(catalog.entries["far"]).activity == "busy"
