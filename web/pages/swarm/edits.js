// These functions edit a design's graph. Each changes the design that it is given.

import { newId } from "../../base/values.js";
import { literally } from "../../base/words.js";
import { below, blankNode, freePlace, nodesOf, placesOf } from "../../features/swarm/graph.js";

/** @import { Design, DesignEdge, Position } from "../../base/wire.js" */
/** @import { Picked } from "../../features/swarm/canvas.js" */

/** @param {DesignEdge} one @param {DesignEdge} other */
export function isSameEdge(one, other) {
  return one.source === other.source && one.target === other.target;
}

/** Gives a field's name as an expression must write it. @param {string} name */
export function quoted(name) {
  return /^[A-Za-z_]\w*$/.test(name) ? name : JSON.stringify(name);
}

/** @param {string} stem @param {string[]} taken */
export function unused(stem, taken) {
  let number = 1;
  while (taken.includes(`${stem}_${number}`)) number++;
  return `${stem}_${number}`;
}

/** @param {Design} design @param {string} stem */
export function unusedId(design, stem) {
  return unused(
    stem.replace(/_\d+$/, "").slice(0, 150),
    nodesOf(design).map(({ id }) => id),
  );
}

/** @param {Design} design @param {Map<string, Position>} places */
export function place(design, places) {
  for (const node of design.topology.nodes) {
    const { x, y } = places.get(node.id) ?? { x: 0, y: 0 };
    node.position = { x: Math.round(x), y: Math.round(y) };
  }
}

/**
 * Stores every node's present place, or an edit would move the nodes that nobody has placed yet.
 * @param {Design} design
 */
function fixPlaces(design) {
  place(design, placesOf(design));
  return design.topology.nodes.flatMap(({ position }) => position ?? []);
}

/**
 * Adds a node, below the node `near` if one is given.
 * @param {Design} design @param {string} id @param {string} type @param {string} [near]
 */
export function addNode(design, id, type, near) {
  if (type === "supervisor") design.global_supervisor_agent = { agent_id: id, prompt: "", model_id: null };
  else {
    const taken = fixPlaces(design);
    const above = design.topology.nodes.find((node) => node.id === near)?.position;
    const position = freePlace(below(above ? [above] : taken), taken);
    design.topology.nodes.push({ ...blankNode(id, type), key: newId(), position });
  }
}

/** @param {Design} design @param {string} source @param {string} target */
export function connect(design, source, target) {
  fixPlaces(design);
  if (!design.topology.edges.some((edge) => isSameEdge(edge, { source, target })))
    design.topology.edges.push({ source, target });
}

/** @param {Design} design @param {Picked} picked */
export function disconnect(design, { nodes, edges }) {
  fixPlaces(design);
  const isCut = (/** @type {DesignEdge} */ edge) =>
    nodes.includes(edge.source) || nodes.includes(edge.target) || edges.some((other) => isSameEdge(edge, other));
  design.topology.edges = design.topology.edges.filter((edge) => !isCut(edge));
}

/** @param {Design} design @param {Picked} picked */
export function remove(design, picked) {
  if (!picked.nodes.length && !picked.edges.length) return;
  disconnect(design, picked);
  design.topology.nodes = design.topology.nodes.filter(({ id }) => !picked.nodes.includes(id));
  for (const todo of design.todos)
    todo.assignedNodeIds = todo.assignedNodeIds.filter((id) => !picked.nodes.includes(id));
  if (picked.nodes.includes(design.global_supervisor_agent?.agent_id ?? "")) design.global_supervisor_agent = null;
}

/** Copies the picked nodes, with the edges that lead to them. @param {Design} design @param {Picked} picked */
export function duplicate(design, picked) {
  const { nodes, edges } = design.topology;
  const taken = fixPlaces(design);
  const copies = new Map();
  for (const node of nodes.filter(({ id }) => picked.nodes.includes(id))) {
    const copy = {
      ...structuredClone(node),
      id: unusedId(design, node.id),
      key: newId(),
      position: freePlace(node.position ?? taken[0], taken),
    };
    const number = copy.id.replace(/.*_/, "");
    if (copy.name) copy.name = `${copy.name} ${Number(number) + 1}`;
    // The copy's outputs get new names, or the two nodes would write over each other.
    for (const output of copy.outputMappings) output.to = output.to.replace(/(?<=^file:.+)(\.\w+)$|$/, `_${number}$1`);
    copies.set(node.id, copy.id);
    taken.push(copy.position);
    nodes.push(copy);
  }
  for (const edge of edges.filter(({ target }) => copies.has(target)))
    edges.push({ ...edge, source: copies.get(edge.source) ?? edge.source, target: copies.get(edge.target) });
}

/**
 * Renames a field of a node's answer, wherever it is read.
 * @param {Design} design @param {string} id @param {string} from @param {string} to
 */
export function renameField(design, id, from, to) {
  /** @param {string} expression @param {string} owner */
  const rewritten = (expression, owner) =>
    expression.replace(
      new RegExp(`\\b${literally(`${owner}.${quoted(from)}`)}(?!\\w)`, "g"),
      () => `${owner}.${quoted(to)}`,
    );
  for (const node of design.topology.nodes) {
    node.condition = rewritten(node.condition, `nodes.${quoted(id)}`);
    for (const mapping of node.inputMappings) mapping.from = rewritten(mapping.from, `nodes.${quoted(id)}`);
    if (node.id !== id) continue;
    for (const mapping of node.outputMappings) mapping.from = rewritten(mapping.from, "result");
  }
}

/** Changes a node's id, wherever it is named. @param {Design} design @param {string} from @param {string} to */
export function rename(design, from, to) {
  const renamed = (/** @type {string} */ id) => (id === from ? to : id);
  const rewritten = (/** @type {string} */ expression) =>
    expression.replace(/\bnodes\.(\w+|"(?:[^"\\]|\\.)*")/g, (all, name) =>
      name === quoted(from) ? `nodes.${quoted(to)}` : all,
    );
  for (const node of design.topology.nodes) {
    // The old id stays as the node's key, so that a run still knows it.
    if (node.id === from) node.key ||= from;
    node.id = renamed(node.id);
    node.condition = rewritten(node.condition);
    for (const mapping of node.inputMappings) mapping.from = rewritten(mapping.from);
  }
  for (const edge of design.topology.edges) {
    edge.source = renamed(edge.source);
    edge.target = renamed(edge.target);
  }
  for (const todo of design.todos) todo.assignedNodeIds = todo.assignedNodeIds.map(renamed);
}
