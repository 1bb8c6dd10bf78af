// This module keeps the filter that narrows a timeline by kind, tool, agent or failure.

import { drawNow } from "../../base/drawing.js";
import { createRef, signal } from "../../vendor/preact.js";

/** @import { RefObject } from "preact" */
/** @import { Filter } from "../../base/wire.js" */

/**
 * @typedef {object} Host
 * @property {(filter: Filter | null) => void} onChange
 * @property {() => string | undefined} cardInSight
 * @property {(cardId: string | undefined) => void} onCleared
 */

export class Filters {
  isOpen = signal(false);
  filter = signal(/** @type {Filter} */ ({}));
  /** @type {RefObject<HTMLDivElement | null>} */
  bar = createRef();

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  get isActive() {
    const { kinds, tool, agent_id, errors, denied } = this.filter.value;
    return Boolean(kinds?.length || tool || agent_id || errors || denied);
  }

  /** A filter that is out of sight would be forgotten, so closing the bar lifts it. */
  toggle() {
    this.isOpen.value = !this.isOpen.value;
    this.clear();
    drawNow();
    this.bar.current?.querySelector("button")?.focus();
  }

  /** Lifts the filter. The card that was found with it stays in sight, now among its neighbours. */
  clear() {
    const found = this.isActive ? this.host.cardInSight() : undefined;
    this.set({});
    this.host.onCleared(found);
  }

  /** @param {Filter} filter */
  show(filter) {
    this.isOpen.value = true;
    this.set(filter);
  }

  /** @param {Filter} filter */
  set(filter) {
    this.filter.value = filter;
    this.host.onChange(this.isActive ? filter : null);
  }
}
