// These functions draw a run's controls, its notices, and its left side.

import { money } from "../../base/format.js";
import { stateIcon } from "../../features/swarm/canvas-parts.js";
import { action, confirmFirst, group, notice } from "../../features/swarm/fields.js";
import { Files } from "../../features/swarm/files.js";
import { serverDown } from "../../features/swarm/frame.js";
import { s } from "../../features/swarm/translation.js";
import { saveAs } from "../../ui/files.js";
import { statusIcon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";
import { countedUsd, spentWords } from "./cost.js";

/** @import { Design } from "../../base/wire.js" */
/** @import { FollowedRun, Report } from "./followed-run.js" */

/** @type {Record<string, import("../../ui/icons.js").AnyStatus>} */
const TODO_LOOKS = { completed: "done", in_progress: "running", failed: "failed" };

/** @param {FollowedRun} followed @param {Report} report */
export function controls(followed, { status, ended_nodes: ended }) {
  const reset = () => followed.act("reset");
  /**
   * @param {"start" | "pause" | "step" | "stop"} name
   * @param {"play" | "pause" | "next" | "stop"} symbol
   * @param {string[]} statuses
   */
  const control = (name, symbol, ...statuses) => {
    const disabled = !statuses.includes(status);
    return action(s(name), () => followed.act(name === "start" ? "resume" : name), {
      symbol,
      disabled,
      isMain: name === "start" && !disabled,
    });
  };
  return [
    control("start", "play", "paused", "stopped", "failed"),
    control("pause", "pause", "running"),
    control("step", "next", "paused", "stopped"),
    control("stop", "stop", "running", "paused"),
    action(s("reset"), ended ? () => confirmFirst(s("reset.sure"), s("reset"), reset) : reset, { symbol: "restart" }),
  ];
}

/** @param {FollowedRun} followed @param {Design} design @param {Report} report */
export function noticesOf(followed, design, report) {
  const { nodes, status, is_recording: isRecording } = report;
  const spent = countedUsd(report);
  const failed = nodes.filter((node) => node.status === "failed" && !node.open_calls.length);
  const byServer = Map.groupBy(failed, ({ error }) => error?.match(/^the MCP server ([\w-]+): /)?.[1] ?? "");
  const down = [...byServer].map(([name, own]) => {
    const retry = () => Promise.all(own.map(({ id }) => followed.act("retry", { node_id: id })));
    return name && serverDown(followed.api, name, retry);
  });
  const more = s("budget.more", { amount: money(design.budgetUsd) });
  const goOn = followed.canAct && action(more, () => followed.act("resume", { budget_usd: spent + design.budgetUsd }));
  return [
    isRecording && notice("info", s("recorded")),
    status === "failed" && spent >= report.budget_usd && notice("warning", spentWords(report), goOn),
    down,
  ];
}

/**
 * @param {FollowedRun} followed
 * @param {Design} design
 * @param {Report} report
 * @param {(nodes: string[]) => void} highlight
 */
export function plan(followed, design, report, highlight) {
  const { api, path, canAct } = followed;
  const todos = report.todos.map(({ id, description, status, assignedNodeIds }) => {
    const on = () => highlight(assignedNodeIds);
    const off = () => highlight([]);
    const lighting = { tabIndex: 0, onPointerEnter: on, onPointerLeave: off, onFocusIn: on, onFocusOut: off };
    const look =
      status === "in_progress" && report.status !== "running" ? "pending" : (TODO_LOOKS[status] ?? "pending");
    const hasNode = report.nodes.some((node) => assignedNodeIds.includes(node.id));
    const remark = status === "skipped" ? s("node.skipped") : !hasNode && s("todo.nobody");
    return h(
      "li",
      { key: id, "data-status": status, ...lighting },
      status === "skipped" ? stateIcon("skipped") : statusIcon(look),
      h("span", null, description, remark && h("span", { class: "note" }, ` · ${remark}`)),
    );
  });
  const erase = () => api.ask("DELETE", path).then(() => api.workspace.go("/swarms"));
  const zip = action(s("files.zip"), () => api.ask("GET", `${path}/zip`).then((file) => saveAs(file, file.name)), {
    symbol: "download",
  });
  return [
    design.taskDescription &&
      group(s("task"), null, h("p", { class: "task-words", tabIndex: 0 }, design.taskDescription)),
    todos.length > 0 && group(s("todos"), null, h("ul", { class: "todo-list" }, todos)),
    h(Files, { api, owner: path, canChange: canAct, stamp: report.ended_nodes }, h("div", { class: "buttons" }, zip)),
    canAct &&
      report.status !== "running" &&
      h(
        "div",
        { class: "buttons at-end" },
        action(s("delete"), () => confirmFirst(s("delete.run"), s("delete"), erase), {
          class: "button",
          symbol: "cross",
        }),
      ),
  ];
}
