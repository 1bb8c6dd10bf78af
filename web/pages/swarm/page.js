// This page is the editor of one design.

import { drawNow } from "../../base/drawing.js";
import { t } from "../../base/i18n.js";
import { newId } from "../../base/values.js";
import { notices, useApi, usePolling } from "../../features/swarm/api.js";
import { Canvas } from "../../features/swarm/canvas.js";
import { TYPE_ICONS } from "../../features/swarm/canvas-parts.js";
import { action, notice, textField, tool } from "../../features/swarm/fields.js";
import {
  focusNode,
  isWide,
  placeholder,
  serverDown,
  serversOf,
  studio,
  useHeading,
} from "../../features/swarm/frame.js";
import { layered, nodeIn } from "../../features/swarm/graph.js";
import { readOnlyNotice } from "../../features/swarm/setup.js";
import { faultWords, s, translated } from "../../features/swarm/translation.js";
import { button, iconButton } from "../../ui/controls.js";
import { statusIcon } from "../../ui/icons.js";
import { useKeys } from "../../ui/keys.js";
import { h, useMemo, useRef, useSignal, useState } from "../../vendor/preact.js";
import { editingOf, showMore } from "./commands.js";
import { Draft } from "./draft.js";
import { addNode, isSameEdge, place, unusedId } from "./edits.js";
import { EdgeForm, NodeForm } from "./node-form.js";
import { runOnceReviewed } from "./permissions.js";
import { Overview, Plan, requestDesign } from "./sides.js";

/** @import { Design } from "../../base/wire.js" */
/** @import { Designing } from "../../features/swarm/api.js" */
/** @import { Chosen } from "../../features/swarm/canvas.js" */
/** @import { Drawer } from "../../features/swarm/frame.js" */
/** @import { PageProps } from "../page.js" */
/** @import { Props } from "./node-form.js" */

const STAGES = /** @type {const} */ (["todos", "graph", "skills"]);

/** @param {Draft} draft @param {Designing} designing */
function designingCard(draft, { stage, done, of, words, error }) {
  /** @type {Designing["stage"][]} */
  const stages = stage === "revision" ? [stage] : [...STAGES];
  /** @param {Designing["stage"]} name */
  function statusOf(name) {
    if (name === stage) return error ? "failed" : "running";
    return stages.indexOf(name) < stages.indexOf(stage) ? "done" : "pending";
  }
  const lines = stages.map((name) => {
    const status = statusOf(name);
    const count = name === stage && of > 1 && h("span", { class: "note" }, `${done}/${of}`);
    return h("li", { "data-status": status }, statusIcon(status), s(`stage.${name}`), count);
  });
  const cancel = () => draft.api.ask("DELETE", `${draft.path}/design`).then(() => draft.sync());
  const again =
    error &&
    action(s("retry"), () => requestDesign(draft, words && (draft.revisionRequest.peek() || words)), { isMain: true });
  return h(
    "div",
    { class: "designing" },
    h("h2", null, s(error ? "design.failed" : "designing")),
    h("ol", { "aria-live": "polite" }, lines),
    error && notice("failure", translated(error)),
    draft.api.canAct && h("div", { class: "buttons" }, again, action(s("cancel"), cancel)),
  );
}

/**
 * Starts a run and goes to its page. A run that starts paused takes one step.
 * @param {Draft} draft @param {boolean} paused
 */
function start(draft, paused) {
  const { api } = draft;
  return runOnceReviewed(draft, async () => {
    if (draft.isStarting) return;
    draft.isStarting = true;
    try {
      const { id } = await api.ask("POST", `${draft.path}/executions`, { paused });
      if (paused) await api.ask("POST", `/api/executions/${id}/actions`, { id: newId(), action: "step" });
      api.workspace.go(`/executions/${id}`);
    } catch (error) {
      draft.isStarting = false;
      throw error;
    }
  });
}

/** @param {Props} props @param {string | undefined} near is the node that is open */
function canvasTools({ draft, design, choose }, near) {
  /** @param {"agent" | "decision" | "tool" | "supervisor"} type */
  function adding(type) {
    const onClick = () => {
      const id = unusedId(design, type);
      draft.edit((own) => addNode(own, id, type, near));
      choose({ node: id });
    };
    const label = s(`type.${type}`);
    return button({
      symbol: TYPE_ICONS[type],
      label,
      "aria-label": s("add", { what: label }),
      title: s("add", { what: label }),
      onClick,
    });
  }
  function tidy() {
    draft.edit((own) => place(own, layered(own)));
    draft.refits.value++;
  }
  return h(
    "div",
    { class: "canvas-tools" },
    [adding("agent"), adding("decision"), adding("tool"), !design.global_supervisor_agent && adding("supervisor")],
    h("hr", null),
    tool("swarm", s("tidy"), tidy),
    tool("undo", s("undo"), () => draft.undo(), { disabled: !draft.past.length }),
    tool("redo", s("redo"), () => draft.redo(), { disabled: !draft.future.length }),
  );
}

