// This module translates the server's English messages about swarms, by matching them against a table of patterns.
// It stands apart from translation.js, because the board loads it alone when a run has failed.

import { literally } from "../../base/words.js";
import { MESSAGES } from "../../strings/swarm-messages.js";

const GAP = /(\{[*+]?\})/;

/** @param {[string, string]} message */
function compiled([english, chinese]) {
  const pieces = english.split(GAP);
  const source = pieces.map((piece) => {
    if (piece === "{}") return "((?:(?!: |; ).)+?)";
    return GAP.test(piece) ? "(.*?)" : literally(piece);
  });
  const gaps = pieces.filter((piece) => GAP.test(piece));
  return { pattern: new RegExp(`^${source.join("")}$`), gaps, chinese, length: english.length - gaps.join("").length };
}

// The pattern with the most words of its own is the most exact.
const PATTERNS = MESSAGES.map(compiled).sort((one, other) => other.length - one.length);

/**
 * Translates a message of the server. One that fits no pattern, such as a provider's own words, stays as it is.
 * @param {string} message @returns {string}
 */
export function inChinese(message) {
  for (const { pattern, gaps, chinese } of PATTERNS) {
    const found = message.match(pattern);
    if (!found) continue;
    const fillings = gaps.map((gap, index) => (gap === "{+}" ? inChinese(found[index + 1]) : found[index + 1]));
    return chinese.replaceAll("{}", () => fillings.shift() ?? "");
  }
  return message;
}
