// A card's marks are the line below it, with its alerts and the button that unfolds the failures that it stands for.

import { alertWords } from "../../base/alerts.js";
import { t } from "../../base/i18n.js";
import { el, icon, lineButton, redraw, setAttribute, setText } from "./elements.js";

/** @import { Alert, Card } from "../../base/wire.js" */

/**
 * Repeats are a run of failures of one call, for which the last card stands.
 * @typedef {{cards: Card[], isFolded: boolean}} Repeats
 */

export class CardMarks {
  #alerts = el("span", "card-alerts");
  #words = el("span");
  #toggle;

  /** @param {() => void} showAlerts @param {() => void} toggleRepeats */
  constructor(showAlerts, toggleRepeats) {
    this.#toggle = lineButton("card-repeats", toggleRepeats, icon("chevron"), this.#words);
    this.alertsButton = lineButton("", showAlerts, this.#alerts);
    this.el = el("div", "card-marks", this.#toggle, this.alertsButton);
  }

  /** @param {Alert[]} alerts @param {Repeats | undefined} repeats */
  update(alerts, repeats) {
    const count = repeats?.cards.at(-1)?.tool?.repeat;
    const show = repeats?.cards.some(({ tool }) => !tool) ? "repeats.show.more" : "repeats.show";
    this.#toggle.hidden = !repeats;
    this.alertsButton.hidden = !alerts.length;
    setAttribute(this.#toggle, "aria-expanded", !repeats?.isFolded);
    setText(this.#words, repeats ? t(repeats.isFolded ? show : "repeats.fold", { count }) : "");
    redraw(this.#alerts, alerts, () =>
      alerts.map((alert) => {
        // A call's own card shows its command, so only several alerts of one kind need theirs.
        const isAlone = !alerts.some((other) => other !== alert && other.concern === alert.concern);
        const isFigure = alert.concern === "context" || alert.concern.endsWith("_cost");
        const figure = isFigure || !isAlone ? `: ${alert.subject}` : "";
        return el(
          "span",
          { class: `level-${alert.level}`, title: alert.subject },
          icon("alert"),
          alertWords(alert) + figure,
        );
      }),
    );
  }
}
