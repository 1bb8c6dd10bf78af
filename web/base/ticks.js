// These revisions advance at fixed intervals, for components that show a running time.

import { Revision } from "./revision.js";

/** Makes a revision whose timer runs only while something watches it. @param {number} ms */
function every(ms) {
  let timer = 0;
  /** @type {Revision} */
  const ticks = new Revision({
    watched() {
      timer = setInterval(() => {
        if (!document.hidden) ticks.advance();
      }, ms);
    },
    unwatched: () => clearInterval(timer),
  });
  return ticks;
}

/** A timer that shows seconds watches this, so that it skips none. */
export const quarterSeconds = every(250);
export const seconds = every(1000);
