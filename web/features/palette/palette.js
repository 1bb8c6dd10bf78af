// The palette jumps to a session by its name, to words in any session, or to the step that made a commit or a file.

import { drawNow } from "../../base/drawing.js";
import { lastName, withinProject } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { MAX_QUERY_CHARS } from "../../base/limits.js";
import { lookOf } from "../../base/status.js";
import { withoutMarks } from "../../base/words.js";
import { calendar } from "../../base/zone.js";
import { matchesOf, placeOf, wordsOf } from "../../state/search.js";
import { addressOf, isFiltered, selectionIn } from "../../state/selection.js";
import { showDialog } from "../../ui/dialog.js";
import { icon, statusIcon } from "../../ui/icons.js";
import { isComposing } from "../../ui/keys.js";
import { marked } from "../../ui/marks.js";
import { receiptInBrief } from "../../ui/receipt.js";
import { h, useLayoutEffect } from "../../vendor/preact.js";
import { Options } from "./options.js";

/** @import { Listing } from "../../base/wire.js" */
/** @import { Search } from "../../state/search.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { Option } from "./options.js" */

/** @param {Option} option @param {Search} search */
function contentOf(option, search) {
  if ("starts" in option) return [icon("plus"), h("span", { class: "words" }, t("start"))];
  if ("allSteps" in option)
    return [icon("clock"), h("span", { class: "words" }, t("why.all", { subject: option.allSteps }))];
  if ("step" in option) {
    const { subject, project, timestamp, prompt, title, is_commit: isCommit } = option.step;
    return [
      icon(isCommit ? "commit" : "pencil"),
      h("span", { class: "words" }, withinProject(subject, project)),
      h("span", { class: "facts" }, lastName(project)),
      h("time", { class: "facts" }, calendar.date(Date.parse(timestamp))),
      h("span", { class: "excerpt" }, prompt || title),
    ];
  }
  const { hit } = option;
  const { session } = hit;
  const [match] = matchesOf(hit);
  const details = search.detailsOf(hit);
  return [
    statusIcon(lookOf(session)),
    h(
      "span",
      { class: "option-title" },
      h("span", { class: "words" }, marked(session.title, wordsOf(hit))),
      details?.is_fork && h("span", { class: "tag" }, t("fork")),
    ),
    h("span", { class: "facts" }, [lastName(session.project), session.machine].filter(Boolean).join(" · ")),
    h("time", { class: "facts" }, calendar.date(Date.parse(hit.matches[0]?.timestamp ?? session.updated_at))),
    match && h("span", { class: "excerpt" }, marked(withoutMarks(match.snippet), match.words)),
    receiptInBrief(details?.receipt),
  ];
}

/** @param {{options: Options, hasFilters: boolean, open: (option: Option) => void}} props */
function Palette({ options, hasFilters, open }) {
  const { all, chosen } = options;
  const note = options.query.value ? options.search.note || t("palette.done") : t("palette.about");
  useLayoutEffect(() => () => options.stop(), [options]);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (isComposing(event) || !options.chosen || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") return open(options.chosen);
    options.move(event.key === "ArrowDown" ? 1 : -1);
    drawNow();
    document.getElementById(options.chosen.id)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Option} option */
  function line(option) {
    const { id } = option;
    const attributes = { key: id, id, class: "option", role: "option", "aria-selected": id === chosen?.id };
    return h("div", { ...attributes, onClick: () => open(option) }, contentOf(option, options.search));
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
        "aria-activedescendant": chosen?.id,
        "aria-label": t("palette"),
        placeholder: t("palette.hint"),
        maxLength: MAX_QUERY_CHARS,
        autocomplete: "off",
        spellcheck: false,
        onInput: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
          options.type(currentTarget.value),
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
        hidden: !all.length,
        onKeyDown,
      },
      all.map(line),
    ),
    hasFilters && h("p", { class: "note" }, t("history.filtered")),
    h("p", { class: "note", role: "status" }, note),
  ];
}

/** @param {Workspace} workspace @param {Listing[]} listings */
export function showPalette(workspace, listings) {
  const hasFilters = isFiltered(workspace.query);
  const options = new Options(workspace.source, hasFilters ? [] : listings, selectionIn(workspace.query));
  options.canStart = Boolean(workspace.controls?.key());
  showDialog("palette", t("palette"), (close) =>
    h(Palette, {
      options,
      hasFilters,
      open: (option) => {
        close();
        if ("starts" in option) workspace.go("/start");
        else if ("allSteps" in option) workspace.go(addressOf("/why", { q: option.allSteps }));
        else if ("step" in option) workspace.open(option.step.run_id, { card: option.step.node_id });
        else workspace.open(option.hit.session.run_id, placeOf(option.hit));
      },
    }),
  );
}
