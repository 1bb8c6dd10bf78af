// This module finds words in the whole of a session, loaded or not, as the reader types.

import { drawNow } from "../../base/drawing.js";
import { showFailure } from "../../ui/toast.js";
import { createRef, signal } from "../../vendor/preact.js";

/** @import { RefObject } from "preact" */
/** @import { Hit } from "../../base/wire.js" */
/** @import { SessionState } from "../../state/session.js" */

/**
 * @typedef {object} Host
 * @property {(ids: string[]) => void} onHits
 * @property {(id: string, query: string) => Promise<void>} reveal
 * @property {() => void} unmark
 * @property {() => void} onOpen
 * @property {() => void} onClose
 */

const TYPING_MS = 90;
const REFRESH_MS = 400;

export class Find {
  isOpen = signal(false);
  query = signal("");
  hits = signal(/** @type {Hit[]} */ ([]));
  state = signal(/** @type {"searching" | "done" | "capped" | "failed"} */ ("done"));
  /** @type {RefObject<HTMLInputElement | null>} */
  input = createRef();
  #current = signal("");
  #outdated = false;
  #took = 0;
  /** This is the direction of a move that waits for the first hits. @type {1 | -1 | 0} */
  #wanted = 0;
  #search = new AbortController();
  #timer = 0;

  /** @param {SessionState} session @param {Host} host */
  constructor(session, host) {
    this.session = session;
    this.host = host;
  }

  /** Gives the query without the space around it. */
  get words() {
    return this.query.value.trim();
  }

  /** Gives the index of the hit that the reader has gone to, or -1. */
  get index() {
    const current = this.#current.value;
    return this.hits.value.findIndex((hit) => hit.id === current);
  }

  /**
   * Opens the bar. If a query is given, it searches for that and goes to the first hit.
   * @param {string} [query]
   */
  open(query) {
    this.isOpen.value = true;
    this.query.value = query ?? this.query.value;
    this.host.onOpen();
    this.#reset();
    this.#wanted = query ? 1 : 0;
    this.#run();
    drawNow();
    this.input.current?.focus();
    this.input.current?.select();
  }

  /**
   * Puts the bar back as it was before a reload, without moving the reader or taking the keyboard.
   * @param {string} query
   */
  restore(query) {
    this.isOpen.value = true;
    this.query.value = query;
    this.#run();
  }

  /** @param {string} query */
  type(query) {
    const before = this.words;
    this.query.value = query;
    if (this.words === before) return;
    this.#reset();
    this.#timer = setTimeout(() => this.#run(), TYPING_MS);
  }

  close() {
    this.#reset();
    this.state.value = "done";
    this.isOpen.value = false;
    this.#take([]);
    this.host.onClose();
  }

  /** The session has moved on. It is searched again, the less often the longer that takes. */
  outdate() {
    if (!this.isOpen.value || !this.words || this.#outdated) return;
    this.#outdated = true;
    if (this.state.value !== "searching") this.#refreshSoon();
  }

  #refreshSoon() {
    this.#timer = setTimeout(() => this.#run(true), Math.max(REFRESH_MS, 10 * this.#took));
  }

  #reset() {
    clearTimeout(this.#timer);
    this.#search.abort();
    this.host.unmark();
    this.#current.value = "";
    this.#wanted = 0;
    this.hits.value = [];
    this.state.value = "searching";
  }

  /**
   * Searches the session. With `quietly`, the old hits stay until all the new ones are in.
   * @param {boolean} [quietly]
   */
  async #run(quietly = false) {
    this.#search.abort();
    this.#search = new AbortController();
    const stop = this.#search.signal;
    const query = this.words;
    const began = performance.now();
    /** @type {Hit[]} */
    const hits = [];
    /** @param {{hits: Hit[]}} reply */
    const onMore = (reply) => {
      hits.push(...reply.hits);
      if (!quietly) this.#take(hits);
    };
    this.#outdated = false;
    if (!quietly) {
      this.state.value = query ? "searching" : "done";
      this.#take(hits);
    }
    if (!query) return;
    try {
      const last = await this.session.ask("find", { query }, { signal: stop, onMore });
      this.state.value = last.capped ? "capped" : "done";
      this.#took = performance.now() - began;
      this.#take([...hits, ...last.hits]);
      if (this.#outdated && !quietly) this.#refreshSoon();
    } catch (error) {
      if (!stop.aborted) this.state.value = "failed";
      showFailure(error);
    }
  }

  /** @param {Hit[]} hits */
  #take(hits) {
    this.hits.value = hits.toSorted((a, b) => a.at - b.at);
    this.host.onHits(hits.map((hit) => hit.id));
    if (this.#wanted && hits.length) this.#move(this.#wanted);
  }

  /** @param {1 | -1} direction */
  go(direction) {
    if (this.state.value === "failed") {
      this.#reset();
      this.#run();
    }
    if (this.hits.value.length) this.#move(direction);
    else if (this.state.value === "searching") this.#wanted = direction;
  }

  /** @param {1 | -1} direction */
  #move(direction) {
    const hits = this.hits.value;
    const { id } = hits[(Math.max(this.index, direction > 0 ? -1 : 0) + direction + hits.length) % hits.length];
    this.#wanted = 0;
    this.#current.value = id;
    this.host.reveal(id, this.words).catch(showFailure);
  }
}
