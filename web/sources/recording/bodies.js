// This module answers an export's requests for opened cards, for their text, and for finding words in them.

import { MAX_COPIED_CHARS, MAX_HITS } from "../../base/limits.js";
import { refusal } from "../../base/refusal.js";
import { versionAt } from "./lines.js";
import { Needle } from "./needle.js";

/** @import { Messages, RecordedPart, Replies } from "../../base/wire.js" */
/** @import { Lines } from "./lines.js" */
/** @import { RecordedMoment } from "./moment.js" */

export class RecordedBodies {
  #strings;
  #versions;

  /** @param {Lines} lines */
  constructor(lines) {
    this.#strings = lines.string;
    this.#versions = new Map(lines.body.map(({ id, versions }) => [id, versions]));
  }

  /** @param {RecordedMoment} moment @param {string} id of a card or of an agent */
  #version(moment, id) {
    const versions = this.#versions.get(id);
    if (!versions) throw refusal({ message: "no such agent", code: "no_card" });
    return versionAt(versions, moment.at);
  }

  /** Joins the strings that have these numbers in the recording's table of strings. @param {number[]} numbers */
  #joined(numbers) {
    return numbers.map((number) => this.#strings[number]).join("");
  }

  /**
   * Gives the page on which the query's first match begins, or else the first page.
   * @param {RecordedPart} part @param {string} query
   */
  #pageWith(part, query) {
    const pages = part.text.map((number) => this.#strings[number].toLowerCase());
    let offset = new Needle(query).indexIn(pages.join(""), part.form === "markdown");
    let page = 0;
    while (page < pages.length - 1 && offset >= pages[page].length) {
      offset -= pages[page].length;
      page++;
    }
    return page;
  }

  /** @param {RecordedMoment} moment @param {Messages["body"]} given @returns {Replies["body"]} */
  body(moment, { node_id = "", agent_id, query, part: only = null, page: wanted = 0 }) {
    const version = this.#version(moment, agent_id || moment.card(node_id).id);
    const { parts } = version;
    const pages = (only === null ? parts : parts.slice(only, only + 1)).map((part) => {
      const { role, form, facts, html } = part;
      let page = 0;
      if (only !== null) page = Math.min(wanted, html.length - 1);
      else if (query) page = this.#pageWith(part, query);
      return { role, form, facts, page, pages: html.length, html: this.#strings[html[page]] };
    });
    return { parts: pages };
  }

  /** @param {RecordedMoment} moment @param {Messages["text"]} given @returns {Replies["text"]} */
  text(moment, { node_id }) {
    const { parts, copied } = this.#version(moment, moment.card(node_id).id);
    const texts = copied ? [this.#joined(copied)] : parts.map((part) => this.#joined(part.text));
    return { text: texts.filter(Boolean).join("\n\n").slice(0, MAX_COPIED_CHARS) };
  }

  /** @param {RecordedMoment} moment @param {Messages["find"]} given @returns {Replies["find"]} */
  find(moment, { query }) {
    if (!query.trim()) return { hits: [], capped: false };
    const needle = new Needle(query);
    const hits = [...moment.cards.values()].filter(({ id }) =>
      this.#version(moment, id).searched.some(
        ([text, isMarkdown]) => needle.indexIn(this.#joined(text).toLowerCase(), isMarkdown) >= 0,
      ),
    );
    return { hits: hits.slice(0, MAX_HITS).map(({ id, at }) => ({ id, at })), capped: hits.length >= MAX_HITS };
  }
}
