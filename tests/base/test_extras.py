"""The line that installs an extra fits the way in which this copy was installed, and asks no index for our name."""

import json
import sys
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

from watcher.base import extras
from watcher.base.command_lines import command_line

PROJECT = Path(__file__).parents[2]
OTLP = ["opentelemetry-exporter-otlp-proto-http>=1.46", "opentelemetry-sdk>=1.46"]
FROM_GIT = {"url": "https://example.com/watcher.git", "vcs_info": {"vcs": "git", "requested_revision": "stable"}}


@pytest.fixture
def prefix(tmp_path, monkeypatch):
    """An environment in which the package is installed."""
    folder = tmp_path / "agent-watcher-2"
    folder.mkdir()
    lines = ["Requires-Dist: orjson", "Requires-Dist: mcp<3; extra == 'mcp'"]
    lines += (f"Requires-Dist: {name}; extra == '{extra}'" for name in OTLP for extra in ("all", "otlp"))
    (folder / "METADATA").write_text("\n".join(["Name: agent-watcher", *lines]))
    monkeypatch.setattr(sys, "prefix", str(folder))
    monkeypatch.setattr("importlib.metadata.distribution", lambda _: PathDistribution(folder))
    monkeypatch.setattr(extras, "find_spec", lambda _: object())
    return folder


def as_uv_tool(prefix, monkeypatch, requirements, origin):
    (prefix / "uv-receipt.toml").write_text(f"[tool]\nrequirements = [{requirements}]")
    (prefix / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.setattr(extras, "find_spec", lambda _: None)


def test_pip_is_given_the_extras_own_requirements(prefix):
    assert extras.install_line("otlp") == command_line(sys.executable, "-m", "pip", "install", *OTLP)


def test_pipx_injects_them(prefix):
    (prefix / "pipx_metadata.json").write_text("{}")
    assert extras.install_line("otlp") == command_line("pipx", "inject", "agent-watcher-2", *OTLP)


def test_a_tool_of_uv_is_installed_again_from_its_source_with_its_other_extras(prefix, monkeypatch):
    as_uv_tool(prefix, monkeypatch, '{ name = "agent-watcher", extras = ["mcp"] }', FROM_GIT)
    wanted = "agent-watcher[mcp,otlp] @ git+https://example.com/watcher.git@stable"
    assert extras.install_line("otlp") == command_line("uv", "tool", "install", wanted)


@pytest.mark.parametrize("has_other_package", [False, True])
def test_a_tool_that_cannot_be_installed_again_as_it_is_gets_only_the_requirements(
    prefix, monkeypatch, has_other_package
):
    if has_other_package:
        as_uv_tool(prefix, monkeypatch, '{ name = "agent-watcher" }, { name = "dbus-python" }', FROM_GIT)
    else:
        as_uv_tool(prefix, monkeypatch, '{ name = "agent-watcher" }', {"url": (prefix / "deleted.whl").as_uri()})
    assert extras.install_line("otlp") == command_line("uv", "pip", "install", "--python", sys.executable, *OTLP)


def test_no_extra_that_a_message_names_needs_our_own_name_or_has_a_marker():
    declared = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    requirements = [line for extra in ("mcp", "nats", "otlp", "swarm") for line in declared[extra]]
    assert [line for line in requirements if ";" in line or line.startswith("agent-watcher")] == []
