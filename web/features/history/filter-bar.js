// This bar filters past sessions. Its menus are folded away until they are wanted, and a filter in force stays in
// sight. The filters live in the address.

import { modelName, projectName } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { programName } from "../../base/programs.js";
import { calendar } from "../../base/zone.js";
import { FILTERS, filtersIn, isFiltered, isNarrowed } from "../../state/selection.js";
import { button, plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { h, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Choices } from "../../base/wire.js" */
/** @import { Query } from "../../state/selection.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/** @typedef {{currentTarget: HTMLInputElement}} Change */

const MENUS = /** @type {const} */ (["project", "branch", "model", "program", "machine", "status"]);
const STATUSES = /** @type {const} */ (["needs_you", "stalled", "working", "done", "failed"]);
const YESTERDAY = "yesterday";
const RANGE = "range";
const DAY_MS = 86_400_000;

/** @param {string} label @param {string} value @param {string[][]} options @param {(value: string) => void} choose */
function menu(label, value, options, choose) {
  const all = options.some(([own]) => own === value) ? options : [...options, [value, value]];
  const onChange = (/** @type {Change} */ { currentTarget }) => choose(currentTarget.value);
  return h(
    "select",
    { "aria-label": label, class: value && "is-set", value, onChange },
    all.map(([own, words]) => h("option", { key: own, value: own }, words)),
  );
}

const DAYS_BACK = new Map([
  ["today", "0"],
  [YESTERDAY, "1"],
]);

/**
 * Turns the address's name for a day, such as "today" or "6d", into a date.
 * @param {string} words @param {number} now
 */
function dayNamed(words, now) {
  const back = DAYS_BACK.get(words) ?? words.match(/^(\d{1,4})d$/)?.[1];
  return back ? new Date(Date.parse(calendar.isoDay(now)) - Number(back) * DAY_MS).toISOString().slice(0, 10) : words;
}

function dayPresets() {
  return [
    ["", t("select.always")],
    ["today", t("history.today")],
    [YESTERDAY, t("history.yesterday")],
    ...[7, 30].map((count) => [`${count - 1}d`, t("select.last", { count })]),
  ];
}

/** Gives the menu's name for the chosen days, if it has one. @param {Query} filters */
function presetName({ since = "", until = "" }) {
  if (until === (since === YESTERDAY ? YESTERDAY : "")) return dayPresets().find(([value]) => value === since)?.[1];
}

/** @param {Query} filters @param {number} now */
function daysInWords(filters, now) {
  const [since, until] = [filters.since, filters.until].map((words) => dayNamed(words ?? "", now));
  const range = since === until ? since : `${since} – ${until}`;
  const openEnded = since ? t("select.from", { value: since }) : t("select.to", { value: until });
  return presetName(filters) ?? (since && until ? range : openEnded);
}

/** @param {Query} filters @param {Workspace} workspace */
function days(filters, workspace) {
  const { since = "", until = "" } = filters;
  const isRange = !presetName(filters);
  /** @param {string} value */
  function choose(value) {
    const now = workspace.source.now();
    if (value === RANGE) workspace.refine({ since: dayNamed(since || "6d", now), until: calendar.isoDay(now) });
    else workspace.refine({ since: value, until: value === YESTERDAY ? value : "" });
  }
  /** @param {"since" | "until"} name @param {string} value */
  const field = (name, value) =>
    h("input", {
      type: "date",
      "aria-label": t(`select.${name}`),
      value: dayNamed(value, workspace.source.now()),
      onChange(/** @type {Change} */ { currentTarget: { value: day } }) {
        // While its year is being typed, the field reports the years 2, 20 and 202.
        if (!day.startsWith("0")) workspace.refine({ [name]: day }, true);
      },
    });
  return [
    menu(t("select.days"), isRange ? RANGE : since, [...dayPresets(), [RANGE, t("select.range")]], choose),
    isRange && h("span", { class: "day-range" }, field("since", since), "–", field("until", until)),
  ];
}

/** Gives what each menu offers, as values with their words. @param {Choices | undefined} choices */
function optionsIn(choices) {
  const { projects = [], branches = [], models = [], programs = [], machines = [] } = choices ?? {};
  return {
    project: projects.map((project) => [project, projectName(project, projects)]),
    branch: branches.map((branch) => [branch, branch]),
    model: models.map((model) => [model, modelName(model, models)]),
    program: programs.map((program) => [program, programName(program)]),
    machine: machines.map((name) => [name, name === "local" ? t("machine.this") : name]),
    status: STATUSES.map((status) => [status, t(`status.${status}`)]),
  };
}

/** @typedef {ReturnType<typeof optionsIn>} Options */

/** A menu is left out while there is nothing to choose between. @param {Options} options @param {Workspace} workspace */
function menus(options, workspace) {
  const filters = filtersIn(workspace.query);
  /** @param {keyof Options} name */
  const filter = (name) =>
    (options[name].length > 1 || filters[name]) &&
    menu(t(`column.${name}`), filters[name] ?? "", [["", t(`select.${name}`)], ...options[name]], (value) =>
      workspace.refine({ [name]: value }),
    );
  const onClick = () => workspace.refine({ pinned: filters.pinned ? "" : "1" });
  return [
    MENUS.map(filter),
    days(filters, workspace),
    plainButton({ class: "chip", "aria-pressed": Boolean(filters.pinned), onClick }, icon("pin"), t("select.pinned")),
  ];
}

/** Shows a filter in force. A click removes it. @param {string} words @param {string[]} names @param {Workspace} workspace */
function chip(words, names, workspace) {
  /** @param {MouseEvent} event */
  function onClick({ currentTarget }) {
    // The chip is about to go, so the keyboard goes on from the button that opens the menus.
    const bar = /** @type {HTMLElement} */ (currentTarget).closest(".filter-bar");
    /** @type {HTMLElement | null | undefined} */ (bar?.querySelector("[aria-expanded]"))?.focus();
    workspace.refine(Object.fromEntries(names.map((name) => [name, ""])));
  }
  const attributes = { class: "chip is-set", title: t("select.remove"), onClick };
  return plainButton(attributes, h("span", { class: "words" }, words), icon("cross"));
}

/** Shows the filters of the folded menus. @param {Options} options @param {Workspace} workspace */
function menuChips(options, workspace) {
  const filters = filtersIn(workspace.query);
  const chosen = MENUS.filter((name) => filters[name]).map((name) => {
    const value = options[name].find(([own]) => own === filters[name])?.[1] ?? filters[name];
    return chip(t("select.chosen", { name: t(`column.${name}`), value }), [name], workspace);
  });
  return [
    chosen,
    (filters.since || filters.until) &&
      chip(daysInWords(filters, workspace.source.now()), ["since", "until"], workspace),
    filters.pinned && chip(t("select.pinned"), ["pinned"], workspace),
  ];
}

/** Shows the filters that a link has set and that no menu offers. @param {Workspace} workspace */
function linkChips(workspace) {
  return /** @type {const} */ (["tool", "file", "block"]).map((name) => {
    const given = workspace.query.get(name) ?? "";
    const value = name === "block" && Date.parse(given) ? calendar.when(Date.parse(given)) : given;
    return given && chip(t(`select.${name}`, { value }), [name], workspace);
  });
}

/**
 * `lead` stands before the button that opens the menus, and the children after it.
 * @param {{workspace: Workspace, choices?: Choices, lead: ComponentChildren, children?: ComponentChildren}} props
 */
export function FilterBar({ workspace, choices, lead, children }) {
  const [isOpen, setOpen] = useState(false);
  const bar = useRef(/** @type {HTMLDivElement | null} */ (null));
  const narrowed = isNarrowed(workspace.query);
  // On the board, what stands above the bar comes and goes with the filters.
  useLayoutEffect(() => {
    if (bar.current?.matches(":focus-within")) bar.current.scrollIntoView({ block: "nearest" });
  }, [narrowed]);
  const options = optionsIn(choices);
  const clear = () => workspace.refine(Object.fromEntries([...FILTERS, "q"].map((name) => [name, ""])));
  const toggle = button({
    label: t("filter"),
    symbol: "filter",
    "aria-expanded": isOpen,
    onClick: () => setOpen(!isOpen),
  });
  return h(
    "div",
    { class: "filter-bar", ref: bar },
    h("div", { class: "filter-lead" }, lead, toggle, children),
    h(
      "div",
      {
        class: "filter-choices",
        role: "group",
        "aria-label": t("filter"),
        hidden: !(isOpen || isFiltered(workspace.query)),
      },
      isOpen ? menus(options, workspace) : menuChips(options, workspace),
      linkChips(workspace),
      narrowed && plainButton({ class: "more", onClick: clear }, t("select.clear")),
    ),
  );
}
