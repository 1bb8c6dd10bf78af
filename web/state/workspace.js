// The workspace holds the open tabs and the page that is shown, in step with the address and the browser's storage.

import { drawNow } from "../base/drawing.js";
import { batch, signal } from "../vendor/preact.js";
import { placeIn, queryOf, sessionPath } from "./address.js";
import { routeAt } from "./routes.js";
import { addressOf } from "./selection.js";
import { Tab } from "./tab.js";
import { MAX_TABS, TabStore } from "./tab-store.js";

/** @import { Place } from "../base/storage.js" */
/** @import { Listing } from "../base/wire.js" */
/** @import { Query } from "./selection.js" */
/** @import { Source } from "../sources/source.js" */
/** @import { Route } from "./routes.js" */

const SAVE_MS = 1000;

export class Workspace {
  #tabs = signal(/** @type {Tab[]} */ ([]));
  #current = signal(/** @type {Tab | null} */ (null));
  #location;
  #query = signal(new URLSearchParams(location.search));
  #store = new TabStore();
  /** This numbers the entry of the browser's history that is shown, which tells Back from Forward. */
  #entry = history.state?.entry ?? 0;
  #address = location.pathname;
  /** This is the session that was shown before this page. @type {string | undefined} */
  cameFrom;
  /** A page that shows no session puts its title here, if it has its own. */
  heading = signal(/** @type {{title: string, progress?: number} | null} */ (null));
  /** The controls exist only under --control. @type {import("./controls.js").Controls | undefined} */
  controls;
  showSettings = () => {};

  /** @param {Source} source @param {Route[]} routes @param {(runId: string) => Listing | undefined} listingOf */
  constructor(source, routes, listingOf) {
    this.source = source;
    this.routes = routes;
    this.listingOf = listingOf;
    this.#location = signal(routeAt(routes, location.pathname));
  }

  get tabs() {
    return this.#tabs.value;
  }

  /** The current tab is null on a page that shows no session. */
  get current() {
    return this.#current.value;
  }

  /** The location is the route with its parameters. It is a new object after each move. */
  get location() {
    return this.#location.value;
  }

  /** The query is empty on a page that shows a session. */
  get query() {
    return this.#query.value;
  }

  start() {
    // A return to a replay comes back to the position that was stored last; the address may be a second behind.
    const { type } = /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0]) ?? {};
    const isReturn = type === "reload" || type === "back_forward";
    const runId = this.location.params.run_id;
    for (const { id, place, ...known } of this.#store.load()) {
      const isReplaced = id === runId && !isReturn && (location.search || place?.replay);
      this.#add(id, { ...known, place: isReplaced ? {} : { ...place, left: isReturn ? place?.left : undefined } });
    }
    if (runId && location.search && !(isReturn && this.find(runId)))
      this.#tabOf(runId).visit(placeIn(new URLSearchParams(location.search)));
    this.#enter(location.pathname);
    addEventListener("popstate", () => this.#traverse());
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => {
      for (const tab of this.tabs) tab.markRead();
    });
    setInterval(() => this.#save(), SAVE_MS);
  }

  /** Back and Forward pass over a tab that has been closed. */
  #traverse() {
    const from = this.#entry;
    const to = history.state?.entry ?? 0;
    const runId = routeAt(this.routes, location.pathname).params.run_id;
    this.#entry = to;
    if (!runId || this.find(runId)) return this.#enter(location.pathname);
    history.replaceState(history.state, "", this.#address);
    if (to > 0) history.go(Math.sign(to - from) || -1);
  }

  /** @param {string} runId */
  find(runId) {
    return this.tabs.find((tab) => tab.runId === runId);
  }

  /** @param {string} runId */
  #tabOf(runId) {
    return this.find(runId) ?? this.#add(runId, { title: this.listingOf(runId)?.title });
  }

  /** @param {string} runId @param {{place?: Place, title?: string, unread?: number, read?: number}} known */
  #add(runId, known) {
    if (this.tabs.length >= MAX_TABS) this.#remove(this.tabs[this.tabs[0] === this.current ? 1 : 0]);
    /** @type {Tab} */
    const tab = new Tab(this.source, runId, { ...known, onCleared: (successor) => this.#succeed(tab, successor) });
    tab.takeListing(this.listingOf(runId));
    this.#tabs.value = [...this.tabs, tab];
    return tab;
  }

  /** @param {Tab} tab */
  #remove(tab) {
    this.#tabs.value = this.tabs.filter((other) => other !== tab);
    tab.close();
  }

  /** @param {string} address @param {boolean} replaces Back then passes over the page that is left */
  go(address, replaces = false) {
    if (replaces) history.replaceState(history.state, "", address);
    else if (address !== this.#address) history.pushState({ entry: ++this.#entry }, "", address);
    this.#enter(location.pathname);
  }

  /**
   * Changes the query of the page that is shown. With `replaces`, Back passes over the change.
   * @param {Query} changes @param {boolean} replaces
   */
  refine(changes, replaces = false) {
    this.#address = addressOf(location.pathname, { ...Object.fromEntries(this.query), ...changes });
    if (replaces) history.replaceState(history.state, "", this.#address);
    else history.pushState({ entry: ++this.#entry }, "", this.#address);
    this.#query.value = new URLSearchParams(location.search);
  }

  /** @param {string} path */
  #enter(path) {
    const next = routeAt(this.routes, path);
    const tab = next.params.run_id ? this.#tabOf(next.params.run_id) : null;
    if (tab !== this.current) this.current?.hide();
    this.cameFrom = this.current?.runId;
    this.#address = tab ? path : path + location.search;
    batch(() => {
      this.#location.value = next;
      this.#query.value = new URLSearchParams(tab ? "" : location.search);
      this.#current.value = tab;
    });
    drawNow();
    if (document.activeElement === document.body) tab?.view?.focus();
    this.#save();
  }

  /** Shows a tab, or the board if none is given. @param {Tab | undefined} tab */
  show(tab) {
    this.go(tab ? sessionPath(tab.runId) : "/");
  }

  /** @param {string} runId @param {Place} [place] */
  open(runId, place) {
    const tab = this.#tabOf(runId);
    this.show(tab);
    tab.view?.focus();
    if (place) tab.visit(place);
  }

  /** @param {Tab} tab */
  close(tab) {
    const index = this.tabs.indexOf(tab);
    this.#remove(tab);
    const next = this.tabs[index] ?? this.tabs[index - 1];
    if (tab === this.current) history.replaceState(history.state, "", next ? sessionPath(next.runId) : "/");
    this.#enter(location.pathname);
  }

  /** @param {1 | -1} direction */
  cycle(direction) {
    const { tabs, current } = this;
    const index = current ? tabs.indexOf(current) + direction : Math.min(direction, 0);
    if (tabs.length) this.show(tabs.at(index % tabs.length));
  }

  /** Replaces a tab by one for the new log that `/clear` began. @param {Tab} tab @param {string} successor */
  #succeed(tab, successor) {
    const next = this.#tabOf(successor);
    this.#tabs.value = this.tabs
      .filter((other) => other !== next)
      .flatMap((other) => (other === tab ? [tab, next] : other));
    this.close(tab);
  }

  #save() {
    this.#store.save(
      this.tabs.map(({ runId, title, place, unread }) => ({
        id: runId,
        title,
        place,
        unread: unread.count,
        read: unread.read,
      })),
    );
    if (!this.current) return;
    const query = queryOf(this.current.place);
    const hasMoved = query ? `?${query}` !== location.search : /replay=|view=/.test(location.search);
    if (hasMoved) history.replaceState(history.state, "", sessionPath(this.current.runId, query));
  }
}
