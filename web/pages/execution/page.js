// This page follows one execution of a swarm, live.

import { drawNow } from "../../base/drawing.js";
import { money } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { costWords, progressOf, runLook, runWord } from "../../base/runs.js";
import { useApi, usePolling } from "../../features/swarm/api.js";
import { Canvas } from "../../features/swarm/canvas.js";
import { linkTo } from "../../features/swarm/fields.js";
import { focusNode, placeholder, studio, useHeading } from "../../features/swarm/frame.js";
import { nameOf, nodesOf } from "../../features/swarm/graph.js";
import { s } from "../../features/swarm/translation.js";
import { button } from "../../ui/controls.js";
import { icon, statusIcon } from "../../ui/icons.js";
import { useKeys } from "../../ui/keys.js";
import { h, useLayoutEffect, useMemo, useSignal, useState } from "../../vendor/preact.js";
import { Cost } from "./cost.js";
import { FollowedRun } from "./followed-run.js";
import { Log } from "./log.js";
import { edgePanel, NodePanel } from "./node-panel.js";
import { Context, Gantt, Result } from "./panes.js";
import { controls, noticesOf, plan } from "./sides.js";

/** @import { Design } from "../../base/wire.js" */
/** @import { Chosen } from "../../features/swarm/canvas.js" */
/** @import { Drawer } from "../../features/swarm/frame.js" */
/** @import { PageProps } from "../page.js" */
/** @import { Report } from "./followed-run.js" */

const PANES = { log: Log, context: Context, gantt: Gantt, cost: Cost, result: Result };
const TABS = /** @type {const} */ (["node", "log", "context", "gantt", "cost", "result"]);

/** @param {{followed: FollowedRun, design: Design, report: Report, page: PageProps}} props */
function RunView({ followed, design, report, page }) {
  const { api } = followed;
  const [chosen, setChosen] = useState(/** @type {Chosen} */ ({ node: report.tested_node ?? undefined }));
  const [tab, setTab] = useState(/** @type {(typeof TABS)[number]} */ (report.tested_node ? "node" : "log"));
  const [highlighted, highlight] = useState(/** @type {string[]} */ ([]));
  const drawer = useSignal(/** @type {Drawer} */ (""));
  /** @param {Chosen} next */
  function show(next) {
    setChosen(next);
    setTab("node");
    drawer.value = "details";
  }
  /** @param {Chosen} next */
  function choose(next) {
    show(next);
    drawNow();
    /** @type {HTMLElement | null} */ (document.querySelector(".drawer-head h2"))?.focus();
  }
  function close() {
    drawer.value = "";
    drawNow();
    focusNode(chosen.node);
  }
  const stalled = page.board.all.filter(({ status }) => status === "stalled").map(({ run_id }) => run_id);
  const states = useMemo(
    () =>
      report.nodes.map((one) => ({
        ...one,
        isStalled: one.status === "running" && !one.request?.backoff && stalled.includes(one.run_id ?? ""),
      })),
    [report, stalled.join()],
  );
  // A node that has failed, has stalled or asks opens by itself, unless the reader is at another that does.
  const needAttention = states
    .filter(({ status, permission, isStalled }) => status === "failed" || permission || isStalled)
    .map(({ id }) => id);
  useLayoutEffect(() => {
    const isTyping = document.activeElement?.matches("textarea, input[type=search]");
    if (needAttention.length && !isTyping)
      show({ node: needAttention.find((id) => id === chosen.node) ?? needAttention[0] });
  }, [needAttention.join()]);
  useLayoutEffect(() => {
    if (report.status !== "done" || tab !== "log") return;
    setTab("result");
    drawer.value ||= "details";
  }, [report.status]);
  useKeys("cards", () => ({ Escape: close }));
  useHeading(api.workspace, `${runWord(report)} · ${report.name}`, progressOf(report));

  const nodes = new Map(nodesOf(design).map((node) => [node.id, node]));
  const node = nodes.get(chosen.node ?? "");
  const state = states.find(({ id }) => id === chosen.node);
  const nameFor = (/** @type {string | null} */ id) => nameOf(nodes.get(id ?? "")) || (id ?? "");
  function pane() {
    if (tab !== "node") return h(PANES[tab], { followed, report, nameFor, choose });
    if (node && state) return h(NodePanel, { key: node.id, followed, node, state, page });
    if (chosen.edge) return edgePanel(design, report, chosen.edge);
    return h("div", { class: "run-pane", tabIndex: 0 }, h("p", { class: "note" }, s("node.choose")));
  }
  const tabs = TABS.map((name) =>
    button({ label: s(name), "aria-pressed": name === tab, onClick: () => setTab(name) }),
  );
  const editLink = { class: "button square", "aria-label": s("design.open"), title: s("design.open") };
  return studio({
    api,
    drawer,
    isRun: true,
    title: [
      h("h1", { class: "words" }, report.name),
      h(
        "span",
        { class: `run-state is-${runLook(report)}`, role: "status" },
        statusIcon(runLook(report)),
        runWord(report),
      ),
    ],
    tools: [
      followed.canAct && controls(followed, report),
      report.swarm_id && linkTo(api.workspace, `/swarms/${report.swarm_id}`, editLink, icon("pencil")),
    ],
    notices: noticesOf(followed, design, report),
    plan: plan(followed, design, report, highlight),
    canvas: h(Canvas, { design, chosen, choose, highlighted, states, fitted: `${drawer.value} ${nodes.size}` }),
    details: [h("div", { class: "run-tabs" }, tabs), pane()],
    state: [
      h("span", null, t("swarm.ended", { done: report.ended_nodes, count: report.all_nodes })),
      h("span", null, s("spent", { amount: costWords(report), budget: money(report.budget_usd) })),
    ],
  });
}

/** @param {PageProps} page */
export function Page(page) {
  const api = useApi(page.workspace);
  const id = page.workspace.location.params.execution ?? "";
  const followed = useMemo(() => new FollowedRun(api, id), [id]);
  const design = followed.design.value;
  const report = followed.report.value;
  const isGoing = report?.status === "running" || report?.status === "paused";
  usePolling(() => followed.refresh(), isGoing ? 250 : 1500, [followed, isGoing]);
  if (design && report && !followed.isMissing.value) return h(RunView, { key: id, followed, design, report, page });
  return placeholder(page.workspace, followed.isMissing.value ? s("missing.run") : t("loading"));
}
