// A tab is one open session, shown or not. It takes the live events, or the replayed ones in their stead.

import { stored } from "../base/storage.js";
import { isSame } from "../base/values.js";
import { StepCounter } from "../sources/step-counter.js";
import { batch, signal } from "../vendor/preact.js";
import { VIEWS } from "./address.js";
import { SessionFigures } from "./figures.js";
import { ReadingMark } from "./reading-mark.js";
import { ReplayController } from "./replay.js";
import { SessionState } from "./session.js";

/** @import { Place } from "../base/storage.js" */
/** @import { Alert, Event, Listing, StatusReport } from "../base/wire.js" */
/** @import { Changes } from "../sources/reducer.js" */
/** @import { Source } from "../sources/source.js" */

/**
 * A view shows a tab's cards. A tab has none until the session's page has been loaded.
 * @typedef {object} TabView
 * @property {(changes: Changes) => void} take
 * @property {Place} place where the reader is
 * @property {(place: Place) => void} go
 * @property {boolean} isFollowing
 * @property {number | undefined} lastSeen the play time of the last card in sight
 * @property {() => void} toTail
 * @property {(onChosenCard?: boolean) => void} focus
 */

/** Gives what a reader has chosen, without where they are. @param {Place} place @returns {Place} */
function choicesIn({ opened, agents, filter, finding, scope }) {
  return { opened, agents, filter, finding, scope };
}

/** Gives the cards that an event adds to the session. @param {Event} event */
function newCardsIn(event) {
  if (event.type === "snapshot") return event.content.nodes;
  if (event.type === "node_appended") return [event.content];
  return [];
}

/** This counts the steps that came while the reader was in another tab, in a replay, or had the page closed. */
class Unread {
  #steps = new StepCounter();
  #count;
  /** This is how many steps the session had when it was last read. */
  read;

  /** @param {{unread?: number, read?: number}} stored */
  constructor({ unread = 0, read }) {
    this.#count = signal(unread);
    this.read = read;
  }

  get count() {
    return this.#count.value;
  }

  /** @param {Event[]} liveEvents */
  take(liveEvents) {
    const added = this.#steps.take(liveEvents);
    const { total } = this.#steps;
    if (total === undefined) {
      for (const count of added.values()) this.#count.value += count;
    } else {
      this.read = Math.min(total, this.read ?? total - this.#count.peek());
      this.#count.value = total - this.read;
    }
  }

  clear() {
    this.read = this.#steps.total;
    this.#count.value = 0;
  }
}

export class Tab {
  /** @type {TabView | null} */
  view = null;
  #isShown = false;
  #liveStatus = signal(/** @type {StatusReport | undefined} */ (undefined));
  /** The tab goes to this place once the session has loaded. @type {Place | null} */
  #destination;
  /** @type {Place} */
  #placeWhenHidden = {};
  /** This is where the reader was before a replay from the start. @type {Place | null} */
  #placeBeforeReplay = null;
  #awaitsSnapshot = true;
  /** @type {PromiseWithResolvers<void>} */
  #indexed = Promise.withResolvers();
  /** This is the name that a person gave the session, if any. */
  name = signal(/** @type {string | null} */ (null));
  /** These alerts come from the board, so they are known while the tab is hidden too. */
  alerts = signal(/** @type {Alert[]} */ ([]));
  /** This is the session's row on the board. */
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
        if (card) this.#destination = { card, top };
        else this.#destination = at === undefined ? null : { at };
        this.view?.toTail();
        this.subscribe();
      },
    });
    this.subscribe();
  }

  get title() {
    return this.name.value || this.session.about.title || this.#knownTitle || this.runId;
  }

  /** In a replay, this is the title that the session had at that moment. */
  get shownTitle() {
    return this.replay.player && !this.name.value ? this.session.status?.title || this.runId : this.title;
  }

  /** This is the status at the moment that is shown. */
  get state() {
    return this.session.about.problem && !this.replay.player ? "" : (this.session.status?.status ?? "");
  }

  /** This is the session's present status, even during a replay. */
  get liveStatus() {
    return this.#liveStatus.value;
  }

  /** This promise settles once the whole log has been read. */
  get indexed() {
    return this.#indexed.promise;
  }

  /** Gives what an address or a reload needs to come back here. @returns {Place} */
  get place() {
    const replay = this.replay.place;
    const own = this.#destination ?? ((this.#isShown && this.view?.place) || this.#placeWhenHidden);
    return {
      ...(replay && !own.replay ? { ...choicesIn(own), replay } : own),
      view: this.mode.peek(),
      beside: this.isBeside.peek() || undefined,
      left: this.mark.left.peek() ?? undefined,
    };
  }

  /** @param {Listing | undefined} listing */
  takeListing(listing) {
    const alerts = listing?.alerts ?? [];
    // When the cost changes, the part of it that was inherited may have changed too.
    if (listing?.cost_usd !== this.listing.peek()?.cost_usd) this.figures.outdate(false);
    this.listing.value = listing;
    this.name.value = listing?.name ?? null;
    if (isSame(alerts, this.alerts.peek())) return;
    this.alerts.value = alerts;
    // Another page may have dismissed an alert, or the rules have changed.
    this.figures.outdate(false);
  }

  subscribe() {
    this.#awaitsSnapshot = true;
    this.session.source.follow(this.runId, (events) => this.#takeLive(events));
  }

  /** @param {Event[]} events */
  #takeLive(events) {
    const { session, replay } = this;
    const before = session.about;
    if (events[0].type === "error") {
      this.#take(events);
      return;
    }
    this.#liveStatus.value = events.findLast((event) => event.type === "status")?.content ?? this.liveStatus;
    if (events.some(({ type }) => type === "snapshot")) this.#awaitsSnapshot = false;
    const isHeldBack = replay.place || this.#awaitsSnapshot || this.#destination?.replay;
    this.#take(isHeldBack ? events.filter(({ type }) => type === "session") : events);
    this.unread.take(events);
    this.mark.take(events.flatMap(newCardsIn));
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

  /** Goes to the destination, if there is one and the tab is ready for it. */
  #arrive() {
    const place = this.#destination;
    if (!place || this.#awaitsSnapshot || !(this.#isShown || place.replay)) return;
    this.#destination = null;
    if (!place.replay) return this.view?.go(place);
    this.replay.start(place.replay);
    // The reader's choices wait until the tab is shown.
    this.#destination = choicesIn(place);
    this.#arrive();
  }

  /** Notes that the tab's view is now in the page. */
  show() {
    this.#isShown = true;
    this.markRead();
    this.#arrive();
  }

  /** Notes that the tab's view is about to leave the page, after which nothing in it can be measured. */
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
