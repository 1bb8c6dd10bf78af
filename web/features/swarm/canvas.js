// The canvas shows a design's graph, for editing it or for following its run.

import { classes } from "../../ui/classes.js";
import { toast } from "../../ui/toast.js";
import { Background, ReactFlow, useEdgesState, useNodesState } from "../../vendor/flow/flow.js";
import { h, useLayoutEffect, useMemo, useRef } from "../../vendor/preact.js";
import { EdgeLine, lookOf, NodeBox } from "./canvas-parts.js";
import { tool } from "./fields.js";
import { boxOf } from "./frame.js";
import { bowOf, edgesOf, HEIGHT, nameOf, nodesOf, placesOf, WIDTH, wouldCycle } from "./graph.js";
import { faultWords, s } from "./translation.js";

/** @import { Design, DesignEdge, Fault, Position } from "../../base/wire.js" */
/** @import { ShownState } from "./canvas-parts.js" */

/** These nodes and edges are what a command acts on. @typedef {{nodes: string[], edges: DesignEdge[]}} Picked */
/**
 * This node or edge is open. `was` is the id that the node had until just now.
 * @typedef {{node?: string, edge?: DesignEdge, was?: string}} Chosen
 */
/**
 * @typedef {object} Editing
 * @property {(places: Map<string, Position>) => void} move
 * @property {(source: string, target: string) => void} connect
 * @property {(picked: Picked) => void} remove
 * @property {(picked: Picked, at: Position) => void} showMenu
 */
/**
 * @typedef {object} CanvasProps
 * @property {Design} design
 * @property {Chosen} chosen
 * @property {(chosen: Chosen) => void} choose
 * @property {string[]} highlighted
 * @property {unknown} [fitted] it fits the graph whenever this changes
 * @property {Fault[]} [faults]
 * @property {ShownState[]} [states]
 * @property {Editing} [editing]
 */

const TYPES = { nodeTypes: { box: NodeBox }, edgeTypes: { line: EdgeLine } };
const FIT = { padding: { top: "64px", bottom: "52px", x: "20px" }, maxZoom: 1.1 };
// After this time the library has taken in a change.
const DRAWN_MS = 80;
const ZOOM = { minZoom: 0.1, maxZoom: 2 };

/** @param {DesignEdge} edge */
function idOf({ source, target, when }) {
  return JSON.stringify([source, target, when]).replace(/\W/g, (char) => `_${char.charCodeAt(0)}`);
}

/** An item that has not changed keeps its object, so that it is not drawn again. @param {any[]} wanted */
function merging(wanted) {
  return (/** @type {any[]} */ before) => {
    const known = new Map(before.map((item) => [item.id, item]));
    return wanted.map((item) => {
      const old = known.get(item.id);
      const signature = JSON.stringify(item);
      return old?.signature === signature ? old : { ...old, ...item, signature };
    });
  };
}

/** @param {CanvasProps} props */
function flowNodes({ design, chosen, highlighted, faults = [], states = [], editing }) {
  const places = placesOf(design);
  const byNode = Map.groupBy(faults, ({ node_id }) => node_id);
  const looks = new Map(states.map((state) => [state.id, lookOf(state)]));
  return nodesOf(design).map((node) => {
    const own = (byNode.get(node.id) ?? []).map(faultWords);
    const shown = { ...node, position: null, skillMarkdown: node.skillMarkdown.slice(0, 400) };
    const data = {
      node: shown,
      faults: own,
      state: looks.get(node.id),
      isHighlighted: highlighted.includes(node.id),
      isChosen: chosen.node === node.id,
    };
    const isFree = Boolean(editing) && node.type !== "supervisor";
    const ariaLabel = [nameOf(node), data.state?.detail, ...own].filter(Boolean).join(", ");
    return {
      id: node.id,
      type: "box",
      position: places.get(node.id),
      width: WIDTH,
      height: HEIGHT,
      draggable: isFree,
      connectable: isFree,
      ariaLabel,
      data,
    };
  });
}

/** Words the condition of an edge that leaves a decision. @param {unknown} when */
function branchLabel(when) {
  if (typeof when === "boolean") return s(when ? "yes" : "no");
  if (when === undefined) return s("edge.else");
  return String(typeof when === "object" ? JSON.stringify(when) : when).slice(0, 24);
}

