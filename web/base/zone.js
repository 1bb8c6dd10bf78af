// Until a zone is chosen, the clock beside the cards is China's, and days are the reader's own. A chosen zone holds for both.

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
/** By the `timezone` setting or its flag. */
const chosen = signal(chosenZone(document.documentElement.dataset.zone));
const china = zoneNamed(DEFAULT_CLOCK);
const given = () => chosen.value ?? china;
const isChosen = () => chosen.value !== null || stored("ownZone") !== undefined;
const clockZone = () => (stored("ownZone") ? own : given());

/** @param {() => Zone} current */
function formatsIn(current) {
  return {
    get name() {
      return current().name;
    },
    /** `14:30:00`. @param {number} ms */
    time: (ms) => (ms >= EARLIEST_MS ? current().clock.format(ms) : ""),
    /** `2 Mar 14:30:00`. @param {number} ms */
    stamp: (ms) => (ms >= EARLIEST_MS ? `${current().date.format(ms)} ${current().clock.format(ms)}` : ""),
    /** `2026-03-02`. @param {number} ms */
    isoDay: (ms) => current().isoDay.format(ms),
    /** `2 Mar`, with the year if that is another. @param {number} ms @returns {string} */
    date(ms) {
      const isThisYear = this.isoDay(ms).slice(0, 4) === this.isoDay(Date.now()).slice(0, 4);
      return current()[isThisYear ? "date" : "dateWithYear"].format(ms);
    },
    /** `2 Mar 14:30`. @param {number} ms @returns {string} */
    when(ms) {
      return `${this.date(ms)} ${this.time(ms).slice(0, 5)}`;
    },
    /** @param {number} ms */
    day: (ms) => current().day.format(ms),
  };
}

/** For the times within a session. */
export const zone = formatsIn(clockZone);
/** For tables, usage and filters. */
export const calendar = formatsIn(() => (isChosen() ? clockZone() : own));

export const zoneChoice = {
  /** Makes a zone the `timezone` setting. An exported page has no server to do that. @type {((name: string) => Promise<unknown>) | null} */
  save: null,
  get isChosen() {
    return isChosen();
  },
  /** Nothing is chosen, and it makes a difference. */
  get isOpen() {
    const now = Date.now();
    return !isChosen() && own.clock.format(now) !== china.clock.format(now);
  },
  /** The zone that a click would switch to, if it is another. */
  get other() {
    return own.name === given().name ? null : (stored("ownZone") ? given() : own).name;
  },
  /** The first choice is for good, and for the terminal too. A later one is this browser's. @param {string} name */
  async choose(name) {
    const isFirst = !isChosen();
    remember({ ownZone: name === own.name });
    if (!(isFirst && this.save)) return;
    await this.save(name);
    chosen.value = chosenZone(name);
    remember({ ownZone: undefined });
  },
};
