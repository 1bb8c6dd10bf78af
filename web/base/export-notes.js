// These functions word what an export masked, and which files it had to leave out.

import { locale, t } from "./i18n.js";

/** @import { SecretKind } from "./wire.js" */

/** @typedef {Partial<Record<SecretKind, number>>} Counts */

const NAMES_SHOWN = 5;
const LIST = new Intl.ListFormat(locale, { style: "narrow" });

/** @param {Counts} counts */
export const kindsOf = (counts) => /** @type {[SecretKind, number][]} */ (Object.entries(counts));

/** Words counts of secrets, as in "2 passwords, 1 cookie". @param {Counts} counts */
export function kindsInWords(counts) {
  return LIST.format(kindsOf(counts).map(([kind, count]) => t(`secret.${kind}`, { count })));
}

/** Words what was masked, as in "Masked 3 values: 2 passwords, 1 cookie". @param {Counts} counts */
export function maskedInWords(counts) {
  const count = kindsOf(counts).reduce((sum, [, more]) => sum + more, 0);
  return count ? t("masked.values", { count, kinds: kindsInWords(counts) }) : t("masked.none");
}

/** @param {string[]} names */
export function unreadableInWords(names) {
  const shown = names.slice(0, NAMES_SHOWN);
  if (names.length > NAMES_SHOWN) shown.push("…");
  return t("unreadable", { count: names.length, names: LIST.format(shown) });
}
