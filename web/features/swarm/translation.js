// This module gives the studio's strings, and the server's messages about swarms, in the user's language.

import { language, translator } from "../../base/i18n.js";
import { SWARM_STRINGS } from "../../strings/swarm-studio.js";
import { inChinese } from "./server-messages.js";

/** Gives one of the studio's strings, in the user's language. */
export const s = translator(SWARM_STRINGS);

/** Gives a message of the server in the user's language. @param {string} message */
export function translated(message) {
  return language === "zh" ? inChinese(message) : message;
}

/** Words a fault of a design, without the id of its node. @param {import("../../base/wire.js").Fault} fault */
export function faultWords({ node_id: id, message }) {
  return translated(message.replace(`${id}: `, ""));
}
