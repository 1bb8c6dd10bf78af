// This module follows one execution: it keeps the run as the server last reported it, and sends actions to it.

import { newId } from "../../base/values.js";
import { Refused } from "../../features/swarm/api.js";
import { batch, signal } from "../../vendor/preact.js";

/** @import { Design, DesignTodo, NodeState, Run, RunEvent } from "../../base/wire.js" */
/** @import { SwarmApi } from "../../features/swarm/api.js" */

/**
 * @typedef {Run & {nodes: NodeState[], todos: DesignTodo[], result: unknown, result_nodes: string[],
 *   unpriced_tokens: number, context: Record<string, unknown>, context_entries: Record<string, {producer: string, time: string}>}} Report
 */

// swarm/run/store.py keeps as many.
const MAX_EVENTS = 20_000;

export class FollowedRun {
  report = signal(/** @type {Report | null} */ (null));
  design = signal(/** @type {Design | null} */ (null));
  events = signal(/** @type {RunEvent[]} */ ([]));
  /** These are the results that a person is typing, by node and field. */
  given = signal(/** @type {Map<string, Record<string, string>>} */ (new Map()));
  isMissing = signal(false);
  /** Requests go one at a time. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {SwarmApi} api @param {string} id */
  constructor(api, id) {
    this.api = api;
    this.path = `/api/executions/${encodeURIComponent(id)}`;
  }

  get canAct() {
    return this.api.canAct && !this.report.value?.is_recording;
  }

  refresh() {
    this.#queue = this.#queue
      .then(() => this.#fetch())
      .catch((error) => {
        if (!(error instanceof Refused)) throw error;
        this.isMissing.value = error.status === 404;
      });
    return this.#queue;
  }

  async #fetch() {
    const get = (/** @type {string} */ rest) => this.api.ask("GET", this.path + rest);
    const report = await get(`?unless=${this.report.peek()?.version ?? 0}`);
    if (!report) return;
    /** @type {{events: RunEvent[]}} */
    const { events } = await get(`/events?after=${this.events.peek().at(-1)?.number ?? 0}`);
    // An action may have brought in the design's latest edits.
    const design =
      !this.design.peek() || events.some(({ kind }) => kind === "action") ? await get("/design") : this.design.peek();
    batch(() => {
      this.design.value = design;
      this.report.value = report;
      if (events.length) this.events.value = [...this.events.peek(), ...events].slice(-MAX_EVENTS);
    });
  }

  /** @param {string} action @param {Record<string, unknown>} [more] */
  async act(action, more = {}) {
    try {
      await this.api.ask("POST", `${this.path}/actions`, { id: newId(), action, ...more });
    } finally {
      await this.refresh();
    }
  }
}
