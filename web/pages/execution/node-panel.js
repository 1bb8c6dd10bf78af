// This panel shows one node of a run, or what passed along one edge.

import { t } from "../../base/i18n.js";
import { seconds } from "../../base/ticks.js";
import { lookOf, stateIcon } from "../../features/swarm/canvas-parts.js";
import { action, group, notice } from "../../features/swarm/fields.js";
import { nameOf, nodeIn } from "../../features/swarm/graph.js";
import { s, translated } from "../../features/swarm/translation.js";
import { Tab } from "../../state/tab.js";
import { segments } from "../../ui/controls.js";
import { effect, h, untracked, useLayoutEffect, useMemo, useState } from "../../vendor/preact.js";
import { GivenResult } from "./given-result.js";
import { valueTree } from "./value.js";

/** @import { Backoff, Design, DesignEdge, DesignNode, NodeState } from "../../base/wire.js" */
/** @import { FollowedRun, Report } from "./followed-run.js" */
/** @import { PageProps } from "../page.js" */

/** Shows the page of a node's session within this one. @param {PageProps & {runId: string}} props */
function NodeTimeline({ runId, ...props }) {
  const { workspace, board, pages } = props;
  const route = /** @type {import("../../state/routes.js").Route} */ (
    workspace.routes.find(({ page }) => page === "session")
  );
  const Session = pages.of(route);
  // The socket follows a session for one tab only.
  const tab = useMemo(
    () => untracked(() => workspace.find(runId) ?? new Tab(workspace.source, runId, { place: { view: "timeline" } })),
    [runId],
  );
  useLayoutEffect(() => {
    pages.load(route);
    const stop = effect(() => {
      const listing = board.all.find(({ run_id }) => run_id === runId);
      untracked(() => {
        tab.takeListing(listing);
        if (listing && tab.session.about.problem === "unknown") tab.subscribe();
      });
    });
    return () => {
      stop();
      tab.hide();
      if (!workspace.find(runId)) tab.close();
    };
  }, [tab]);
  const isThere = Session && tab.session.about.problem !== "unknown";
  return h(
    "div",
    { class: "node-timeline" },
    isThere ? h(Session, { ...props, embedded: tab }) : h("p", { class: "empty" }, t("loading")),
  );
}

/** @param {{followed: FollowedRun, node: DesignNode, state: NodeState}} props */
function Remedies({ followed, node, state }) {
  const [isGiving, setGiving] = useState(false);
  if (isGiving) return h(GivenResult, { followed, node, close: () => setGiving(false) });
  /** @param {"retry" | "assume_done" | "skip" | "rerun"} name @param {string} label */
  const act = (name, label = s(name), more = {}) => action(label, () => followed.act(name, { node_id: node.id }), more);
  const again = { symbol: "restart" };
  const giving = action(s("give"), () => setGiving(true));
  const { status } = state;
  let buttons = [act("skip"), giving];
  if (status === "done" || status === "skipped") buttons = [act("rerun", s("rerun"), again)];
  else if (status !== "running" && state.open_calls.length)
    buttons = [act("assume_done"), act("retry", s("call.again"), again), giving];
  else if (status === "failed" || status === "stopped") {
    const goesOn = state.resumes || state.is_answered;
    buttons.unshift(
      act("retry", s(goesOn ? "run.go.on" : "retry"), { isMain: true, symbol: goesOn ? "play" : "restart" }),
    );
    if (goesOn) buttons.push(act("rerun"));
  }
  return h("div", { class: "buttons" }, buttons);
}

/** @param {{followed: FollowedRun, backoff: Backoff}} props */
function BackoffNotice({ followed, backoff: { status, until } }) {
  seconds.watch();
  const left = Math.max(0, Math.round((until - followed.api.workspace.source.now()) / 1000));
  return notice("info", s("node.backoff.why", { cause: String(status ?? s("node.offline")), seconds: left }));
}

/** @param {{followed: FollowedRun, node: DesignNode, state: NodeState, page: PageProps}} props */
export function NodePanel({ followed, node, state, page }) {
  const [wanted, setWanted] = useState("timeline");
  const { look, detail } = lookOf(state);
  const views = /** @type {const} */ (["timeline", "result"]).map(
    (name) => /** @type {[string, string]} */ ([name, s(name)]),
  );
  const data = [
    (state.status === "done" || state.is_answered) && group(s("result"), null, valueTree(state.result)),
    state.input && group(s("input"), null, valueTree(state.input)),
  ];
  return [
    h(
      "div",
      { class: "node-head" },
      h(
        "header",
        { class: "drawer-head" },
        h(
          "h2",
          { tabIndex: -1 },
          stateIcon(look),
          h("span", { class: "words" }, nameOf(node)),
          h("span", { class: "note" }, detail),
        ),
        state.run_id && segments(s("node"), views, wanted, setWanted),
      ),
      state.status === "failed" && notice(look === "asks" ? "warning" : "failure", translated(state.error ?? "")),
      state.request?.backoff && h(BackoffNotice, { followed, backoff: state.request.backoff }),
      followed.canAct && h(Remedies, { followed, node, state }),
    ),
    state.run_id && wanted === "timeline"
      ? h(NodeTimeline, { key: state.run_id, runId: state.run_id, ...page })
      : h("div", { class: "run-pane", tabIndex: 0 }, data),
  ];
}

/** @param {Design} design @param {Report} report @param {DesignEdge} edge */
export function edgePanel(design, report, { source, target }) {
  const from = report.nodes.find(({ id }) => id === source);
  const to = report.nodes.find(({ id }) => id === target);
  const sender = nodeIn(design, source);
  const taker = nodeIn(design, target);
  const hasPassed = from?.taken.includes(target) || (taker?.type === "supervisor" && from?.status === "done");
  const passed = [
    group(s("source.result", { name: nameOf(sender) }), null, valueTree(from?.result ?? null)),
    to?.input && taker?.inputMappings.length
      ? group(`${s("input")} · ${nameOf(taker)}`, null, valueTree(to.input))
      : null,
  ];
  return h(
    "div",
    { class: "run-pane", tabIndex: 0 },
    h(
      "header",
      { class: "drawer-head" },
      h("h2", { tabIndex: -1 }, s("edge", { source: nameOf(sender), target: nameOf(taker) })),
    ),
    hasPassed ? passed : h("p", { class: "note" }, s("edge.nothing")),
  );
}
