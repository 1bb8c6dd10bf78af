// This module keeps the board: the newest sessions and their statuses, as the server reports them.

import { drawNow } from "../base/drawing.js";
import { STATUSES_BY_URGENCY } from "../base/limits.js";
import { watchedPrograms } from "../base/programs.js";
import { Revision } from "../base/revision.js";
import { isUnfinished } from "../base/status.js";
import { setIfChanged } from "../base/values.js";
import { batch, computed, signal } from "../vendor/preact.js";

/** @import { BoardChange, HistoryState, KeepingState, Listing, Machine, BoardRun, PlanUsage } from "../base/wire.js" */
/** @import { Socket } from "../sources/socket.js" */

const LISTED = 60;

/** @param {Listing} listing */
function urgency({ status }) {
  return STATUSES_BY_URGENCY.indexOf(status);
}

/**
 * Puts unfinished sessions first, by urgency and name: by activity they would change places under the pointer.
 * @param {Listing[]} all
 */
function inOrder(all) {
  const working = all
    .filter(({ status }) => isUnfinished(status))
    .sort((a, b) => urgency(a) - urgency(b) || a.project.localeCompare(b.project) || a.run_id.localeCompare(b.run_id));
  const over = all.filter(({ status }) => !isUnfinished(status));
  return [...working, ...over.sort((a, b) => b.updated_at.localeCompare(a.updated_at))];
}

/** A component that reads one of the board's getters is drawn again when that value changes. */
export class BoardState {
  /** @type {Map<string, Listing>} */
  #listings = new Map();
  #revision = new Revision();
  #sorted = computed(() => inOrder(this.all));
  #total = signal(0);
  #roots = signal(/** @type {string[] | null} */ (null));
  /** A new connection's sessions gather here until its first list is complete. @type {Set<string> | null} */
  #listedSinceConnecting = null;
  #rulesFault = signal(/** @type {string | null} */ (null));
  #keeping = signal(/** @type {KeepingState} */ ({ drops: [], drop_count: 0, warning: null }));
  #runs = signal(/** @type {BoardRun[]} */ ([]));
  #plans = signal(/** @type {PlanUsage[]} */ ([]));
  #machines = signal(/** @type {Machine[]} */ ([]));
  #swarmsProject = "";
  #began = Date.now();
  #history = signal(/** @type {HistoryState} */ ({ revision: 0, indexing: null, warning: null }));

  /**
   * @param {Socket} socket
   * @param {(listing: Listing, isNews: boolean) => void} onListing is called for each row that arrives.
   *   `isNews` says that the session's status has changed while the page was open.
   */
  constructor(socket, onListing) {
    this.socket = socket;
    this.onListing = onListing;
    socket.state.subscribe((state) => {
      this.#listedSinceConnecting = state === "live" ? new Set() : null;
    });
  }

  get all() {
    this.#revision.watch();
    return [...this.#listings.values()];
  }

  get sorted() {
    return this.#sorted.value;
  }

  /** The total includes the sessions that are not listed. */
  get total() {
    return this.#total.value;
  }

  /** The roots are the folders in which the server looks for logs. They are null until it has said. */
  get roots() {
    return this.#roots.value;
  }

  /** These are the runs of swarms that are under way or ended lately. */
  get runs() {
    return this.#runs.value;
  }

  /** @param {{run_id: string, project: string}} session */
  isOfSwarm({ run_id, project }) {
    const isBelow = this.#swarmsProject && `${project}/`.startsWith(`${this.#swarmsProject}/`);
    return isBelow || this.runs.some(({ sessions }) => sessions.includes(run_id));
  }

  /** These are the plans of which some limit is known. */
  get plans() {
    return this.#plans.value;
  }

  get history() {
    return this.#history.value;
  }

  /** This says which last copies the cap is going to drop, and why some sessions cannot be kept. */
  get keeping() {
    return this.#keeping.value;
  }

  /** This says what is wrong with the user's file of alert rules, if anything is. */
  get rulesFault() {
    return this.#rulesFault.value;
  }

  get machines() {
    return this.#machines.value;
  }

  /** @param {string} runId */
  listingOf(runId) {
    return this.#listings.get(runId);
  }

  watch() {
    this.socket.watchBoard(LISTED, (change) => {
      const isFirst = !this.#listings.size;
      batch(() => this.#take(change));
      if (isFirst) drawNow();
    });
  }

  /** @param {BoardChange} change */
  #take(change) {
    const { sessions, removed, total, roots, history, keeping, rules_fault, plans, runs, programs, complete } = change;
    const listings = this.#listings;
    const listed = this.#listedSinceConnecting;
    for (const listing of sessions) {
      const { run_id, status, since } = listing;
      const before = listings.get(run_id);
      listings.set(run_id, listing);
      listed?.add(run_id);
      this.onListing(listing, before ? before.status !== status : !listed && Date.parse(since ?? "") > this.#began);
    }
    // A session that the new connection has not listed went away while the page was disconnected.
    const gone = complete && listed ? [...listings.keys()].filter((runId) => !listed.has(runId)) : [];
    for (const runId of [...removed, ...gone]) listings.delete(runId);
    if (complete) this.#listedSinceConnecting = null;
    this.#swarmsProject = change.swarms_project;
    if (String(programs) !== String(watchedPrograms.peek())) watchedPrograms.value = programs;
    this.#total.value = total;
    this.#roots.value = roots;
    this.#rulesFault.value = rules_fault;
    if (runs.length || this.#runs.peek().length) this.#runs.value = /** @type {BoardRun[]} */ (runs);
    setIfChanged(this.#plans, plans);
    setIfChanged(this.#history, history);
    setIfChanged(this.#keeping, keeping);
    setIfChanged(this.#machines, change.machines);
    this.#revision.advance();
  }
}
