// This module knows where the reader is in a session, and the ways to go elsewhere.

import { t } from "../../base/i18n.js";
import { paced } from "../../base/pace.js";
import { showFailure, toast } from "../../ui/toast.js";
import { signal } from "../../vendor/preact.js";

/** @import { Place } from "../../base/storage.js" */
/** @import { Navigator } from "../../features/timeline/navigator.js" */
/** @import { Tab } from "../../state/tab.js" */

/** In a replay, some of the jumps move the player instead of the timeline. */
export class Jumps {
  #ranked = signal({ id: "", rank: 0 });
  #sought = 0;

  /**
   * @param {Tab} tab @param {Navigator} navigator @param {() => void} clearTheWay moves aside what covers the timeline
   */
  constructor(tab, navigator, clearTheWay) {
    this.tab = tab;
    this.navigator = navigator;
    this.timeline = navigator.timeline;
    this.clearTheWay = clearTheWay;
  }

  /** @returns {Place} */
  get place() {
    const row = this.timeline.reading;
    if (!row) return {};
    const { scroller, unseen } = this.timeline;
    return { card: row.card.id, top: scroller.offsetOf(row.article), seen: unseen.seenIn(this.timeline) };
  }

  /** A place with a `top` is where the reader was; any other was named in an address. @param {Place} place */
  go({ card, top, at, seen = [] }) {
    const isNamed = top === undefined;
    if (card)
      this.navigator
        .reveal(card, { top, open: isNamed, focus: isNamed })
        .then(() => this.timeline.unseen.restore(this.timeline, seen))
        .catch(isNamed ? showFailure : () => this.follow());
    else if (at !== undefined) this.navigator.revealMoment(at).catch(showFailure);
  }

  /** Gives the play time in sight. While the reader steers the strip, its cursor stays where it was put. */
  position = (/** @type {boolean} */ isSteered) => {
    const { player } = this.tab.replay;
    if (player) return player.watchedClock.position;
    this.timeline.moves.watch();
    return isSteered && !this.timeline.scroller.following ? undefined : (this.timeline.reading?.card.at ?? Infinity);
  };

  follow = () => {
    this.navigator.choose(undefined);
    this.timeline.follow();
  };

  goTo = (/** @type {number} */ at) => {
    const { player } = this.tab.replay;
    if (player) return player.change({ at });
    if (this.tab.mode.peek() === "changes") this.clearTheWay();
    this.#sought = at;
    if (!this.#seeksEnd) this.timeline.scroller.release();
    this.#scrub();
  };

  get #seeksEnd() {
    return this.#sought >= (this.tab.figures.overview?.end ?? 0);
  }

  #scrub = paced(async () => (this.#seeksEnd ? this.follow() : this.navigator.revealMoment(this.#sought)), 0);

  /** @param {string} id @param {boolean} [open] */
  reveal(id, open = false) {
    this.clearTheWay();
    this.navigator.reveal(id, { open }).catch(showFailure);
  }

  /** @param {string} agentId */
  revealAgent(agentId) {
    const agent = this.tab.session.agents.get(agentId);
    this.clearTheWay();
    if (agent) this.navigator.revealAgent(agent).catch(showFailure);
  }

  /** @param {1 | -1} direction */
  nextError(direction) {
    this.clearTheWay();
    this.navigator.jump({ errors: true }, direction, true).then((rank) => {
      if (rank) this.#ranked.value = { id: this.navigator.chosen?.card.id ?? "", rank };
      else toast(t(this.tab.replay.player ? "errors.notYet" : "errors.none"));
    }, showFailure);
  }

  nextDenial() {
    this.clearTheWay();
    this.navigator.jump({ denied: true }, 1, true).catch(showFailure);
  }

  /** Gives the number of the error that the reader has just gone to, or 0. */
  get errorRank() {
    const { id, rank } = this.#ranked.value;
    return this.navigator.chosen?.card.id === id ? rank : 0;
  }

  /** @param {1 | -1} direction */
  nextPrompt(direction) {
    const { player } = this.tab.replay;
    if (player) player.toPrompt(direction).catch(showFailure);
    else this.navigator.jump({ kinds: ["User_Query"] }, direction, false).catch(showFailure);
  }
}
