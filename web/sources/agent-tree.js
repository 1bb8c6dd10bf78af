// The agent tree holds a session's agents, and knows under which card and which parent each one hangs.

import { isUnfinished } from "../base/status.js";

/** @import { Agent } from "../base/wire.js" */

/** Gives the key that sorts the main agent first, and an agent without a step last. @param {Agent} agent */
const startOf = (agent) => (agent.parent_agent_id === null ? 0 : agent.first_at || Number.MAX_SAFE_INTEGER);

export class AgentTree {
  /** @type {Map<string, Agent>} */
  #agents = new Map();
  /**
   * The groups are worked out when they are next needed.
   * @type {Record<"byAnchor" | "byParent", Map<string | null, Agent[]>> | null}
   */
  #groups = null;

  /**
   * Adds or updates agents. With `areAll`, any other agent is gone.
   * @param {Agent[]} agents @param {boolean} areAll
   */
  take(agents, areAll) {
    if (areAll) this.#agents.clear();
    for (const agent of agents) {
      const known = this.get(agent.agent_id);
      const isInPlace = known?.anchor_id === agent.anchor_id && known.anchored_by === agent.anchored_by;
      if (!isInPlace || known.first_at !== agent.first_at) this.#groups = null;
      this.#agents.set(agent.agent_id, agent);
    }
  }

  /** @param {string | null | undefined} agentId */
  get(agentId) {
    return this.#agents.get(agentId ?? "");
  }

  /** Lists the agents in the order in which they started, whatever the order of their events. */
  get all() {
    return [...this.#agents.values()].sort((a, b) => startOf(a) - startOf(b));
  }

  /** Lists the subagents that have a place on the timeline. */
  get placed() {
    return this.all.filter((agent) => agent.anchored_by);
  }

  /** Lists the subagents that are at work. */
  get running() {
    return this.placed.filter((agent) => isUnfinished(agent.status));
  }

  /**
   * Chooses the subagents to show of a huge tree: those at work, those that failed and the latest, with their
   * ancestors. `left` counts the others.
   * @param {number} most
   */
  notable(most) {
    const newestFirst = this.placed.reverse();
    const urgent = newestFirst.filter(({ status }) => isUnfinished(status) || status === "failed");
    /** @type {Set<Agent>} */
    const chosen = new Set();
    for (const { agent_id } of [...urgent, ...newestFirst]) {
      if (chosen.size >= most) break;
      for (const agent of this.lineage(agent_id)) chosen.add(agent);
    }
    return { chosen, left: newestFirst.length - chosen.size };
  }

  /** @param {"byAnchor" | "byParent"} name @param {string | null} key */
  #group(name, key) {
    this.#groups ??= {
      byAnchor: Map.groupBy(this.placed, (agent) => agent.anchor_id),
      byParent: Map.groupBy(this.placed, (agent) => agent.parent_agent_id),
    };
    // A group lasts until an agent moves, so it may hold an older version of one.
    return this.#groups[name].get(key)?.map((agent) => this.get(agent.agent_id) ?? agent) ?? [];
  }

  /**
   * Lists the subagents under a card. For null, it lists those at the end of the timeline.
   * @param {string | null} cardId
   */
  under(cardId) {
    return this.#group("byAnchor", cardId);
  }

  /** @param {Agent} agent */
  childrenOf(agent) {
    return this.#group("byParent", agent.agent_id);
  }

  /** Lists an agent and all agents below it. @param {Agent} agent @returns {Agent[]} */
  family(agent) {
    return [agent, ...this.childrenOf(agent).flatMap((child) => this.family(child))];
  }

  /** Lists an agent and all agents above it, without the main one. @param {string} agentId @returns {Agent[]} */
  lineage(agentId) {
    const lineage = [];
    for (let agent = this.get(agentId); agent?.anchored_by; agent = this.get(agent.parent_agent_id))
      lineage.push(agent);
    return lineage;
  }
}
