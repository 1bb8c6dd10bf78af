import { usePolling } from "../../features/swarm/api.js";
import { lookOf, stateIcon } from "../../features/swarm/canvas-parts.js";
import { action, linkTo } from "../../features/swarm/fields.js";
import { s, translated } from "../../features/swarm/strings.js";
import { h, useState } from "../../vendor/preact.js";
import { reviewed } from "./powers.js";

/** @import { NodeState } from "../../base/wire.js" */
/** @import { Draft } from "./draft.js" */

/** @param {{draft: Draft, node: string, execution: string}} props */
function Outcome({ draft: { api }, node, execution }) {
  const [state, setState] = useState(/** @type {NodeState | undefined} */ (undefined));
  const isOver = Boolean(state?.ended_at);
  const refresh = async () =>
    isOver ||
    setState(
      (await api.ask("GET", `/api/executions/${execution}`)).nodes.find(
        (/** @type {NodeState} */ { id }) => id === node,
      ),
    );
  usePolling(refresh, 400, [isOver]);
  if (!state) return null;
  const { look, detail } = lookOf(state);
  const words =
    (state.error && translated(state.error)) ||
    (typeof state.result === "string"
      ? state.result
      : state.status === "done" && JSON.stringify(state.result, null, 2));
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

/** Runs one node alone. @param {{draft: Draft, node: string}} props */
export function NodeTest({ draft, node }) {
  const [execution, setExecution] = useState("");
  const run = () =>
    reviewed(draft, async () =>
      setExecution((await draft.api.ask("POST", `${draft.path}/executions`, { node_id: node })).id),
    );
  return h(
    "div",
    { class: "group" },
    h("div", { class: "buttons" }, action(s("node.test"), run, { symbol: "play" })),
    execution && h(Outcome, { key: execution, draft, node, execution }),
  );
}
