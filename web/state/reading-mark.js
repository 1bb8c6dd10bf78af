// A reading mark remembers where the reader stopped in a session, across tabs and visits.

import { remember, storedNow } from "../base/storage.js";
import { signal } from "../vendor/preact.js";

/** @import { Card } from "../base/wire.js" */

const MAX_SESSIONS = 300;

export class ReadingMark {
  /** This is the play time up to which the session had been read, if more came while the reader was away. */
  left = signal(/** @type {number | null} */ (null));
  #newest = -1;
  #seen = -1;
  #isReading = false;

  #isRestored;

  /** @param {string} runId @param {number} [left] is the mark as it was before a reload */
  constructor(runId, left) {
    this.runId = runId;
    this.left.value = left ?? null;
    this.#isRestored = left !== undefined;
  }

  /** Notes cards that have arrived live. @param {Card[]} cards */
  take(cards) {
    for (const { at } of cards) this.#newest = Math.max(this.#newest, at);
  }

  /** Notes that the session is in sight. @param {boolean} isAtTail */
  look(isAtTail) {
    if (this.#newest < 0) return;
    if (!this.#isReading) {
      const stopped = storedNow().left?.find(([runId]) => runId === this.runId)?.[1];
      if (stopped !== undefined && this.#newest > stopped && !this.#isRestored) this.left.value = stopped;
      this.#isRestored = false;
      this.#isReading = true;
      this.#seen = Math.min(stopped ?? -1, this.#newest);
    }
    if (isAtTail) this.#seen = this.#newest;
  }

  /**
   * Stores the mark as the reader leaves. Looking back at what was read before makes none of it unread.
   * @param {number} [lastInSight]
   */
  leave(lastInSight = -1) {
    if (!this.#isReading) return;
    this.#isReading = false;
    const others = (storedNow().left ?? []).filter(([runId]) => runId !== this.runId).slice(-MAX_SESSIONS);
    remember({ left: [...others, [this.runId, Math.max(this.#seen, lastInSight)]] });
  }
}
