// These components draw a node and an edge on the canvas.

import { elapsed, modelName } from "../../base/format.js";
import { classes } from "../../ui/classes.js";
import { icon } from "../../ui/icons.js";
import { BaseEdge, getBezierPath, Handle } from "../../vendor/flow/flow.js";
import { h } from "../../vendor/preact.js";
import { nameOf } from "./graph.js";
import { s } from "./translation.js";

/** @import { DesignNode, NodeState } from "../../base/wire.js" */
/** @import { IconName } from "../../ui/icons.js" */

/** A stall is known from the log, not from the run. @typedef {NodeState & {isStalled?: boolean}} ShownState */
/** @typedef {{node: DesignNode, faults: string[], state?: Look, isHighlighted: boolean, isChosen: boolean}} NodeData */
/** @typedef {{status: NodeState["status"], look: keyof typeof STATE_ICONS, detail: string, isCalling: boolean}} Look */

/** @type {Record<string, IconName>} */
export const TYPE_ICONS = { agent: "user", decision: "branch", tool: "plug", supervisor: "flag" };
const STATE_ICONS = /** @type {const} */ ({
  pending: "clock",
  running: "spinner",
  done: "check",
  failed: "failure",
  skipped: "next",
  stopped: "stop",
  held: "pause",
  asks: "diamond",
  stalled: "warning",
  backoff: "clock",
});

/** @param {string} tool */
export function toolName(tool) {
  return tool.replace(/^mcp__(.+?)__/, "$1 · ");
}

/**
 * Lists each stretch of time in which a node has worked, in epoch milliseconds.
 * @param {NodeState} state @param {number} now
 */
export function spansOf({ earlier_spans: earlier, started_at, ended_at }, now) {
  return [...earlier, { started_at, ended_at }].flatMap(({ started_at: began, ended_at: ended }) =>
    began ? [{ from: Date.parse(began), to: ended ? Date.parse(ended) : now }] : [],
  );
}

/** @param {{from: number, to: number}[]} spans */
export function lengthOf(spans) {
  return spans.reduce((sum, { from, to }) => sum + Math.max(0, to - from), 0);
}

/** @param {ShownState} state @returns {Look["look"]} */
function lookName({ status, permission, open_calls: calls, is_held: isHeld, request, isStalled }) {
  if (permission || (status === "failed" && calls.length)) return "asks";
  if (isHeld) return "held";
  if (request?.backoff) return "backoff";
  return isStalled ? "stalled" : status;
}

/** @param {ShownState} state @returns {Look} */
export function lookOf(state) {
  const { status, tool } = state;
  const look = lookName(state);
  const spans = spansOf(state, 0);
  const took = status === "done" && spans.length ? elapsed(lengthOf(spans)) : "";
  const detail = [s(`node.${look}`), look === "running" ? tool && toolName(tool) : took].filter(Boolean).join(" · ");
  return { status, look, detail, isCalling: look === "running" && Boolean(tool) };
}

/** @param {Look["look"]} look */
export function stateIcon(look) {
  if (look === "asks") return icon(STATE_ICONS[look], "is-needs_you");
  if (look === "backoff") return icon(STATE_ICONS[look], "is-stalled");
  return icon(STATE_ICONS[look], `is-${look}`);
}

/** @param {DesignNode} node */
function gist({ type, condition, tool, tools, model }) {
  if (type === "decision") return condition || s("type.decision");
  if (type === "tool") return toolName(tool) || s("type.tool");
  return [model && modelName(model), ...tools.map(toolName)].filter(Boolean).join(", ") || s("type.agent");
}

/** @param {NodeData} data */
function summary({ node, faults }) {
  const about = node.role || node.skillMarkdown.replace(/^#.*/gm, "").trim().slice(0, 240);
  const lines = [about && h("p", null, about), h("p", { class: "note" }, gist(node))];
  return h(
    "div",
    { class: "node-summary", "aria-hidden": true },
    h("b", null, nameOf(node)),
    lines,
    faults.map((words) => h("p", { class: "is-error" }, words)),
  );
}

/** @param {{data: NodeData, isConnectable: boolean}} props */
export function NodeBox({ data, isConnectable }) {
  const { node, faults, state, isHighlighted, isChosen } = data;
  const handle = (/** @type {string} */ type, /** @type {string} */ position) =>
    h(Handle, { type, position, isConnectable });
  return h(
    "div",
    {
      class: classes(
        "node-box",
        isHighlighted && "is-lit",
        isChosen && "is-picked",
        faults.length > 0 && "has-faults",
        state?.isCalling && "is-calling",
      ),
      "data-swarm-node": node.id,
      "data-type": node.type,
      "data-status": state?.status,
      "data-look": state?.look,
    },
    handle("target", "top"),
    h("span", { class: "node-type" }, icon(TYPE_ICONS[node.type] ?? "question")),
    h("b", { class: "words" }, nameOf(node)),
    state ? stateIcon(state.look) : faults.length > 0 && icon("warning", "is-error"),
    h("span", { class: "node-gist words" }, faults[0] ?? state?.detail ?? gist(node)),
    state?.look === "running" &&
      h("svg", { class: "node-border", "aria-hidden": true }, h("rect", { width: "100%", height: "100%", rx: 10 })),
    handle("source", "bottom"),
    summary(data),
  );
}

/**
 * Gives the path and the label's place of an edge that swings around the nodes in its way.
 * @param {any} ends @param {number} bow
 */
function bowed({ sourceX: x, sourceY: y, targetX, targetY }, bow) {
  const side = (x + targetX) / 2 + bow;
  const down = `M${x} ${y}C${x} ${y + 24} ${side} ${y + 4} ${side} ${y + 44}V${targetY - 44}`;
  return [`${down}C${side} ${targetY - 4} ${targetX} ${targetY - 24} ${targetX} ${targetY}`, side, (y + targetY) / 2];
}

/** @param {any} props */
export function EdgeLine({ data, ...ends }) {
  const [path, labelX, labelY] = data.bow ? bowed(ends, data.bow) : getBezierPath(ends);
  const arrow = h("path", { class: "edge-arrow", d: `M${ends.targetX} ${ends.targetY + 1}l-4-7h8z` });
  const label = { label: data.label, labelX, labelY, labelBgPadding: [5, 2], labelBgBorderRadius: 4 };
  return [h(BaseEdge, { path, ...label }), arrow];
}
