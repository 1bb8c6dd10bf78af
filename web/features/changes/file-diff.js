// This module fetches one file's diff and draws it, unified or side by side, with the reader's comments.

import { t } from "../../base/i18n.js";
import { ignoreRefusal } from "../../base/refusal.js";
import { plainButton } from "../../ui/controls.js";
import { h, useLayoutEffect, useState } from "../../vendor/preact.js";
import { codeOf, tokensIn } from "./code.js";

/** @import { DiffPiece } from "../../base/wire.js" */
/** @import { Token } from "./code.js" */
/** @import { Review, Stretch } from "./review.js" */

/**
 * A numbered line also knows the line that it replaces or is replaced by.
 * @typedef {Line & {old: number, new: number, other?: Numbered}} Numbered
 */
/**
 * @typedef {{review: Review, path: string, name: string, isSplit: boolean, canComment: boolean, reveal: (id: string) => void}} Props
 */

const LINES_AT_FIRST = 250;
/** @type {Record<string, string>} */
const LOOKS = { "+": "added", "-": "removed", " ": "same" };

/**
 * A line's `place` is its number within its piece. Its `key` stays the same while later edits move it.
 * @typedef {{sign: string, text: string, place: number, key: string}} Line
 */
/**
 * A hunk's `step` is the card that last changed it.
 * @typedef {{oldStart: number, newStart: number, step: string, lines: Line[]}} Hunk
 */

/**
 * Parses a piece of a diff. `counts` says how often each line has come in the file so far, and is updated.
 * @param {DiffPiece} piece @param {Map<string, number>} counts @returns {Hunk[]}
 */
function hunksOf({ hunks: text, steps }, counts) {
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

/** @param {Hunk} hunk @param {boolean} isPlaced @returns {Numbered[]} */
function numbered({ oldStart, newStart, lines }, isPlaced) {
  let oldNumber = oldStart;
  let newNumber = newStart;
  /** @type {Numbered[]} */
  let unmatched = [];
  return lines.map((line) => {
    /** @type {Numbered} */
    const own = {
      ...line,
      old: isPlaced && line.sign !== "+" ? oldNumber++ : 0,
      new: isPlaced && line.sign !== "-" ? newNumber++ : 0,
    };
    if (line.sign === " ") unmatched = [];
    else if (line.sign === "-") unmatched.push(own);
    else own.other = unmatched.shift();
    if (own.other) own.other.other = own;
    return own;
  });
}

/** @param {Props} props @param {Numbered} line */
function commentBox({ review, path }, line) {
  const key = `${path} ${line.key}`;
  const comment = review.comments.value.get(key);
  if (!comment) return null;
  const field = (/** @type {Event} */ { target }) => /** @type {HTMLTextAreaElement} */ (target);
  return h("textarea", {
    class: "comment",
    value: comment.words,
    "aria-label": t("comment.add", { line: comment.line }),
    ref(element) {
      if (!comment.words) element?.focus();
    },
    onInput: (event) => review.comment(key, { ...comment, words: field(event).value }),
    onFocusOut(event) {
      if (!field(event).value.trim()) review.comment(key, null);
    },
  });
}

/**
 * @param {Props} props @param {Token[][]} tokens @param {Numbered | undefined} line @param {("old" | "new")[]} sides
 */
function lineCells(props, tokens, line, sides) {
  if (!line) return h("div", { class: "diff-line is-blank" });
  const { review, path, name, canComment } = props;
  const key = `${path} ${line.key}`;
  const number = line.new || line.old;
  const begin = () =>
    review.comment(key, review.comments.peek().get(key) ?? { path: name, line: number, code: line.text, words: "" });
  const numbers = {
    class: "diff-numbers",
    "data-old": sides.includes("old") ? line.old || "" : undefined,
    "data-new": sides.includes("new") ? line.new || "" : undefined,
  };
  return h(
    "div",
    { class: `diff-line ${LOOKS[line.sign]}`, "data-sign": line.sign },
    canComment
      ? plainButton({ ...numbers, "aria-label": t("comment.add", { line: number }), onClick: begin })
      : h("span", numbers),
    h("code", null, codeOf(line.text, tokens[line.place], line.other?.text)),
  );
}

/** @param {Props} props @param {Token[][]} tokens @param {Numbered[]} lines */
function rowsOf(props, tokens, lines) {
  if (!props.isSplit)
    return lines.map((line) => [lineCells(props, tokens, line, ["old", "new"]), commentBox(props, line)]);
  return lines
    .filter(({ sign, other }) => !(sign === "+" && other))
    .map((line) => {
      const left = line.sign === "+" ? undefined : line;
      const right = line.sign === "-" ? line.other : line;
      return [
        lineCells(props, tokens, left, ["old"]),
        lineCells(props, tokens, right, ["new"]),
        commentBox(props, line),
        line.other && commentBox(props, line.other),
      ];
    });
}

/** @param {Props & {stretch: Stretch, last: string | undefined}} props */
export function FileDiff(props) {
  const { review, path, stretch, last, isSplit, reveal } = props;
  const [found, setFound] = useState(
    /** @type {{pieces: {hunks: Hunk[], isPlaced: boolean, tokens: Token[][]}[], isTooLarge: boolean} | null} */ (null),
  );
  const [most, setMost] = useState(LINES_AT_FIRST);
  useLayoutEffect(() => {
    let isWanted = true;
    /** @param {boolean} highlighted */
    async function load(highlighted) {
      if (!isWanted) return;
      const answer = await review.session.ask("diff", { path, last, ...stretch, highlighted });
      const counts = new Map();
      const pieces = answer.pieces.map((piece) => ({
        hunks: hunksOf(piece, counts),
        isPlaced: piece.is_placed,
        tokens: tokensIn(piece.html),
      }));
      if (isWanted) setFound({ pieces, isTooLarge: answer.is_too_large });
    }
    // The lines do not wait for their colours.
    (found ? load(true) : load(false).then(() => load(true))).catch(ignoreRefusal);
    return () => {
      isWanted = false;
    };
  }, [path, stretch.since, Boolean(stretch.tail), last]);
  if (!found) return null;
  const { pieces, isTooLarge } = found;
  const note = (/** @type {string} */ words) => h("p", { class: "note" }, words);
  let room = most;
  const hunks = pieces.flatMap(({ hunks: own, isPlaced, tokens }, part) =>
    own.map((hunk) => {
      const lines = room > 0 ? numbered(hunk, isPlaced).slice(0, room) : [];
      room -= hunk.lines.length;
      const about = pieces.length > 1 && t("diff.part", { number: part + 1 });
      const head = h(
        "div",
        { class: "hunk-head" },
        h("span", null, about),
        plainButton({ onClick: () => reveal(hunk.step) }, t("diff.step")),
      );
      return (
        lines.length > 0 && [
          head,
          h("div", { class: isSplit ? "hunk-lines is-split" : "hunk-lines" }, rowsOf(props, tokens, lines)),
        ]
      );
    }),
  );
  return [
    pieces.length > 1 && note(t("diff.apart")),
    hunks.length ? hunks : note(t(isTooLarge ? "diff.large" : "diff.undone")),
    room < 0 &&
      plainButton(
        { class: "more", onClick: () => setMost(most + 2 * LINES_AT_FIRST) },
        t("diff.more", { count: Math.min(-room, 2 * LINES_AT_FIRST) }),
      ),
  ];
}
