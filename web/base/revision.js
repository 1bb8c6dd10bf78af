// A revision is a counter that tells components when some data has changed.

import { signal } from "../vendor/preact.js";

/** A revision stands in for a signal where the data is too big to copy at each change, or lives in the DOM. */
export class Revision {
  #count;

  /**
   * The hooks run when the first watcher comes and after the last has gone.
   * @param {{watched?: () => void, unwatched?: () => void}} [hooks]
   */
  constructor(hooks) {
    this.#count = signal(0, hooks);
  }

  /** The component or effect that calls this runs again after each change. */
  watch() {
    return this.#count.value;
  }

  /**
   * Calls the listener now and after each change, and gives a function that stops this.
   * @param {() => unknown} listener
   */
  subscribe(listener) {
    return this.#count.subscribe(listener);
  }

  advance() {
    this.#count.value = this.#count.peek() + 1;
  }
}
