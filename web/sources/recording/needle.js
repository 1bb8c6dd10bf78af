// A needle finds a query's words in a text, exactly as watcher/analysis/needle.py does.

import { inEitherForm, literally } from "../../base/words.js";

const INLINE_MARKS = "*`~[\\";
const BLOCK_MARKS = "|#>";
const LINK_TARGET = String.raw`\]\([^)\s]{0,500}\)`;
const ALPHANUMERIC = /^[\p{L}\p{N}]+$/u;

/**
 * Gives a pattern for the Markdown that may stand between two characters on the screen.
 * @param {string} before @param {string} after
 */
function marksBetween(before, after) {
  const marks = INLINE_MARKS + (ALPHANUMERIC.test(before + after) ? "" : "_");
  if (after === " ") return `[${literally(marks)}]{0,6}(?:${LINK_TARGET})?`;
  if (before === " ") return `[\\s${literally((marks + BLOCK_MARKS).replace(after, ""))}]{0,80}`;
  const inline = `[${literally(marks.replace(after, ""))}]{0,6}`;
  return `${inline}(?:${LINK_TARGET}${inline})?`;
}

export class Needle {
  #plain;
  #marked;

  /** @param {string} query */
  constructor(query) {
    const words = query.normalize().toLowerCase().trim().split(/\s+/);
    const chars = [...words.join(" ")];
    const pieces = chars.map(
      (char, index) =>
        (index ? marksBetween(chars[index - 1], char) : "") + (char === " " ? "[\\s|]" : inEitherForm(char)),
    );
    this.#plain = new RegExp(words.map(inEitherForm).join("\\s+"), "u");
    this.#marked = new RegExp(pieces.join(""), "u");
  }

  /** Gives the index at which the words begin, or -1. @param {string} text in lower case @param {boolean} isMarkdown */
  indexIn(text, isMarkdown) {
    const index = text.search(this.#plain);
    return index < 0 && isMarkdown ? text.search(this.#marked) : index;
  }
}
