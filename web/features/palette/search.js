// This is the palette's search. It finds sessions by their names and changed files, and then by words in them.

import { ignoreRefusal } from "../../base/refusal.js";
import { signal } from "../../vendor/preact.js";

/** @import { Listing, Session, Selection } from "../../base/wire.js" */
/** @import { Source } from "../../sources/source.js" */

/** @typedef {{id: string, session: Session, excerpt?: string, file?: string, timestamp?: string | null}} Option */

const TYPING_MS = 140;
const RECENT = 12;
const NAMED = 100;

/** Each change of the query stops the search that was under way. */
export class SessionSearch {
  query = signal("");
  options = signal(/** @type {Option[]} */ ([]));
  state = signal(/** @type {"idle" | "searching" | "done" | "capped"} */ ("idle"));
  #picked = signal(/** @type {Option | undefined} */ (undefined));
  #search = new AbortController();
  #timer = 0;
  #made = 0;

  /**
   * @param {Source} source
   * @param {Listing[]} listings are the sessions at hand, which need no asking
   * @param {Selection} selection
   */
  constructor(source, listings, selection) {
    this.selection = selection;
    this.source = source;
    this.listings = listings;
    this.type("");
  }

  /** @returns {Option | undefined} */
  get chosen() {
    return this.#picked.value ?? this.options.value[0];
  }

  /** @param {1 | -1} direction */
  move(direction) {
    const options = this.options.value;
    const index = options.indexOf(this.chosen ?? options[0]);
    this.#picked.value = options.at((index + direction) % options.length);
  }

  /** @param {string} query */
  type(query) {
    this.stop();
    const words = query.trim().toLowerCase();
    this.query.value = query.trim();
    this.#picked.value = undefined;
    this.options.value = [];
    const named = this.listings.filter(({ title, project }) => `${title} ${project}`.toLowerCase().includes(words));
    for (const session of named.slice(0, RECENT)) this.#add({ session });
    this.state.value = words ? "searching" : "idle";
    if (words) this.#timer = setTimeout(() => this.#ask(query.trim()).catch(ignoreRefusal), TYPING_MS);
  }

  stop() {
    this.#search.abort();
    clearTimeout(this.#timer);
  }

  /** @param {string} query */
  async #ask(query) {
    this.#search = new AbortController();
    const { source, selection } = this;
    const { signal } = this.#search;
    const [, { capped }] = await Promise.all([
      source.ask("past", { query, selection, limit: NAMED }, { signal }).then(({ sessions }) => {
        for (const session of sessions) if (!session.deleted) this.#add({ session, file: session.files[0] });
      }, ignoreRefusal),
      source.ask("search", { query, selection }, { signal, onMore: this.#add }),
    ]);
    this.state.value = capped ? "capped" : "done";
  }

  #add = (/** @type {Omit<Option, "id">} */ found) => {
    const { session, excerpt } = found;
    const options = this.options.value;
    const named = options.filter((option) => !option.excerpt);
    if (!excerpt && named.some((option) => option.session.run_id === session.run_id)) return;
    const option = { id: `option-${this.#made++}`, ...found };
    this.options.value = options.toSpliced(excerpt ? options.length : named.length, 0, option);
  };
}
