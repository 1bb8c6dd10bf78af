// This module keeps the user's choices in the browser's local storage, and tells components when one changes.

import { signal } from "../vendor/preact.js";

/** @import { Signal } from "@preact/signals" */
/** @import { Filter } from "./wire.js" */

/**
 * These types describe what the browser remembers.
 * @typedef {{at?: number, speed?: number, paused?: boolean, card?: string, end?: number, skipping?: boolean}} ReplayPlace
 * @typedef {{opened?: string[], agents?: [string, boolean][], filter?: Filter, finding?: string, scope?: string}} Choices
 * @typedef {"timeline" | "conversation" | "changes"} View
 * @typedef {{view?: View, beside?: boolean, card?: string, top?: number, seen?: [string, number][], left?: number, at?: number, find?: string, replay?: ReplayPlace} & Choices} Place
 * @typedef {{id: string, title: string, place: Place, unread?: number, read?: number}} StoredTab
 * @typedef {object} Stored
 * @property {number} version
 * @property {"light" | "dark"} [theme]
 * @property {"en" | "zh"} [language]
 * @property {boolean} [ownZone] show the browser's zone in place of the server's default
 * @property {boolean} [notify]
 * @property {boolean} [redact] also the formats that are otherwise exact
 * @property {boolean} [sidebarHidden]
 * @property {string | null} [panel]
 * @property {View} [view]
 * @property {boolean} [splitDiffs]
 * @property {string[]} [viewed] files, each by its session and its last edit
 * @property {[string, number][]} [left] for each session, the play time up to which it has been read
 * @property {StoredTab[]} [tabs]
 */

const KEY = "agent-watcher";
export const VERSION = 1;

/** An area is named and not passed, since even a look at it throws where storage is off. @typedef {"localStorage" | "sessionStorage"} Area */

/** Gives the fields that are stored under a name, or none. @param {Area} area @param {string} name @returns {Record<string, any>} */
export function readStored(area, name) {
  try {
    return JSON.parse(window[area].getItem(name) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {Area} area @param {string} name @param {object} content */
export function writeStored(area, name, content) {
  try {
    window[area].setItem(name, JSON.stringify(content));
  } catch {
    // Storage is off or full. What the caller holds in memory lasts until the page is left.
  }
}

/** Reads the storage afresh, so the result includes what other windows have stored. @returns {Stored} */
export function storedNow() {
  return { version: VERSION, ...readStored("localStorage", KEY) };
}

const atStart = storedNow();
/** @type {Map<string, Signal<any>>} */
const fields = new Map();

/** @param {keyof Stored} name */
function field(name) {
  const found = fields.get(name) ?? signal(atStart[name]);
  fields.set(name, found);
  return found;
}

/**
 * A component that reads a field is drawn again when it changes.
 * @template {keyof Stored} N @param {N} name @returns {Stored[N]}
 */
export function stored(name) {
  return field(name).value;
}

/** @param {Partial<Stored>} changes */
export function remember(changes) {
  for (const [name, value] of Object.entries(changes)) field(/** @type {keyof Stored} */ (name)).value = value;
  // Another window may have changed other fields meanwhile.
  writeStored("localStorage", KEY, { ...storedNow(), ...changes });
}
