import { stored } from "../base/storage.js";
import { batch, signal } from "../vendor/preact.js";
import { VIEWS } from "./address.js";
import { SessionFigures } from "./figures.js";
import { ReadingMark } from "./reading-mark.js";
import { ReplayController } from "./replay.js";
import { SessionState } from "./session.js";
import { Unread } from "./unread.js";

/** @import { Place } from "../base/storage.js" */
/** @import { Alert, Event, Listing, StatusReport } from "../base/wire.js" */
/** @import { Changes } from "../sources/reducer.js" */
/** @import { Source } from "../sources/source.js" */

/**
 * What shows a tab's cards. A tab has none until the session's page has been loaded.
 * @typedef {object} TabView
 * @property {(changes: Changes) => void} take
 * @property {Place} place where the reader is
 * @property {(place: Place) => void} go
 * @property {boolean} isFollowing
 * @property {number | undefined} lastSeen the play time of the last card in sight
 * @property {() => void} toTail
 * @property {(onChosenCard?: boolean) => void} focus
 */

/** What a reader has chosen, without where they are. @param {Place} place @returns {Place} */
function choicesIn({ opened, agents, filter, finding, scope }) {
  return { opened, agents, filter, finding, scope };
}

/** One open session, shown or not: it takes the live events, or the replayed ones in their stead. */
export class Tab {
  /** @type {TabView | null} */
  view = null;
  #isShown = false;
  #liveStatus = signal(/** @type {StatusReport | undefined} */ (undefined));
  /** Where to go once the session has loaded. @type {Place | null} */
  #destination;
  /** @type {Place} */
  #placeWhenHidden = {};
  /** Where the reader was before a replay from the start. @type {Place | null} */
  #placeBeforeReplay = null;
  #awaitsSnapshot = true;
  /** @type {PromiseWithResolvers<void>} */
  #indexed = Promise.withResolvers();
  /** That a person gave it. */
  name = signal(/** @type {string | null} */ (null));
  /** Those that the board has for it, which it knows while the tab is hidden too. */
  alerts = signal(/** @type {Alert[]} */ ([]));
  /** Its row on the board. */
  listing = signal(/** @type {Listing | undefined} */ (undefined));
  #knownTitle;
  #onCleared;

