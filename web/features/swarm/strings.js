import { language, translator } from "../../base/i18n.js";
import { inChinese } from "./messages.js";
import { SWARM_STRINGS } from "./table.js";

/** One of the studio's strings, in the user's language. */
export const s = translator(SWARM_STRINGS);

/** A message of the server, in the user's language. @param {string} message */
export function translated(message) {
  return language === "zh" ? inChinese(message) : message;
}

/** A fault of a design, without the id of its node. @param {import("../../base/wire.js").Fault} fault */
export function faultWords({ node_id: id, message }) {
  return translated(message.replace(`${id}: `, ""));
}
