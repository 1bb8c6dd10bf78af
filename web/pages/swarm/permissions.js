// This module lists what a design may do when it runs, and has a person confirm that for an imported one.

import { money } from "../../base/format.js";
import { toolName } from "../../features/swarm/canvas-parts.js";
import { action } from "../../features/swarm/fields.js";
import { s } from "../../features/swarm/translation.js";
import { segments } from "../../ui/controls.js";
import { showSheet } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";

/** @import { Design } from "../../base/wire.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Draft } from "./draft.js" */

const BASH_USES = /** @type {const} */ (["off", "ask", "sandbox"]);

/** @param {{draft: Draft}} props */
export function PermissionList({ draft }) {
  const design = /** @type {Design} */ (draft.design.value);
  const { nodes } = design.topology;
  const tools = new Set(nodes.flatMap((node) => (node.type === "tool" ? [node.tool] : node.tools)));
  const has = (/** @type {string[]} */ ...names) => names.some((name) => tools.has(name));
  const writesFiles = nodes.some(({ outputMappings }) => outputMappings.some(({ to }) => to.startsWith("file:")));
  /** @type {(symbol: IconName, words: string) => import("preact").VNode<any>} */
  const line = (symbol, words) => h("li", null, icon(symbol), words);
  const setBash = (/** @type {Design["bash"]} */ bash) =>
    draft.edit((own) => {
      own.bash = bash;
    });
  return [
    h(
      "ul",
      { class: "powers" },
      (has("Read", "Glob", "Grep") || design.global_supervisor_agent) && line("file", s("power.read")),
      (has("Write", "Edit") || writesFiles) && line("pencil", s("power.write")),
      has("WebSearch") && line("search", s("power.search")),
      has("WebFetch") && line("globe", s("power.fetch")),
      [...tools]
        .filter((name) => name.startsWith("mcp__"))
        .map((name) => line("plug", s("power.mcp", { name: toolName(name) }))),
      line("coin", s("power.spend", { amount: money(design.budgetUsd) })),
    ),
    has("Bash") &&
      h(
        "form",
        { class: "buttons" },
        icon("terminal"),
        s("bash"),
        segments(
          s("bash"),
          BASH_USES.map((use) => [use, s(`bash.${use}`)]),
          design.bash,
          setBash,
        ),
      ),
  ];
}

/**
 * Calls `run` once the design is saved and, if it was imported, a person has seen what it may do.
 * @param {Draft} draft @param {() => Promise<unknown>} run
 */
export async function runOnceReviewed(draft, run) {
  if (!draft.design.peek()?.imported) return draft.saved().then(run);
  showSheet("sheet", s("powers"), (close) => {
    const confirmed = () => {
      close();
      draft.edit((design) => {
        design.imported = false;
      });
      return draft.saved().then(run);
    };
    const buttons = h(
      "div",
      { class: "buttons" },
      action(s("start"), confirmed, { isMain: true }),
      action(s("cancel"), close),
    );
    return [h("p", null, s("powers.imported")), h(PermissionList, { draft }), buttons];
  });
}
