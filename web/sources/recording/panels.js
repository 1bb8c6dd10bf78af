// This module answers an export's requests for the side panels, from watcher/export/recording/panels.py's figures.

import { totalChanges } from "../../base/changes.js";
import { LONGEST_WAITS, SLOWEST_CALLS } from "../../base/limits.js";
import { files } from "./changes.js";
import { dueBy, versionAt } from "./lines.js";

/** @import { Replies } from "../../base/wire.js" */
/** @import { RecordedMoment } from "./moment.js" */

/** @template T @param {[number, T][]} pairs @param {number} at */
function thoseDue(pairs, at) {
  return pairs.filter(([due]) => due <= at).map(([, value]) => value);
}

/** @param {RecordedMoment} moment @returns {Replies["time"]} */
export function time(moment) {
  // At each switch's play time, another of the three totals begins to grow.
  const [{ shares: switches, end, slowest, waits }] = moment.lines.time;
  const totals = [0, 0, 0];
  const until = Math.min(moment.at, end);
  for (const [index, [began, totalIndex]] of switches.entries()) {
    const [ended] = switches[index + 1] ?? [until];
    totals[totalIndex] += Math.max(0, Math.min(ended, until) - began);
  }
  const [model_ms, tools_ms, waiting_ms] = totals;
  const calls = thoseDue(slowest, moment.at)
    .map((id) => moment.card(id))
    .filter(({ tool }) => tool?.duration_ms !== null);
  return {
    time: { model_ms, tools_ms, waiting_ms },
    slowest: calls.sort((a, b) => Number(b.tool?.duration_ms) - Number(a.tool?.duration_ms)).slice(0, SLOWEST_CALLS),
    waits: thoseDue(waits, moment.at).slice(0, LONGEST_WAITS),
  };
}

/** @param {RecordedMoment} moment @returns {Replies["alerts"]} */
export function alerts({ lines, at }) {
  const due = lines.alert.filter((alert) => alert.at <= at);
  return {
    alerts: due.map(({ denied_at, ...alert }) => (denied_at && denied_at <= at ? { ...alert, denied_at } : alert)),
  };
}

/** @param {RecordedMoment} moment @returns {Replies["todos"]} */
export function todos({ lines, at }) {
  return { todos: versionAt(lines.todos, at).todos };
}

/** @param {RecordedMoment} moment @returns {Replies["cost"]} */
export function cost({ lines, at }) {
  const { cost, models, context } = versionAt(lines.cost, at);
  const ofAgents = lines.cost.slice(0, dueBy(lines.cost, at)).flatMap(({ agent_costs }) => Object.entries(agent_costs));
  return { cost, models, context, agent_costs: Object.fromEntries(ofAgents) };
}

/** @param {RecordedMoment} moment @returns {Replies["receipt"]} */
export function receipt(moment) {
  const { lines, at } = moment;
  const outcomes = Object.assign(
    {},
    ...lines.outcomes.slice(0, dueBy(lines.outcomes, at)).map(({ changed }) => changed),
  );
  const changed = files(moment, {}).files_changed;
  const { added, removed } = totalChanges(changed);
  const listed = todos(moment).todos;
  return {
    receipt: {
      ...outcomes,
      files: changed.length,
      added,
      removed,
      edits: null,
      todos: listed.length,
      todos_done: listed.filter(({ status }) => status === "completed").length,
      active_ms: lines.active[0].stretches.reduce(
        (sum, [start, end]) => sum + Math.max(0, Math.min(end, at) - start),
        0,
      ),
    },
  };
}

/** @param {RecordedMoment} moment @returns {Replies["spend"]} */
export function spend({ lines, at }) {
  const [{ rebuilds, prompts }] = lines.spend;
  return { rebuilds: rebuilds.filter((one) => one.at <= at), prompts: prompts.filter((one) => one.at <= at) };
}
