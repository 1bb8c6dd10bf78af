// This module copies text and images to the clipboard, and says whether that worked.

import { t } from "../base/i18n.js";
import { h } from "../vendor/preact.js";
import { iconButton } from "./controls.js";
import { toast } from "./toast.js";

/**
 * Converts an image to PNG, the one kind that every browser puts on the clipboard.
 * @param {string | undefined} address @returns {Promise<Blob>}
 */
async function asPng(address) {
  const image = Object.assign(new Image(), { src: address ?? "data:," });
  await image.decode();
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/** Throws for an empty text, which must not replace what the clipboard holds. @param {string} words */
function asPlainText(words) {
  if (!words) throw new RangeError("nothing to copy");
  return new Blob([words], { type: "text/plain" });
}

/**
 * Copies without the clipboard's API, which a plain address on the local network does not get.
 * @param {string} value
 */
function copyThroughField(value) {
  const field = Object.assign(document.createElement("textarea"), { className: "unseen", value });
  const focused = document.activeElement;
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

/**
 * Safari lets a page copy only during the click, so what is still to come is handed over as a promise.
 * @param {string | Promise<string>} text @param {Promise<string | undefined>} [image] its address
 */
export async function copy(text, image) {
  const words = Promise.resolve(text);
  const content = image
    ? { "image/png": image.then(asPng), "text/plain": words.then((all) => new Blob([all], { type: "text/plain" })) }
    : { "text/plain": words.then(asPlainText) };
  // A failure is handled below, so this only keeps it from being reported as unhandled.
  Promise.allSettled(Object.values(content));
  try {
    await navigator.clipboard.write([new ClipboardItem(/** @type {Record<string, Promise<Blob>>} */ (content))]);
  } catch {
    if (!(await words)) return toast(t((await image) ? "copy.failed" : "copy.nothing"));
    if (!copyThroughField(await words)) return toast(t("copy.failed"));
  }
  toast(t("copied"));
}

/** Shows a line for a terminal, with a button that copies it. @param {string} line */
export function copyable(line) {
  const control = iconButton({ symbol: "copy", label: t("copy"), onClick: () => copy(line) });
  return h("span", { class: "copyable" }, h("code", null, line), control);
}
