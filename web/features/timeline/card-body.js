// A card's body is what it shows when opened: its parts or the log's records, and what can be done with it.

import { t } from "../../base/i18n.js";
import { copy } from "../../ui/clipboard.js";
import { button } from "../../ui/controls.js";
import { partViews } from "../../ui/part.js";
import { showFailure } from "../../ui/toast.js";
import { Fragment, h, render } from "../../vendor/preact.js";
import { el } from "./elements.js";
import { keepingSelection } from "./selection.js";

/** @import { Row } from "./row.js" */

// A quicker answer is not worth a flash of "Loading".
const PATIENCE_MS = 300;

export class CardBody {
  el = el("div", "body");
  isRaw = false;
  #loads = 0;
  /** This grows when turned pages and marks are to be given up. */
  #edition = 0;

  /** @param {Row} row */
  constructor(row) {
    this.row = row;
    render(h("p", { class: "loading" }, t("loading")), this.el);
    setTimeout(() => row.timeline.scroller.steady(() => this.el.classList.add("is-due")), PATIENCE_MS);
  }

  /** @param {string} [query] */
  async load(query) {
    const { timeline, card, article } = this.row;
    const { session, scroller } = timeline;
    const load = ++this.#loads;
    if (query) this.#edition++;
    const given = { node_id: card.id, raw: this.isRaw };
    const { parts } = await session.ask("body", { ...given, query });
    if (load !== this.#loads) return;
    const views = partViews(parts, (place) => session.ask("body", { ...given, ...place }));
    scroller.steady(() => {
      const key = `${this.#edition} ${given.raw}`;
      keepingSelection(this.el, () => render([h(Fragment, { key }, views), this.#actions()], this.el));
      article.classList.add("is-open");
    });
  }

  #actions() {
    const { row } = this;
    const { host, session } = row.timeline;
    const switchRaw = () => {
      this.isRaw = !this.isRaw;
      this.load().catch(showFailure);
    };
    return h(
      "div",
      { class: "actions" },
      button({ label: t("copy"), symbol: "copy", onClick: () => row.copy() }),
      button({ label: t("card.link"), symbol: "link", onClick: () => copy(host.linkTo(row.card.id)) }),
      session.source.live &&
        button({ label: t("card.raw"), symbol: "braces", "aria-pressed": this.isRaw, onClick: switchRaw }),
      button({ label: t("replay.here"), symbol: "play", onClick: () => host.replayFrom(row.card.at) }),
    );
  }

  remove() {
    this.#loads++;
    render(null, this.el);
    this.el.remove();
  }
}
