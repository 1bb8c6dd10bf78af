// This module draws one line of a diff: highlighted, and with the words that changed marked.

import { revealInvisible } from "../../ui/marks.js";
import { h } from "../../vendor/preact.js";

/** A token is a piece of a line with one highlighting class. @typedef {{className: string, text: string}} Token */

const WORDS = /[\p{L}\p{N}_]+|\s+|./gsu;
const MAX_LINE_CHARS = 2000;

/**
 * Reads each line's tokens from the HTML that watcher/render has made. That HTML is never put into the page.
 * @param {string[]} pages
 */
export function tokensIn(pages) {
  return pages.flatMap((html) => {
    /** @type {Token[][]} */
    const lines = [[]];
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html.replace(/^<pre/, "<div") });
    for (const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT); walker.nextNode(); )
      for (const [index, text] of (walker.currentNode.textContent ?? "").split("\n").entries()) {
        if (index) lines.push([]);
        const className = walker.currentNode.parentElement?.className.match(/^t-.*/)?.[0] ?? "";
        lines[lines.length - 1].push({ className, text });
      }
    return lines;
  });
}

/**
 * Gives the offsets between which a line differs from its counterpart, or 0 and 0 if they share too little.
 * @param {string} text @param {string} other
 */
export function changedIn(text, other) {
  const own = text.match(WORDS) ?? [];
  const theirs = other.match(WORDS) ?? [];
  const most = Math.min(own.length, theirs.length);
  let head = 0;
  let tail = 0;
  while (head < most && own[head] === theirs[head]) head++;
  while (head + tail < most && own.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const before = own.slice(0, head).join("");
  const after = own.slice(own.length - tail).join("");
  return (before + after).trim() ? [before.length, text.length - after.length] : [0, 0];
}

/** @param {string} text @param {string} className @param {boolean} isChanged */
function drawPiece(text, className, isChanged) {
  if (!text || !(isChanged || className)) return revealInvisible(text);
  return h(isChanged ? "b" : "span", { class: className }, revealInvisible(text));
}

/** @param {string} line @param {Token[] | undefined} tokens @param {string | undefined} other */
export function codeOf(line, tokens, other) {
  const text = line.replace(/\r?\n$/, "");
  if (text.length > MAX_LINE_CHARS) return revealInvisible(`${text.slice(0, MAX_LINE_CHARS)}…`);
  const [from, to] = other === undefined ? [0, 0] : changedIn(text, other.replace(/\r?\n$/, ""));
  const doTokensFit = tokens?.map((token) => token.text).join("") === text;
  let tokenStart = 0;
  return (doTokensFit ? tokens : [{ className: "", text }]).flatMap((token) => {
    const changeStart = Math.max(0, from - tokenStart);
    const changeEnd = Math.max(0, to - tokenStart);
    tokenStart += token.text.length;
    return [
      drawPiece(token.text.slice(0, changeStart), token.className, false),
      drawPiece(token.text.slice(changeStart, changeEnd), token.className, true),
      drawPiece(token.text.slice(changeEnd), token.className, false),
    ];
  });
}