/** @param {CanvasProps} props */
function flowEdges({ design, chosen, states = [] }) {
  const nodes = new Map(nodesOf(design).map((node) => [node.id, node]));
  const byId = new Map(states.map((one) => [one.id, one]));
  const places = placesOf(design);
  return [...new Map(edgesOf(design).map((edge) => [idOf(edge), edge]))].map(([id, edge]) => {
    const { source, target, when } = edge;
    const from = byId.get(source);
    const to = byId.get(target);
    const isLast = nodes.get(target)?.type === "supervisor";
    const isTaken = from && (from.taken.includes(target) || (isLast && from.status === "done"));
    const isBranch = nodes.get(source)?.type === "decision" && !isLast;
    const label = isBranch ? branchLabel(when) : undefined;
    const className = classes(
      isLast && "is-last",
      isTaken && "is-taken",
      isTaken && to?.status === "running" && "is-moving",
      chosen.edge && idOf(chosen.edge) === id && "is-picked",
    );
    const ariaLabel = s("edge", { source: nameOf(nodes.get(source)), target: nameOf(nodes.get(target)) });
    // On an SVG element, Preact does not turn the library's tabIndex into lower case.
    return {
      id,
      domAttributes: { tabindex: 0 },
      type: "line",
      source,
      target,
      className,
      ariaLabel,
      data: { edge, label, bow: bowOf(places, edge) },
    };
  });
}

/**
 * The handlers never change, or each node would be drawn again at each move.
 * @param {{current: CanvasProps}} latest @param {{current: any}} flow
 */
function handlersFor(latest, flow) {
  /** Gives what is selected, or else the given item alone if that is not selected. @type {(item?: any) => Picked} */
  function picked(item) {
    const all =
      item && !item.selected
        ? [item]
        : [...flow.current.getNodes(), ...flow.current.getEdges()].filter((one) => one.selected);
    return {
      nodes: all.filter(({ data }) => data.node).map(({ id }) => id),
      edges: all.flatMap(({ data }) => data.edge ?? []),
    };
  }
  const open = (/** @type {unknown} */ _, /** @type {any} */ { id, data }) =>
    latest.current.choose(data.edge ? { edge: data.edge } : { node: id });
  const follow = (/** @type {MouseEvent} */ event, /** @type {any} */ item) => {
    const { editing, chosen } = latest.current;
    if (!editing || ((chosen.node || chosen.edge) && !event.shiftKey)) {
      const focused = /** @type {HTMLElement | null} */ (document.activeElement);
      open(event, item);
      // The keys stay with the canvas.
      if (editing) focused?.focus({ preventScroll: true });
    }
  };
  const place = () =>
    latest.current.editing?.move(
      new Map(flow.current.getNodes().map((/** @type {any} */ { id, position }) => [id, position])),
    );
  /** @param {MouseEvent} event @param {any} [item] */
  function menu(event, item) {
    if (!latest.current.editing) return;
    event.preventDefault();
    latest.current.editing.showMenu(picked(Array.isArray(item) ? undefined : item), {
      x: event.clientX,
      y: event.clientY,
    });
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { dataset } = /** @type {HTMLElement} */ (event.target);
    const item = dataset.id && (flow.current.getNode(dataset.id) ?? flow.current.getEdge(dataset.id));
    if (["Delete", "Backspace"].includes(event.key)) {
      latest.current.editing?.remove(picked(item));
      /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.currentTarget).closest(".canvas"))?.focus();
    } else if (item && event.key === "Enter") open(event, item);
    else if (!(item && /^( |Arrow.*)$/.test(event.key))) return;
    event.preventDefault();
  }
  return {
    onInit(/** @type {unknown} */ instance) {
      flow.current = instance;
    },
    onNodeClick: follow,
    onEdgeClick: follow,
    onNodeDoubleClick: open,
    onEdgeDoubleClick: open,
    onNodeContextMenu: menu,
    onEdgeContextMenu: menu,
    onSelectionContextMenu: menu,
    onNodeDragStop: place,
    onSelectionDragStop: place,
    onKeyDown,
    onKeyUp(/** @type {KeyboardEvent} */ { key }) {
      if (key.startsWith("Arrow")) setTimeout(place, DRAWN_MS);
    },
    onConnect: (/** @type {DesignEdge} */ { source, target }) => latest.current.editing?.connect(source, target),
    isValidConnection: (/** @type {DesignEdge} */ { source, target }) =>
      !wouldCycle(latest.current.design, source, target),
    /** While a line is drawn, the nodes that it must not lead to are dimmed. @param {unknown} _ @param {any} start */
    onConnectStart(_, { nodeId, handleType }) {
      const { design } = latest.current;
      for (const { id } of design.topology.nodes) {
        const isBarred = handleType === "source" ? wouldCycle(design, nodeId, id) : wouldCycle(design, id, nodeId);
        boxOf(id)?.toggleAttribute("data-barred", isBarred && id !== nodeId);
      }
    },
    onMove: (/** @type {unknown} */ _, /** @type {{zoom: number}} */ { zoom }) =>
      /** @type {HTMLElement | null} */ (document.querySelector(".canvas"))?.style.setProperty(
        "--zoom",
        zoom.toFixed(1),
      ),
    /** A line may also be dropped anywhere on a node. @param {MouseEvent} event @param {any} line */
    onConnectEnd(event, { isValid, fromNode, fromHandle, toNode }) {
      const box = /** @type {HTMLElement | null} */ (
        event.target instanceof Element ? event.target.closest(".node-box:not([data-type=supervisor])") : null
      );
      for (const barred of document.querySelectorAll("[data-barred]")) barred.removeAttribute("data-barred");
      const other = toNode?.id ?? box?.dataset.swarmNode;
      if (isValid || !other || other === fromNode.id) return;
      const [source, target] = fromHandle.type === "source" ? [fromNode.id, other] : [other, fromNode.id];
      if (wouldCycle(latest.current.design, source, target)) toast(s("cycle"));
      else latest.current.editing?.connect(source, target);
    },
    ariaLabelConfig: {
      "node.a11yDescription.default": s("canvas.node"),
      "edge.a11yDescription.default": s("canvas.node"),
      "node.a11yDescription.ariaLiveMessage": (/** @type {Position} */ place) => s("canvas.moved", { ...place }),
    },
  };
}

