import { language, locale, t } from "./i18n.js";
import { isUnfinished, lookOf } from "./status.js";
import { calendar, EARLIEST_MS } from "./zone.js";

/** @import { Agent, StatusReport as Status, Tokens } from "./wire.js" */

// These reasons hold their own timer.
const TIMED_CAUSES = ["tool", "model"];

/** Rounded down: `<1s`, `5s`, `2m0s`, `1h23m50s`. @param {number} ms */
export function elapsed(ms) {
  if (!(ms >= 1000)) return "<1s";
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (!minutes) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m${seconds % 60}s` : `${Math.floor(minutes / 60)}h${minutes % 60}m${seconds % 60}s`;
}

/** As `elapsed`, with tenths below ten seconds. @param {number} ms */
export function duration(ms) {
  return ms >= 1000 && ms < 10_000 ? `${(Math.floor(ms / 100) / 10).toFixed(1)}s` : elapsed(ms);
}

const relative = new Intl.RelativeTimeFormat(language, { style: "narrow" });

/** From two days on, the date. @param {number} then @param {number} now */
export function ago(then, now) {
  const minutes = Math.floor((now - then) / 60_000);
  if (minutes < 1) return t("now");
  if (minutes < 60) return relative.format(-minutes, "minute");
  return minutes < 48 * 60 ? relative.format(-Math.floor(minutes / 60), "hour") : calendar.date(then);
}

/** @param {number} count */
export function compact(count) {
  if (count < 1000) return String(count);
  const [size, unit] = count < 999_500 ? [count / 1e3, "k"] : count < 999.5e6 ? [count / 1e6, "M"] : [count / 1e9, "B"];
  return `${size < 9.95 ? size.toFixed(1) : Math.round(size)}${unit}`;
}

/** @param {Tokens} usage */
export function tokensOf(usage) {
  return Object.values(usage).reduce((sum, count) => sum + count, 0);
}

/** @param {number | null | undefined} usd */
export function dollars(usd) {
  if (usd === null || usd === undefined) return t("cost.none");
  return `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
}

const cents = new Intl.NumberFormat(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @param {number} usd */
export function money(usd) {
  return usd > 0 && usd < 0.005 ? "<$0.01" : `$${cents.format(usd)}`;
}

/** With its date where another has the same name. @param {string} model @param {string[]} all @returns {string} */
export function modelName(model, all = []) {
  const name = model.replace(/^claude-|-\d{8}$/g, "");
  return all.some((other) => other !== model && modelName(other) === name) ? model.replace(/^claude-/, "") : name;
}

/** @param {string} path */
export function lastName(path) {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}

/** Its folder's name, with the one above where another project has the same. @param {string} project @param {string[]} all */
export function projectName(project, all) {
  const name = lastName(project);
  const hasNamesake = all.some((other) => other !== project && lastName(other) === name);
  return hasNamesake ? project.split(/[/\\]/).filter(Boolean).slice(-2).join("/") : name;
}

/** @param {Pick<Status, "status" | "cause">} report */
export function statusWord(report) {
  return t(lookOf(report) === "stopped" ? "status.halted" : `status.${report.status}`);
}

/** What a session is doing, in words. @param {Status} status @param {number} now */
export function reason(status, now) {
  if (status.facts.interrupted) return t("cause.interrupted");
  return t(`cause.${status.cause}`, { ...status.facts, elapsed: elapsed(now - Date.parse(status.since ?? "")) });
}

/** The same, and for how long. @param {Status} status @param {number} now */
export function doing(status, now) {
  const hasTimer = isUnfinished(status.status) && status.since && !TIMED_CAUSES.includes(status.cause);
  return reason(status, now) + (hasTimer ? ` · ${elapsed(now - Date.parse(status.since ?? ""))}` : "");
}

/** How long an agent has worked. @param {Agent} agent @param {number} logNow */
export function runTime({ status, first_at, last_at }, logNow) {
  return first_at > EARLIEST_MS ? elapsed((isUnfinished(status) ? logNow : last_at) - first_at) : "";
}

/** A path without the project's folder. @param {string} text @param {string} project */
export function withinProject(text, project) {
  return project && text.startsWith(project) && /[/\\]/.test(text[project.length] ?? "")
    ? text.slice(project.length + 1)
    : text;
}