/** @param {Props} props */
function noticesOf({ draft, design }) {
  const { api, state } = draft;
  const resolving = [
    action(s("conflict.mine"), () => draft.resolve(true)),
    action(s("conflict.theirs"), () => draft.resolve(false)),
  ];
  function dismiss() {
    if (notices.delete(draft.id)) draft.refits.value++;
  }
  const lost = notices.get(draft.id) ?? [];
  const warnings = draft.warnings.value;
  return [
    readOnlyNotice(api),
    state.value === "conflict" && notice("warning", s("conflict"), resolving),
    state.value === "refused" && notice("failure", s("refused", { why: draft.refusal })),
    state.value === "missing" && notice("failure", s("missing.design")),
    lost.length > 0 && notice("info", lost.slice(-5).join(" · "), tool("cross", t("close"), dismiss)),
    warnings.length > 0 && notice("warning", warnings.slice(0, 3).map(translated).join(" · ")),
    serversOf(design).map((name) => api.settings.value?.servers[name]?.fault && serverDown(api, name)),
  ];
}

/** @param {{draft: Draft, design: Design}} props */
function Editor({ draft, design }) {
  const { api } = draft;
  const [chosen, setChosen] = useState(/** @type {Chosen} */ ({}));
  const [highlighted, highlight] = useState(/** @type {string[]} */ ([]));
  const openings = useRef(0);
  const [unfinishedRun, setUnfinishedRun] = useState(/** @type {string | undefined} */ (undefined));
  usePolling(async () => {
    /** @type {{executions: import("../../base/wire.js").Run[]}} */
    const { executions } = await api.ask("GET", `/api/executions?swarm=${draft.id}`);
    const last = executions.find(({ tested_node }) => !tested_node);
    setUnfinishedRun(last && last.status !== "done" && last.status !== "stopped" ? last.id : undefined);
  }, 3000);
  const drawer = useSignal(/** @type {Drawer} */ (""));
  /** @param {Chosen} next */
  function choose(next) {
    setChosen(next);
    // A node that was only renamed keeps its drawer as it is, with the focus.
    if (next.was) return;
    openings.current++;
    drawer.value = next.node || next.edge ? "details" : "";
    drawNow();
    /** @type {HTMLElement | null} */ (document.querySelector(".drawer-head h2"))?.focus();
  }
  function close() {
    choose({});
    focusNode(chosen.node);
  }
  useKeys("page", () => ({
    Escape: close,
    "Ctrl+z": () => draft.undo(),
    "Ctrl+y": () => draft.redo(),
    "Ctrl+Z": () => draft.redo(),
  }));
  const title = design.name || design.taskDescription.slice(0, 80) || s("untitled");
  useHeading(api.workspace, title);
  const editing = useMemo(() => editingOf(draft, choose), [draft]);
  const props = { draft, design, choose: (/** @type {Chosen} */ next) => (next.node ? choose(next) : close()) };
  const node = nodeIn(design, chosen.node ?? null);
  const edge = design.topology.edges.find((one) => chosen.edge && isSameEdge(one, chosen.edge));
  const faults = draft.faults.value;
  const designing = draft.designing.value;
  const state = draft.state.value;
  const isOff = { disabled: faults.length > 0 && state === "saved", title: faults[0] && faultWords(faults[0]) };
  const rename = (/** @type {string} */ name) =>
    draft.edit((own) => {
      own.name = name;
    }, "name");
  const isBlank = !design.topology.nodes.length;
  function showPlan() {
    drawer.value = "plan";
  }
  function details() {
    if (node) return h(NodeForm, { key: openings.current, ...props, node });
    if (edge) return h(EdgeForm, { ...props, edge });
    return h(Overview, props);
  }
  return studio({
    api,
    drawer,
    title: h(
      "h1",
      { "aria-label": title },
      textField(design.name, rename, { "aria-label": s("name"), placeholder: title, disabled: !api.canAct }),
    ),
    tools: [
      api.canAct && action(s("start"), () => start(draft, false), { symbol: "play", isMain: true, ...isOff }),
      api.canAct && action(s("step"), () => start(draft, true), { symbol: "next", ...isOff }),
      iconButton({ symbol: "dots", label: s("more"), onClick: (event) => showMore(draft, event) }),
    ],
    notices: [
      noticesOf(props),
      unfinishedRun &&
        api.canAct &&
        notice(
          "info",
          s("run.unfinished"),
          action(s("run.back"), () => api.workspace.go(`/executions/${unfinishedRun}`)),
        ),
    ],
    plan: h(Plan, { draft, design, highlight }),
    canvas: [
      api.canAct && !(designing && isBlank) && canvasTools(props, chosen.node),
      h(Canvas, {
        key: "canvas",
        design,
        chosen,
        choose,
        highlighted,
        faults,
        fitted: draft.refits.value,
        editing: api.canAct ? editing : undefined,
      }),
      designing
        ? designingCard(draft, designing)
        : isBlank &&
          h(
            "div",
            { class: "canvas-hint" },
            h("p", null, s("canvas.empty")),
            !isWide.value && action(s("plan"), showPlan),
          ),
    ],
    details: details(),
    state: h(
      "span",
      { role: "status", "data-save": state },
      state === "saved" || state === "saving" || state === "unsent" ? s(state) : "",
    ),
  });
}

/** @param {PageProps} props */
export function Page({ workspace }) {
  const api = useApi(workspace);
  const id = workspace.location.params.swarm ?? "";
  const draft = useMemo(() => new Draft(api, id), [id]);
  const isDesigning = Boolean(draft.designing.value);
  usePolling(() => draft.sync(), isDesigning ? 300 : 1500, [draft, isDesigning]);
  const design = draft.design.value;
  if (design) return h(Editor, { key: id, draft, design });
  return placeholder(workspace, draft.state.value === "missing" ? s("missing.design") : t("loading"));
}
