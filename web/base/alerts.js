// These functions word a session's alerts and choose the worst of them.

import { t } from "./i18n.js";

/** @import { Alert, AlertWords } from "./wire.js" */

const LEVELS = ["note", "warn", "danger"];

/** @param {AlertWords} alert */
export function alertWords({ label, concern }) {
  return label || t(`concern.${concern}`);
}

/**
 * Words an alert that is shown away from its card, and so must say itself that its call was denied.
 * @param {Alert} alert
 */
export function alertAndOutcome(alert) {
  return alert.denied_at ? t("alert.denied", { words: alertWords(alert) }) : alertWords(alert);
}

/** @param {Alert} alert */
function weight({ level, denied_at }) {
  return LEVELS.indexOf(level) - (denied_at ? LEVELS.length : 0);
}

/**
 * Gives the latest alert of the highest level. An alert whose call was denied ranks below all others.
 * @param {Alert[]} alerts @returns {Alert | undefined}
 */
export function worst(alerts) {
  return alerts.toSorted((a, b) => weight(a) - weight(b)).at(-1);
}

/** @param {Alert[]} alerts */
export function undismissed(alerts) {
  return alerts.filter(({ dismissed }) => !dismissed);
}
