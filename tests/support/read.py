"""A log on disk as the program reads it."""

import io
import json
import zipfile

from watcher.export.exporter import open_for_export, write
from watcher.sessions.read_once import find_log, read_once
from watcher.sources.roots import named_log
from watcher.views.agents import describe_agents
from watcher.views.cards import Cards
from watcher.views.paging import display_order
from watcher.views.session_at import SessionAt


def session_of(path):
    return read_once(find_log(named_log(str(path)))).session


def state_of(moment):
    """The nodes and the agents, by id."""
    cards = Cards()
    nodes = [cards.describe(moment, *place) for place in display_order(moment)]
    return {node["id"]: node for node in nodes}, {agent["agent_id"]: agent for agent in describe_agents(moment)}


def export(path, form, redact=False, **part):
    out = io.BytesIO()
    with open_for_export(named_log(str(path)), redact, "Asia/Shanghai", lambda *_: None, **part) as run:
        write(run, form, out)
    return out.getvalue()


def exported(log, **options):
    return json.loads(export(getattr(log, "path", log), "json", **options))


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def all_bytes(data, form):
    """Of a zip, its names and what they hold."""
    return b"".join(name.encode() + body for name, body in unzipped(data).items()) if form == "zip" else data


def nodes_of(log):
    """The closed cards, in display order."""
    return list(state_of(SessionAt(session_of(getattr(log, "path", log))))[0].values())


def agents_of(log):
    return describe_agents(SessionAt(session_of(getattr(log, "path", log))))


def cards(log):
    return [(node["kind"], node["preview"]) for node in nodes_of(log)]


def results(log):
    """The whole text of each call's result."""
    return [node["tool"]["result"]["text"] for node in exported(log)["nodes"] if "tool" in node]


def calls(log):
    return [node["tool"] for node in nodes_of(log) if "tool" in node]