  /**
   * @param {Source} source @param {string} runId
   * @param {{place?: Place, title?: string, unread?: number, read?: number, onCleared?: (successor: string) => void}} given
   */
  constructor(source, runId, { place = {}, title, unread, read, onCleared }) {
    this.runId = runId;
    this.#destination = place;
    this.mode = signal(VIEWS.find((name) => name === (place.view ?? stored("view"))) ?? "timeline");
    this.isBeside = signal(Boolean(place.beside));
    this.mark = new ReadingMark(runId, place.left);
    this.#knownTitle = title;
    this.unread = new Unread({ unread, read });
    this.#onCleared = onCleared;
    this.session = new SessionState(source, runId);
    this.figures = new SessionFigures(this.session);
    this.replay = new ReplayController(this.session, this.figures, {
      onEvents: (events, seeking) => {
        if (seeking) this.view?.toTail();
        this.#take(events);
      },
      onStart: ({ at, card }) => {
        const before = this.#isShown && at === undefined && !card ? this.view?.place : undefined;
        this.#placeBeforeReplay = before?.card ? before : null;
        if (this.#isShown) this.view?.focus(false);
      },
      onLeave: (at) => {
        const { card, top } = this.#placeBeforeReplay ?? (this.#isShown ? this.view?.place : undefined) ?? {};
        this.#destination = card ? { card, top } : at === undefined ? null : { at };
        this.view?.toTail();
        this.subscribe();
      },
    });
    this.subscribe();
  }

  get title() {
    return this.name.value || this.session.about.title || this.#knownTitle || this.runId;
  }

  /** In a replay, the title that the session had then. */
  get shownTitle() {
    return this.replay.player && !this.name.value ? this.session.status?.title || this.runId : this.title;
  }

  /** The status of the moment that is shown. */
  get state() {
    return this.session.about.problem && !this.replay.player ? "" : (this.session.status?.status ?? "");
  }

  /** Also during a replay. */
  get liveStatus() {
    return this.#liveStatus.value;
  }

  /** Settles once the whole log has been read. */
  get indexed() {
    return this.#indexed.promise;
  }

  /** What an address or a reload needs to come back here. @returns {Place} */
  get place() {
    const replay = this.replay.place;
    const own = this.#destination ?? ((this.#isShown && this.view?.place) || this.#placeWhenHidden);
    const [beside, left] = [this.isBeside.peek() || undefined, this.mark.left.peek() ?? undefined];
    return { ...(replay && !own.replay ? { ...choicesIn(own), replay } : own), view: this.mode.peek(), beside, left };
  }

  /** @param {Listing | undefined} listing */
  takeListing(listing) {
    const alerts = listing?.alerts ?? [];
    if (listing?.cost_usd !== this.listing.peek()?.cost_usd) this.figures.outdate(false); // so may what it inherited
    this.listing.value = listing;
    this.name.value = listing?.name ?? null;
    if (JSON.stringify(alerts) === JSON.stringify(this.alerts.peek())) return;
    this.alerts.value = alerts;
    this.figures.outdate(false); // another page may have dismissed one, or the rules have changed
  }

  subscribe() {
    this.#awaitsSnapshot = true;
    this.session.source.follow(this.runId, (events) => this.#takeLive(events));
  }

  /** @param {Event[]} events */
  #takeLive(events) {
    const { session, replay } = this;
    const before = session.about;
    if (events[0].type === "error") return void this.#take(events);
    this.#liveStatus.value = events.findLast((event) => event.type === "status")?.content ?? this.liveStatus;
    this.#awaitsSnapshot &&= !events.some(({ type }) => type === "snapshot");
    const isHeldBack = replay.place || this.#awaitsSnapshot || this.#destination?.replay;
    this.#take(isHeldBack ? events.filter(({ type }) => type === "session") : events);
    this.unread.take(events);
    this.mark.take(
      events.flatMap((event) =>
        event.type === "snapshot" ? event.content.nodes : event.type === "node_appended" ? [event.content] : [],
      ),
    );
    this.markRead();
    if (replay.player) replay.extend();
    this.#arrive();
    const { successor, indexing } = session.about;
    if (typeof indexing !== "number") this.#indexed.resolve();
    else if (before.indexing === null) this.#indexed = Promise.withResolvers();
    if (successor && before.successor === null && !replay.player && (this.view?.isFollowing ?? true))
      this.#onCleared?.(successor);
  }

  /** @param {Event[]} events */
  #take(events) {
    batch(() => {
      const changes = this.session.take(events);
      this.view?.take(changes);
      if (changes.cards.length || changes.snapshot || changes.agents) this.figures.outdate(Boolean(changes.snapshot));
    });
  }

  /** @param {Place} place */
  visit(place) {
    if (place.view) this.mode.value = place.view;
    this.#destination = place;
    this.#arrive();
  }

  #arrive() {
    const place = this.#destination;
    if (!place || this.#awaitsSnapshot || !(this.#isShown || place.replay)) return;
    this.#destination = null;
    if (!place.replay) return this.view?.go(place);
    this.replay.start(place.replay);
    this.#destination = choicesIn(place); // these wait until it is shown
    this.#arrive();
  }

  /** Its view is now in the page. */
  show() {
    this.#isShown = true;
    this.markRead();
    this.#arrive();
  }

  /** Its view is about to leave the page, after which nothing in it can be measured. */
  hide() {
    if (this.#isShown) this.#placeWhenHidden = this.view?.place ?? {};
    this.mark.leave(this.view?.lastSeen);
    this.#isShown = false;
  }

  markRead() {
    if (document.hidden) this.mark.leave(this.view?.lastSeen);
    if (!this.#isShown || document.hidden || this.replay.place || this.#destination?.replay) return;
    this.unread.clear();
    this.mark.look(this.view?.isFollowing ?? true);
  }

  close() {
    this.replay.close();
    this.session.source.unfollow(this.runId);
  }
}
