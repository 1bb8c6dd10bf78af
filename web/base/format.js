import { language, t } from "./i18n.js";

/** @import { Status, Usage } from "./types.js" */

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

/** @param {number} ms */
export function ago(ms) {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return t("now");
  if (minutes < 60) return relative.format(-minutes, "minute");
  return minutes < 48 * 60
    ? relative.format(-Math.floor(minutes / 60), "hour")
    : relative.format(-Math.floor(minutes / 1440), "day");
}

/** @param {number} count */
export function compact(count) {
  if (count < 1000) return String(count);
  const [size, unit] = count < 999_500 ? [count / 1e3, "k"] : count < 999.5e6 ? [count / 1e6, "M"] : [count / 1e9, "B"];
  return `${size < 9.95 ? size.toFixed(1) : Math.round(size)}${unit}`;
}

/** @param {Usage} usage */
export function tokensOf(usage) {
  return Object.values(usage).reduce((sum, count) => sum + count, 0);
}

/** @param {number | null | undefined} usd */
export function dollars(usd) {
  if (usd === null || usd === undefined) return t("cost.none");
  return `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
}

/** @param {string} model */
export function modelName(model) {
  return model.replace(/^claude-|-\d{8}$/g, "");
}

/** @param {string} path */
export function lastName(path) {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}

/** What a session is doing, in words. @param {Status} status @param {number} now */
export function reason(status, now) {
  return t(`cause.${status.cause}`, { ...status.facts, elapsed: elapsed(now - Date.parse(status.since ?? "")) });
}

/** @param {string} status */
export function isStuck(status) {
  return status === "needs_you" || status === "stalled";
}

/** @param {string} status */
export function isUnfinished(status) {
  return status === "working" || status === "pending" || isStuck(status);
}
