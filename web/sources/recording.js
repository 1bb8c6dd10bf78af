import { isUnfinished } from "../base/format.js";
import { bisect, refusal } from "../base/pace.js";

/** @import { Agent, Card, Event, Filter, Part, Source } from "../base/types.js" */

/** @typedef {Omit<Part, "html"> & {html: string[], text?: string[]}} StoredPart */
/** @typedef {{cards: Map<string, Card>, agents: Map<string, Agent>, status: object, applied: number}} State */

const FRAMES_PER_BATCH = 500;
const SNAPSHOT_CARDS = 100;
// The parts of a call's card that exist before its result does.
const GIVEN_ROLES = ["input", "command", "instruction", "question", "plan", "todos", "diff"];

/**
 * An exported file as a source. It knows no rule of the timeline: a moment is the latest version of each card.
 * @implements {Source}
 */
export class Recording {
  live = false;
  /** @type {[number, Event[]][]} */
  #frames = [];
  /** @type {[number, object][]} */
  #summaries = [];
  /** @type {Map<string, StoredPart[]>} */
  #bodies = new Map();
  #state = emptyState();

  /** @param {string} lines */
  constructor(lines) {
    /** @param {[string, string, unknown][]} events @returns {Event[]} */
    const named = (events) => events.map(([type, , content]) => ({ type, content }));
    for (const line of lines.split("\n").filter(Boolean)) {
      const [kind, first, second] = JSON.parse(line);
      if (kind === "about") this.about = first;
      else if (kind === "overview") this.extent = first;
      else if (kind === "frame") this.#frames.push([first, named(second)]);
      else if (kind === "final") this.#frames.push([Infinity, named(first)]);
      else if (kind === "summary") this.#summaries.push([first, second]);
      else if (kind === "body") this.#bodies.set(first, second);
    }
  }

  now() {
    return this.extent.end;
  }

