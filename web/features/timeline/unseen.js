// This module counts the steps that have come since the reader left the tail, and have not been in sight.

/** @import { Timeline } from "./timeline.js" */

const MAX_AGENTS_STORED = 50;

/** A count for each agent is enough, because unseen steps are always the last of their thread. */
export class Unseen {
  /** @type {Map<string, number>} */
  #byAgent = new Map();

  get count() {
    return [...this.#byAgent.values()].reduce((sum, count) => sum + count, 0);
  }

  /** @param {Map<string, number>} appended */
  add(appended) {
    for (const [agentId, count] of appended) this.#setCount(agentId, (this.#byAgent.get(agentId) ?? 0) + count);
  }

  /**
   * Gives the number of steps of each agent that have been seen, to be restored after a reload.
   * @param {Timeline} timeline @returns {[string, number][]}
   */
  seenIn({ session }) {
    const agentIds = [...new Set(["main", ...this.#byAgent.keys()])].slice(0, MAX_AGENTS_STORED);
    return agentIds.map((id) => [id, (session.agents.get(id)?.steps ?? 0) - (this.#byAgent.get(id) ?? 0)]);
  }

  /** @param {Timeline} timeline @param {[string, number][]} seen */
  restore(timeline, seen) {
    if (timeline.scroller.following || timeline.session.partial) return;
    for (const [agentId, count] of seen)
      this.#setCount(agentId, (timeline.session.agents.get(agentId)?.steps ?? 0) - count);
    this.read(timeline);
    timeline.moves.advance();
  }

  clear() {
    this.#byAgent.clear();
  }

  /** @param {string} agentId @param {number} count */
  #setCount(agentId, count) {
    if (count > 0) this.#byAgent.set(agentId, count);
    else this.#byAgent.delete(agentId);
  }

  /** Takes off what is in sight, and the subagents that the reader has gone past. @param {Timeline} timeline */
  read(timeline) {
    if (!this.#byAgent.size || document.hidden || timeline.top.flat) return;
    const { agents, partial } = timeline.session;
    // The steps counted in a log's end do not compare with the numbers of cards from the whole log.
    if (partial) return;
    let latest = 0;
    for (const { dataset } of timeline.scroller.visibleCards()) {
      const card = timeline.row(dataset.nodeId)?.card;
      if (!card || card.seq === null) continue;
      const later = (agents.get(card.agent_id)?.steps ?? 0) - 1 - card.seq;
      this.#setCount(card.agent_id, Math.min(later, this.#byAgent.get(card.agent_id) ?? 0));
      if (card.agent_id === "main") latest = card.at;
    }
    for (const agentId of this.#byAgent.keys())
      if (agentId !== "main" && (agents.get(agentId)?.last_at ?? 0) <= latest) this.#byAgent.delete(agentId);
  }
}
