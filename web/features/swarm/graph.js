// These functions treat a design as a graph: its nodes and edges, what is upstream of what, and where each is drawn.

import { graphlib, layout } from "../../vendor/dagre.js";
import { s } from "./translation.js";

/** @import { Design, DesignEdge, DesignNode, Position } from "../../base/wire.js" */

// canvas.css has the same size.
export const WIDTH = 184;
export const HEIGHT = 54;
const GAP = { x: 28, y: 46 };

/** @param {string} id @param {string} type @returns {DesignNode} */
export function blankNode(id, type) {
  const words = { name: "", role: "", skillMarkdown: "", condition: "", tool: "", key: "" };
  const unset = { position: null, model: null, outputSchema: null, maxTurns: null, timeoutSeconds: null };
  return { id, type, ...words, ...unset, inputMappings: [], outputMappings: [], tools: [], arguments: {} };
}

/** Lists a design's nodes, with the supervisor last. @param {Design} design @returns {DesignNode[]} */
export function nodesOf({ topology, global_supervisor_agent: supervisor }) {
  if (!supervisor) return topology.nodes;
  const own = { name: s("type.supervisor"), skillMarkdown: supervisor.prompt, model: supervisor.model_id };
  return [...topology.nodes, { ...blankNode(supervisor.agent_id, "supervisor"), ...own }];
}

/**
 * Lists a design's edges, with one to the supervisor from each node that leads nowhere else.
 * @param {Design} design @returns {DesignEdge[]}
 */
export function edgesOf({ topology: { nodes, edges }, global_supervisor_agent: supervisor }) {
  const sources = new Set(edges.map(({ source }) => source));
  return supervisor
    ? [
        ...edges,
        ...nodes.filter(({ id }) => !sources.has(id)).map(({ id }) => ({ source: id, target: supervisor.agent_id })),
      ]
    : edges;
}

/** @param {DesignNode | undefined} node */
export function nameOf(node) {
  return node?.name || node?.id || "";
}

/** @param {Design} design @param {string | null} id */
export function nodeIn(design, id) {
  return nodesOf(design).find((node) => node.id === id);
}

/** @param {Design} design @param {string} id */
export function upstream({ topology: { edges } }, id) {
  const before = Map.groupBy(edges, ({ target }) => target);
  const found = new Set([id]);
  for (const node of found) for (const { source } of before.get(node) ?? []) found.add(source);
  found.delete(id);
  return found;
}

/** @param {Design} design @param {string} source @param {string} target */
export function wouldCycle(design, source, target) {
  return source === target || upstream(design, source).has(target);
}

/** Lays the nodes out in layers, from the top down. @param {Design} design @returns {Map<string, Position>} */
export function layered({ topology: { nodes, edges } }) {
  const graph = new graphlib.Graph().setGraph({ nodesep: GAP.x, ranksep: GAP.y });
  // The nodes go by number, since the library keeps them in a plain object.
  const numbers = new Map(nodes.map(({ id }, index) => [id, String(index)]));
  // The library puts the last node that it is given on the left.
  for (const number of [...numbers.values()].reverse()) graph.setNode(number, { width: WIDTH, height: HEIGHT });
  for (const { source, target } of edges.toReversed())
    graph.setEdge(numbers.get(source) ?? "", numbers.get(target) ?? "", {});
  if (nodes.length) layout(graph);
  return new Map(
    [...numbers].map(([id, number]) => [
      id,
      { x: Math.round(graph.node(number).x), y: Math.round(graph.node(number).y) },
    ]),
  );
}

/**
 * Gives the wanted place, or the next free one to its right.
 * @param {Position} wanted @param {Iterable<Position>} taken
 */
export function freePlace({ x, y }, taken) {
  const row = [...taken].filter((other) => Math.abs(other.y - y) < HEIGHT + 8);
  let left = x;
  while (row.some((other) => Math.abs(other.x - left) < WIDTH + 8)) left += WIDTH + GAP.x;
  return { x: left, y };
}

/** @param {Position[]} places */
export function below(places) {
  const lowest = Math.max(...places.map(({ y }) => y));
  const row = places.filter(({ y }) => y > lowest - HEIGHT);
  const x = row.reduce((sum, place) => sum + place.x, 0) / row.length;
  return places.length ? { x: Math.round(x), y: lowest + HEIGHT + GAP.y } : { x: 0, y: 0 };
}

let lastLayout = { shape: "", places: /** @type {Map<string, Position>} */ (new Map()) };

/** Gives each node's place. One that no person has placed goes below its predecessors. @param {Design} design */
export function placesOf(design) {
  const { nodes, edges } = design.topology;
  let places = new Map(nodes.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
  if (!places.size) {
    const shape = JSON.stringify([nodes.map(({ id }) => id), edges]);
    if (shape !== lastLayout.shape) lastLayout = { shape, places: layered(design) };
    places = new Map(lastLayout.places);
  }
  for (const { id } of nodes.filter((node) => !places.has(node.id))) {
    const before = edges.filter(({ target }) => target === id).flatMap(({ source }) => places.get(source) ?? []);
    places.set(id, freePlace(below(before.length ? before : [...places.values()]), places.values()));
  }
  const supervisor = design.global_supervisor_agent;
  return supervisor ? places.set(supervisor.agent_id, below([...places.values()])) : places;
}

/**
 * Gives how far an edge must swing aside, so that it does not seem to pass through another node.
 * @param {Map<string, Position>} places @param {DesignEdge} edge
 */
export function bowOf(places, { source, target }) {
  const from = places.get(source);
  const to = places.get(target);
  if (!(from && to) || to.y - from.y < 2 * HEIGHT + 40) return 0;
  const xAt = (/** @type {number} */ y) => from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
  const hit = [...places.values()].find(
    ({ x, y }) => from.y + HEIGHT < y && y < to.y - HEIGHT && Math.abs(xAt(y) - x) < WIDTH / 2,
  );
  const middle = (from.x + to.x) / 2;
  return hit ? hit.x - middle + ((middle < hit.x ? -1 : 1) * (WIDTH + GAP.x)) / 2 : 0;
}
