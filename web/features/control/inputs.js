// These buttons and this text field are what the controls are made of. They guard against acting by accident.

import { drawNow } from "../../base/drawing.js";
import { MAX_TYPED_CHARS } from "../../base/limits.js";
import { classes } from "../../ui/classes.js";
import { plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { isComposing } from "../../ui/keys.js";
import { h, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";

/** @import { ComponentChildren } from "preact" */

// Longer than a double click, and than the time between seeing a button and pressing it.
const ARMING_MS = 600;

/**
 * Gives false for a moment after `what` has changed: a click in that time was meant for what stood there before.
 * @param {string} what
 */
export function useArmed(what) {
  const [armed, setArmed] = useState(/** @type {string | null} */ (null));
  useLayoutEffect(() => {
    const timer = setTimeout(() => setArmed(what), ARMING_MS);
    return () => {
      clearTimeout(timer);
      setArmed(null);
    };
  }, [what]);
  return armed === what;
}

/**
 * Makes a button that acts on a session. A double click or a held key does not act a second time.
 * @param {{look?: string, run: () => unknown} & Record<string, unknown>} given @param {ComponentChildren[]} children
 */
export function actButton({ look, run, ...attributes }, ...children) {
  /** @param {MouseEvent} event */
  function onClick({ detail }) {
    if (detail < 2) run();
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.repeat && event.key !== "Tab") event.preventDefault();
  }
  return plainButton({ class: classes("act", look), onClick, onKeyDown, ...attributes }, ...children);
}

/** Says why an action has failed, or draws nothing without words. @param {string} words */
export function failureNote(words) {
  return words && h("p", { class: "action-note", role: "alert" }, icon("info"), words);
}

/** Enter sends, Shift+Enter begins a line, and Esc gives the keys back to the page. @param {() => unknown} send */
function onEnter(send) {
  return (/** @type {KeyboardEvent} */ event) => {
    if (isComposing(event)) return;
    if (event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (!event.repeat) send();
  };
}

/**
 * This text field begins as one line, and grows with its text.
 * @param {{value: string, hint: string, label?: string, set: (text: string) => void, send: () => unknown}} props
 */
export function Field({ value, hint, label = hint, set, send }) {
  const field = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  useLayoutEffect(() => {
    const { style } = /** @type {HTMLTextAreaElement} */ (field.current);
    style.height = "";
    if (value) style.height = `${(field.current?.scrollHeight ?? 0) + 2}px`;
  }, [value]);
  return h("textarea", {
    ref: field,
    rows: 1,
    value,
    placeholder: hint,
    maxLength: MAX_TYPED_CHARS,
    "aria-label": label,
    onInput: () => {
      set(field.current?.value ?? "");
      // An Enter can come before the next frame.
      drawNow();
    },
    onKeyDown: onEnter(send),
  });
}
