import { t } from "../../base/i18n.js";
import { ignoreRefusal } from "../../base/refusal.js";
import { plainButton } from "../../ui/controls.js";
import { h, useLayoutEffect, useState } from "../../vendor/preact.js";
import { codeOf, tokensIn } from "./code.js";
import { hunksOf } from "./hunks.js";

/** @import { Hunk, Line } from "./hunks.js" */
/** @import { Token } from "./code.js" */
/** @import { Review, Stretch } from "./review.js" */

/** With its numbers, and the line that it replaces or is replaced by. @typedef {Line & {old: number, new: number, other?: Numbered}} Numbered */
/** @typedef {{review: Review, path: string, name: string, isSplit: boolean, canComment: boolean, reveal: (id: string) => void}} Props */

const LINES_AT_FIRST = 250;
/** @type {Record<string, string>} */
const LOOKS = { "+": "added", "-": "removed", " ": "same" };

/** @param {Hunk} hunk @param {boolean} isPlaced @returns {Numbered[]} */
function numbered({ oldStart, newStart, lines }, isPlaced) {
  let [old, now] = [oldStart, newStart];
  /** @type {Numbered[]} */
  let unmatched = [];
  return lines.map((line) => {
    /** @type {Numbered} */
    const own = {
      ...line,
      old: isPlaced && line.sign !== "+" ? old++ : 0,
      new: isPlaced && line.sign !== "-" ? now++ : 0,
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
    ref: (element) => void (comment.words || element?.focus()),
    onInput: (event) => review.comment(key, { ...comment, words: field(event).value }),
    onFocusOut: (event) => field(event).value.trim() || review.comment(key, null),
  });
}

/** @param {Props} props @param {Token[][]} tokens @param {Numbered | undefined} line @param {("old" | "new")[]} sides */
function lineCells(props, tokens, line, sides) {
  if (!line) return h("div", { class: "diff-line is-blank" });
  const { review, path, name, canComment } = props;
  const [key, number] = [`${path} ${line.key}`, line.new || line.old];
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
      const [left, right] =
        line.sign === " " ? [line, line] : line.sign === "-" ? [line, line.other] : [undefined, line];
      return [
        lineCells(props, tokens, left, ["old"]),
        lineCells(props, tokens, right, ["new"]),
        commentBox(props, line),
        line.other && commentBox(props, line.other),
      ];
    });
}

/** One file's changes. @param {Props & {stretch: Stretch, last: string | undefined}} props */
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
