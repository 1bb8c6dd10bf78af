// This part of a node's drawer runs the node alone, and shows what came of it.

import { usePolling } from "../../features/swarm/api.js";
import { lookOf, stateIcon } from "../../features/swarm/canvas-parts.js";
import { action, linkTo } from "../../features/swarm/fields.js";
import { s, translated } from "../../features/swarm/translation.js";
import { h, useState } from "../../vendor/preact.js";
import { runOnceReviewed } from "./permissions.js";

/** @import { NodeState } from "../../base/wire.js" */
/** @import { Draft } from "./draft.js" */

/** Gives a node's error or its result as text, once it has either. @param {NodeState} state */
function outcomeText({ error, result, status }) {
  if (error) return translated(error);
  if (typeof result === "string") return result;
  return status === "done" && JSON.stringify(result, null, 2);
}

/** @param {{draft: Draft, node: string, execution: string}} props */
function Outcome({ draft: { api }, node, execution }) {
  const [state, setState] = useState(/** @type {NodeState | undefined} */ (undefined));
  const isOver = Boolean(state?.ended_at);
  async function refresh() {
    if (isOver) return;
    /** @type {{nodes: NodeState[]}} */
    const { nodes } = await api.ask("GET", `/api/executions/${execution}`);
    setState(nodes.find(({ id }) => id === node));
  }
  usePolling(refresh, 400, [isOver]);
  if (!state) return null;
  const { look, detail } = lookOf(state);
  const words = outcomeText(state);
  return [
    h(
      "div",
      { class: "buttons", role: "status" },
      stateIcon(look),
      detail,
      linkTo(api.workspace, `/executions/${execution}`, { class: "link" }, s("node.test.open")),
    ),
    words && h("pre", { class: "value", tabIndex: 0 }, words.slice(0, 4000)),
  ];
}

/** @param {{draft: Draft, node: string}} props */
export function NodeTest({ draft, node }) {
  const [execution, setExecution] = useState("");
  const run = () =>
    runOnceReviewed(draft, async () =>
      setExecution((await draft.api.ask("POST", `${draft.path}/executions`, { node_id: node })).id),
    );
  return h(
    "div",
    { class: "group" },
    h("div", { class: "buttons" }, action(s("node.test"), run, { symbol: "play" })),
    execution && h(Outcome, { key: execution, draft, node, execution }),
  );
}
