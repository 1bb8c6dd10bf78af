// The navigator takes the reader to a card, even one that is not loaded or lies in a folded subagent.

import { t } from "../../base/i18n.js";
import { markWords, unmark } from "../../ui/marks.js";
import { toast } from "../../ui/toast.js";
import { signal } from "../../vendor/preact.js";

/** @import { Agent, Filter } from "../../base/wire.js" */
/** @import { Row } from "./row.js" */
/** @import { Timeline } from "./timeline.js" */

const AROUND_CARDS = 30;
const MARGIN_PX = 48;

export class Navigator {
  #chosen = signal(/** @type {Row | undefined} */ (undefined));
  #reveals = 0;

  /** @param {Timeline} timeline @param {{whenIndexed: () => Promise<void>, clearFilter: () => void}} host */
  constructor(timeline, host) {
    this.timeline = timeline;
    this.host = host;
  }

  get chosen() {
    const row = this.#chosen.value;
    return row?.el.isConnected ? row : undefined;
  }

  /** @param {Row | undefined} row */
  choose(row) {
    const before = this.#chosen.value;
    if (before && before !== row) {
      before.article.classList.remove("is-chosen");
      before.head.tabIndex = -1;
      unmark(before.article);
    }
    this.#chosen.value = row;
    if (!row) return;
    row.article.classList.add("is-chosen");
    row.head.tabIndex = 0;
  }

  /** @param {string} id @param {{open?: boolean, query?: string, focus?: boolean, top?: number}} [how] */
  async reveal(id, { open, query, focus = true, top } = {}) {
    const { timeline } = this;
    const { scroller } = timeline;
    const reveal = ++this.#reveals;
    const row = timeline.row(id) ?? (await this.#load(id, () => reveal === this.#reveals));
    if (!row) return;
    scroller.release();
    if (!row.flat) timeline.noteAgentChoice(row.card.agent_id, true);
    this.choose(top === undefined ? row : undefined);
    scroller.place(row.article, top ?? scroller.el.clientHeight / 4);
    if (focus) row.head.focus({ preventScroll: true });
    if (open || query) await timeline.open(row, query);
    if (top !== undefined) await timeline.loaded;
    if (reveal !== this.#reveals) return;
    if (query) this.#mark(row, query);
    else scroller.place(row.article, top ?? scroller.el.clientHeight / 4);
    timeline.draw();
  }

  /** Removes the marks of a find, and gives up a card that is on its way to being marked. */
  unmark() {
    this.#reveals++;
    unmark(this.timeline.scroller.content);
  }

  /** Opens or folds the subagents under the chosen card. */
  fold() {
    const { timeline } = this;
    for (const { agent_id } of timeline.session.agents.under(this.chosen?.card.id ?? ""))
      timeline.toggleAgent(agent_id, !timeline.blocks.get(agent_id)?.list);
  }

  /** @param {Row} row @param {string} query */
  #mark(row, query) {
    const { scroller } = this.timeline;
    unmark(row.article);
    for (const place of row.article.querySelectorAll(".head .words, .part-content")) markWords(place, query);
    const marks = [...row.article.querySelectorAll("mark")];
    const first = marks.find((mark) => mark.getClientRects().length);
    scroller.place(row.article, scroller.el.clientHeight / 4);
    first?.scrollIntoView({ block: "nearest", inline: "nearest" });
    scroller.scrollTo(scroller.el.scrollTop);
  }

  /** Loads each thread on the way down from the main one. @param {string} id @param {() => boolean} isWanted */
  async #load(id, isWanted) {
    const { timeline } = this;
    await this.host.whenIndexed();
    timeline.scroller.release();
    if (timeline.top.flat) {
      await timeline.top.jumpTo(id, AROUND_CARDS);
      if (timeline.row(id) || !isWanted()) return timeline.row(id);
      this.host.clearFilter();
      timeline.scroller.release();
    }
    const agentId = id.slice(0, id.indexOf(":"));
    const above = timeline.session.agents.lineage(agentId).reverse();
    /** @type {[string | null, string | undefined][]} */
    const path = above.map((agent) => [agent.parent_agent_id, agent.anchor_id ?? undefined]);
    path.push([agentId, id]);
    timeline.noteAgentChoice(agentId, true);
    for (const [owner, target] of path) {
      timeline.draw();
      const list = owner === "main" ? timeline.top : timeline.blocks.get(owner ?? "")?.list;
      if (!list) {
        toast(t("card.gone"));
        return undefined;
      }
      if (list.loading || (target ? !list.holds(target) : list.later)) await list.jumpTo(target, AROUND_CARDS);
      if (target && "uncover" in list) await list.uncover(target);
      if (!isWanted()) return undefined;
    }
    timeline.unfold(id);
    return timeline.row(id);
  }

  /** Goes to an agent's latest step, or to its call while it has none. @param {Agent} agent */
  async revealAgent(agent) {
    const { nodes } = await this.timeline.session.ask("window", { agent_id: agent.agent_id, before: 1, after: 0 });
    const id = nodes.at(-1)?.id ?? agent.anchor_id;
    if (id) await this.reveal(id);
  }

  /** Goes to the card at a play time. @param {number} at */
  async revealMoment(at) {
    const { top, session } = this.timeline;
    const { node } = await session.ask("nearest", {
      from: at,
      direction: 0,
      filter: "filter" in top ? top.filter : { agent_id: "main" },
    });
    if (node) await this.reveal(node.id, { focus: false });
  }

  /** Gives the chosen card while it is in sight. */
  get #here() {
    const { chosen } = this;
    return chosen && this.timeline.scroller.shows(chosen.article) ? chosen : undefined;
  }

  /** Goes to the neighbouring card on the screen. @param {1 | -1} direction */
  step(direction) {
    const { timeline } = this;
    const { scroller } = timeline;
    const cards = scroller.cards();
    const here = this.#here;
    const card = here
      ? cards[cards.indexOf(here.article) + direction]
      : scroller.visibleCards().at(direction > 0 ? 0 : -1);
    const row = timeline.row(card?.dataset.nodeId);
    if (!row) return;
    scroller.release();
    this.choose(row);
    row.head.focus({ preventScroll: true });
    const offset = scroller.offsetOf(row.article);
    const lowest = Math.max(MARGIN_PX, scroller.el.clientHeight - row.article.offsetHeight - MARGIN_PX);
    scroller.place(row.article, Math.min(Math.max(offset, MARGIN_PX), lowest));
  }

  /**
   * Goes to the session's next or previous card that passes a filter, and gives its number among those, or 0.
   * @param {Filter} filter @param {1 | -1} direction @param {boolean} wrap
   */
  async jump(filter, direction, wrap) {
    const { session, scroller } = this.timeline;
    const visible = this.timeline.row(scroller.visibleCards().at(direction > 0 ? 0 : -1)?.dataset.nodeId);
    const from = this.#here?.card.at ?? (visible ? visible.card.at - direction : 0);
    /** @param {number | undefined} start @param {string} [beside] */
    const find = (start, beside) => session.ask("nearest", { filter, from: start, beside, direction });
    const next = await find(from, this.#here?.card.id);
    const { node, rank } = next.node || !wrap ? next : await find(direction > 0 ? 0 : undefined);
    if (node) await this.reveal(node.id);
    return rank ?? 0;
  }
}