/** Pans the canvas to a node, without changing the zoom. @param {any} flow @param {string} id */
function bringIntoView(flow, id) {
  const box = boxOf(id);
  const own = box?.getBoundingClientRect();
  const room = box?.closest(".canvas")?.getBoundingClientRect();
  if (!(flow && own && room?.width)) return;
  /** @param {number} before @param {number} after */
  const shift = (before, after) => Math.max(0, before) - Math.max(0, after);
  const { x, y, zoom } = flow.getViewport();
  const dx = shift(room.left + 16 - own.left, own.right + 16 - room.right);
  const dy = shift(room.top + 56 - own.top, own.bottom + 48 - room.bottom);
  if (dx || dy) flow.setViewport({ x: x + dx, y: y + dy, zoom });
}

/** @param {CanvasProps} props */
export function Canvas(props) {
  const { design, chosen, highlighted, faults, states, editing, fitted } = props;
  const latest = useRef(props);
  const flow = useRef(/** @type {any} */ (null));
  latest.current = props;
  const first = useMemo(() => ({ nodes: merging(flowNodes(props))([]), edges: merging(flowEdges(props))([]) }), []);
  const [nodes, setNodes, onNodesChange] = useNodesState(first.nodes);
  const [edges, setEdges, onEdgesChange] = useEdgesState(first.edges);
  const handlers = useMemo(() => handlersFor(latest, flow), []);
  const fit = () => flow.current?.fitView(FIT);
  useLayoutEffect(() => {
    setNodes(merging(flowNodes(props)));
    setEdges(merging(flowEdges(props)));
  }, [design, chosen, highlighted.join(), faults, states]);
  useLayoutEffect(() => {
    const alone = (/** @type {any} */ node) =>
      node.selected && node.id !== chosen.node ? { ...node, selected: false } : node;
    if (!chosen.node) return;
    setNodes((/** @type {any[]} */ all) => all.map(alone));
    const timer = setTimeout(() => bringIntoView(flow.current, chosen.node ?? ""), 2 * DRAWN_MS);
    return () => clearTimeout(timer);
  }, [chosen.node]);
  useLayoutEffect(() => {
    const timer = setTimeout(fit, DRAWN_MS);
    addEventListener("resize", fit);
    return () => {
      clearTimeout(timer);
      removeEventListener("resize", fit);
    };
  }, [fitted]);
  const background = useMemo(() => h(Background, { gap: 20 }), []);
  const options = {
    fitView: true,
    fitViewOptions: FIT,
    deleteKeyCode: null,
    zoomOnDoubleClick: false,
    selectionMode: "partial",
    ...ZOOM,
    ...TYPES,
  };
  return h(
    "div",
    { class: classes("canvas", editing && "is-editable"), tabIndex: -1 },
    h(
      ReactFlow,
      { nodes, edges, onNodesChange, onEdgesChange, "aria-label": s("canvas"), ...options, ...handlers },
      background,
    ),
    h(
      "div",
      { class: "canvas-tools is-zoom" },
      tool("minus", s("zoom.out"), () => flow.current?.zoomOut()),
      tool("plus", s("zoom.in"), () => flow.current?.zoomIn()),
      tool("fit", s("fit"), fit),
    ),
  );
}
