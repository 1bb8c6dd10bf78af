// This module shows what a prompt asks for, with nothing left out.

import { alertWords } from "../../base/alerts.js";
import { t } from "../../base/i18n.js";
import { icon } from "../../ui/icons.js";
import { revealInvisible } from "../../ui/marks.js";
import { h } from "../../vendor/preact.js";

/** @import { ComponentChildren } from "preact" */
/** @import { AlertWords, Held, Pending } from "../../base/wire.js" */

// With more lines than this, some may be out of sight, so a tag gives their number.
const MANY_LINES = 6;
/** @type {Record<string, string>} */
const SIGNS = { "+": "added", "-": "removed", "@": "hunk" };

/** @param {string} kind @param {ComponentChildren} content */
function block(kind, content) {
  return h("pre", { class: `asked-${kind}`, tabIndex: 0 }, content);
}

/** @param {string[]} lines */
function diff(lines) {
  const changed = lines.filter((line, index) => index || line[0] !== "@");
  return block(
    "diff",
    changed.map((line) => h("span", { class: SIGNS[line[0]] }, revealInvisible(line))),
  );
}

/** @param {string} text */
function plan(text) {
  const heading = /^#{1,6} /;
  const line = (/** @type {string} */ words) =>
    h(heading.test(words) ? "b" : "span", null, revealInvisible(words.replace(heading, "")));
  return block("plan", text.split(/(?<=\n)/).map(line));
}

/** @param {AlertWords} alert */
function warning(alert) {
  return h("p", { class: `asked-alert level-${alert.level}` }, icon("alert"), h("b", null, alertWords(alert)));
}

/** @param {{pending: Pending & {held: Held}, others: number}} props */
export function Asked({ pending, others }) {
  const { kind, tool, agent, label, subject, description, input, held } = pending;
  const lines = held.diff?.length ?? `${subject}\n${held.rest}`.trim().split("\n").length;
  const tags = [
    agent && t("live.asker", { agent }),
    tool === "Write" && t("control.whole"),
    kind === "permission" && lines > MANY_LINES && !held.diff && t("control.lines", { count: lines }),
    others > 0 && t("control.more", { count: others }),
  ].filter(Boolean);
  const head = [
    kind !== "question" && h("b", null, kind === "plan" ? t("cause.plan") : label),
    kind === "permission" &&
      (held.diff ? h("code", null, revealInvisible(subject)) : h("span", null, revealInvisible(description))),
    ...tags.map((words) => h("span", { class: "tag" }, words)),
  ].filter(Boolean);
  return [
    head.length > 0 && h("p", { class: "asked-head" }, head),
    kind === "plan" && plan("plan" in input ? String(input.plan) : ""),
    kind === "permission" && (held.diff ? diff(held.diff) : subject && block("subject", revealInvisible(subject))),
    kind === "permission" && held.rest && block("rest", revealInvisible(held.rest)),
    held.alerts.map(warning),
  ];
}
