// This grid holds the cards of the live sessions, in groups by what they need.

import { worst } from "../../base/alerts.js";
import { t } from "../../base/i18n.js";
import { classes } from "../../ui/classes.js";
import { plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { useKeys } from "../../ui/keys.js";
import { useWidth } from "../../ui/sizes.js";
import { h, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { dismissAlert, LiveCard, openAlert } from "./card.js";
import { GROUP_HEADINGS, groupOf, hasCard, keptPlaces, placesOf } from "./places.js";
import { RunCard, withRuns } from "./run-card.js";

/** @import { Shared } from "../page.js" */
/** @import { Place } from "./places.js" */

// With more cards than this, each gets fewer lines, so that twenty fit a wide window and five a narrow one.
const FEW = 8;

/** @param {Place[]} places */
function orderOf(places) {
  return places.map(({ listing, group }) => `${listing.run_id} ${group}`).join();
}

/** While the pointer or the focus is among the cards, each keeps its place and its size. @param {Shared} props */
export function LiveCards({ board, workspace }) {
  const grid = useRef(/** @type {HTMLDivElement | null} */ (null));
  const drawn = useRef({ places: /** @type {Place[]} */ ([]), isFew: true, regroups: false });
  const [, setRounds] = useState(0);
  const drawAgain = () => setRounds((count) => count + 1);
  // The focus that a click leaves behind does not count, since it would hold the cards for good.
  const hasFocus = document.hasFocus() && grid.current?.querySelector(":focus-visible");
  // A finger leaves the last thing that it touched hovered.
  const isPointed = matchMedia("(hover: hover)").matches && grid.current?.matches(":hover");
  const isHeld = Boolean(hasFocus || isPointed) && !drawn.current.regroups && !document.hidden;
  const all = withRuns(board);
  const wanted = placesOf(all);
  const places = isHeld ? keptPlaces(drawn.current.places, all) : wanted;
  const isFew = isHeld ? drawn.current.isFew : places.length <= FEW;
  // The cards are measured before their new words are in the page, or those would be measured too.
  const cards = /** @type {HTMLElement[]} */ ([...(grid.current?.querySelectorAll(".live-card") ?? [])]);
  const heights = cards.map((card) => (isHeld ? `${card.getBoundingClientRect().height}px` : ""));
  for (const [index, card] of cards.entries()) {
    card.style.minHeight = heights[index];
    card.style.setProperty("--held-height", heights[index]);
  }
  drawn.current = { places, isFew, regroups: false };

  function regroup() {
    drawn.current.regroups = true;
    drawAgain();
  }

  useLayoutEffect(() => {
    const events = /** @type {const} */ (["blur", "resize"]);
    for (const name of events) addEventListener(name, regroup);
    return () => {
      for (const name of events) removeEventListener(name, regroup);
    };
  }, []);

  /** @param {typeof openAlert} act */
  const onAlert = (act) => () => {
    const runId = /** @type {HTMLElement | null} */ (document.activeElement?.closest(".live-card"))?.dataset.runId;
    const listing = board.listingOf(runId ?? "");
    const alert = listing && worst(listing.alerts);
    if (alert) act(workspace, listing, alert);
  };
  useKeys("cards", () => ({ a: onAlert(openAlert), d: onAlert(dismissAlert), g: regroup }));

  // A group that runs on into the next row is named again, or it would seem to belong to the heading above it.
  const width = useWidth(grid);
  const [columns, setColumns] = useState(1);
  useLayoutEffect(() => {
    if (grid.current) setColumns(getComputedStyle(grid.current).gridTemplateColumns.split(" ").length);
  }, [width, isFew]);

  const cells = places.map(({ listing, group }, index) => {
    const count = wanted.filter((place) => place.group === group).length;
    const heading =
      places[index - 1]?.group !== group
        ? h("h2", null, t(GROUP_HEADINGS[group]), " ", h("span", null, count))
        : columns > 1 && index % columns === 0 && h("p", { "aria-hidden": true }, t(GROUP_HEADINGS[group]));
    const isMisplaced = !hasCard(listing) || groupOf(listing) !== group;
    return h(
      "div",
      { key: listing.run_id, class: "live-cell" },
      heading,
      "boardRun" in listing
        ? h(RunCard, { listing, place: index, workspace })
        : h(LiveCard, { listing, isMisplaced, place: index, workspace }),
    );
  });
  const about = { class: "chip regroup", title: `${t("live.held")} (g)`, onClick: regroup };
  return h(
    "div",
    { class: "live", hidden: !places.length },
    orderOf(places) !== orderOf(wanted) && plainButton(about, icon("restart"), t("live.regroup")),
    h(
      "div",
      { ref: grid, class: classes("live-grid", isFew && "is-few"), onPointerLeave: drawAgain, onFocusOut: drawAgain },
      cells,
    ),
  );
}
