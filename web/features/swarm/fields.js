// These are the studio's form controls.

import { newId } from "../../base/values.js";
import { classes } from "../../ui/classes.js";
import { button, iconButton, inPage } from "../../ui/controls.js";
import { showSheet } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { showFailure } from "../../ui/toast.js";
import { h, useRef, useState } from "../../vendor/preact.js";
import { s } from "./translation.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { SwarmApi } from "./api.js" */

/** @typedef {Record<string, unknown>} More */

/** @param {string} label @param {ComponentChildren} control */
export function labelled(label, control) {
  return h("label", { class: "labelled" }, h("span", null, label), control);
}

/** @param {string} title @param {ComponentChildren} tool @param {ComponentChildren[]} children */
export function group(title, tool, ...children) {
  return h("section", { class: "group" }, h("header", null, h("h2", null, title), tool), children);
}

/**
 * @param {string} value @param {(value: string) => void} set @param {More} [more] @param {"input" | "textarea"} [tag]
 */
export function textField(value, set, more = {}, tag = "input") {
  const onInput = (/** @type {Event} */ { target }) => set(/** @type {HTMLInputElement} */ (target).value);
  return h(/** @type {string} */ (tag), { class: "field", spellcheck: tag === "textarea", value, onInput, ...more });
}

/**
 * This field's value is not its text. What is typed stays as typed while the field has the focus. With `whenLeft`, the
 * value is set only when the field is left.
 * @param {{text: string, set: (text: string) => void, whenLeft?: boolean} & More} props
 */
export function Typed({ text, set, whenLeft, ...more }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const latest = useRef(typed);
  /** @param {string | null} now */
  function take(now) {
    const before = latest.current;
    latest.current = now;
    setTyped(now);
    if (whenLeft) {
      if (now === null && before !== null) set(before);
    } else if (now !== null) set(now);
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown({ key }) {
    if (key === "Enter") take(null);
  }
  return textField(typed ?? text, take, { onFocusOut: () => take(null), onKeyDown, ...more });
}

/** @param {number | null} value @param {(value: number | null) => void} set @param {More} [more] */
export function numberField(value, set, more = {}) {
  /** @param {string} text */
  function take(text) {
    if (text === "") set(null);
    else set(more.step ? Number(text) : Math.round(Number(text)));
  }
  return h(Typed, { text: String(value ?? ""), set: take, type: "number", min: 0, ...more });
}

/**
 * @param {string} value @param {[string, string][]} options @param {(value: string) => void} set @param {More} [more]
 */
export function choice(value, options, set, more = {}) {
  const onChange = (/** @type {Event} */ { target }) => set(/** @type {HTMLSelectElement} */ (target).value);
  const listed = options.map(([own, words]) => h("option", { value: own }, words));
  return h("select", { class: "field", value, onChange, ...more }, listed);
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 * @param {ComponentChildren} words
 * @param {More} [more]
 */
export function checkbox(checked, set, words, more = {}) {
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onChange: () => set(!checked), ...more }),
    words,
  );
}

/** These are the buttons whose work is under way. @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/**
 * Makes a button with a frame. It ignores a second press until `run` has ended, and shows a failure.
 * @param {string} label @param {() => unknown} run @param {{symbol?: IconName, isMain?: boolean} & More} [more]
 */
export function action(label, run, { isMain, ...more } = {}) {
  /** @param {MouseEvent} event */
  async function onClick({ detail, currentTarget: pressed }) {
    if (detail > 1 || !pressed || busy.has(pressed)) return;
    busy.add(pressed);
    await attempt(run);
    busy.delete(pressed);
  }
  return button({
    label,
    class: classes("button", isMain ? "primary" : "framed"),
    "aria-label": label,
    onClick,
    ...more,
  });
}

/** @param {IconName} symbol @param {string} label @param {() => unknown} run @param {More} [more] */
export function tool(symbol, label, run, more = {}) {
  return iconButton({ symbol, label, onClick: () => attempt(run), ...more });
}

/** @param {Workspace} workspace @param {string} href @param {More} more @param {ComponentChildren[]} children */
export function linkTo(workspace, href, more, ...children) {
  return h("a", { href, onClick: inPage(() => workspace.go(href)), ...more }, children);
}

/** @param {"info" | "warning" | "failure"} kind @param {ComponentChildren} words @param {ComponentChildren[]} tools */
export function notice(kind, words, ...tools) {
  return h(
    "div",
    { class: `notice is-${kind}`, role: kind === "info" ? "status" : "alert" },
    icon(kind),
    h("p", null, words),
    h("div", { class: "buttons" }, tools),
  );
}

/** @param {string} question @param {string} yes @param {() => unknown} run */
export function confirmFirst(question, yes, run) {
  return showSheet("sheet", yes, (close) => {
    const confirmed = () => {
      close();
      return run();
    };
    return [
      h("p", null, question),
      h("div", { class: "buttons" }, action(yes, confirmed, { isMain: true }), action(s("cancel"), close)),
    ];
  });
}

/**
 * Asks a question, and gives whether the person agrees. Closing the question is a no.
 * @param {string} question @param {string} yes @returns {Promise<boolean>}
 */
export function agrees(question, yes) {
  return new Promise((resolve) => {
    confirmFirst(question, yes, () => resolve(true)).addEventListener("close", () => resolve(false));
  });
}

/**
 * This field takes any model's name, and offers those of the provider.
 * @param {{api: SwarmApi, value: string | null, set: (model: string | null) => void, hint: string}} props
 */
export function ModelField({ api, value, set, hint }) {
  const list = useRef(`models-${newId()}`).current;
  const perMillion = (/** @type {number} */ rate) => `$${Number((rate * 1e6).toPrecision(3))}`;
  const options = api.account.value?.models.map(({ id, name, rates }) => {
    const [input, , , output] = rates ?? [];
    const price = rates && s("model.price", { input: perMillion(input), output: perMillion(output) });
    return h("option", { value: id }, [name, price].filter(Boolean).join(" · "));
  });
  const more = { list, placeholder: hint, maxLength: 200, "aria-label": s("model") };
  return [textField(value ?? "", (text) => set(text.trim() || null), more), h("datalist", { id: list }, options)];
}

/** @param {(files: File[]) => unknown} take @param {{multiple?: boolean, accept?: string}} [more] */
export function chooseFiles(take, more = { multiple: true }) {
  const input = Object.assign(document.createElement("input"), { type: "file" }, more);
  input.onchange = () => attempt(() => take([...(input.files ?? [])]));
  input.click();
}

/** Gives the attributes of an element that files can be dropped on. @param {(files: File[]) => unknown} take */
export function dropTarget(take) {
  /** @param {boolean} isOver */
  const mark = (isOver) => (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (event.currentTarget).toggleAttribute("data-over", isOver);
    if (event.type === "drop") attempt(() => take([...(event.dataTransfer?.files ?? [])]));
  };
  return { onDragOver: mark(true), onDragLeave: mark(false), onDrop: mark(false) };
}

/** Runs something that the user asked for, and shows its failure. @param {() => unknown} run */
export async function attempt(run) {
  try {
    await run();
  } catch (error) {
    showFailure(error);
  }
}
