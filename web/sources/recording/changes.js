// This module answers an export's requests about changes, from the diffs of watcher/export/recording/changes.py.

import { totalChanges } from "../../base/changes.js";
import { EDITS_LISTED } from "../../base/limits.js";

/** @import { Messages, RecordedDiff, Replies } from "../../base/wire.js" */
/** @import { RecordedMoment } from "./moment.js" */

/**
 * Lists each file that was edited since a time, with the fewest recorded diffs that hold just those edits.
 * @param {RecordedMoment} moment
 */
function changed({ lines, at }, since = -1) {
  const found = lines.file.flatMap(({ edits, diffs: all }) => {
    const start = edits.findIndex(([due]) => due > since);
    const end = edits.findLastIndex(([due]) => due <= at) + 1;
    if (start < 0 || start >= end) return [];
    /** @type {RecordedDiff[]} */
    const diffs = [];
    const byStart = Map.groupBy(all, (one) => one.start);
    for (let next = start; next < end; next = diffs[diffs.length - 1].end)
      diffs.push(/** @type {RecordedDiff} */ (byStart.get(next)?.find((one) => one.end <= end)));
    const facts = { ...diffs[diffs.length - 1].facts, ...totalChanges(diffs.map((one) => one.facts)) };
    const [firstDue] = edits[start];
    return { facts, diffs, due: firstDue, edits: edits.slice(start, end).map(([, edit]) => edit) };
  });
  return found.sort((a, b) => a.due - b.due);
}

/** @param {RecordedMoment} moment @param {number[]} numbers */
function texts({ lines }, numbers) {
  return numbers.map((number) => lines.string[number]);
}

/** @param {RecordedMoment} moment @param {Messages["files"]} given @returns {Replies["files"]} */
export function files(moment, { since }) {
  return {
    files_changed: changed(moment, since).map(({ facts, edits }) => ({ ...facts, edits: edits.slice(-EDITS_LISTED) })),
  };
}

/** @param {RecordedMoment} moment @param {Messages["diff"]} given @returns {Replies["diff"]} */
export function diff(moment, { path, last, since, highlighted }) {
  const named = changed(moment, since).filter(({ facts }) => facts.path === path);
  const file = named.find(({ edits }) => edits.at(-1)?.id === last) ?? named.at(-1);
  const pieces = (file?.diffs ?? [])
    .flatMap((one) => one.pieces)
    .map((piece) => ({
      ...piece,
      hunks: texts(moment, piece.hunks).join(""),
      html: highlighted ? texts(moment, piece.html) : [],
    }));
  return { pieces, is_too_large: false };
}

/** @param {RecordedMoment} moment @param {Messages["patch"]} given @returns {Replies["patch"]} */
export function patch(moment, { since = -1 }) {
  const diffs = changed(moment, since).flatMap((file) => file.diffs);
  const writing = commands(moment).commands.filter(({ writes, at }) => writes && at > since);
  return {
    text: diffs.flatMap((one) => texts(moment, one.patch)).join(""),
    warnings: diffs.flatMap(({ facts: { name, fault }, patch: text }) =>
      fault ? { name, fault, is_left_out: !texts(moment, text).join("") } : [],
    ),
    commands: writing.map(({ command }) => command),
  };
}

/** @param {RecordedMoment} moment @returns {Replies["commands"]} */
export function commands({ lines, at }) {
  return { commands: lines.command.filter((command) => command.at <= at) };
}
