// These panes show a run's result, its shared context, and when each node worked.

import { elapsed } from "../../base/format.js";
import { seconds } from "../../base/ticks.js";
import { zone } from "../../base/zone.js";
import { lengthOf, spansOf } from "../../features/swarm/canvas-parts.js";
import { group } from "../../features/swarm/fields.js";
import { s } from "../../features/swarm/translation.js";
import { plainButton } from "../../ui/controls.js";
import { partViews } from "../../ui/part.js";
import { showFailure } from "../../ui/toast.js";
import { h, useLayoutEffect, useState } from "../../vendor/preact.js";
import { Branch, valueTree } from "./value.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Chosen } from "../../features/swarm/canvas.js" */
/** @import { FollowedRun, Report } from "./followed-run.js" */

/**
 * @typedef {{followed: FollowedRun, report: Report, nameFor: (id: string | null) => string, choose: (chosen: Chosen) => void}} PaneProps
 */

/** @param {ComponentChildren[]} children */
export function pane(...children) {
  return h("div", { class: "run-pane", tabIndex: 0 }, children);
}

/** @param {{followed: FollowedRun, node: string, result: unknown}} props */
function NodeResult({ followed, node, result }) {
  const [parts, setParts] = useState(/** @type {import("../../base/wire.js").PartPage[]} */ ([]));
  const ask = ({ page } = { page: 0 }) =>
    followed.api.ask("GET", `${followed.path}/result?node=${encodeURIComponent(node)}&page=${page}`);
  const isProse = typeof result === "string";
  useLayoutEffect(() => {
    if (isProse) ask().then((answer) => setParts(answer.parts), showFailure);
  }, [isProse && result]);
  return isProse ? partViews(parts, ask) : valueTree(result);
}

/** Shows the results of the nodes that nothing comes after. @param {PaneProps} props */
export function Result({ followed, report, nameFor }) {
  const final = report.nodes.filter(({ id }) => report.result_nodes.includes(id));
  if (!final.length) return pane(h("p", { class: "empty" }, s("result.none")));
  const shown = final.map(({ id, result }) => {
    const content = h(NodeResult, { key: id, followed, node: id, result });
    return final.length > 1 ? group(nameFor(id), null, content) : content;
  });
  return pane(shown);
}

/** @param {PaneProps} props */
export function Context({ report, nameFor }) {
  const branches = Object.entries(report.context_entries).map(([name, { producer, time }]) =>
    h(Branch, {
      key: name,
      name,
      value: report.context[name],
      about: `${nameFor(producer)} · ${zone.time(Date.parse(time))}`,
      isOpen: true,
    }),
  );
  return pane(
    branches.length ? h("div", { class: "value-tree" }, branches) : h("p", { class: "empty" }, s("context.none")),
  );
}

/** @param {PaneProps} props */
export function Gantt({ followed, report, nameFor, choose }) {
  if (report.nodes.some(({ status }) => status === "running")) seconds.watch();
  const now = followed.api.workspace.source.now();
  const worked = report.nodes
    .map((state) => ({ id: state.id, status: state.status, spans: spansOf(state, now) }))
    .filter(({ spans }) => spans.length)
    .sort((one, other) => one.spans[0].from - other.spans[0].from);
  if (!worked.length) return pane(h("p", { class: "empty" }, s("gantt.none")));
  const first = worked[0].spans[0].from;
  const length = Math.max(1, ...worked.flatMap(({ spans }) => spans.map(({ to }) => to - first)));
  const rows = worked.map(({ id, status, spans }) => {
    const bars = spans.map((span, index) => {
      const style = {
        left: `${(100 * (span.from - first)) / length}%`,
        width: `${(100 * lengthOf([span])) / length}%`,
      };
      return h("i", { class: `is-${index === spans.length - 1 ? status : "stopped"}`, style });
    });
    return plainButton(
      {
        key: id,
        class: "gantt-row",
        title: `${nameFor(id)} · ${s(`node.${status}`)}`,
        onClick: () => choose({ node: id }),
      },
      h("span", { class: "words" }, nameFor(id)),
      h("span", { class: "gantt-track" }, bars),
      h("span", { class: "note" }, elapsed(lengthOf(spans))),
    );
  });
  const axis = h(
    "span",
    { class: "spread" },
    h("time", null, zone.time(first)),
    h("time", null, zone.time(first + length)),
  );
  return pane(h("div", null, h("div", { class: "gantt-row note" }, h("span", null), axis), rows));
}
