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
// An axis names each month or bar, or else every second, every third and so on.
const MONTH_STEPS = [1, 2, 3, 6, 12, 24, 60];
const BAR_STEPS = [1, 2, 3, 7, 14, 28, 56];

/** @param {string} key */
function monthNumber(key) {
  const day = new Date(key);
  return 12 * day.getUTCFullYear() + day.getUTCMonth();
}

/**
 * Chooses the bars that get a name on the axis, and names them by their place. A long axis names months, each where it
 * begins, since a fixed number of days would name some months twice and skip others.
 * @param {string[]} keys @param {Calendar} by @param {number} most is how many names have room
 */
export function axisNames(keys, by, most) {
  const namesMonths = by === "month" || Date.parse(keys[keys.length - 1]) - Date.parse(keys[0]) > YEAR_MS;
  const bars = keys.map((key, place) => ({ key, place, number: namesMonths ? monthNumber(key) : place }));
  const starts = bars.filter(({ key, place, number }) =>
    place ? number !== bars[place - 1].number : by === "month" || !namesMonths || key.endsWith("-01"),
  );
  const steps = namesMonths ? MONTH_STEPS : BAR_STEPS;
  const step = steps.find((one) => starts.length / one <= most) ?? Math.ceil(starts.length / most);
  const names = namesMonths ? MONTHS : DAYS;
  const named = starts.filter(({ number }) => number % step === 0);
  return new Map(named.map(({ key, place }) => [place, names.format(Date.parse(key))]));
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
