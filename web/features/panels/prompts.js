// This part of the Overview is an outline of what the user asked, with what each prompt has cost.

import { money } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { zone } from "../../base/zone.js";
import { plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";

/** @import { Card, CostSection, SpentBefore } from "../../base/wire.js" */
/** @import { SessionState } from "../../state/session.js" */
/** @import { Drawing } from "./section.js" */

/** @typedef {{around?: string, before: number, after: number}} Stretch */

const PAGE = 150;
// The history and the open session round their sums apart, so they can differ by this much.
const ROUNDING_USD = 0.000005;

/**
 * Gives what was spent from each prompt until the next, by its card, where all of that has a price. What a fork
 * has inherited comes first in its log and is left out, so these add up to the session's own cost.
 * @param {SpentBefore[]} spent @param {CostSection} section
 */
function costsOf(spent, { cost: { estimate_usd: total }, inherited_usd: inherited = 0 }) {
  /** @type {Map<string, number>} */
  const costs = new Map();
  for (const [index, { node_id, usd }] of spent.entries()) {
    const after = index + 1 < spent.length ? spent[index + 1].usd : total;
    if (usd === null || after === null) continue;
    const own = after - Math.max(usd, inherited);
    if (own > ROUNDING_USD) costs.set(node_id, own);
  }
  return costs;
}

/** @param {SessionState} session @param {Stretch} stretch */
export async function askPrompts(session, stretch) {
  const filter = { kinds: [/** @type {const} */ ("User_Query")] };
  const [page, { node: first }, { prompts: spent }] = await Promise.all([
    session.ask("filtered", { filter, ...stretch }),
    session.ask("nearest", { filter, from: 0, direction: 0 }),
    session.ask("spend", {}),
  ]);
  return { ...page, first, spent };
}

/**
 * The first prompt is always listed, since it says what the session is for.
 * @param {Awaited<ReturnType<typeof askPrompts>>} prompts @param {CostSection} cost
 * @param {Drawing<Stretch>} drawing
 */
export function promptsView({ first, nodes, earlier, later, spent }, cost, { session, jumps, choose, choices }) {
  if (!nodes.length) return null;
  const back = () =>
    choose({ around: choices.before < PAGE && !later ? undefined : nodes[0].id, before: PAGE, after: 0 });
  const costs = costsOf(spent, cost);
  const on = () => choose({ around: nodes.at(-1)?.id, before: 0, after: PAGE });
  const cards = earlier && first ? [first, ...nodes] : nodes;
  const days = cards.map(({ timestamp }) => timestamp && zone.day(Date.parse(timestamp)));
  const hasDays = new Set(days).size > 1;
  /** @param {Card} card @param {number} index */
  const line = ({ id, timestamp, preview }, index) => [
    hasDays && days[index] !== days[index - 1] && h("p", { key: `day ${id}`, class: "note prompt-day" }, days[index]),
    plainButton(
      { key: id, class: "entry prompt", onClick: () => jumps.reveal(id) },
      h("time", { class: "facts" }, zone.time(Date.parse(timestamp ?? ""))),
      h("span", { class: "words" }, preview),
      costs.has(id) && h("span", { class: "facts figure", title: t("prompt.cost") }, money(costs.get(id) ?? 0)),
    ),
    earlier && index === 0 && plainButton({ key: "back", class: "more", onClick: back }, t("prompts.earlier")),
  ];
  // The conversation has the prompts already, so they are folded, unless the Overview has nothing else to show.
  return h(
    "details",
    { open: session.about.excerpt?.messages_only, "data-heading": "prompts" },
    h(
      "summary",
      { class: "spread" },
      h("h3", null, t("kinds.User_Query")),
      h("span", { class: "facts" }, icon("chevron")),
    ),
    cards.flatMap(line),
    later && plainButton({ class: "more", onClick: on }, t("prompts.later")),
  );
}
