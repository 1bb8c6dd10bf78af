// These functions convert between play times and places along a session's overview, which draws long waits short.

import { bisect } from "./bisect.js";

/** @import { Overview } from "./wire.js" */

/** Gives the place of a play time in an overview, from 0 to 1. @param {Overview} overview @param {number} at */
export function shareOf({ edges }, at) {
  const slices = edges.length - 1;
  const index = bisect(edges, (edge) => edge <= at) - 1;
  if (index < 0) return 0;
  if (index >= slices) return 1;
  return (index + (at - edges[index]) / (edges[index + 1] - edges[index])) / slices;
}

/** Gives the play time at a place from 0 to 1. @param {Overview} overview @param {number} share */
export function timeAt({ edges }, share) {
  const place = Math.min(Math.max(share, 0), 1) * (edges.length - 1);
  const index = Math.min(Math.floor(place), edges.length - 2);
  return Math.round(edges[index] + (place - index) * (edges[index + 1] - edges[index]));
}
