import { kindsOf } from "../../base/export-notes.js";
import { t } from "../../base/i18n.js";
import { h } from "../../vendor/preact.js";

/** @import { MaskedValue } from "../../base/wire.js" */
/** @import { Counts } from "../../base/export-notes.js" */

/** Each value, marked in the line where it first stands. @param {{counts: Counts, values: MaskedValue[]}} props */
export function MaskedList({ counts, values }) {
  const sections = kindsOf(counts).map(([kind, count]) => {
    const shown = values.filter((value) => value.kind === kind);
    return [
      h("h3", null, t(`secret.${kind}`, { count })),
      h("ul", null, shown.map(maskedLine)),
      shown.length < count && h("p", { class: "note" }, t("masked.more", { count: count - shown.length })),
    ];
  });
  const region = { class: "masked", role: "region", tabindex: 0, "aria-label": t("masked.show") };
  return sections.length ? h("div", region, sections) : h("p", { class: "note" }, t("masked.none"));
}

/** @param {MaskedValue} masked */
function maskedLine({ before, value, after }) {
  return h("li", null, h("code", null, before, h("del", null, value), after));
}
