// The reducer folds a session's events into its agents and its status.

import { AgentTree } from "./agent-tree.js";
import { StepCounter } from "./step-counter.js";

/** @import { About, Card, Event, OpenStatus } from "../base/wire.js" */

/**
 * This says what one batch of events did.
 * @typedef {object} Changes
 * @property {Card[] | null} snapshot
 * @property {Card[]} cards those that are new or changed, since the snapshot if there is one
 * @property {Map<string, number>} appended how many steps of each agent are new
 * @property {boolean} agents
 * @property {About} [about]
 */

/** The reducer keeps no cards. They pass through, and each caller keeps those that it needs. */
export class Reducer {
  agents = new AgentTree();
  /** @type {OpenStatus | null} */
  status = null;
  /** The latest snapshot came from the end of a log that is still being read. */
  partial = false;
  #steps = new StepCounter();

  /** @param {Event[]} events @returns {Changes} */
  take(events) {
    /** @type {Changes} */
    const changes = { snapshot: null, cards: [], appended: this.#steps.take(events), agents: false };
    for (const { type, content } of events) {
      switch (type) {
        case "node_appended":
        case "node_patched":
          changes.cards.push(content);
          break;
        case "snapshot":
          changes.snapshot = content.nodes;
          changes.cards = [];
          this.partial = content.partial;
          break;
        case "topology_created":
        case "agents_patched":
          this.agents.take(content.agents, type !== "agents_patched");
          changes.agents = true;
          break;
        case "status":
          this.status = content;
          break;
        case "session":
          changes.about = content;
      }
    }
    return changes;
  }
}
