/** @import { DiffPiece } from "../../base/wire.js" */

/** `place`: its number among the lines of its piece. `key` stays while later edits move it. @typedef {{sign: string, text: string, place: number, key: string}} Line */
/** `step`: the card that last changed it. @typedef {{oldStart: number, newStart: number, step: string, lines: Line[]}} Hunk */

/** @param {DiffPiece} piece @param {Map<string, number>} counts of the file's lines so far, by their words @returns {Hunk[]} */
export function hunksOf({ hunks: text, steps }, counts) {
  /** @type {Hunk[]} */
  const hunks = [];
  let place = 0;
  for (const line of text.split("\n")) {
    const [, oldStart, newStart] = line.match(/^@@ -(\d+),\d+ \+(\d+)/) ?? [];
    if (oldStart) {
      const starts = { oldStart: Math.max(1, Number(oldStart)), newStart: Math.max(1, Number(newStart)) };
      hunks.push({ ...starts, step: steps[hunks.length], lines: [] });
    } else if (/^[-+ ]/.test(line)) {
      counts.set(line, (counts.get(line) ?? 0) + 1);
      const key = `${counts.get(line)} ${line.slice(0, 200)}`;
      hunks.at(-1)?.lines.push({ sign: line[0], text: `${line.slice(1)}\n`, place: place++, key });
    }
  }
  return hunks;
}
