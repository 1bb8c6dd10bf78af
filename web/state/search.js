// This is the search across sessions, for the palette and the board. Ranked hits come first, and exact ones follow.

import { t } from "../base/i18n.js";
import { signal } from "../vendor/preact.js";

/** @import { Place } from "../base/storage.js" */
/** @import { HitDetails, Match, SearchEnd, Selection, SessionHit, SessionHits } from "../base/wire.js" */
/** @import { Source } from "../sources/source.js" */

/** Each search stops the one that was under way. The last hits stay until the next have come. */
export class Search {
  hits = signal(/** @type {SessionHit[]} */ ([]));
  details = signal(/** @type {Record<string, HitDetails | undefined>} */ ({}));
  end = signal(/** @type {SearchEnd | null} */ (null));
  error = signal("");
  #running = new AbortController();

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
  }

  /** @param {string} query @param {Selection} selection @param {number} limit bounds the ranked hits */
  async run(query, selection, limit) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    /** @type {SessionHit[]} */
    let hits = [];
    let details = {};
    /** @param {SessionHits} some */
    const onMore = (some) => {
      hits = [...hits, ...some.hits];
      details = { ...details, ...some.details };
      this.hits.value = hits;
      this.details.value = details;
    };
    try {
      const end = await this.source.ask("search", { query, selection, limit }, { signal, onMore });
      this.hits.value = hits;
      this.end.value = end;
    } catch (error) {
      if (signal.aborted) return;
      this.hits.value = hits;
      this.error.value = /** @type {Error} */ (error).message;
    }
  }

  stop() {
    this.#running.abort();
    this.end.value = null;
    this.error.value = "";
  }

  /** @param {SessionHit} hit */
  detailsOf({ session }) {
    const details = this.details.value;
    return Object.hasOwn(details, session.run_id) ? details[session.run_id] : undefined;
  }

  get isRunning() {
    return !(this.end.value || this.error.value);
  }

  /** Says how far the search has come, or gives "" once it has ended with all that there is. */
  get note() {
    const end = this.end.value;
    if (!end) return this.error.value || t("searching");
    if (end.partial) return t("search.partial");
    if (end.is_indexing) return t("search.indexing");
    if (end.capped) return t("search.capped");
    return this.hits.value.length ? "" : t("find.none");
  }
}

/**
 * Gives the place that a match opens. An exact hit knows no card, so the session's own find looks for its words.
 * @param {SessionHit} hit @param {Match} [match] @returns {Place | undefined}
 */
export function placeOf(hit, match = hit.matches[0]) {
  if (match?.node_id) return { card: match.node_id };
  return hit.is_exact && match ? { find: match.words[0] } : undefined;
}

/** Gives the matches to show under a hit's title, which needs no second line. @param {SessionHit} hit */
export function matchesOf({ session, matches }) {
  // A title is often the start of the first prompt.
  const title = session.title.replace(/…$/, "");
  const repeatsTitle = (/** @type {Match} */ { snippet, words }) =>
    snippet === session.title ||
    (snippet.startsWith(title) && words.every((word) => title.toLowerCase().includes(word.toLowerCase())));
  return matches.filter((match) => !repeatsTitle(match));
}

/** @param {SessionHit} hit */
export function wordsOf({ matches }) {
  return matches.flatMap(({ words }) => words);
}
