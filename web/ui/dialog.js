// These functions show modal dialogs.

import { t } from "../base/i18n.js";
import { h, render } from "../vendor/preact.js";
import { iconButton } from "./controls.js";

/** @typedef {(close: () => void) => import("preact").ComponentChildren} Content */

/**
 * Shows a modal dialog that removes itself when it closes.
 * @param {string} name @param {string} label @param {Content} content
 */
export function showDialog(name, label, content) {
  const dialog = Object.assign(document.createElement("dialog"), { className: name, ariaLabel: label });
  const close = () => dialog.close();
  dialog.addEventListener("click", (event) => {
    const isOnBackdrop = event.target === dialog;
    if (isOnBackdrop) close();
  });
  dialog.addEventListener("close", () => {
    render(null, dialog);
    dialog.remove();
  });
  render(h("div", { class: "dialog-body" }, content(close)), document.body.appendChild(dialog));
  dialog.showModal();
  return dialog;
}

/**
 * Shows a dialog with a heading and a button that closes it.
 * @param {string} name @param {string} title @param {Content} content
 */
export function showSheet(name, title, content) {
  return showDialog(name, title, (close) => [
    h(
      "div",
      { class: "dialog-head" },
      h("h2", null, title),
      iconButton({ symbol: "cross", label: t("close"), shortcut: "Esc", onClick: close }),
    ),
    content(close),
  ]);
}
