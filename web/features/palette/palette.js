// The palette jumps to a session by its name, or to words in any session.

import { drawNow } from "../../base/drawing.js";
import { lastName, withinProject } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { MAX_QUERY_CHARS } from "../../base/limits.js";
import { lookOf } from "../../base/status.js";
import { calendar } from "../../base/zone.js";
import { isFiltered, selectionIn } from "../../state/selection.js";
import { showDialog } from "../../ui/dialog.js";
import { icon, statusIcon } from "../../ui/icons.js";
import { isComposing } from "../../ui/keys.js";
import { marked } from "../../ui/marks.js";
import { h, useLayoutEffect } from "../../vendor/preact.js";
import { SessionSearch } from "./search.js";

/** @import { Listing } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { Option } from "./search.js" */

const NOTES = /** @type {const} */ ({
  idle: "palette.about",
  searching: "searching",
  done: "palette.done",
  capped: "palette.capped",
});

/** @param {{search: SessionSearch, hasFilters: boolean, open: (option: Option) => void}} props */
function Palette({ search, hasFilters, open }) {
  const query = search.query.value;
  const options = search.options.value;
  const state = search.state.value;
  useLayoutEffect(() => () => search.stop(), [search]);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (isComposing(event) || !search.chosen || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") return open(search.chosen);
    search.move(event.key === "ArrowDown" ? 1 : -1);
    drawNow();
    document.getElementById(search.chosen.id)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Option} option */
  function line(option) {
    const { id, session, file, timestamp } = option;
    const excerpt = option.excerpt ?? (file && t("history.changed", { path: withinProject(file, session.project) }));
    return h(
      "div",
      {
        key: id,
        id,
        class: "option",
        role: "option",
        "aria-selected": option === search.chosen,
        onClick: () => open(option),
      },
      statusIcon(lookOf(session)),
      h("span", { class: "words" }, session.title),
      h("span", { class: "facts" }, lastName(session.project)),
      h("time", { class: "facts" }, calendar.date(Date.parse(timestamp ?? session.updated_at))),
      excerpt && h("span", { class: "excerpt" }, marked(excerpt, query)),
    );
  }

  return [
    h(
      "div",
      { class: "palette-input" },
      icon("search"),
      h("input", {
        type: "text",
        role: "combobox",
        "aria-expanded": true,
        "aria-controls": "palette-list",
        "aria-activedescendant": search.chosen?.id,
        "aria-label": t("palette"),
        placeholder: t("palette.hint"),
        maxLength: MAX_QUERY_CHARS,
        autocomplete: "off",
        spellcheck: false,
        onInput: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
          search.type(currentTarget.value),
        onKeyDown,
      }),
    ),
    h(
      "div",
      {
        id: "palette-list",
        role: "listbox",
        tabIndex: 0,
        "aria-label": t("sessions"),
        hidden: !options.length,
        onKeyDown,
      },
      options.map(line),
    ),
    hasFilters && h("p", { class: "note" }, t("history.filtered")),
    h("p", { class: "note", role: "status" }, t(state === "done" && !options.length ? "find.none" : NOTES[state])),
  ];
}

/** @param {Workspace} workspace @param {Listing[]} listings */
export function showPalette(workspace, listings) {
  const hasFilters = isFiltered(workspace.query);
  const search = new SessionSearch(workspace.source, hasFilters ? [] : listings, selectionIn(workspace.query));
  showDialog("palette", t("palette"), (close) =>
    h(Palette, {
      search,
      hasFilters,
      open: ({ session, excerpt }) => {
        close();
        workspace.open(session.run_id, excerpt ? { find: search.query.value } : undefined);
      },
    }),
  );
}
