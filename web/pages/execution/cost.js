// This pane shows what a run has cost, node by node.

import { compact, money } from "../../base/format.js";
import { costWords } from "../../base/runs.js";
import { notice } from "../../features/swarm/fields.js";
import { s } from "../../features/swarm/translation.js";
import { h } from "../../vendor/preact.js";
import { pane } from "./panes.js";

/** @import { Spending } from "../../base/wire.js" */
/** @import { Report } from "./followed-run.js" */
/** @import { PaneProps } from "./panes.js" */

/** Gives the sum that counts against the budget. @param {Report} report */
export function countedUsd({ cost_usd: priced, unpriced_usd: unpriced }) {
  return priced + unpriced;
}

/** @param {Report} report */
export function spentWords(report) {
  const amount = money(report.cost_usd);
  const budget = money(report.budget_usd);
  if (!report.unpriced_tokens) return s("spent", { amount, budget });
  const spent = s("unpriced.spent", { amount, tokens: compact(report.unpriced_tokens) });
  return s("unpriced.counted", { spent, amount: money(countedUsd(report)), budget });
}

/** @param {string} model */
function priceAdvice(model) {
  const command = `watcher config prices '${model.replaceAll("'", "'\\''")} 0 0'`;
  return notice("info", [s("unpriced.why", { model }), " ", h("code", null, command)]);
}

/** @param {Spending} spending */
function unpricedTokens({ unpriced }) {
  const counts = Object.values(unpriced).flat();
  return counts.reduce((sum, count) => sum + count, 0);
}

/**
 * Gives what the run's sums hold beyond its rows, which was spent by nodes that the design no longer has.
 * @param {Report} report @param {Spending[]} rows
 */
function remainder(report, rows) {
  /** @param {(row: Spending) => number} figure */
  function rest(figure) {
    const left = rows.reduce((sum, row) => sum - figure(row), figure(report));
    return Math.max(0, left);
  }
  return {
    cost_usd: rest((row) => row.cost_usd),
    tokens: rest((row) => row.tokens),
    unpriced: rest(unpricedTokens) > 0 ? report.unpriced : {},
  };
}

/** @param {PaneProps} props */
export function Cost({ report, nameFor }) {
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, ...cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h(tag, null, cell)),
    );
  /** @type {(Spending & {name: string})[]} */
  const rows = report.nodes.map((node) => ({ ...node, name: nameFor(node.id) }));
  rows.sort((one, other) => other.cost_usd - one.cost_usd || other.tokens - one.tokens);
  if (report.designing) rows.push({ ...report.designing, name: s("designing") });
  rows.push({ ...remainder(report, rows), name: s("cost.removed") });
  const paid = rows.filter(({ tokens, cost_usd: usd }) => tokens || usd > 1e-6);
  const tokens = paid.reduce((sum, one) => sum + one.tokens, 0);
  const words = spentWords(report);
  return pane(
    h(
      "div",
      null,
      h("b", null, words),
      h("progress", { value: countedUsd(report), max: report.budget_usd, "aria-label": words }),
    ),
    Object.keys(report.unpriced).map(priceAdvice),
    h(
      "table",
      { class: "cost-table" },
      h("thead", null, row("th", s("type.agent"), s("tokens"), s("cost"))),
      h(
        "tbody",
        null,
        paid.map((one) => row("td", one.name, compact(one.tokens), costWords(one))),
      ),
      h("tfoot", null, row("td", s("total"), compact(tokens), costWords(report))),
    ),
  );
}
