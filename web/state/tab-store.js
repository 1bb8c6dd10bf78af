// The tab store keeps the list of open sessions in the browser's storage.

import { readStored, remember, storedNow, VERSION, writeStored } from "../base/storage.js";
import { isSame } from "../base/values.js";

/** @import { StoredTab } from "../base/storage.js" */

const KEY = "agent-watcher-tabs";
export const MAX_TABS = 40;

/** @param {unknown} tabs @returns {StoredTab[]} */
function valid(tabs) {
  return Array.isArray(tabs) ? tabs.filter((tab) => typeof tab?.id === "string") : [];
}

/**
 * Each browser tab keeps its own list, for a reload. A new one starts from a list that all share, and to which each
 * writes only what it has itself changed.
 */
export class TabStore {
  /** @type {StoredTab[]} */
  #saved = [];

  load() {
    this.#saved = valid(readStored("sessionStorage", KEY).tabs);
    if (!this.#saved.length) this.#saved = valid(storedNow().tabs);
    this.#keepOwn();
    return this.#saved;
  }

  /** @param {StoredTab[]} tabs */
  save(tabs) {
    if (isSame(tabs, this.#saved)) return;
    const shared = new Map(valid(storedNow().tabs).map((tab) => [tab.id, tab]));
    const before = new Map(this.#saved.map((tab) => [tab.id, tab]));
    for (const tab of tabs) {
      const inShared = shared.get(tab.id);
      const own = before.get(tab.id);
      const changes = Object.entries(tab).filter(
        ([name, value]) => !isSame(value, own?.[/** @type {keyof StoredTab} */ (name)]),
      );
      if (inShared || !own) shared.set(tab.id, { ...tab, ...inShared, ...Object.fromEntries(changes) });
      before.delete(tab.id);
    }
    for (const closed of before.keys()) shared.delete(closed);
    remember({ tabs: [...shared.values()].slice(-MAX_TABS) });
    this.#saved = tabs;
    this.#keepOwn();
  }

  #keepOwn() {
    writeStored("sessionStorage", KEY, { version: VERSION, tabs: this.#saved });
  }
}
