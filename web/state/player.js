// The player runs one replay: it fetches events ahead of its clock, and hands them on as they fall due.

import { ignoreRefusal } from "../base/refusal.js";
import { Revision } from "../base/revision.js";
import { computed } from "../vendor/preact.js";
import { ReplayClock, SPEEDS } from "./replay-clock.js";

/** @import { ReplayPlace } from "../base/storage.js" */
/** @import { Event } from "../base/wire.js" */
/** @import { Extent } from "./replay-clock.js" */
/** @import { SessionState } from "./session.js" */

const TICK_MS = 16;
const AHEAD_MS = 1500;
const MAX_FRAMES = 5000;
// When the events cannot keep up with the clock, the clock wins: the player seeks to it.
const MAX_LAG_MS = 400;

export class Player {
  #stepping = Promise.resolve();
  /** @type {[number, Event[]][]} */
  #frames = [];
  #until = 0;
  #ended = false;
  /**
   * This is the request that is on its way. A seek outdates a batch of frames.
   * @type {{kind: "seek" | "play"} | null}
   */
  #request = null;
  #seekAgain = false;
  #timer = 0;
  #closed = false;
  #ticks = new Revision();
  #isSkipping = computed(() => this.watchedClock.skipping);

  /**
   * @param {SessionState} session @param {Extent} extent @param {ReplayPlace} place
   * @param {{onEvents: (events: Event[], seeking: boolean) => void, onCaughtUp: () => void}} host
   */
  constructor(session, extent, { at, speed, paused, skipping, end = extent.end }, host) {
    /** This is where the log ended when the replay began. */
    this.firstEnd = end;
    this.session = session;
    this.host = host;
    this.clock = new ReplayClock(extent, () => performance.now());
    if (skipping !== undefined) this.clock.change({ skipping });
    this.clock.change({ at, speed: speed ?? this.clock.suitableSpeed, playing: !paused });
    session.clock = () => this.watchedClock.position;
    this.#seek();
  }

  /** A component that reads the clock through this getter is drawn again as the clock moves. @returns {ReplayClock} */
  get watchedClock() {
    this.#ticks.watch();
    return this.clock;
  }

  get isSkipping() {
    return this.#isSkipping.value;
  }

  get atEnd() {
    return this.clock.position >= this.clock.extent.end;
  }

  /** @param {Parameters<ReplayClock["change"]>[0]} changes */
  change(changes) {
    this.clock.change(changes);
    if (changes.at !== undefined) this.#seek();
    this.#tick();
  }

  /** @param {1 | -1} direction */
  changeSpeed(direction) {
    const now = this.clock.speed;
    const speed = direction > 0 ? SPEEDS.find((other) => other > now) : SPEEDS.findLast((other) => other < now);
    if (speed) this.change({ speed });
  }

  toggle() {
    const playing = !this.clock.playing;
    this.change(playing && this.atEnd ? { playing, at: this.clock.extent.start } : { playing });
  }

  /** Steps to the next change of a card, or back to before the latest one. @param {1 | -1} direction */
  step(direction) {
    this.change({ playing: false });
    // A held key steps faster than the answers come, and each step starts where the last one ended.
    const step = this.#stepping.then(async () => {
      const { at } = await this.session.ask("step", { at: Math.floor(this.clock.position), direction });
      if (at !== null) this.change({ at });
    });
    this.#stepping = step.catch(() => {});
    return step;
  }

  /** @param {1 | -1} direction */
  async toPrompt(direction) {
    const { clock } = this;
    // While playing, "previous" must get past the prompt that it has just gone to.
    const from = Math.floor(clock.position - (direction < 0 && clock.playing ? 700 * clock.speed : 0));
    const { node } = await this.session.ask("nearest", {
      at: null,
      from,
      direction,
      filter: { kinds: ["User_Query"] },
    });
    this.change({ at: node?.at ?? (direction > 0 ? clock.extent.end : clock.extent.start) });
  }

  /** @param {Extent} extent */
  extend(extent) {
    if (extent.end === this.clock.extent.end) return;
    this.#ended = false;
    this.change({ extent });
  }

  /**
   * Fetches the moment at the clock's position. `isAsked` says that the user moved there, and so wants to see it.
   * @param {boolean} [isAsked]
   */
  async #seek(isAsked = true) {
    this.#frames = [];
    if (this.#request?.kind === "seek") {
      this.#seekAgain = true;
      return;
    }
    this.#request = { kind: "seek" };
    const at = Math.floor(this.clock.position);
    const answer = await this.session.ask("seek", { at }).catch(ignoreRefusal);
    this.#request = null;
    if (this.#closed || !answer) return;
    this.session.at = this.#until = at;
    this.#ended = false;
    this.host.onEvents(answer.events, isAsked);
    if (this.#seekAgain) {
      this.#seekAgain = false;
      this.#seek();
    } else this.#tick();
  }

  async #fetch() {
    /** @type {{kind: "play"}} */
    const request = { kind: "play" };
    this.#request = request;
    const batch = await this.session.ask("play", { at: this.#until }).catch(ignoreRefusal);
    if (this.#request !== request) return;
    this.#request = null;
    if (!batch) return;
    this.#frames.push(...batch.frames);
    this.#until = batch.until;
    this.#ended = batch.ended;
    this.#tick();
  }

  #tick() {
    clearTimeout(this.#timer);
    if (this.#closed) return;
    const { clock, session } = this;
    const { position } = clock;
    const waiting = this.#frames.findIndex(([due]) => due > position);
    const due = this.#frames.splice(0, waiting < 0 ? this.#frames.length : waiting);
    if (this.#request?.kind !== "seek") {
      session.at = Math.floor(this.#ended ? position : Math.min(position, this.#until));
      if (due.length)
        this.host.onEvents(
          due.flatMap(([, events]) => events),
          false,
        );
      const ahead = this.#ended ? Infinity : clock.until(this.#until);
      if (ahead < -MAX_LAG_MS) this.#seek(false);
      else if (!this.#request && ahead < AHEAD_MS && this.#frames.length < MAX_FRAMES) this.#fetch();
      if (position >= clock.extent.end && (this.#ended || this.#until >= position)) {
        clock.change({ playing: false });
        if (clock.extent.end > this.firstEnd) return this.host.onCaughtUp();
      }
    }
    this.#ticks.advance();
    if (clock.playing) this.#timer = setTimeout(() => this.#tick(), TICK_MS);
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.session.clock = null;
    this.session.at = undefined;
  }
}
