// This module limits how often a refresh runs, so that a busy session cannot flood the server with requests.

import { ignoreRefusal } from "./refusal.js";

/**
 * Gives a function that asks for `work` to run. The work never runs twice at once, and it rests after each run: the
 * longer it took, the longer the rest. An urgent request skips the rest.
 * @param {() => Promise<unknown>} work @param {number} restMs
 */
export function paced(work, restMs) {
  /** @type {"idle" | "running" | "resting"} */
  let state = "idle";
  let isWanted = false;
  let isUrgent = false;
  let timer = 0;
  async function run() {
    clearTimeout(timer);
    state = "running";
    isWanted = false;
    isUrgent = false;
    const began = performance.now();
    await work().catch(ignoreRefusal);
    const rest = restMs && Math.min(Math.max(restMs, 20 * (performance.now() - began)), 5 * restMs);
    state = "resting";
    timer = setTimeout(wake, isUrgent ? 0 : rest);
  }
  function wake() {
    if (isWanted) run();
    else state = "idle";
  }
  return (urgent = false) => {
    if (state === "idle" || (urgent && state === "resting")) run();
    else {
      isWanted = true;
      if (urgent) isUrgent = true;
    }
  };
}
