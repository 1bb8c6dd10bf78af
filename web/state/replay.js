// The replay controller starts and ends a session's replay.

import { paced } from "../base/pace.js";
import { ignoreRefusal } from "../base/refusal.js";
import { showFailure } from "../ui/toast.js";
import { signal } from "../vendor/preact.js";
import { Player } from "./player.js";

/** @import { ReplayPlace } from "../base/storage.js" */
/** @import { Event } from "../base/wire.js" */
/** @import { SessionFigures } from "./figures.js" */
/** @import { SessionState } from "./session.js" */

export class ReplayController {
  #player = signal(/** @type {Player | null} */ (null));
  /** This is the place at which a replay is about to start. @type {ReplayPlace | null} */
  #wanted = null;

  /**
   * @param {SessionState} session @param {SessionFigures} figures
   * @param {{onEvents: (events: Event[], seeking: boolean) => void, onStart: (place: ReplayPlace) => void, onLeave: (at: number | undefined) => void}} host
   */
  constructor(session, figures, host) {
    this.session = session;
    this.figures = figures;
    this.host = host;
  }

  get player() {
    return this.#player.value;
  }

  /**
   * Gives what an address needs to come back here, or null unless a replay is on or about to be.
   * @returns {ReplayPlace | null}
   */
  get place() {
    const { player } = this;
    if (this.#wanted || !player) return this.#wanted;
    const { position, speed, playing, skipping } = player.clock;
    return { at: Math.floor(position), speed, paused: !playing, skipping, end: player.firstEnd };
  }

  /** @param {ReplayPlace} place */
  async start(place) {
    this.#wanted = place;
    const [overview, named] = await Promise.all([
      this.figures.fetchOverview(true).catch(ignoreRefusal),
      place.card ? this.session.ask("node", { at: null, node_id: place.card }).catch(showFailure) : undefined,
    ]);
    if (this.#wanted !== place) return;
    if (!overview) return this.leave();
    const from = { ...place, speed: place.speed ?? this.player?.clock.speed, at: place.at ?? named?.node.at };
    this.close();
    this.#player.value = new Player(this.session, overview, from, {
      onEvents: this.host.onEvents,
      onCaughtUp: () => this.leave(),
    });
    this.host.onStart(place);
  }

  /** Lengthens the replay, after the log has grown. */
  extend = paced(async () => {
    const { player } = this;
    player?.extend(await this.figures.fetchOverview(true));
  }, 1000);

  leave() {
    const { player } = this;
    const at = player && !player.atEnd ? Math.floor(player.clock.position) : undefined;
    this.close();
    this.host.onLeave(at);
  }

  toggle() {
    if (this.player) this.leave();
    else this.start({});
  }

  close() {
    this.#wanted = null;
    this.player?.close();
    this.#player.value = null;
  }
}
