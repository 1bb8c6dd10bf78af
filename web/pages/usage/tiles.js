// These tiles show the usage page's totals, and the current block of usage with its projection.

import { compact, length, money } from "../../base/format.js";
import { locale, NUMBERS, t } from "../../base/i18n.js";
import { watchedPrograms } from "../../base/programs.js";
import { calendar } from "../../base/zone.js";
import { cost, link, tokensIn, unpricedInWords } from "../../features/history/figures.js";
import { say } from "../../features/history/report-words.js";
import { addressOf } from "../../state/selection.js";
import { ProgramMark } from "../../ui/program-mark.js";
import { h } from "../../vendor/preact.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Avoidable, Block, UsageReport } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { ToSessions } from "./page.js" */

const percent = new Intl.NumberFormat(locale, { style: "percent", maximumFractionDigits: 1 });

/** @param {string} label @param {ComponentChildren} figure @param {string} note */
function figure(label, figure, note) {
  return [h("span", { class: "note" }, label), h("b", null, figure), h("span", { class: "note" }, note)];
}

/** @param {UsageReport} report @param {Avoidable | undefined} avoidable @param {ToSessions} to */
export function tiles({ total, sessions }, avoidable, to) {
  const wasted = avoidable?.usd ? say("avoidable.note", { usd: money(avoidable.usd) }) : "";
  const input = tokensIn(total) - total.output_tokens;
  const hitRate = input ? percent.format(total.cache_read_input_tokens / input) : "–";
  const each = total.cost_usd ? t("spending.each", { usd: money(total.cost_usd / sessions) }) : "";
  const output = t("spending.output", { tokens: compact(total.output_tokens) });
  const figures = [
    figure(t("spending.cost"), cost(total), [wasted, unpricedInWords(total)].filter(Boolean).join(" · ")),
    figure(t("column.tokens"), compact(tokensIn(total)), output),
    figure(t("spending.cache"), hitRate, t("spending.cache.about")),
    figure(t("sessions"), NUMBERS.format(sessions), each),
  ];
  return h(
    "div",
    { class: "tiles" },
    figures.map((content) => to({}, { class: "tile" }, content)),
  );
}

/** @param {Block | null} block @param {Workspace} workspace */
export function currentBlock(block, workspace) {
  const now = workspace.source.now();
  const start = Date.parse(block?.start ?? "");
  const end = Date.parse(block?.end ?? "");
  if (!block || now >= end) return null;
  const { usd_per_hour, projected_usd } = block;
  const plus = block.unpriced_tokens ? "+" : "";
  const perMinute = t("spending.block.minute", { tokens: compact(Math.round(block.tokens_per_minute)) });
  const perHour = usd_per_hour !== null && t("spending.block.hour", { usd: money(usd_per_hour) + plus });
  const projected = projected_usd === null ? t("spending.unpriced") : money(projected_usd) + plus;
  const span = t("spending.block.span", { start: calendar.minute(start), end: calendar.minute(end) });
  const figures = [
    figure(t("spending.block.used"), cost(block), `${compact(tokensIn(block))} ${t("column.tokens").toLowerCase()}`),
    figure(t("spending.block.rate"), perHour || t("spending.unpriced"), perMinute),
    figure(t("spending.block.projected"), projected, t("spending.block.left", { time: length(end - now) })),
  ];
  return link(
    workspace,
    addressOf("/", {
      block: block.start,
      program: watchedPrograms.value.length > 1 ? block.program : "",
      sort: "-cost",
    }),
    { class: "tile this-block" },
    h(
      "span",
      null,
      h("h2", null, t("spending.block"), " ", h(ProgramMark, { program: block.program })),
      h("progress", { max: end - start, value: now - start, "aria-label": span }),
      h("span", { class: "note" }, span),
    ),
    figures.map((content) => h("span", null, content)),
  );
}
