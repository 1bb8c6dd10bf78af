// These components show any JSON value as a tree that folds.

import { h, useState } from "../../vendor/preact.js";

/** @import { ComponentChildren } from "preact" */

const MAX_ITEMS = 200;
const MAX_CHARS = 50_000;
const SHORT = 60;

/**
 * @param {{name: string, value: unknown, about?: ComponentChildren, isOpen?: boolean}} props
 * @returns {ComponentChildren}
 */
export function Branch({ name, value, about, isOpen = false }) {
  const [open, setOpen] = useState(isOpen);
  const label = h("b", null, name);
  const note = about && h("span", { class: "note" }, about);
  const isLong =
    typeof value === "string" ? value.length > SHORT || value.includes("\n") : Object.keys(value ?? {}).length > 0;
  if (!isLong) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return h("div", { class: "leaf" }, label, h("code", null, text), note);
  }
  const onToggle = (/** @type {Event} */ { target }) => setOpen(/** @type {HTMLDetailsElement} */ (target).open);
  return h(
    "details",
    { class: "branch-of", open, onToggle },
    h("summary", null, label, note),
    open && valueTree(value),
  );
}

/** Shows a text as it is, and anything else as a tree. @param {unknown} value @returns {ComponentChildren} */
export function valueTree(value) {
  const entries = typeof value === "object" ? Object.entries(value ?? {}) : [];
  if (!entries.length) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return h("pre", { class: "value" }, text.length > MAX_CHARS ? `${text.slice(0, MAX_CHARS)}…` : text);
  }
  const branches = entries
    .slice(0, MAX_ITEMS)
    .map(([name, own]) => h(Branch, { key: name, name, value: own, isOpen: entries.length <= 3 }));
  return h(
    "div",
    { class: "value-tree" },
    branches,
    entries.length > MAX_ITEMS && h("p", { class: "note" }, `… +${entries.length - MAX_ITEMS}`),
  );
}
