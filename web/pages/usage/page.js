// The usage page shows what the sessions used, and what that would cost.

import { modelName, projectName } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { STACKED_GROUPS } from "../../base/limits.js";
import { programName, watchedPrograms } from "../../base/programs.js";
import { calendar } from "../../base/zone.js";
import { caveats, link } from "../../features/history/figures.js";
import { FilterBar } from "../../features/history/filter-bar.js";
import { say } from "../../features/history/report-words.js";
import { useAnswer } from "../../features/history/use-answer.js";
import { addressOf, filtersIn, selectionIn } from "../../state/selection.js";
import { button, segments } from "../../ui/controls.js";
import { saveAs } from "../../ui/files.js";
import { showFailure } from "../../ui/toast.js";
import { h } from "../../vendor/preact.js";
import { Chart } from "./chart.js";
import { avoidableTables, costliestTable, groupsTable, toolsTable } from "./tables.js";
import { currentBlock, tiles } from "./tiles.js";

/** @import { ComponentChild, ComponentChildren } from "preact" */
/** @import { Calendar, Period, UsageDetails, UsageReport } from "../../base/wire.js" */
/** @import { Query } from "../../state/selection.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { PageProps } from "../page.js" */

/**
 * Such a function makes a link to the sessions behind a figure.
 * @typedef {(more: Query, attributes: Record<string, unknown>, ...children: ComponentChildren[]) => ComponentChild} ToSessions
 */

const CALENDAR = /** @type {const} */ (["day", "week", "month"]);
const STACKS = /** @type {const} */ (["model", "project", "program"]);

/** @param {URLSearchParams} query */
function viewIn(query) {
  return {
    by: CALENDAR.find((name) => name === query.get("by")),
    stack: STACKS.find((name) => name === query.get("stack")),
  };
}

/** @param {Workspace} workspace @param {Calendar} by */
async function download({ source, query }, by) {
  const { csv } = await source.ask("usage_csv", { selection: selectionIn(query), by });
  saveAs(new Blob([csv], { type: "text/csv" }), `usage-by-${by}.csv`);
}

/** @param {UsageReport} report */
function namesOf({ groups, stack }) {
  const keys = groups.map(({ key }) => key);
  const nameOf = { model: modelName, project: projectName, program: programName }[stack];
  return keys.map((key) => nameOf(key, keys) || t("spending.unknown"));
}

/** @param {Workspace} workspace @param {UsageReport} report @param {"costs" | "tokens"} measure */
function views(workspace, report, measure) {
  const { by = report.by, stack = "model" } = viewIn(workspace.query);
  /** @type {[string, string][]} */
  const periods = CALENDAR.map((name) => [name, t(`spending.${name}`)]);
  /** @type {[string, string][]} */
  const stacks = STACKS.filter((name) => name !== "program" || name === stack || watchedPrograms.value.length > 1).map(
    (name) => [name, t(`column.${name}`)],
  );
  /** @type {[string, string][]} */
  const measures = [
    ["costs", t("spending.dollars")],
    ["tokens", t("column.tokens")],
  ];
  return h(
    "div",
    { class: "chart-views" },
    segments(t("spending.measure"), measures, measure, (show) => workspace.refine({ show })),
    segments(t("spending.stack"), stacks, stack, (chosen) => workspace.refine({ stack: chosen })),
    segments(t("spending.period"), periods, by, (chosen) => workspace.refine({ by: chosen })),
  );
}

/** @param {{workspace: Workspace, report: UsageReport, details?: UsageDetails}} props */
function Report({ workspace, report, details }) {
  const { tools, avoidable } = details ?? {};
  const { query } = workspace;
  const { periods, by, total } = report;
  const shown = query.get("show") ?? (total.cost_usd === null ? "tokens" : "costs");
  const measure = shown === "tokens" ? "tokens" : "costs";
  const sessionsAt = (/** @type {Query} */ more) => addressOf("/", { ...filtersIn(query), ...more, sort: "-cost" });
  /** @type {ToSessions} */
  const to = (more, attributes, ...children) => link(workspace, sessionsAt(more), attributes, ...children);
  const choose = (/** @type {Period} */ { since, until }) => workspace.go(sessionsAt({ since, until }));
  if (!periods.length) return [h("p", { class: "empty" }, t("spending.none")), currentBlock(report.block, workspace)];
  const names = namesOf(report);
  const layers = names.length > STACKED_GROUPS + 1 ? [...names.slice(0, STACKED_GROUPS), t("spending.others")] : names;
  return [
    tiles(report, avoidable, to),
    currentBlock(report.block, workspace),
    views(workspace, report, measure),
    h(Chart, { periods, by, names: layers, measure, choose }),
    periods.some(({ limit_hits: hits }) => hits) && h("p", { class: "note limit-legend" }, say("limit.legend")),
    h(
      "div",
      { class: "reports" },
      h("div", null, groupsTable(report, names, measure, to), tools?.length ? toolsTable(tools, workspace, to) : null),
      costliestTable(report, workspace, to),
      avoidable?.requests ? avoidableTables(avoidable, workspace) : null,
    ),
  ];
}

/** @param {PageProps} props */
export function Page({ board, workspace }) {
  const { query } = workspace;
  const selection = selectionIn(query);
  const { answer: report, error, isStale } = useAnswer(board, "usage", { selection, ...viewIn(query) });
  const details = useAnswer(board, "usage_details", report ? { selection } : null).answer;
  const whole = Boolean(selection.branch || selection.file || selection.tool) && t("spending.whole");
  const onClick = () => report && download(workspace, report.by).catch(showFailure);
  const csv = button({ label: t("spending.csv"), symbol: "download", disabled: !report?.periods.length, onClick });
  return h(
    "div",
    { class: "usage", tabIndex: -1, "aria-busy": isStale },
    h(
      "div",
      { class: "usage-column" },
      h(FilterBar, { workspace, choices: details?.choices, lead: h("h1", null, t("spending")) }, csv),
      caveats(board.history, error),
      report ? h(Report, { workspace, report, details }) : !error && h("p", { class: "empty" }, t("loading")),
      report && h("p", { class: "note usage-note" }, t("spending.about", { zone: calendar.name }), " ", whole),
      report?.skipped_lines ? h("p", { class: "note" }, t("spending.skipped", { count: report.skipped_lines })) : null,
    ),
  );
}
