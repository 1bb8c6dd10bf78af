// The step counter works out from a session's events how many steps are new.

/** @import { Agent, Event } from "../base/wire.js" */

/** @param {Agent[]} agents */
function stepsOf(agents) {
  return new Map(agents.map(({ agent_id, steps }) => [agent_id, steps]));
}

/** The count holds across restarts of the server, after which a big log is at first known only by its end. */
export class StepCounter {
  /**
   * This counts the steps of the whole log. It is undefined until that has been read once.
   * @type {number | undefined}
   */
  total = undefined;
  /** This has each agent's steps as the latest events report them. @type {Map<string, number>} */
  #reported = new Map();
  /** This has each agent's steps in the whole log. @type {Map<string, number>} */
  #whole = new Map();

  /** Gives each agent's new steps, which a rewritten log makes negative. @param {Event[]} events */
  take(events) {
    /** @type {Map<string, number>} */
    const news = new Map();
    /** @param {string} agentId @param {number} count */
    const add = (agentId, count) => {
      if (!count) return;
      news.set(agentId, (news.get(agentId) ?? 0) + count);
      this.#whole.set(agentId, (this.#whole.get(agentId) ?? 0) + count);
      if (this.total !== undefined) this.total += count;
    };
    for (const { type, content } of events) {
      if (type === "topology_created") this.#reported = stepsOf(content.agents);
      else if (type === "agents_patched") {
        for (const { agent_id, steps } of content.agents) {
          add(agent_id, steps - (this.#reported.get(agent_id) ?? 0));
          this.#reported.set(agent_id, steps);
        }
      } else if (type === "snapshot" && !content.partial) {
        if (this.total !== undefined) {
          for (const agentId of new Set([...this.#whole.keys(), ...this.#reported.keys()]))
            add(agentId, (this.#reported.get(agentId) ?? 0) - (this.#whole.get(agentId) ?? 0));
        }
        this.#whole = new Map(this.#reported);
        this.total = [...this.#reported.values()].reduce((sum, steps) => sum + steps, 0);
      }
    }
    return news;
  }
}
