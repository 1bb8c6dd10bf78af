// These helpers compare and serialize plain data, and make ids.

/** Tells whether two values have the same JSON. @param {unknown} a @param {unknown} b */
export function isSame(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/**
 * Sets a signal unless it holds the same data already, so that nothing is drawn again for a copy.
 * @template T @param {{peek: () => T, value: T}} signal @param {T} value
 */
export function setIfChanged(signal, value) {
  if (!isSame(signal.peek(), value)) signal.value = value;
}

/**
 * Gives JSON for the server, which takes no lone surrogate. Typed text can end in half an emoji.
 * @param {unknown} content
 */
export function wellFormedJson(content) {
  return JSON.stringify(content, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}

/** Makes an id without randomUUID, which a plain address on the local network does not get. */
export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
