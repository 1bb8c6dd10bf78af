/** For a regular expression. @param {string} text */
export function literally(text) {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** The same, with each accent composed or apart. @param {string} text */
export function inEitherForm(text) {
  const either = (/** @type {string} */ char) =>
    char.normalize("NFD") === char ? char : `(?:${char}|${char.normalize("NFD")})`;
  return [...literally(text.normalize())].map(either).join("");
}

/** A query's words as they stand on the screen, where cells and paragraphs may have no space between them. @param {string} query */
export function patternOf(query) {
  return new RegExp(`(${query.trim().split(/\s+/).map(inEitherForm).join("[\\s|]*")})`, "giu");
}

/** A preview on one line, without its Markdown. @param {string} text */
export function withoutMarks(text) {
  const plain = text.replace(/^\|[-:| ]+$|^\| | \|$|^#{1,6} |^```\w*|\*\*|`/gm, "");
  return plain.replace(/\[([^\]\n]*)\]\([^)\n]*\)?/g, "$1");
}

/** A preview that was cut within a word ends before that word, if it is a short one. @param {string} text */
export function endedAtSpace(text) {
  return text.replace(/(?<=\S.{150,})[\s,;:]+[\x21-\x7e]{1,20}…$/s, "…");
}
