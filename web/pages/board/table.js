// This table lists past sessions, with what came of each. Its headings sort it.

import { lastName, modelName, reason, statusWord } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { lookOf } from "../../base/status.js";
import { calendar } from "../../base/zone.js";
import { cost, tokensIn } from "../../features/history/figures.js";
import { showNotes } from "../../features/notes/sheet.js";
import { sessionPath } from "../../state/address.js";
import { classes } from "../../ui/classes.js";
import { iconButton, inPage, plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { ProgramMark } from "../../ui/program-mark.js";
import { receiptInBrief } from "../../ui/receipt.js";
import { h } from "../../vendor/preact.js";

/** @import { Receipt, Session, SessionOrder, SessionWithReceipt } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/**
 * Until the history has read a session, the board's row stands in.
 * @typedef {Session & Partial<Omit<SessionWithReceipt, "receipt">> & {receipt: Receipt | null}} Row
 */
/** @typedef {{order: SessionOrder, rising: boolean}} Sorting */

/** @type {SessionOrder[]} */
const ORDERS = ["title", "project", "updated", "cost"];
// These names of a branch tell no session from another.
const USUAL_BRANCHES = ["main", "master", "HEAD"];

/**
 * Reads the sorting from the address, where `sort=cost` rises and `sort=-cost` falls.
 * @param {URLSearchParams} query @returns {Sorting}
 */
export function sortingIn(query) {
  const given = query.get("sort") ?? "";
  const order = ORDERS.find((name) => name === given.replace(/^-/, ""));
  return order ? { order, rising: !given.startsWith("-") } : { order: "updated", rising: false };
}

/** @param {SessionOrder} name @param {Sorting} sorting @param {Workspace} workspace */
function heading(name, { order, rising }, workspace) {
  const isChosen = name === order;
  const isNumber = name === "updated" || name === "cost";
  // A click turns the chosen column round. Another column begins with its largest number, or with A.
  const fallsNext = isChosen ? rising : isNumber;
  const sort = fallsNext ? `-${name}` : name;
  const direction = rising ? "ascending" : "descending";
  const onClick = () => workspace.refine({ sort: sort === "-updated" ? "" : sort });
  return h(
    "th",
    { class: classes(`of-${name}`, isNumber && "is-number"), "aria-sort": isChosen ? direction : undefined },
    plainButton({ title: t("history.sort"), onClick }, t(`column.${name}`), isChosen && icon(rising ? "up" : "down")),
  );
}

/** Shows today's time, or another day's date. @param {string} iso @param {number} now */
function when(iso, now) {
  const ms = Date.parse(iso);
  if (!ms) return null;
  const words = calendar.isoDay(ms) === calendar.isoDay(now) ? calendar.minute(ms) : calendar.date(ms);
  return h("time", { dateTime: iso, title: `${calendar.day(ms)} ${calendar.time(ms)}` }, words);
}

/** @param {Row} row @param {Workspace} workspace */
function titleOf(row, workspace) {
  const { run_id, title, pinned, kept, deleted, fork_of: original } = row;
  const open = inPage(() => workspace.open(run_id));
  return h(
    "div",
    { class: "past-title" },
    pinned && [icon("pin"), h("span", { class: "unseen" }, t("select.pinned"))],
    deleted
      ? [h("span", { class: "words", title }, title), h("span", { class: "tag" }, t("deleted"))]
      : h("a", { class: "words", href: sessionPath(run_id), title, onClick: open }, title),
    original && h("span", { class: "tag" }, t("fork")),
    kept && h("span", { class: "tag", title: t("kept.about") }, t("kept")),
  );
}

/**
 * Says what came of a session, with its status unless it has simply ended, and the files that a filter has found.
 * @param {Row} row @param {number} now
 */
export function outcomeOf(row, now) {
  const { files, receipt } = row;
  const look = lookOf(row);
  const path = files?.map(lastName).join(", ");
  return [
    look !== "done" && h("span", { class: `is-${look}`, title: reason(row, now) }, statusWord(row)),
    path && h("span", { title: files?.join("\n") }, t("history.changed", { path })),
    receiptInBrief(receipt),
  ];
}

/** A click on the project or the branch filters by it. @param {Row} row @param {Workspace} workspace */
function placeOf({ project, branch, program, machine }, workspace) {
  /** @param {string} name @param {string} value @param {string} words */
  const filter = (name, value, words) =>
    plainButton(
      { class: "words", tabIndex: -1, title: value, onClick: () => workspace.refine({ [name]: value }) },
      words,
    );
  return h(
    "div",
    { class: "past-place" },
    project && filter("project", project, lastName(project)),
    branch && !USUAL_BRANCHES.includes(branch) && filter("branch", branch, branch),
    h(ProgramMark, { program, machine }),
  );
}

/** @param {{row: Row, isUnderOriginal: boolean, workspace: Workspace}} props */
function Line({ row, isUnderOriginal, workspace }) {
  const { usage, model } = row;
  const now = workspace.source.now();
  const notes = iconButton({ symbol: "dots", label: t("notes"), onClick: () => showNotes(workspace, row) });
  return h(
    "tr",
    { class: classes("past", isUnderOriginal && "is-fork"), "data-run-id": row.run_id, "data-status": row.status },
    h("td", { class: "of-title" }, titleOf(row, workspace)),
    h("td", { class: "of-outcome dotted" }, outcomeOf(row, now)),
    h("td", { class: "of-project" }, placeOf(row, workspace)),
    h("td", { class: "of-updated is-number" }, when(row.updated_at, now)),
    h("td", { class: "of-cost is-number", title: modelName(model ?? "") }, usage && tokensIn(usage) > 0 && cost(usage)),
    h("td", { class: "of-notes" }, notes),
  );
}

/**
 * While the newest come first, the history puts each fork after its original.
 * @param {{rows: Row[], sorting: Sorting, workspace: Workspace}} props
 */
export function PastTable({ rows, sorting, workspace }) {
  const isNewestFirst = sorting.order === "updated" && !sorting.rising;
  /** @type {string[]} */
  let family = [];
  const lines = rows.map((row) => {
    const isUnderOriginal = isNewestFirst && family.includes(row.fork_of ?? "");
    if (isUnderOriginal) family.push(row.run_id);
    else family = [row.run_id];
    return h(Line, { key: row.run_id, row, isUnderOriginal, workspace });
  });
  const headings = [
    heading("title", sorting, workspace),
    h("th", { class: "of-outcome" }, t("receipt")),
    heading("project", sorting, workspace),
    heading("updated", sorting, workspace),
    heading("cost", sorting, workspace),
    h("th", { class: "of-notes" }, h("span", { class: "unseen" }, t("notes"))),
  ];
  return h("table", { class: "ledger past-table" }, h("thead", null, h("tr", null, headings)), h("tbody", null, lines));
}
