// These functions find the text that the reader has selected, and keep it selected when a card is drawn again.

import { ShownText } from "../../ui/shown-text.js";

let isSelecting = false;
document.addEventListener("selectionchange", () => {
  isSelecting = getSelection()?.isCollapsed === false;
});

/** Tells whether any text is selected without asking the browser, which lays the page out before it answers. */
export function hasSelection() {
  return isSelecting;
}

/** Gives the range that the reader has selected, if it begins in this element. @param {Element} root */
export function selectionIn(root) {
  const selection = getSelection();
  const range = selection?.isCollapsed === false ? selection.getRangeAt(0) : undefined;
  return range && root.contains(range.startContainer) ? range : undefined;
}

/**
 * Makes a change. If that replaces the selected words, their nearest copy is selected.
 * @param {Element} root @param {() => void} change
 */
export function keepingSelection(root, change) {
  const range = selectionIn(root);
  if (!range) return change();
  const before = new ShownText(root);
  const selected = String(range);
  const [from, to] = before.offsets(range);
  change();
  if (String(range) === selected) return;
  const after = new ShownText(root);
  const words = before.text.slice(from, to);
  const [nearest] = [after.text.indexOf(words, from), after.text.lastIndexOf(words, from)]
    .filter((index) => index >= 0)
    .sort((a, b) => Math.abs(a - from) - Math.abs(b - from));
  const ranges = nearest === undefined ? [] : after.ranges(nearest, nearest + words.length);
  const first = ranges[0];
  const last = ranges[ranges.length - 1];
  if (first)
    getSelection()?.setBaseAndExtent(first.startContainer, first.startOffset, last.endContainer, last.endOffset);
}
