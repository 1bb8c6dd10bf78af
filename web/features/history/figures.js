// These functions draw the figures, links and caveats that the board and the usage page share.

import { compact, money } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { sessionPath } from "../../state/address.js";
import { inPage } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";

/** @import { ComponentChildren } from "preact" */
/** @import { HistoryState, Usage } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/** @param {Usage} usage */
export function tokensIn(usage) {
  return usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens + usage.output_tokens;
}

/** @param {Usage} usage */
export function unpricedInWords({ cost_usd, unpriced_tokens }) {
  const key = cost_usd === null ? "spending.unpriced.all" : "spending.unpriced.more";
  return unpriced_tokens ? t(key, { tokens: compact(unpriced_tokens) }) : "";
}

/** A plus says that some tokens have no price. @param {Usage} usage */
export function costInWords({ cost_usd, unpriced_tokens }) {
  return cost_usd === null ? t("spending.unpriced") : money(cost_usd) + (unpriced_tokens ? "+" : "");
}

/** @param {Usage} usage */
export function cost(usage) {
  const words = costInWords(usage);
  return usage.unpriced_tokens ? h("span", { class: "unpriced", title: unpricedInWords(usage) }, words) : words;
}

/**
 * @param {Workspace} workspace
 * @param {string} href
 * @param {Record<string, unknown>} attributes
 * @param {ComponentChildren[]} children
 */
export function link(workspace, href, attributes, ...children) {
  return h("a", { href, onClick: inPage(() => workspace.go(href)), ...attributes }, ...children);
}

/**
 * Makes a link to a step of a stored session, or to the session itself. Once its log is deleted, the words stand alone.
 * @param {Workspace} workspace
 * @param {{run_id: string, node_id?: string, deleted: boolean}} step
 * @param {Record<string, unknown>} attributes
 * @param {ComponentChildren[]} children
 */
export function stepLink(workspace, { run_id, node_id: card, deleted }, attributes, ...children) {
  if (deleted) return h("span", attributes, ...children, " ", h("span", { class: "tag" }, t("deleted")));
  const href = sessionPath(run_id, card && `card=${encodeURIComponent(card)}`);
  const onClick = inPage(() => workspace.open(run_id, card ? { card } : undefined));
  return h("a", { href, onClick, ...attributes }, ...children);
}

/**
 * Shows whatever keeps the figures from being complete.
 * @param {HistoryState} history @param {string} [error] @param {string | null} [more] another fault
 */
export function caveats({ indexing, warning }, error, more) {
  /** @param {string} words */
  const fault = (words) => h("p", { class: "caveat is-fault" }, icon("warning"), h("span", null, words));
  const partial = indexing !== null && t("history.indexing", { percent: Math.min(99, Math.floor(100 * indexing)) });
  return h(
    "div",
    { role: "status" },
    error && fault(error),
    warning && fault(warning),
    more && fault(more),
    partial && !error && h("p", { class: "caveat is-partial" }, icon("spinner"), h("span", null, partial)),
  );
}
