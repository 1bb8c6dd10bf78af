// This module formats times in the right time zone. Until a zone is chosen, the clock beside the cards is China's, and
// days are the reader's own. A chosen zone holds for both.

import { signal } from "../vendor/preact.js";
import { locale } from "./i18n.js";
import { remember, stored } from "./storage.js";

// Play times below this are counters, in a log without timestamps.
export const EARLIEST_MS = 1e11;
const DEFAULT_CLOCK = "Asia/Shanghai";

/** @param {string | undefined} timeZone undefined for the browser's own */
function zoneNamed(timeZone) {
  const clock = new Intl.DateTimeFormat("en-GB", { timeZone, timeStyle: "medium", hourCycle: "h23" });
  const date = new Intl.DateTimeFormat(locale, { timeZone, month: "short", day: "numeric" });
  const dateWithYear = new Intl.DateTimeFormat(locale, { timeZone, dateStyle: "medium" });
  const isoDay = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short" });
  const day = new Intl.DateTimeFormat(locale, { timeZone, dateStyle: "full" });
  return { name: clock.resolvedOptions().timeZone, clock, date, dateWithYear, isoDay, day };
}

/** @typedef {ReturnType<typeof zoneNamed>} Zone */

/** @param {string | undefined} name */
function chosenZone(name) {
  try {
    return name ? zoneNamed(name) : null;
  } catch {
    return own; // "local", or a name that this browser does not know
  }
}

const own = zoneNamed(undefined);
/** This is the zone that the `timezone` setting or its flag names, if any. */
const chosen = signal(chosenZone(document.documentElement.dataset.zone));
const china = zoneNamed(DEFAULT_CLOCK);
const serverZone = () => chosen.value ?? china;
const isChosen = () => chosen.value !== null || stored("ownZone") !== undefined;
const clockZone = () => (stored("ownZone") ? own : serverZone());

/** @param {() => Zone} current */
function formatsIn(current) {
  return {
    get name() {
      return current().name;
    },
    get isOwn() {
      return current().name === own.name;
    },
    /** Gives a time such as `14:30:00`. @param {number} ms */
    time: (ms) => (ms >= EARLIEST_MS ? current().clock.format(ms) : ""),
    /** Gives a time such as `14:30`. @param {number} ms @returns {string} */
    minute(ms) {
      return this.time(ms).slice(0, 5);
    },
    /** Gives a date and time such as `2 Mar 14:30:00`. @param {number} ms */
    stamp: (ms) => (ms >= EARLIEST_MS ? `${current().date.format(ms)} ${current().clock.format(ms)}` : ""),
    /** Gives a day such as `2026-03-02`. @param {number} ms */
    isoDay: (ms) => current().isoDay.format(ms),
    /** Gives a date such as `2 Mar`, with the year unless it is this one. @param {number} ms @returns {string} */
    date(ms) {
      const isThisYear = this.isoDay(ms).slice(0, 4) === this.isoDay(Date.now()).slice(0, 4);
      return current()[isThisYear ? "date" : "dateWithYear"].format(ms);
    },
    /** Gives a date and time such as `2 Mar 14:30`. @param {number} ms @returns {string} */
    when(ms) {
      return `${this.date(ms)} ${this.minute(ms)}`;
    },
    /** @param {number} ms */
    day: (ms) => current().day.format(ms),
  };
}

/** These formats are for the times within a session. */
export const zone = formatsIn(clockZone);
/** These formats are for tables, usage and filters. */
export const calendar = formatsIn(() => (isChosen() ? clockZone() : own));

export const zoneChoice = {
  /**
   * Makes a zone the `timezone` setting. An exported page has no server to do that.
   * @type {((name: string) => Promise<unknown>) | null}
   */
  save: null,
  get isChosen() {
    return isChosen();
  },
  /** The question of the zone is open while none is chosen and the reader's clock differs from China's. */
  get isOpen() {
    const now = Date.now();
    return !isChosen() && own.clock.format(now) !== china.clock.format(now);
  },
  /** Tells whether the times within a session are those of the reader's own zone. */
  get isOwn() {
    return clockZone().name === own.name;
  },
  /** Gives the zone that a click would switch to, or null if there is no other. */
  get other() {
    if (own.name === serverZone().name) return null;
    return stored("ownZone") ? serverZone().name : own.name;
  },
  /**
   * Chooses a zone. The first choice becomes the server's setting, and a later one holds only in this browser.
   * @param {string} name
   */
  async choose(name) {
    const isFirst = !isChosen();
    remember({ ownZone: name === own.name });
    if (!(isFirst && this.save)) return;
    await this.save(name);
    chosen.value = chosenZone(name);
    remember({ ownZone: undefined });
  },
};
