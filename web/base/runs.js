// These functions sum up an execution of a swarm: its status, its progress and its cost.

import { money } from "./format.js";
import { t } from "./i18n.js";

/** @import { Run, Spending } from "./wire.js" */

/** Gives the status whose icon and colour a run is shown with. @param {Run} run */
export function runLook({ status, needs_you }) {
  if (needs_you) return "needs_you";
  return status === "paused" ? "pending" : status;
}

/** @param {Run} run */
export function runWord({ status, needs_you }) {
  return needs_you ? t("status.needs_you") : t(`swarm.${status}`);
}

/** Gives the share of a run's nodes that have ended, in percent. @param {Run} run */
export function progressOf({ ended_nodes, all_nodes }) {
  return Math.floor((100 * ended_nodes) / (all_nodes || 1));
}

/** Words a run's cost. A sum that leaves out tokens with no price gets a plus. @param {Spending} spending */
export function costWords({ cost_usd: usd, unpriced }) {
  if (!Object.keys(unpriced).length) return money(usd);
  return usd > 0 ? `${money(usd)}+` : t("spending.unpriced");
}
