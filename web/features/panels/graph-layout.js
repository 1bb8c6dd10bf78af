// This module lays out the graph of the Agents panel, as boxes and the lines between them.

/** @import { Agent } from "../../base/wire.js" */

/** @typedef {{agent: Agent, x: number, y: number, width: number, parent: Box | null}} Box */

export const BOX_HEIGHT = 48;
const ROW = 60;
const INDENT = 34;
const MIN_WIDTH = 190;
const MAX_INDENTS = 8;
const ROWS_IN_ONE_COLUMN = 24;

/**
 * Each agent stands below and to the right of its parent. A big swarm's families are dealt into columns.
 * @param {Agent} root @param {(agent: Agent) => Agent[]} childrenOf @param {number} room the width that is free
 */
export function layOut(root, childrenOf, room) {
  /** @param {Agent} agent @param {number} depth @returns {{agent: Agent, depth: number}[]} */
  const family = (agent, depth) => [
    { agent, depth },
    ...childrenOf(agent).flatMap((child) => family(child, Math.min(depth + 1, MAX_INDENTS))),
  ];
  const families = childrenOf(root).map((child) => family(child, 1));
  const members = families.flat();
  const columns = members.length > ROWS_IN_ONE_COLUMN ? Math.ceil(Math.sqrt(members.length / 9)) : 1;
  const columnWidth = Math.max(
    columns > 1 ? 0 : room,
    MIN_WIDTH + INDENT * Math.max(0, ...members.map(({ depth }) => depth)),
  );
  /** @type {Map<string | null, Box>} */
  const boxes = new Map([[root.agent_id, { agent: root, x: 0, y: 0, width: columnWidth, parent: null }]]);
  let column = 0;
  let row = 1;
  let rows = 1;
  for (const group of families) {
    if (row > Math.ceil(members.length / columns)) {
      column++;
      row = 1;
    }
    for (const { agent, depth } of group) {
      const place = { x: column * columnWidth + depth * INDENT, y: row++ * ROW, width: columnWidth - depth * INDENT };
      boxes.set(agent.agent_id, { agent, ...place, parent: boxes.get(agent.parent_agent_id) ?? null });
    }
    rows = Math.max(rows, row);
  }
  return { boxes: [...boxes.values()], width: (column + 1) * columnWidth, height: (rows - 1) * ROW + BOX_HEIGHT };
}

/** Gives the SVG path from a box's parent to the box. @param {Box} box @param {Box} parent */
export function edgeTo(box, parent) {
  const start = parent.y + BOX_HEIGHT;
  const trunk = Math.max(parent.x, box.x - INDENT) + 10;
  const middle = box.y + BOX_HEIGHT / 2;
  return `M${parent.x + 10} ${start}v6H${trunk}V${middle - 8}q0 8 8 8H${box.x}`;
}
