// This module draws the Markdown of a closed card's preview lightly, by making elements and never HTML.

import { el } from "./elements.js";

// The end of a preview may have cut off the closing mark.
const EMPHASIS =
  /(`)([^`\n]+)(`|(?=…$))|(\*\*)([^*\n]+)(\*\*|\*?(?=…$))|^(#{1,6} )(.+)|(\[)([^\]\n]+)(\]\([^)\s]*(?:\)|(?=…$)))/g;
const FENCE = /^ *`{3,}[\w+#-]*\s*$/;
const TABLE_RULE = /^\|[-:| ]+\s*$/;
const CELL = /\|((?:`[^`]*`|\\\||[^|])*)/g;

/** @param {string} marks */
const hidden = (marks) => el("span", { hidden: "" }, marks);

/** @param {string} opening */
function tagFor(opening) {
  if (opening === "`") return "code";
  return opening === "[" ? "u" : "b";
}

/** @param {string} text @returns {(string | HTMLElement)[]} */
function inline(text) {
  const pieces = [];
  let position = 0;
  for (const match of text.matchAll(EMPHASIS)) {
    const [opening, inside, closing = ""] = match.slice(1).filter(Boolean);
    const content = opening === "`" ? [inside] : inline(inside);
    pieces.push(
      text.slice(position, match.index),
      el(tagFor(opening), "", hidden(opening), ...content, hidden(closing)),
    );
    position = match.index + match[0].length;
  }
  return [...pieces, text.slice(position)];
}

/** @param {string} line */
function tableRow(line) {
  const cells = [...line.matchAll(CELL)];
  return cells.flatMap(([, cell], index) => {
    const isOuter = index === 0 || (index === cells.length - 1 && !cell.trim());
    return [isOuter ? hidden("|") : el("span", "rule", "|"), ...inline(cell)];
  });
}

/** Draws a preview. Its Markdown marks are only hidden, so its text stays as it was written. @param {string} text */
export function emphasised(text) {
  let isCode = false;
  let rows = 0;
  return (text.match(/[^\n]*\n|[^\n]+/g) ?? []).flatMap((line) => {
    rows = line.startsWith("|") ? rows + 1 : 0;
    if (FENCE.test(line)) {
      isCode = !isCode;
      return [hidden(line)];
    }
    if (isCode) return [line];
    if (rows === 2 && TABLE_RULE.test(line)) return [hidden(line)];
    return rows ? tableRow(line) : inline(line);
  });
}
