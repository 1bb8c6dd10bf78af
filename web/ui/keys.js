// This module listens for keyboard shortcuts, and hands each to the shell, the page or its cards.

import { useLayoutEffect } from "../vendor/preact.js";

/**
 * Bindings say what each key does. `Ctrl+k` stands for Cmd+K too.
 * @typedef {Record<string, (() => unknown) | undefined>} Bindings
 */

/** A page's keys come before the shell's. @type {Record<"shell" | "page" | "cards", (() => Bindings) | null>} */
const layers = { shell: null, page: null, cards: null };

/**
 * Binds keys while a component is shown.
 * @param {keyof typeof layers} layer @param {(() => Bindings) | null} bindings asked at each key
 */
export function useKeys(layer, bindings) {
  useLayoutEffect(() => {
    if (!bindings) return;
    layers[layer] = bindings;
    return () => {
      if (layers[layer] === bindings) layers[layer] = null;
    };
  });
}

/**
 * Tells whether a key belongs to an input method. Safari ends the composition before it reports the Enter that confirms
 * it, and marks that Enter only by its key code.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

const TEXT_FIELDS = "input:not([type=checkbox], [type=radio], [type=range]), textarea, [contenteditable]";
// These panes scroll by themselves, so they keep the keys that scroll.
const SCROLLING_PANES = ".part-content, .panel-body, .live-body, .asked > pre, .run-pane, .review-files";
const SCROLLING_KEYS = /^( |Arrow.*|Home|End)$/;

let isPointing = false;
/** This is the control on which a click, not the keyboard, has left the focus. @type {EventTarget | null} */
let clicked = null;
addEventListener("pointerdown", () => (isPointing = true), true);
for (const name of ["focusin", "click"])
  addEventListener(name, () => (clicked = isPointing ? document.activeElement : null), true);

/** Names a key as the bindings do. @param {KeyboardEvent} event @param {boolean} isChord */
function keyName(event, isChord) {
  const isBracketWithAlt = event.altKey && "[]".includes(event.key);
  if (!isChord || isBracketWithAlt) return event.key;
  const modifier = event.altKey ? "Alt" : "Ctrl";
  return `${modifier}+${event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase()}`;
}

addEventListener("keydown", (event) => {
  isPointing = false;
  const target = event.composedPath().find((one) => one instanceof Element) ?? document.body;
  if (event.defaultPrevented || isComposing(event) || document.querySelector("dialog[open]")) return;
  // AltGr, which some layouts need for the brackets, reports both Ctrl and Alt.
  const isChord = event.metaKey || event.ctrlKey !== event.altKey;
  const key = keyName(event, isChord);
  const ofShell = layers.shell?.()[key];
  const ofPage = layers.page?.()[key] ?? layers.cards?.()[key];
  if (key === "Escape") {
    ofShell?.();
    ofPage?.();
    return;
  }
  if (target.matches(TEXT_FIELDS) && (!isChord || /^Ctrl\+[zy]$/i.test(key))) return;
  const afterClick = key === " " && target === clicked && layers.page?.()["Space after a click"];
  if (!afterClick && !isChord && target.matches("select")) return;
  if (!afterClick && (key === "Enter" || key === " ") && target.matches("button, a, input")) return;
  if (SCROLLING_KEYS.test(key) && target.matches(SCROLLING_PANES)) return;
  const action = afterClick || (ofPage ?? ofShell);
  if (!action) return;
  event.preventDefault();
  action();
});
