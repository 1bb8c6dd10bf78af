// An execution of a swarm, in a word and a figure.

import { money } from "./format.js";
import { t } from "./i18n.js";

/** @import { Run, Spending } from "./wire.js" */

/** @param {Run} run */
export function runLook({ status, needs_you }) {
  return needs_you ? "needs_you" : status === "paused" ? "pending" : status;
}

/** @param {Run} run */
export function runWord({ status, needs_you }) {
  return needs_you ? t("status.needs_you") : t(`swarm.${status}`);
}

/** The share of its nodes that have ended, in percent. @param {Run} run */
export function progressOf({ ended_nodes, all_nodes }) {
  return Math.floor((100 * ended_nodes) / (all_nodes || 1));
}

/** A sum that leaves out tokens with no price gets a plus. @param {Spending} spending */
export function costWords({ cost_usd: usd, unpriced }) {
  if (!Object.keys(unpriced).length) return money(usd);
  return usd > 0 ? `${money(usd)}+` : t("spending.unpriced");
}
