// The frame is what the editor and a run have in common: a head, a side on each hand of the canvas, and a status bar.

import { money } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { classes } from "../../ui/classes.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { atLeast } from "../../ui/sizes.js";
import { h, useLayoutEffect } from "../../vendor/preact.js";
import { action, linkTo, notice, tool } from "./fields.js";
import { s, translated } from "./translation.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Signal } from "@preact/signals" */
/** @import { Design } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { SwarmApi } from "./api.js" */

/** This names the side that is open as a drawer. @typedef {"" | "plan" | "details"} Drawer */

// studio.css has the same figure.
export const isWide = atLeast(1280);

/** @param {Workspace} workspace @param {string} title @param {number} [progress] */
export function useHeading(workspace, title, progress) {
  useLayoutEffect(() => {
    workspace.heading.value = { title, progress };
    return () => {
      workspace.heading.value = null;
    };
  }, [title, progress]);
}

/** @param {Design} design */
export function serversOf({ topology }) {
  const tools = topology.nodes.flatMap((node) => [...node.tools, node.tool]);
  return [...new Set(tools.flatMap((name) => name.match(/^mcp__(.+?)__/)?.[1] ?? []))];
}

/**
 * Says that an MCP server is down, with a button that tries it again and, once it answers, calls `then`.
 * @param {SwarmApi} api @param {string} name @param {() => unknown} [then]
 */
export function serverDown(api, name, then) {
  async function retry() {
    if (api.settings.value?.servers[name]) await api.change("POST", `/servers/${name}/test`);
    const fault = api.settings.value?.servers[name]?.fault;
    if (fault) throw new Error(translated(fault));
    await then?.();
  }
  return notice("warning", s("server.down", { name }), api.canAct && action(s("retry"), retry));
}

/** @param {SwarmApi} api @param {ComponentChildren} state */
function statusBar(api, state) {
  const servers = Object.values(api.settings.value?.servers ?? {});
  const balance = api.account.value?.balance_usd ?? null;
  const symbol = servers.some(({ fault }) => fault) ? "warning" : "plug";
  const label = s("servers", { count: servers.length });
  return h(
    "div",
    { class: "studio-status" },
    api.canAct
      ? button({ symbol, label, title: s("setup"), onClick: api.workspace.showSettings })
      : h("span", null, label),
    balance !== null && h("span", null, s("balance", { amount: money(balance) })),
    state,
  );
}

/** @param {Workspace} workspace @param {string} words */
export function placeholder(workspace, words) {
  return h(
    "div",
    { class: "empty" },
    h("h1", null, words),
    linkTo(workspace, "/swarms", { class: "link" }, t("swarms")),
  );
}

/**
 * @param {{api: SwarmApi, drawer: Signal<Drawer>, isRun?: boolean} &
 *   Record<"title" | "tools" | "notices" | "plan" | "canvas" | "details" | "state", ComponentChildren>} given
 */
export function studio({ api, drawer, isRun, title, tools, notices, plan, canvas, details, state }) {
  /** @param {Drawer} name @param {"list" | "sidebar"} symbol */
  function toggle(name, symbol) {
    if (!name || isWide.value) return null;
    const switchDrawer = () => {
      drawer.value = drawer.value === name ? "" : name;
    };
    return tool(symbol, s(name), switchDrawer, { "aria-pressed": drawer.value === name });
  }
  /** @param {"plan" | "details"} name @param {ComponentChildren} content */
  const side = (name, content) =>
    (isWide.value || drawer.value === name) &&
    h("section", { key: name, class: `studio-${name}`, "aria-label": s(name) }, content);
  return h(
    "div",
    { class: classes("studio", isRun && "is-run", !isWide.value && drawer.value && `shows-${drawer.value}`) },
    h(
      "div",
      { class: "studio-head" },
      linkTo(
        api.workspace,
        "/swarms",
        { class: "button square", "aria-label": t("swarms"), title: t("swarms") },
        icon("back"),
      ),
      title,
      h("div", { class: "studio-tools" }, tools),
      toggle("plan", "list"),
      toggle("details", "sidebar"),
    ),
    h("div", { class: "studio-notices" }, notices),
    side("plan", plan),
    h("div", { key: "stage", class: "studio-stage" }, canvas),
    side("details", details),
    statusBar(api, state),
  );
}

/** @param {string | undefined} id @returns {HTMLElement | null} */
export function boxOf(id) {
  return document.querySelector(`[data-swarm-node="${CSS.escape(id ?? "")}"]`);
}

/**
 * Focuses a node, so that the keyboard goes on from there when its drawer has closed.
 * @param {string | undefined} id
 */
export function focusNode(id) {
  boxOf(id)?.parentElement?.focus();
}
