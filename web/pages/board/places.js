// This module decides in which group, and in which order, each live session's card stands.

import { isStuck } from "../../base/status.js";

/** @typedef {import("../../base/wire.js").Listing | import("./run-card.js").RunListing} Listing */

/** The groups stand on the board in this order. */
const GROUPS = /** @type {const} */ (["needsYou", "yourTurn", "working"]);
export const GROUP_HEADINGS = /** @type {const} */ ({
  needsYou: "status.needs_you",
  yourTurn: "cause.your_turn",
  working: "status.working",
});

/** @typedef {(typeof GROUPS)[number]} Group */
/** @typedef {{listing: Listing, group: Group}} Place */

/** @param {Listing} listing */
export function hasCard(listing) {
  return listing.live || isKilled(listing);
}

/** @param {Listing} listing */
function isKilled(listing) {
  return "killed" in listing && Boolean(listing.killed);
}

/** @param {Listing} listing @returns {Group} */
export function groupOf(listing) {
  if (isStuck(listing.status) || isKilled(listing)) return "needsYou";
  return listing.status === "working" ? "working" : "yourTurn";
}

/** @param {Listing} a @param {Listing} b */
function bySince(a, b) {
  return (a.since ?? "").localeCompare(b.since ?? "");
}

/**
 * The longest wait comes first, and the latest answer. Sessions at work go by name, which their steps do not change.
 * @type {Record<Group, (a: Listing, b: Listing) => number>}
 */
const ORDER_WITHIN = {
  needsYou: (a, b) => Number(isKilled(a)) - Number(isKilled(b)) || a.status.localeCompare(b.status) || bySince(a, b),
  yourTurn: (a, b) => bySince(b, a),
  working: (a, b) => a.project.localeCompare(b.project),
};

/** @param {Place} a @param {Place} b */
function comparePlaces(a, b) {
  if (a.group !== b.group) return GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group);
  return ORDER_WITHIN[a.group](a.listing, b.listing) || a.listing.run_id.localeCompare(b.listing.run_id);
}

/** @param {Listing[]} all @returns {Place[]} */
export function placesOf(all) {
  return all
    .filter(hasCard)
    .map((listing) => ({ listing, group: groupOf(listing) }))
    .sort(comparePlaces);
}

/**
 * Gives the same places as before, with what each session now says. A new session goes last.
 * @param {Place[]} before @param {Listing[]} all @returns {Place[]}
 */
export function keptPlaces(before, all) {
  const now = new Map(all.map((listing) => [listing.run_id, listing]));
  const placed = new Set(before.map(({ listing }) => listing.run_id));
  return [
    ...before.map(({ listing, group }) => ({ listing: now.get(listing.run_id) ?? { ...listing, live: false }, group })),
    ...placesOf(all).filter(({ listing }) => !placed.has(listing.run_id)),
  ];
}
