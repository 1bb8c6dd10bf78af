import { h } from "../base/dom.js";

const EMPHASIS = /(`)([^`\n]+)`|(\*\*)([^*\n]+)\*\*|^(#{1,6} )(.+)/g;
// The line under a table's head, and a fence.
const SCAFFOLDING = /^ *(\|[-:| ]+|```\w*)\n?$/;

/** @param {string} marks */
const hidden = (marks) => h("span", { hidden: "" }, marks);

/** @param {string} text */
function inline(text) {
  const pieces = [];
  let position = 0;
  for (const match of text.matchAll(EMPHASIS)) {
    const [opening, inside] = match.slice(1).filter(Boolean);
    pieces.push(
      text.slice(position, match.index),
      h(opening === "`" ? "code" : "b", "", hidden(opening), inside, !match[5] && hidden(opening)),
    );
    position = match.index + match[0].length;
  }
  return [...pieces, text.slice(position)];
}

/** @param {string} line */
function tableRow(line) {
  const cells = line.split("|");
  return cells.slice(1).flatMap((cell, index) => {
    const isOuter = index === 0 || (index === cells.length - 2 && !cell.trim());
    return [isOuter ? hidden("|") : h("span", "rule", "|"), ...inline(cell)];
  });
}

/** A preview's Markdown, lightly drawn. Hidden marks keep its text as it was written. @param {string} text */
export function emphasised(text) {
  return (text.match(/[^\n]*\n|[^\n]+/g) ?? []).flatMap((line) =>
    SCAFFOLDING.test(line) ? [hidden(line)] : line.startsWith("|") ? tableRow(line) : inline(line),
  );
}
