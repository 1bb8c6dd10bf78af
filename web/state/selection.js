import { calendar } from "../base/zone.js";

/** @import { Selection } from "../base/wire.js" */

/** The filters of the board and the usage page, as the address names them. */
export const FILTERS = /** @type {const} */ ([
  "project",
  "branch",
  "model",
  "status",
  "since",
  "until",
  "block",
  "tool",
  "file",
  "pinned",
]);

/** @typedef {Partial<Record<string, string>>} Query an empty value takes its name out of the address */

/** @param {URLSearchParams} query @returns {Query} */
export function filtersIn(query) {
  return Object.fromEntries(FILTERS.map((name) => [name, query.get(name)]).filter(([, value]) => value));
}

/** @param {URLSearchParams} query */
export function isFiltered(query) {
  return Object.keys(filtersIn(query)).length > 0;
}

/** By a filter, or by the board's search. @param {URLSearchParams} query */
export function isNarrowed(query) {
  return isFiltered(query) || Boolean(query.get("q")?.trim());
}

/** The server refuses what it cannot read, in words that the page shows. @param {URLSearchParams} query @returns {Selection} */
export function selectionIn(query) {
  const filters = filtersIn(query);
  return { ...filters, pinned: Boolean(filters.pinned), zone: calendar.name };
}

/** @param {string} path @param {Query} query */
export function addressOf(path, query) {
  const given = /** @type {string[][]} */ (Object.entries(query).filter(([, value]) => value));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}
