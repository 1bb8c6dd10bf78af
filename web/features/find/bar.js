// The find bar has the field for a query, the number of matches, and the buttons that go through them.

import { t } from "../../base/i18n.js";
import { MAX_QUERY_CHARS } from "../../base/limits.js";
import { iconButton } from "../../ui/controls.js";
import { isComposing } from "../../ui/keys.js";
import { h } from "../../vendor/preact.js";

/** @import { Find } from "./find.js" */

const MORE = { searching: "…", capped: "+", done: "" };

/** @param {Find} find */
function tally({ hits, index, state }) {
  if (state.value === "failed") return t("find.failed");
  const count = hits.value.length;
  const more = MORE[state.value];
  if (!count) return t(more ? "searching" : "find.none");
  return (index < 0 ? t("find.hits", { count }) : t("find.hit", { index: index + 1, count })) + more;
}

/** @param {{find: Find}} props */
export function FindBar({ find }) {
  return h(
    "div",
    { class: "bar find", hidden: !find.isOpen.value },
    h("input", {
      ref: find.input,
      type: "search",
      role: "searchbox",
      maxLength: MAX_QUERY_CHARS,
      autocomplete: "off",
      spellcheck: false,
      placeholder: t("find.hint"),
      "aria-label": t("find"),
      value: find.query.value,
      onInput: () => find.type(find.input.current?.value ?? ""),
      onKeyDown(/** @type {KeyboardEvent} */ event) {
        if (event.key === "Enter" && !isComposing(event)) find.go(event.shiftKey ? -1 : 1);
      },
    }),
    h("span", { class: "find-count", role: "status" }, find.words && tally(find)),
    iconButton({ symbol: "up", label: t("find.previous"), shortcut: "Shift+Enter", onClick: () => find.go(-1) }),
    iconButton({ symbol: "down", label: t("find.next"), shortcut: "Enter", onClick: () => find.go(1) }),
    iconButton({ symbol: "cross", label: t("close"), shortcut: "Esc", onClick: () => find.close() }),
  );
}
