// Where each live session's card stands.

import { isStuck } from "../../base/status.js";

/** @typedef {import("../../base/wire.js").Listing | import("./run-card.js").RunListing} Listing */

export const GROUPS = /** @type {const} */ (["status.needs_you", "cause.your_turn", "status.working"]);

/** @typedef {{listing: Listing, group: number}} Place */

/** @param {Listing} listing */
export function hasCard(listing) {
  return listing.live || isKilled(listing);
}

/** @param {Listing} listing */
function isKilled(listing) {
  return "killed" in listing && Boolean(listing.killed);
}

/** @param {Listing} listing */
export function groupOf(listing) {
  return isStuck(listing.status) || isKilled(listing) ? 0 : listing.status === "working" ? 2 : 1;
}

/** The longest wait first, and the latest answer. Those at work go by name, which their steps do not change. @param {Listing[]} all @returns {Place[]} */
export function placesOf(all) {
  /** @param {Listing} a @param {Listing} b */
  const bySince = (a, b) => (a.since ?? "").localeCompare(b.since ?? "");
  /** @type {((a: Listing, b: Listing) => number)[]} */
  const orders = [
    (a, b) => Number(isKilled(a)) - Number(isKilled(b)) || a.status.localeCompare(b.status) || bySince(a, b),
    (a, b) => bySince(b, a),
    (a, b) => a.project.localeCompare(b.project),
  ];
  return all
    .filter(hasCard)
    .map((listing) => ({ listing, group: groupOf(listing) }))
    .sort(
      (a, b) =>
        a.group - b.group || orders[a.group](a.listing, b.listing) || a.listing.run_id.localeCompare(b.listing.run_id),
    );
}

/** The same places, with what each session now says. A new one goes last. @param {Place[]} before @param {Listing[]} all @returns {Place[]} */
export function keptPlaces(before, all) {
  const now = new Map(all.map((listing) => [listing.run_id, listing]));
  const placed = new Set(before.map(({ listing }) => listing.run_id));
  return [
    ...before.map(({ listing, group }) => ({ listing: now.get(listing.run_id) ?? { ...listing, live: false }, group })),
    ...placesOf(all).filter(({ listing }) => !placed.has(listing.run_id)),
  ];
}
