// Has the server make an export, and saves it. One that is exact is first looked through for secrets.

import { kindsInWords } from "../../base/export-notes.js";
import { t } from "../../base/i18n.js";
import { withCode } from "../../sources/access.js";
import { button } from "../../ui/controls.js";
import { h } from "../../vendor/preact.js";

/** @import { ExportReady } from "../../base/wire.js" */

/** @param {ExportReady} ready */
export async function download({ url, name }) {
  Object.assign(document.createElement("a"), { href: await withCode(url), download: name }).click();
}

/** In words, or "" if there are none. Nearly every log has a home folder and an address. @param {Promise<ExportReady>} search */
export async function secretsIn(search) {
  try {
    const { home: _home, email: _email, ...secrets } = (await search).masked ?? {};
    return kindsInWords(secrets);
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code === "too_much_to_mask") return t("exact.many");
    throw error;
  }
}

/** @param {{secrets: string, onKeep: () => void, onMask?: () => void}} props */
export function SecretsWarning({ secrets, onKeep, onMask }) {
  return h(
    "div",
    { class: "secrets-warning", role: "alert" },
    h("p", null, t("exact.holds", { kinds: secrets })),
    onMask && button({ label: t("exact.mask"), class: "button primary", onClick: onMask }),
    button({ label: t("exact.keep"), onClick: onKeep }),
  );
}
