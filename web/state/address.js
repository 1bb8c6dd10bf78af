// These functions read a place in a session from the query of an address, and write one into it.

import { t } from "../base/i18n.js";
import { EARLIEST_MS } from "../base/zone.js";
import { toast } from "../ui/toast.js";

/** @import { Place } from "../base/storage.js" */

export const VIEWS = /** @type {const} */ (["timeline", "conversation", "changes"]);

/** @param {URLSearchParams} query @returns {Place} */
export function placeIn(query) {
  const view = VIEWS.find((name) => name === query.get("view"));
  return { ...positionIn(query), ...(view && { view }) };
}

/** @param {URLSearchParams} query @returns {Place} */
function positionIn(query) {
  const moment = query.get("at") ?? "";
  const parsed = /^\d+$/.test(moment) ? Number(moment) : Date.parse(moment);
  const at = Number.isFinite(parsed) ? parsed : undefined;
  const given = query.get("replay");
  if (given === null) return { card: query.get("card") ?? undefined, find: query.get("find") ?? undefined, at };
  const speed = Number(given.replace(/x$/, ""));
  const isSpeed = speed > 0 && speed < Infinity;
  if (!isSpeed && !["", "auto"].includes(given)) toast(t("replay.badSpeed", { speed: given.slice(0, 20) }));
  return {
    replay: {
      at,
      card: query.get("card") ?? undefined,
      speed: isSpeed ? speed : undefined,
      paused: query.has("paused"),
    },
  };
}

/**
 * Writes a place as a query. Only the view and a replay's position go into the address as they change.
 * @param {Place} place
 */
export function queryOf({ replay, view = "timeline" }) {
  const parts = [];
  if (replay) {
    const { at, speed, paused } = replay;
    parts.push(`replay=${speed ?? "auto"}`);
    if (at !== undefined) parts.push(`at=${at > EARLIEST_MS ? new Date(at).toISOString() : at}`);
    if (paused) parts.push("paused");
  }
  if (view !== "timeline") parts.push(`view=${view}`);
  return parts.join("&");
}

/** @param {string} runId @param {string} [query] */
export function sessionPath(runId, query = "") {
  return `/sessions/${encodeURIComponent(runId)}${query && `?${query}`}`;
}
