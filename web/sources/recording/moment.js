// A recorded moment is an exported session at one play time: the latest version of each card and agent.

import { refusal } from "../../base/refusal.js";
import { Reducer } from "../reducer.js";
import { dueBy } from "./lines.js";

/** @import { Agent, Card } from "../../base/wire.js" */
/** @import { Lines } from "./lines.js" */

/** Compares two cards for a list that holds the cards of several agents. @param {Card} a @param {Card} b */
export function inOrder(a, b) {
  if (a.at !== b.at) return a.at - b.at;
  if (a.agent_id === b.agent_id) return Number(a.seq) - Number(b.seq);
  return a.agent_id < b.agent_id ? -1 : 1;
}

/** Moving a moment forward costs only the frames between. Moving it back starts again from the first frame. */
export class RecordedMoment {
  /** Infinity is the present. */
  at = -Infinity;
  reducer = new Reducer();
  /** @type {Map<string, Card>} */
  cards = new Map();
  #applied = 0;
  /** @type {{placed: Card[], threads: Map<string, Card[]>} | null} */
  #sorted = null;
  #ranks;

  /** @param {Lines} lines */
  constructor(lines) {
    this.lines = lines;
    this.#ranks = new Map(lines.head[0].agents.map((agentId, rank) => [agentId, rank]));
  }

  /** @param {number} at */
  moveTo(at) {
    const due = dueBy(this.lines.frame, at);
    if (due !== this.#applied) this.#sorted = null;
    if (due < this.#applied) {
      this.reducer = new Reducer();
      this.cards = new Map();
      this.#applied = 0;
    }
    for (; this.#applied < due; this.#applied++) {
      const { snapshot, cards } = this.reducer.take(this.lines.frame[this.#applied].events);
      for (const card of [...(snapshot ?? []), ...cards]) this.cards.set(card.id, card);
    }
    this.at = at;
    return this;
  }

  /** @param {Agent[]} agents */
  inStartOrder(agents) {
    const rank = (/** @type {Agent} */ agent) => this.#ranks.get(agent.agent_id) ?? 0;
    return agents.toSorted((a, b) => rank(a) - rank(b));
  }

  /** @param {string} id */
  card(id) {
    const card = this.cards.get(id);
    if (!card) throw refusal({ message: "no such card", code: "no_card" });
    return card;
  }

  #sort() {
    const placed = [...this.cards.values()].filter((card) => card.seq !== null).sort(inOrder);
    return { placed, threads: Map.groupBy(placed, (card) => card.agent_id) };
  }

  /** Lists all agents' cards, without the calls that are only announced. */
  get placed() {
    this.#sorted ??= this.#sort();
    return this.#sorted.placed;
  }

  /** @param {string} agentId */
  thread(agentId) {
    if (!this.#ranks.has(agentId)) throw refusal({ message: "no such agent", code: "no_card" });
    this.#sorted ??= this.#sort();
    return this.#sorted.threads.get(agentId) ?? [];
  }

  /** Lists, by agent, the calls that are only announced. */
  get pending() {
    const announced = [...this.cards.values()].filter((card) => card.seq === null);
    return Map.groupBy(announced, (card) => card.agent_id);
  }
}
