// This module draws the row of tabs for the open sessions.

import { alertAndOutcome, undismissed, worst } from "../../base/alerts.js";
import { statusWord } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { lookOf } from "../../base/status.js";
import { classes } from "../../ui/classes.js";
import { plainButton, withShortcut } from "../../ui/controls.js";
import { icon, statusIcon } from "../../ui/icons.js";
import { atLeast, useWidth } from "../../ui/sizes.js";
import { h, useLayoutEffect, useRef } from "../../vendor/preact.js";

/** @import { Tab } from "../../state/tab.js" */
/** @import { Workspace } from "../../state/workspace.js" */

const FADE_PX = 24;
const MIDDLE_BUTTON = 1;
const MAX_UNREAD = 999;
// tabs.css has the same figure.
const hasRoomForTabs = atLeast(480);

/** @param {number} count */
function capped(count) {
  return count > MAX_UNREAD ? `${MAX_UNREAD}+` : count;
}

/**
 * A phone has room for little more than the current tab, so this sums up the others.
 * @param {{workspace: Workspace}} props
 */
export function UnreadElsewhere({ workspace }) {
  const others = workspace.tabs.filter((tab) => tab !== workspace.current && tab.unread.count);
  const count = others.reduce((sum, tab) => sum + tab.unread.count, 0);
  // A single tab is in sight, with its own count.
  if (!count || hasRoomForTabs.value || workspace.tabs.length === 1) return null;
  const label = t("tabs.unread", { count });
  return plainButton(
    { class: "unread", "aria-label": label, title: label, onClick: () => workspace.show(others[0]) },
    capped(count),
  );
}

/** @param {{tab: Tab, workspace: Workspace, isCurrent: boolean, takesFocus: boolean}} props */
function TabButton({ tab, workspace, isCurrent, takesFocus }) {
  const { shownTitle: title, liveStatus: report } = tab;
  const unread = tab.unread.count;
  const isGone = ["missing", "unknown"].includes(tab.session.about.problem ?? "");
  const state = isGone ? t("deleted") : report && statusWord(report);
  const look = report ? lookOf(report) : "";
  const alert = worst(tab.replay.player ? undismissed(tab.figures.alerts) : tab.alerts.value);
  return plainButton(
    {
      class: classes("tab", isGone && "is-gone"),
      role: "tab",
      title,
      tabIndex: takesFocus ? 0 : -1,
      "aria-selected": isCurrent,
      "data-run-id": tab.runId,
      "data-status": report?.status,
      onClick({ target }) {
        if (target instanceof Element && target.closest(".tab-close")) workspace.close(tab);
        else workspace.show(tab);
      },
      onAuxClick(/** @type {MouseEvent} */ event) {
        if (event.button === MIDDLE_BUTTON) workspace.close(tab);
      },
    },
    tab.replay.player ? icon("play") : statusIcon(isGone ? "stopped" : look),
    h("span", { class: "words" }, title),
    state && h("span", { class: "unseen" }, ` (${state}) `),
    alert &&
      h(
        "span",
        {
          class: `tab-alert level-${alert.level}`,
          role: "img",
          "aria-label": alertAndOutcome(alert),
          title: alertAndOutcome(alert),
        },
        icon("alert"),
      ),
    unread > 0 && h("span", { class: "unread" }, capped(unread)),
    // A tab cannot hold a button. The keyboard closes one with Delete or x.
    h("span", { class: "tab-close", "aria-hidden": true, title: withShortcut(t("tab.close"), "x") }, icon("cross")),
  );
}

/** @param {{workspace: Workspace}} props */
export function Tabs({ workspace }) {
  const { tabs, current } = workspace;
  const row = useRef(/** @type {HTMLDivElement | null} */ (null));
  const width = useWidth(row);
  const selected = () => /** @type {HTMLElement | undefined} */ (row.current?.querySelector('[aria-selected="true"]'));

  function fadeEdges() {
    if (!row.current) return;
    const { scrollLeft, scrollWidth, clientWidth, style } = row.current;
    const fade = (/** @type {number} */ hidden) => `${hidden > 1 ? Math.min(hidden, FADE_PX) : 0}px`;
    style.setProperty("--before", fade(scrollLeft));
    style.setProperty("--after", fade(scrollWidth - clientWidth - scrollLeft));
  }

  useLayoutEffect(() => {
    selected()?.scrollIntoView({ inline: "nearest", block: "nearest" });
    fadeEdges();
  }, [current, tabs.length, width, tabs.filter(({ unread }) => unread.count).length]);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") workspace.cycle(event.key === "ArrowLeft" ? -1 : 1);
    else if (event.key === "Delete" && current) workspace.close(current);
    else return;
    event.preventDefault();
    selected()?.focus();
  }

  return h(
    "div",
    {
      ref: row,
      class: "tabs",
      role: "tablist",
      "aria-label": t("tabs"),
      hidden: !tabs.length,
      onKeyDown,
      onScroll: fadeEdges,
      onWheel: (/** @type {WheelEvent} */ event) => row.current?.scrollBy(event.deltaY, 0),
    },
    tabs.map((tab) =>
      h(TabButton, { key: tab, tab, workspace, isCurrent: tab === current, takesFocus: tab === (current ?? tabs[0]) }),
    ),
  );
}
