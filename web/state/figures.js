// This module keeps the figures that the source works out from all of a session's cards: overview, counts and alerts.

import { paced } from "../base/pace.js";
import { Revision } from "../base/revision.js";
import { setIfChanged } from "../base/values.js";
import { signal } from "../vendor/preact.js";

/** @import { Alert, CardCounts, Overview } from "../base/wire.js" */
/** @import { SessionState } from "./session.js" */

/** The figures are fetched only while their session is shown. */
export class SessionFigures {
  /** This advances at most once a frame, when the figures have grown old. The side panels watch it too. */
  revision = new Revision();
  #overview = signal(/** @type {Overview | null} */ (null));
  #counts = signal(/** @type {CardCounts} */ ({ kinds: {}, tools: {}, errors: 0, denied: 0, unlogged_agents: 0 }));
  #alerts = signal(/** @type {Alert[]} */ ([]));
  /** The latest advance came of a jump in time, so what is shown may be of the future. */
  hasJumped = false;
  #frame = 0;

  /** @param {SessionState} session */
  constructor(session) {
    this.session = session;
  }

  get overview() {
    return this.#overview.value;
  }

  get counts() {
    return this.#counts.value;
  }

  /** These are the alerts as of the moment that is shown, including dismissed ones. */
  get alerts() {
    const all = this.#alerts.value;
    const { at } = this.session;
    this.revision.watch();
    return at === undefined || all.every((alert) => alert.at <= at) ? all : all.filter((alert) => alert.at <= at);
  }

  /** @param {Alert[]} alerts @param {boolean} dismissed */
  async dismiss(alerts, dismissed) {
    const { source, runId: run_id } = this.session;
    await source.ask("dismiss", { run_id, alerts: alerts.map(({ id }) => id), dismissed });
    this.#refreshAlerts(true);
  }

  /** @param {boolean} isJump */
  outdate(isJump) {
    this.hasJumped = isJump || (this.#frame > 0 && this.hasJumped);
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.revision.advance();
    });
  }

  /** Fetches the figures again whenever they grow old, and gives a function that stops this. */
  keepFresh() {
    return this.revision.subscribe(() => {
      if (!this.session.isLoaded) return;
      // A replayed event does not change the overview.
      if (!this.session.clock) this.#refreshOverview();
      this.#refreshCounts(this.hasJumped);
      this.#refreshAlerts(this.hasJumped);
    });
  }

  /** @param {boolean} waits */
  async fetchOverview(waits) {
    const overview = await this.session.ask("overview", { at: null, waits });
    this.#overview.value = overview;
    return overview;
  }

  #refreshOverview = paced(() => this.fetchOverview(false), 1000);

  /** Fetches the alerts of the whole session, so that a replay can show each at its very moment. */
  #refreshAlerts = paced(async () => {
    const { alerts } = await this.session.ask("alerts", { at: null });
    setIfChanged(this.#alerts, alerts);
  }, 600);

  #refreshCounts = paced(async () => {
    this.#counts.value = await this.session.ask("counts", {});
  }, 600);
}
