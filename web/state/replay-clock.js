// The replay's clock maps wall time to play time, at a chosen speed and with long waits shortened.

import { bisect } from "../base/bisect.js";

/** @typedef {Pick<import("../base/wire.js").Overview, "start" | "end" | "waits">} Extent */

export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32, 64, 100, 250, 500, 1000];
// A skipped wait is shortened to this much log time.
const SKIPPED_MS = 2000;
const COMFORTABLE_MS = 120_000;

/**
 * A position is always worked out from the last change of pace, so it cannot drift.
 * "Paced" time is play time with the waits shortened.
 */
export class ReplayClock {
  speed = 1;
  playing = false;
  skipping = true;
  #at = 0;
  #since = 0;
  /** @type {{from: number, to: number, paced: number}[]} */
  #waits = [];

  /** @param {Extent} extent @param {() => number} wall */
  constructor(extent, wall) {
    this.wall = wall;
    this.extent = extent;
    this.#at = extent.start;
    this.change({ extent });
  }

  /**
   * Changes the pace. The position stays, unless `at` gives another.
   * @param {{at?: number, speed?: number, playing?: boolean, skipping?: boolean, extent?: Extent}} changes
   */
  change({ at = this.position, ...changes }) {
    Object.assign(this, changes);
    this.speed = Math.min(Math.max(this.speed, SPEEDS[0]), SPEEDS[SPEEDS.length - 1]);
    this.#at = Math.min(Math.max(at, this.extent.start), this.extent.end);
    this.#since = this.wall();
    if (!changes.extent && changes.skipping === undefined) return;
    let saved = 0;
    this.#waits = (this.skipping ? this.extent.waits : []).map(([from, to]) => {
      const wait = { from, to, paced: from - saved };
      saved += to - from - SKIPPED_MS;
      return wait;
    });
  }

  /** @param {number} at */
  #paced(at) {
    const wait = this.#waits[bisect(this.#waits, ({ from }) => from <= at) - 1];
    if (!wait) return at;
    if (at < wait.to) return wait.paced + (SKIPPED_MS * (at - wait.from)) / (wait.to - wait.from);
    return wait.paced + (SKIPPED_MS + at - wait.to);
  }

  /** @param {number} paced */
  #unpaced(paced) {
    const wait = this.#waits[bisect(this.#waits, (other) => other.paced <= paced) - 1];
    if (!wait) return paced;
    const past = paced - wait.paced;
    return past < SKIPPED_MS ? wait.from + ((wait.to - wait.from) * past) / SKIPPED_MS : wait.to + past - SKIPPED_MS;
  }

  get position() {
    if (!this.playing) return this.#at;
    return Math.min(this.extent.end, this.#unpaced(this.#paced(this.#at) + (this.wall() - this.#since) * this.speed));
  }

  /** Gives the wall time from the position to a play time, at this speed. @param {number} at */
  until(at) {
    return (this.#paced(at) - this.#paced(this.position)) / this.speed;
  }

  /**
   * Gives the true length of the latest wait if it was skipped within this much wall time, and otherwise 0.
   * @param {number} withinMs
   */
  skipped(withinMs) {
    const { position } = this;
    const wait = this.#waits[bisect(this.#waits, ({ from }) => from < position) - 1];
    return wait && -this.until(wait.to) < withinMs ? wait.to - wait.from : 0;
  }

  /** This is the slowest speed that plays the whole session in about two minutes. */
  get suitableSpeed() {
    const length = this.#paced(this.extent.end) - this.#paced(this.extent.start);
    return SPEEDS.find((speed) => speed >= 1 && length / speed <= COMFORTABLE_MS) ?? SPEEDS[SPEEDS.length - 1];
  }
}
