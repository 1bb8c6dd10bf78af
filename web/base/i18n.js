// This module chooses the user's language, and looks strings up in the tables of web/strings/.

import { STRINGS } from "../strings/all.js";
import { stored } from "./storage.js";

/** @typedef {keyof typeof STRINGS} StringKey */

export const language = stored("language") ?? (navigator.language.toLowerCase().startsWith("zh") ? "zh" : "en");
export const locale = language === "zh" ? "zh-CN" : "en-GB";
export const NUMBERS = new Intl.NumberFormat(locale);

/** Gives a string in the user's language, with its `{placeholders}` filled. */
export const t = translator(STRINGS);

/**
 * Makes a function like `t` for one table of strings.
 * @template {string} Key @param {Record<Key, [string, string]>} table
 */
export function translator(table) {
  return (/** @type {Key} */ key, /** @type {Record<string, unknown>} */ facts = {}) => filled(table[key], key, facts);
}

/**
 * English may give two forms, "one|many", which `count` chooses between.
 * @param {[string, string] | undefined} translations @param {string} key @param {Record<string, unknown>} facts
 */
function filled(translations, key, facts) {
  const [english, chinese] = translations ?? [key, key];
  const forms = (language === "zh" ? chinese : english).split("|");
  const form = forms[facts.count === 1 ? 0 : forms.length - 1];
  return form.replace(/\{(\w+)\}/g, (_, name) => {
    const value = facts[name];
    return typeof value === "number" ? NUMBERS.format(value) : String(value ?? "");
  });
}
