// The Files panel lists the files that were changed, with a link to each edit.

import { totalChanges } from "../../base/changes.js";
import { t } from "../../base/i18n.js";
import { changeCounts, plainButton } from "../../ui/controls.js";
import { h } from "../../vendor/preact.js";

/** @import { ChangedFile, FilesSection } from "../../base/wire.js" */
/** @import { Drawing, Section } from "./section.js" */

/** @typedef {{most: number, unfolded: string}} Choices */

const FILES_AT_FIRST = 60;
const EDITS_AT_FIRST = 7;

/** @param {ChangedFile} file @param {Drawing<Choices>} drawing */
function fileView(file, { jumps, choices, choose }) {
  const { path, edits } = file;
  const shown = path === choices.unfolded ? edits : edits.slice(-EDITS_AT_FIRST);
  const count = edits.length - shown.length;
  return h(
    "div",
    { key: path, class: "file" },
    plainButton(
      { class: "entry", onClick: () => jumps.reveal(edits[edits.length - 1].id, true) },
      h("code", { class: "words", title: path }, file.name),
      changeCounts(file),
    ),
    edits.length > 1 &&
      h(
        "div",
        { class: "edits" },
        count > 0 &&
          plainButton({ class: "chip", onClick: () => choose({ unfolded: path }) }, t("files.earlier", { count })),
        shown.map((edit) =>
          plainButton({ key: edit.id, class: "chip", onClick: () => jumps.reveal(edit.id, true) }, changeCounts(edit)),
        ),
      ),
  );
}

/** @type {Section<FilesSection, Choices>} */
export const files = {
  symbol: "file",
  choices: { most: FILES_AT_FIRST, unfolded: "" },
  ask: (session) => session.ask("files", {}),
  draw({ files_changed: changed }, drawing) {
    if (!changed.length) return h("p", { class: "empty" }, t("files.none"), " ", t("files.shell"));
    const { most } = drawing.choices;
    const totals = changeCounts(totalChanges(changed));
    return [
      h("p", { class: "note spread" }, t("files.count", { count: changed.length }), totals),
      changed.slice(0, most).map((file) => fileView(file, drawing)),
      changed.length > most &&
        plainButton({ class: "more", onClick: () => drawing.choose({ most: most + FILES_AT_FIRST }) }, t("more")),
      h("p", { class: "note footnote" }, t("files.shell")),
    ];
  },
};
