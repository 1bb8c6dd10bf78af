// A block shows a subagent under its call: as one line when folded, and with its own thread when open.

import { alertWords, worst } from "../../base/alerts.js";
import { compact, modelName, runTime, tokensOf } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { ignoreRefusal } from "../../base/refusal.js";
import { isUnfinished } from "../../base/status.js";
import { el, icon, lineButton, redraw, setAttribute, setText, statusIcon } from "./elements.js";
import { ThreadList, WINDOW_CARDS } from "./lists.js";

/** @import { Agent, Card } from "../../base/wire.js" */
/** @import { Timeline } from "./timeline.js" */

// A running subagent shows its latest steps: fewer when many work at once.
const LATEST_STEPS = 12;
const LATEST_STEPS_IN_A_CROWD = 3;
const CROWD = 4;
const OPENED_STEPS = 40;
const MAX_INDENT = 6;

export class AgentBlock {
  /** @type {ThreadList | null} */
  list = null;
  #timer = el("span", "timer");
  line = lineButton("block-line", () => this.timeline.toggleAgent(this.agentId, !this.list));
  el = el("div", "block", this.line);

  /** @param {Timeline} timeline @param {string} agentId */
  constructor(timeline, agentId) {
    this.timeline = timeline;
    this.agentId = agentId;
    this.el.dataset.subagent = agentId;
  }

  /**
   * @param {Agent} agent @param {number} depth
   * @param {boolean} named has the line name the agent, because its call's card does not
   * @param {number} running is the number of subagents at work in the session
   */
  update(agent, depth, named, running) {
    const { session, scroller, agentChoices } = this.timeline;
    const family = session.agents.family(agent);
    const choice = agentChoices.get(this.agentId);
    // Nothing folds or scrolls away under the eyes of someone who is reading it.
    const isRead = Boolean(this.list) && !scroller.following && (!scroller.el.isConnected || scroller.shows(this.el));
    const open = choice ?? (isRead || family.some(({ status }) => isUnfinished(status)));
    const latest = running >= CROWD ? LATEST_STEPS_IN_A_CROWD : LATEST_STEPS;
    if (open && !this.list) this.#open(agent, choice ? OPENED_STEPS : latest);
    if (!open) {
      this.list?.el.remove();
      this.list = null;
    }
    if (isRead) this.list?.keepFirst(WINDOW_CARDS);
    else this.list?.keepLast(choice ? WINDOW_CARDS : latest);
    this.el.style.setProperty("--depth", String(Math.min(depth, MAX_INDENT)));
    setAttribute(this.el, "data-state", agent.status);
    setAttribute(this.line, "aria-expanded", open);
    const errors = family.reduce((sum, member) => sum + member.errors, 0);
    const facts = [
      t("steps", { count: agent.steps }),
      modelName(agent.model),
      t("tokens", { tokens: compact(tokensOf(agent.usage)) }),
    ];
    const alert = worst(family.flatMap(({ agent_id }) => this.timeline.alertsOfAgents.get(agent_id) ?? []));
    const note = agent.status !== "done" && agent.status !== "working" && t(`status.${agent.status}`);
    redraw(
      this.line,
      [facts, errors, named && agent.description, named, agent.status, agent.anchored_by, alert],
      () => [
        icon("chevron"),
        named && el("span", "label", agent.type),
        named && el("span", "task", agent.description),
        el("span", "facts", facts.filter(Boolean).join(" · ")),
        agent.anchored_by &&
          agent.anchored_by !== "id" &&
          el("span", { class: "tag guess", title: t("anchor.why") }, t(`anchor.${agent.anchored_by}`)),
        errors > 0 && el("span", "tag is-error", t("errors", { count: errors })),
        alert && el("span", `tag level-${alert.level}`, alertWords(alert)),
        note && el("span", `tag is-${agent.status}`, note),
        named && el("span", "outcome", statusIcon(agent.status), this.#timer),
      ],
    );
    this.tick();
  }

  /** @param {Agent} agent @param {number} steps */
  #open(agent, steps) {
    this.list = new ThreadList(this.timeline, this.agentId);
    this.el.append(this.list.el);
    this.begin(agent, this.timeline.seeds.get(this.agentId), steps);
  }

  /**
   * Fills the thread from the cards at hand, and asks the source if they are too few or stop short of its end.
   * @param {Agent} agent @param {Card[]} seed
   */
  begin(agent, seed = [], steps = OPENED_STEPS) {
    if (!this.list) return;
    this.list.showTail([]);
    for (const card of seed) this.list.apply(card);
    const { cards } = this.list;
    const isShort = cards.length < Math.min(agent.steps, steps) || cards.at(-1)?.seq !== agent.steps - 1;
    if (agent.steps && isShort && !this.list.loading) this.list.load(undefined, steps).catch(ignoreRefusal);
  }

  tick() {
    const agent = this.timeline.session.agents.get(this.agentId);
    if (agent && this.#timer.parentNode) setText(this.#timer, runTime(agent, this.timeline.session.logNow()));
  }
}
