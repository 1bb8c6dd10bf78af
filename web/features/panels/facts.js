// These functions word the facts about an agent and its tokens that several panels show.

import { compact } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { h } from "../../vendor/preact.js";

/** @import { Agent, Tokens } from "../../base/wire.js" */

/** Lists pairs of a name and a value, and leaves out any without a value. @param {string[][]} pairs */
export function factList(pairs) {
  const lines = pairs.map(([name, value]) => value && [h("dt", null, name), h("dd", null, value)]);
  return h("dl", { class: "fact-list" }, lines);
}

/** @param {Tokens} usage */
export function usageFacts(usage) {
  return /** @type {(keyof Tokens)[]} */ (Object.keys(usage)).map((name) => [t(`usage.${name}`), compact(usage[name])]);
}

/** @param {Agent} agent */
export function agentName({ parent_agent_id, description, type }) {
  return parent_agent_id ? description || type : t("agent.main");
}
