/** @import { Timeline } from "./timeline.js" */

const MAX_AGENTS_STORED = 50;

/** The steps that have come since the reader left the tail, and have not been in sight. They are the last of their threads. */
export class Unseen {
  /** @type {Map<string, number>} */
  #byAgent = new Map();

  get count() {
    return [...this.#byAgent.values()].reduce((sum, count) => sum + count, 0);
  }

  /** @param {Map<string, number>} appended */
  add(appended) {
    for (const [agentId, count] of appended) this.#leave(agentId, (this.#byAgent.get(agentId) ?? 0) + count);
  }

  /** For a reload: how many of each agent's steps are not among them. @param {Timeline} timeline @returns {[string, number][]} */
  seenIn({ session }) {
    const agentIds = [...new Set(["main", ...this.#byAgent.keys()])].slice(0, MAX_AGENTS_STORED);
    return agentIds.map((id) => [id, (session.agents.get(id)?.steps ?? 0) - (this.#byAgent.get(id) ?? 0)]);
  }

  /** @param {Timeline} timeline @param {[string, number][]} seen */
  restore(timeline, seen) {
    if (timeline.scroller.following || timeline.session.partial) return;
    for (const [agentId, count] of seen)
      this.#leave(agentId, (timeline.session.agents.get(agentId)?.steps ?? 0) - count);
    this.read(timeline);
    timeline.moves.advance();
  }

  clear() {
    this.#byAgent.clear();
  }

  /** @param {string} agentId @param {number} count */
  #leave(agentId, count) {
    if (count > 0) this.#byAgent.set(agentId, count);
    else this.#byAgent.delete(agentId);
  }

  /** Takes off what is in sight, and the subagents that the reader has gone past. @param {Timeline} timeline */
  read(timeline) {
    if (!this.#byAgent.size || document.hidden || timeline.top.flat) return;
    const { agents, partial } = timeline.session;
    if (partial) return; // the steps of a log's end do not compare with the numbers of cards from the whole
    let latest = 0;
    for (const { dataset } of timeline.scroller.visibleCards()) {
      const card = timeline.row(dataset.nodeId)?.card;
      if (!card || card.seq === null) continue;
      const later = (agents.get(card.agent_id)?.steps ?? 0) - 1 - card.seq;
      this.#leave(card.agent_id, Math.min(later, this.#byAgent.get(card.agent_id) ?? 0));
      if (card.agent_id === "main") latest = card.at;
    }
    for (const agentId of this.#byAgent.keys())
      if (agentId !== "main" && (agents.get(agentId)?.last_at ?? 0) <= latest) this.#byAgent.delete(agentId);
  }
}
