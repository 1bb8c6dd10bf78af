/**
 * Runs a refresh when asked, never twice at once, and the less often the longer it takes.
 * @param {() => Promise<unknown>} work @param {number} restMs
 */
export function paced(work, restMs) {
  let state = "idle";
  async function run() {
    state = "running";
    const began = performance.now();
    await work().catch(ignoreRefusal);
    const rest = restMs && Math.min(Math.max(restMs, 20 * (performance.now() - began)), 5 * restMs);
    setTimeout(() => {
      if (state === "again") run();
      else state = "idle";
    }, rest);
  }
  return () => {
    if (state === "idle") run();
    else state = "again";
  };
}

/** The server said no, or the answer was no longer wanted. Anything else is a fault. @param {unknown} error */
export function ignoreRefusal(error) {
  if (!(error instanceof Error && ["Refusal", "AbortError"].includes(error.name))) reportError(error);
}

/** @param {{message: string, code?: string}} content */
export function refusal({ message, code }) {
  return Object.assign(new Error(message), { name: "Refusal", code });
}

/** The number of leading items for which a test holds. @template T @param {T[]} items @param {(item: T) => boolean} test */
export function bisect(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