  /** @param {string} _runId @param {(events: Event[]) => void} onEvents */
  follow(_runId, onEvents) {
    queueMicrotask(() => onEvents([...this.#opening(Infinity), { type: "session", content: this.about }]));
  }

  unfollow() {}

  /** @param {string} type @param {Record<string, any>} given */
  async ask(type, given) {
    const at = given.at ?? Infinity;
    /** @type {Record<string, () => unknown>} */
    const answers = {
      window: () => this.#window(at, given),
      filtered: () => around(this.#matching(at, given.filter), given),
      nearest: () => nearest(this.#matching(at, given.filter), given, this.#at(at).cards.get(given.beside)),
      node: () => ({ node: this.#card(at, given.node_id) }),
      body: () => ({ parts: this.#pages(at, given) }),
      text: () => ({ text: this.#parts(at, given).flatMap(textOf).join("\n\n") }),
      find: () => ({ hits: this.#find(at, given.query.toLowerCase()) }),
      overview: () => this.extent,
      counts: () => this.#counts(at, {}),
      agent: () => this.#counts(at, { agent_id: given.agent_id }),
      summary: () => this.#summaries[Math.max(0, bisect(this.#summaries, ([due]) => due <= at) - 1)][1],
      seek: () => ({ events: this.#opening(at) }),
      play: () => this.#play(at),
      step: () => ({ at: this.#step(at, given.direction) }),
    };
    return answers[type]();
  }

  /** @param {number} at */
  #dueBy(at) {
    return bisect(this.#frames, ([due]) => due <= at);
  }

  /** @param {number} at */
  #at(at) {
    const due = this.#dueBy(at);
    if (due < this.#state.applied) this.#state = emptyState();
    const state = this.#state;
    for (; state.applied < due; state.applied++) {
      for (const { type, content } of this.#frames[state.applied][1]) {
        if (type.startsWith("node_")) state.cards.set(content.id, content);
        else if (type === "status") state.status = content;
        else for (const agent of content.agents ?? []) state.agents.set(agent.agent_id, agent);
      }
    }
    return state;
  }

  /** @param {number} at @returns {Event[]} */
  #opening(at) {
    const { agents, status } = this.#at(at);
    return [
      { type: "topology_created", content: { agents: [...agents.values()] } },
      { type: "snapshot", content: this.#window(at, { agent_id: "main", before: SNAPSHOT_CARDS, after: 0 }) },
      { type: "status", content: status },
    ];
  }

  /** @param {number} at @param {string} id */
  #card(at, id) {
    const card = this.#at(at).cards.get(id);
    if (!card) throw refusal({ message: "no such card", code: "no_card" });
    return card;
  }

  /** @param {number} at @param {Filter} [filter] */
  #matching(at, filter = {}) {
    const { kinds = [], tool, agent_id, errors } = filter;
    const admits = (/** @type {Card} */ card) =>
      card.seq !== null &&
      (!kinds.length || kinds.includes(card.kind === "Agent_End" ? "Agent_Message" : card.kind)) &&
      (!tool || card.tool?.name === tool) &&
      (!agent_id || card.agent_id === agent_id) &&
      (!errors || card.tool?.status === "error" || card.notice?.topic === "api_error");
    return [...this.#at(at).cards.values()].filter(admits).sort(inOrder);
  }

  /** @param {number} at @param {Record<string, any>} given */
  #window(at, given) {
    if (given.around) this.#card(at, given.around);
    const page = around(this.#matching(at, { agent_id: given.agent_id }), given);
    const pending = [...this.#at(at).cards.values()].filter(
      (card) => card.seq === null && card.agent_id === given.agent_id,
    );
    return { ...page, nodes: page.later ? page.nodes : [...page.nodes, ...pending] };
  }

  /** @param {number} at @param {Record<string, any>} given */
  #parts(at, { node_id, agent_id }) {
    const status = node_id ? this.#card(at, node_id).tool?.status : this.#at(at).agents.get(agent_id)?.status;
    const parts = this.#bodies.get(node_id ?? agent_id) ?? [];
    const isOver = at === Infinity || !(status === "running" || isUnfinished(status ?? ""));
    return isOver ? parts : parts.filter((part) => GIVEN_ROLES.includes(part.role));
  }

  /** @param {number} at @param {Record<string, any>} given */
  #pages(at, given) {
    const parts = this.#parts(at, given);
    const query = given.query?.toLowerCase();
    return (given.part === undefined ? parts : [parts[given.part]]).map((part) => {
      const page =
        given.page ?? Math.max(0, query ? textOf(part).findIndex((text) => text.toLowerCase().includes(query)) : 0);
      return { ...part, page, html: part.html[page] };
    });
  }

  /** @param {number} at @param {string} query */
  #find(at, query) {
    return this.#matching(at).filter(({ id, preview, tool }) => {
      const texts = [preview, tool?.name ?? "", ...this.#parts(at, { node_id: id }).flatMap(textOf)];
      return texts.some((text) => text.toLowerCase().includes(query));
    });
  }

  /** @param {number} at @param {Filter} filter */
  #counts(at, filter) {
    const [kinds, tools] = [Object.create(null), Object.create(null)];
    for (const { kind, tool } of this.#matching(at, filter)) {
      const key = kind === "Agent_End" ? "Agent_Message" : kind;
      kinds[key] = (kinds[key] ?? 0) + 1;
      if (tool) tools[tool.name] = (tools[tool.name] ?? 0) + 1;
    }
    return { kinds, tools, errors: this.#matching(at, { ...filter, errors: true }).length };
  }

  /** @param {number} at */
  #play(at) {
    const [first, timed] = [this.#dueBy(at), this.#frames.length - 1];
    const frames = this.#frames.slice(first, Math.min(first + FRAMES_PER_BATCH, timed));
    return { frames, until: frames.at(-1)?.[0] ?? at, ended: first + frames.length >= timed };
  }

  /** @param {number} at @param {number} direction */
  #step(at, direction) {
    const changes = this.#frames.filter(
      ([due, events]) => due < Infinity && events.some(({ type }) => type.startsWith("node_")),
    );
    return changes[bisect(changes, ([due]) => due <= at) - (direction < 0 ? 2 : 0)]?.[0] ?? null;
  }
}

/** @returns {State} */
function emptyState() {
  return { cards: new Map(), agents: new Map(), status: {}, applied: 0 };
}

/** @param {StoredPart} part */
function textOf(part) {
  part.text ??= part.html.map((html) => {
    const holder = document.createElement("template");
    holder.innerHTML = html;
    return holder.content.textContent ?? "";
  });
  return part.text;
}

/** @param {Card[]} cards @param {Record<string, any>} given */
function around(cards, { around: id, before = 0, after = 0 }) {
  const found = cards.findIndex((card) => card.id === id);
  const centre = found < 0 ? cards.length : found;
  const [start, end] = [Math.max(0, centre - before), centre + after + 1];
  return { nodes: cards.slice(start, end), earlier: start > 0, later: end < cards.length };
}

/** @param {Card} a @param {Card} b */
function inOrder(a, b) {
  return a.at - b.at || (a.agent_id === b.agent_id ? Number(a.seq) - Number(b.seq) : a.agent_id < b.agent_id ? -1 : 1);
}

/** @param {Card[]} cards @param {Record<string, any>} given @param {Card} [beside] */
function nearest(cards, { from = Infinity, direction = 0 }, beside) {
  const side = (/** @type {Card} */ card) => (beside ? inOrder(card, beside) : card.at - from);
  const before = direction > 0 ? undefined : cards.findLast((card) => (direction ? side(card) < 0 : side(card) <= 0));
  const node = before ?? (direction < 0 ? null : (cards.find((card) => side(card) > 0) ?? null));
  return { node, rank: node && cards.indexOf(node) + 1 };
}
