"""`watcher swarm run` and `watcher swarm resume`."""

import asyncio
import os
import shlex
import signal
import sys
from argparse import Namespace
from contextlib import closing
from typing import Final

from watcher.base.errors import Refusal
from watcher.base.tasks import repeating
from watcher.cli.output import has_terminal, print_json, print_text, warn
from watcher.cli.swarm import design_in
from watcher.cli.swarm_terminal import Terminal, ask_about_open_calls
from watcher.model.preview import without_controls
from watcher.swarm.database import Database
from watcher.swarm.design.store import Designs
from watcher.swarm.run.execution import Execution
from watcher.swarm.run.report import report_of
from watcher.swarm.run.runner import Runner
from watcher.swarm.run.starting import check_runnable, require_means
from watcher.swarm.run.store import Executions
from watcher.swarm.values import as_words
from watcher.swarm.workspace import chosen_workspace
from watcher.wire.swarms import RunAction

_NODE_ACTIONS: Final = ("retry", "assume_done", "rerun")  # each is a flag of `resume`
_LOCK_SECONDS = 0.5  # a server that looks at it holds it for a moment


def run(arguments: Namespace) -> None:
    design, toolbox = design_in(arguments.file, arguments.mcp_config)
    check_runnable(design, toolbox)
    # A file cannot let its own commands run unasked.
    design.bash = arguments.bash or ("off" if design.bash == "off" else "ask")
    design.budget_usd = arguments.budget or design.budget_usd
    config = arguments.mcp_config and os.path.abspath(os.path.expanduser(arguments.mcp_config))
    workspace = chosen_workspace(arguments.workspace, config) if arguments.workspace else None
    with closing(Database()) as database:
        execution = (executions := Executions(database)).prepare(design, workspace)
        execution.run.mcp_config, execution.run.swarm_id = config, ""
        executions.add(execution)
        _carry_on(database, execution.run.id, arguments, [])


def resume(arguments: Namespace) -> None:
    with closing(Database()) as database:
        ids = [run.id for run in Executions(database).runs(most=-1) if not run.tested_node]
        wanted = arguments.execution.strip().lower()
        fitting = ids[:1] if wanted == "latest" else [one for one in ids if wanted and one.startswith(wanted)]
        if len(fitting) != 1:
            raise Refusal(f"{len(fitting) or 'no'} executions fit {arguments.execution!r}")
        chosen = [RunAction("chosen", action, node) for action in _NODE_ACTIONS for node in getattr(arguments, action)]
        _carry_on(database, fitting[0], arguments, chosen)


async def _watched(runner: Runner, terminal: Terminal) -> None:
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            loop.add_signal_handler(number, task.cancel)
    async with repeating(terminal.show_soon, terminal.ask_soon):
        await runner.run(waits_while_paused=True)


def _carry_on(database: Database, execution_id: str, arguments: Namespace, chosen: list[RunAction]) -> None:
    executions = Executions(database)
    with executions.locked(execution_id, _LOCK_SECONDS):
        runner = Runner(executions, Designs(database), execution_id)
        execution, terminal = runner.execution, Terminal(runner, executions)
        if chosen or execution.run.status != "done":
            require_means(execution.graph.nodes.values())
        for action in chosen:
            runner.act(action)
        if has_terminal():
            for action in ask_about_open_calls(execution):
                runner.act(action)
        if execution.run.status != "done":
            runner.act(RunAction("start", "resume", budget_usd=arguments.budget))
        try:
            asyncio.run(_watched(runner, terminal))
        except (KeyboardInterrupt, asyncio.CancelledError):
            terminal.finish()
            warn(f"paused; to go on: watcher swarm resume {execution_id}")
            sys.exit(130)
        terminal.finish()
    report = report_of(execution)
    if arguments.json:
        print_json(report)
    elif report["result"] is not None:
        print_text(without_controls(as_words(report["result"])))
    if execution.run.status != "done":
        for words in _ways_on(execution):
            warn(words)
        sys.exit(1)


def _ways_on(execution: Execution) -> list[str]:
    run, command = execution.run, f"watcher swarm resume {execution.run.id}"
    if execution.budget_fault():
        command += f" --budget {float(f'{2 * (run.cost_usd + run.unpriced_usd):.2g}'):g}"
    if unsure := [shlex.quote(node) for node, state in execution.nodes.items() if state.open_calls]:
        return [
            f"check whether the call of {node} took effect. "
            f"If so: {command} --assume-done {node}. If not: {command} --retry {node}"
            for node in unsure
        ]
    failed = (execution.nodes[node] for node in execution.having("failed"))
    if anew := [state.id for state in failed if state.run_id and not (state.resumes or state.is_answered)]:
        return [f"to try again, with {', '.join(anew)} from the beginning: {command}"]
    return [f"to go on: {command}"]
