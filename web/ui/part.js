// This module shows the parts of an opened card, such as a command and its output, and pages through long ones.

import { drawNow } from "../base/drawing.js";
import { t } from "../base/i18n.js";
import { h, useRef, useState } from "../vendor/preact.js";
import { classes } from "./classes.js";
import { changeCounts, iconButton } from "./controls.js";
import { showFailure } from "./toast.js";

/** @import { StringKey } from "../base/i18n.js" */
/** @import { PartPage } from "../base/wire.js" */
/** @import { IconName } from "./icons.js" */

/** @param {{part: PartPage, turn: (page: number) => Promise<void>}} props */
function Pager({ part: { page, pages }, turn }) {
  const pager = useRef(/** @type {HTMLSpanElement | null} */ (null));
  /** @param {number} to */
  async function go(to) {
    const buttons = [...(pager.current?.querySelectorAll("button") ?? [])];
    const pressed = buttons.findIndex((control) => control.matches(":focus"));
    await turn(to);
    drawNow();
    // At either end the keyboard would be left on a button that is off.
    if (buttons[pressed]?.disabled) buttons.at(-1 - pressed)?.focus({ preventScroll: true });
  }
  /** @param {IconName} symbol @param {StringKey} key @param {number} to */
  const control = (symbol, key, to) =>
    iconButton({
      symbol,
      label: t(key),
      disabled: to === page || to < 0 || to >= pages,
      onClick: () => go(to).catch(showFailure),
    });
  return h(
    "span",
    { class: "pager", ref: pager },
    control("previous", "page.first", 0),
    control("back", "page.previous", page - 1),
    t("page.of", { page: page + 1, pages }),
    control("chevron", "page.next", page + 1),
    control("next", "page.last", pages - 1),
  );
}

/** @param {PartPage} part */
function content({ html, form, page }) {
  if (!html)
    return h("div", { class: "part-content" }, h("i", null, t(form === "image" ? "image.none" : "output.none")));
  // This is the only HTML that the page sets. It comes from watcher/render, which escapes all log text.
  return h("div", { key: page, class: "part-content", tabIndex: 0, dangerouslySetInnerHTML: { __html: html } });
}

/**
 * Shows one part. A page that the reader has turned to stays while the part is the same.
 * @param {{first: PartPage, fetchPage: (page: number) => Promise<PartPage>}} props
 */
function PartView({ first, fetchPage }) {
  const [turned, setTurned] = useState({ from: first.html, part: first });
  const part = turned.from === first.html ? turned.part : first;
  const turn = async (/** @type {number} */ page) => setTurned({ from: first.html, part: await fetchPage(page) });
  const { role, form, pages } = part;
  const { path, title, changes, exit_code: code, trimmed } = part.facts;
  const notes = [
    role && h("span", { class: "role" }, t(`part.${role}`)),
    title && h("span", { class: "path" }, title),
    path && h("span", { class: "path" }, path),
    changes && changeCounts(changes),
    code !== undefined && h("span", { class: classes("exit", code && "is-error") }, t("exit", { code: String(code) })),
    trimmed && h("span", null, t("part.trimmed", { count: trimmed })),
    pages > 1 && h(Pager, { part, turn }),
  ].filter(Boolean);
  return h(
    "div",
    { class: "part", "data-role": role, "data-form": form },
    notes.length > 0 && h("div", { class: "part-head" }, notes),
    content(part),
  );
}

/** @param {PartPage[]} parts @param {(place: {part: number, page: number}) => Promise<{parts: PartPage[]}>} ask */
export function partViews(parts, ask) {
  return parts.map((first, part) => {
    // A part keeps its element when a result puts others before it.
    const key = `${first.role} ${parts.slice(0, part).filter(({ role }) => role === first.role).length}`;
    return h(PartView, { key, first, fetchPage: async (page) => (await ask({ part, page })).parts[0] });
  });
}

/** Gives the address of the first image that the log holds. @param {PartPage[]} parts */
export function imageIn(parts) {
  return parts.find(({ form, html }) => form === "image" && html)?.html.match(/src="(data:[^"]+)"/)?.[1];
}
