// The conversation is the main thread laid out for reading, with each run of calls folded into one line.

import { elapsed } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { SIDE_PASSAGES } from "../../base/limits.js";
import { paced } from "../../base/pace.js";
import { ignoreRefusal } from "../../base/refusal.js";
import { showFailure } from "../../ui/toast.js";
import { el, icon, lineButton, setAttribute, setText } from "./elements.js";
import { CardList } from "./lists.js";
import { Row } from "./row.js";

/** @import { CallRun, Card, Filter, Passage } from "../../base/wire.js" */
/** @import { Timeline } from "./timeline.js" */

const WINDOW_PASSAGES = 80;
const RUN_PAGE = 60;
const OPEN_RUNS = 4;

/** A run of calls is one line, which opens in place. A long run opens a page at a time. */
class RunLine {
  /** The cards are null while the run is folded. @type {Card[] | null} */
  cards = null;
  #words = el("span");
  #failed = el("span", "is-error");
  #line;

  /** @param {ConversationList} list @param {Passage} passage */
  constructor(list, passage) {
    this.list = list;
    this.passage = passage;
    this.#line = lineButton("run-line", () =>
      this.cards ? this.#show(null) : this.open(this.passage.id).catch(showFailure),
    );
    this.#line.append(icon("chevron"), this.#words, this.#failed);
    this.earlier = lineButton(
      "more",
      () => this.open(this.cards?.[0].id ?? "", RUN_PAGE).catch(showFailure),
      t("steps.earlier"),
    );
    this.later = lineButton("more", () => this.open(this.cards?.at(-1)?.id ?? "").catch(showFailure), t("steps.later"));
  }

  get #run() {
    return /** @type {CallRun} */ (this.passage.run);
  }

  /** Gives the places of the run's cards in the thread. */
  get stretch() {
    return { from: Number(this.passage.seq), to: Number(this.passage.seq) + this.#run.cards };
  }

  /** @param {string} around @param {number} [before] */
  async open(around, before = 0) {
    const given = { agent_id: "main", around, before, after: Math.min(RUN_PAGE - before, this.#run.cards) };
    const { nodes } = await this.list.timeline.session.ask("window", given);
    const { from, to } = this.stretch;
    this.#show(nodes.filter(({ seq }) => seq !== null && from <= seq && seq < to));
  }

  /** @param {Card[] | null} cards */
  #show(cards) {
    this.cards = cards;
    this.list.noteOpened(this);
    this.list.timeline.scroller.release();
    this.list.timeline.draw();
  }

  /** @param {Card} card */
  apply(card) {
    for (const cards of [this.cards ?? [], this.#run.shown]) {
      const index = cards.findIndex(({ id }) => id === card.id);
      if (index >= 0) cards[index] = card;
    }
  }

  /** @param {(card: Card) => HTMLElement} row */
  draw(row) {
    const { calls, files, failed, duration_ms, shown } = this.#run;
    const { from, to } = this.stretch;
    const parts = [
      calls ? t("run.calls", { count: calls }) : t("kind.Agent_Thinking"),
      files && t("run.files", { count: files }),
      elapsed(duration_ms),
    ];
    setText(this.#words, parts.filter(Boolean).join(" · "));
    setText(this.#failed, failed ? t("run.failed", { count: failed }) : "");
    setAttribute(this.#line, "aria-expanded", Boolean(this.cards));
    const elements = [this.#line, ...(this.cards ?? shown).map(row)];
    if (Number(this.cards?.[0]?.seq) > from) elements.splice(1, 0, this.earlier);
    if (Number(this.cards?.at(-1)?.seq) < to - 1) elements.push(this.later);
    return elements;
  }
}

/** This list holds the conversation's passages. The source says which calls make a run. */
export class ConversationList extends CardList {
  /** The strip can lead only to cards that pass this filter. @type {Filter} */
  filter = { agent_id: "main", kinds: ["User_Query", "Agent_Message"] };
  /** @type {Map<string, RunLine>} */
  #runs = new Map();
  /** @type {RunLine[]} */
  #opened = [];
  #rule = el("div", "day left-rule", t("left.rule"));
  #catchUp = paced(async () => {
    if (this.later || this.timeline.top !== this) return;
    await (this.cards.length ? this.loadLater() : this.load(undefined, SIDE_PASSAGES).catch(ignoreRefusal));
    if (this.later && this.timeline.scroller.following) await this.load(undefined, SIDE_PASSAGES).catch(ignoreRefusal);
  }, 150);

  /** @param {Timeline} timeline */
  constructor(timeline) {
    super(timeline, (stretch) => timeline.session.ask("conversation", stretch));
  }

  /** @param {RunLine} run */
  noteOpened(run) {
    this.#opened = [...this.#opened.filter((other) => other !== run), run];
    for (const oldest of this.#opened.splice(0, this.#opened.length - OPEN_RUNS)) oldest.cards = null;
    this.dirty = true;
  }

  /** @override @param {Card} card */
  apply(card) {
    if (card.agent_id !== "main") return;
    const index = this.cards.findIndex(({ id }) => id === card.id);
    if (index >= 0) this.cards[index] = { ...this.cards[index], ...card };
    for (const run of this.#runs.values()) run.apply(card);
    this.dirty = true;
    if (card.seq === null || card.seq >= Number(this.cards.at(-1)?.seq ?? 0)) this.#catchUp();
  }

  /** @override @param {number} most */
  keepLast(most) {
    super.keepLast(Math.min(most, WINDOW_PASSAGES));
  }

  /** @override @param {number} most */
  keepFirst(most) {
    super.keepFirst(Math.min(most, WINDOW_PASSAGES));
  }

  /** @override @param {string} id */
  holds(id) {
    return this.rows.has(id) || super.holds(id);
  }

  /** Opens the run that holds a card. @param {string} id */
  async uncover(id) {
    if (this.rows.has(id)) return;
    const seq = Number((await this.timeline.session.ask("node", { node_id: id })).node.seq);
    await [...this.#runs.values()]
      .find(({ stretch }) => stretch.from <= seq && seq < stretch.to)
      ?.open(id, RUN_PAGE / 2);
  }

  /** @override */
  draw() {
    const before = this.rows;
    const rows = new Map();
    const runs = new Map();
    /** @type {Card | undefined} */
    let previous;
    const row = (/** @type {Card} */ card) => {
      const own = before.get(card.id) ?? new Row(this.timeline, card, false);
      own.update(card, previous);
      own.mark(undefined);
      rows.set(card.id, own);
      previous = card;
      return own.el;
    };
    const elements = /** @type {Passage[]} */ ([...this.cards, ...this.pending.values()]).flatMap((passage) => {
      if (!passage.run) return row(passage);
      const run = this.#runs.get(passage.id) ?? new RunLine(this, passage);
      run.passage = passage;
      runs.set(passage.id, run);
      const { leftAt } = this.timeline;
      if (leftAt === null || !previous || leftAt < previous.at || passage.at <= leftAt) return run.draw(row);
      // All of this run is new, so the rule stands above its line, and not above the next card.
      previous = { ...previous, at: passage.at };
      return [this.#rule, ...run.draw(row)];
    });
    this.rows = rows;
    this.#runs = runs;
    this.arrange(elements, 0);
  }
}
