// A toast is a short message that shows for a moment and then goes.

import { t } from "../base/i18n.js";

const TOAST_MS = 2600;

/** @param {string} text */
export function toast(text) {
  const note = Object.assign(document.createElement("div"), { className: "toast", textContent: text });
  document.querySelector(".toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** Shows why a request that the user made has failed. @param {unknown} error */
export function showFailure(error) {
  if (error instanceof Error && error.name !== "AbortError")
    toast("code" in error && error.code === "no_card" ? t("card.gone") : error.message);
}
