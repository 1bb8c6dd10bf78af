// These functions name the days, weeks and months of the usage page, and fill the gaps between them.

import { locale } from "../../base/i18n.js";

/** @import { Calendar, Period } from "../../base/wire.js" */

// One wrong timestamp must not make a bar for each day of a century.
const MOST_BARS = 1500;

/** @param {Intl.DateTimeFormatOptions} options */
const format = (options) => new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options });
const DAYS = format({ month: "short", day: "numeric" });
const MONTHS = format({ year: "numeric", month: "short" });
const YEAR_MS = 365 * 86_400_000;

/**
 * Names the marks of an axis from this period to that.
 * @param {string} first @param {string} last @param {Calendar} by
 */
export function markNamer(first, last, by) {
  const chosen = by === "month" || Date.parse(last) - Date.parse(first) > YEAR_MS ? MONTHS : DAYS;
  return (/** @type {string} */ key) => chosen.format(Date.parse(key));
}

/** @param {string} key is the period's first day, or its month @param {Calendar} by */
export function periodName(key, by) {
  return by === "week" ? `${key} – ${following(key, "day", 6).slice(5)}` : key;
}

/** @param {string} key @param {Calendar} by */
function following(key, by, count = 1) {
  const day = new Date(key);
  if (by === "month") day.setUTCMonth(day.getUTCMonth() + count);
  else day.setUTCDate(day.getUTCDate() + count * (by === "week" ? 7 : 1));
  return day.toISOString().slice(0, by === "month" ? 7 : 10);
}

/** Gives the periods with an empty one wherever nothing was used. @param {Period[]} periods @param {Calendar} by */
export function withGaps(periods, by) {
  /** @type {(Period | {key: string})[]} */
  const all = [];
  for (const period of periods) {
    let key = all.length ? following(all[all.length - 1].key, by) : period.key;
    for (; key < period.key; key = following(key, by)) {
      all.push({ key });
      if (all.length > MOST_BARS) return periods;
    }
    all.push(period);
  }
  return all;
}
