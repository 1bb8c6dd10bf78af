// These buttons copy or save the changes in scope as a patch, and say where the patch falls short.

import { kindsInWords } from "../../base/export-notes.js";
import { t } from "../../base/i18n.js";
import { copy } from "../../ui/clipboard.js";
import { button, iconButton } from "../../ui/controls.js";
import { showSheet } from "../../ui/dialog.js";
import { saveAs } from "../../ui/files.js";
import { showFailure, toast } from "../../ui/toast.js";
import { h } from "../../vendor/preact.js";

/** @import { Patch } from "../../base/wire.js" */
/** @import { Review } from "./review.js" */

const LISTED = 50;

/** @param {Patch} patch */
function secretsInWords({ secrets }) {
  return secrets === null ? t("exact.many") : kindsInWords(secrets ?? {});
}

/** @param {Patch} patch @param {boolean} isAltered says that the export's text was masked or trimmed */
function shortfalls({ warnings, commands }, isAltered) {
  /** @param {"patch.left" | "patch.doubt"} title @param {Patch["warnings"]} listed */
  const files = (title, listed) =>
    listed.length > 0 && [
      h("h3", null, t(title, { count: listed.length })),
      listed.slice(0, LISTED).map(({ name, fault }) => h("p", null, h("code", null, name), t(`fault.${fault}`))),
    ];
  const groups = Map.groupBy(warnings, ({ is_left_out }) => is_left_out);
  return [
    isAltered && h("p", null, t("patch.altered")),
    files("patch.left", groups.get(true) ?? []),
    files("patch.doubt", groups.get(false) ?? []),
    commands.length > 0 && [
      h("h3", null, t("shell.wrote", { count: commands.length })),
      commands.slice(-LISTED).map((command) => h("code", { class: "words" }, command)),
    ],
  ].filter(Boolean);
}

/** @param {Review} review @param {boolean} disabled */
export function patchButtons({ session, found }, disabled) {
  /**
   * Fetches the patch and hands it to `give`. A patch that holds secrets waits for a second click.
   * @param {"patch.copy" | "patch.save"} label @param {(text: string) => unknown} give
   */
  async function offer(label, give) {
    const { since, at } = found.peek()?.stretch ?? {};
    const patch = await session.ask("patch", { since, at });
    const { masked, trimmed } = session.about;
    const isMasked = Boolean(masked) && /\[redacted|~\//.test(patch.text);
    const secrets = secretsInWords(patch);
    const notes = shortfalls(patch, isMasked || Boolean(trimmed));
    if (!patch.text) toast(t("patch.empty"));
    else if (!secrets) await give(patch.text);
    if (!(secrets || notes.length)) return;
    /** @param {() => void} close */
    const asking = (close) =>
      h(
        "div",
        { class: "secrets-warning", role: "alert" },
        h("p", null, t("exact.holds", { kinds: secrets })),
        button({
          label: t(label),
          onClick() {
            close();
            give(patch.text);
          },
        }),
      );
    showSheet("sheet patch-notes", t("patch.notes"), (close) => [secrets && asking(close), notes]);
  }
  const save = (/** @type {string} */ text) => saveAs(new Blob([text]), `${session.runId}.patch`);
  return /** @type {const} */ ([
    ["copy", "patch.copy", copy],
    ["download", "patch.save", save],
  ]).map(([symbol, label, give]) =>
    iconButton({ symbol, label: t(label), disabled, onClick: () => offer(label, give).catch(showFailure) }),
  );
}
