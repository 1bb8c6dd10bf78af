// These functions add up and word the numbers of lines that edits added and removed.

/** @import { LineChanges } from "./wire.js" */

/** @param {LineChanges[]} all @returns {LineChanges} */
export function totalChanges(all) {
  const total = (/** @type {"added" | "removed"} */ name) => all.reduce((sum, changes) => sum + changes[name], 0);
  const overwrote = all.some((changes) => changes.overwrote);
  return { added: total("added"), removed: total("removed"), ...(overwrote && { overwrote }) };
}

/**
 * Words the removed lines. The number is open-ended if a file was overwritten, since the log may lack its lines.
 * @param {LineChanges} changes
 */
export function removedText({ removed, overwrote }) {
  if (!overwrote) return `−${removed}`;
  return removed ? `−${removed}+` : "−?";
}
