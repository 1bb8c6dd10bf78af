// These are the buttons and other small controls that the whole page shares.

import { removedText } from "../base/changes.js";
import { t } from "../base/i18n.js";
import { h } from "../vendor/preact.js";
import { icon } from "./icons.js";

/** @import { ComponentChildren } from "preact" */
/** @import { LineChanges } from "../base/wire.js" */
/** @import { IconName } from "./icons.js" */

/** @typedef {{onClick: (event: MouseEvent) => unknown} & Record<string, unknown>} ButtonAttributes */

/**
 * Makes a button that gets its whole look from its class.
 * @param {ButtonAttributes} attributes @param {ComponentChildren[]} children
 */
export function plainButton(attributes, ...children) {
  return h("button", { type: "button", ...attributes }, ...children);
}

/** Makes a button with words. @param {{label: string, symbol?: IconName} & ButtonAttributes} given */
export function button({ label, symbol, ...attributes }) {
  return plainButton({ class: "button", ...attributes }, symbol && icon(symbol), h("span", { class: "words" }, label));
}

/** @param {string} label @param {string} [shortcut] */
export function withShortcut(label, shortcut) {
  return shortcut ? `${label} (${shortcut})` : label;
}

/** @param {{symbol: IconName, label: string, shortcut?: string} & ButtonAttributes} given */
export function iconButton({ symbol, label, shortcut, ...attributes }) {
  const title = withShortcut(label, shortcut);
  return plainButton({ class: "button square", "aria-label": label, title, ...attributes }, icon(symbol));
}

/**
 * Makes a row of radio buttons, for choosing one of a few options.
 * @template T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {T} current
 * @param {(value: T) => void} choose
 */
export function segments(label, options, current, choose) {
  const radios = options.map(([value, words]) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name: label, checked: value === current, onChange: () => choose(value) }),
      words,
    ),
  );
  return h("div", { class: "segments", role: "radiogroup", "aria-label": label }, radios);
}

/**
 * Makes a link's click handler. A plain click stays in the page, and any other is left to the browser.
 * @param {() => void} go
 */
export function inPage(go) {
  return (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go();
  };
}

/** @param {LineChanges} changes */
export function changeCounts(changes) {
  return h(
    "span",
    { class: "changes", title: changes.overwrote && t("overwrote") },
    h("span", { class: "plus" }, `+${changes.added}`),
    " ",
    h("span", { class: "minus" }, removedText(changes)),
  );
}
