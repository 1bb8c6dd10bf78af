import { ago, doing, lastName, statusWord } from "../../base/format.js";
import { lookOf } from "../../base/status.js";
import { seconds } from "../../base/ticks.js";
import { sessionPath } from "../../state/address.js";
import { inPage } from "../../ui/controls.js";
import { statusIcon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";

/** @import { Listing } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/** @typedef {{key: string, heading: string, listings: Listing[]}} Group */

/** @param {{listing: Listing, isCurrent: boolean, workspace: Workspace}} props */
function ListingLink({ listing, isCurrent, workspace }) {
  const { run_id, status, project, branch, cause, updated_at } = listing;
  const tab = workspace.find(run_id);
  const title = tab?.replay.player ? tab.shownTitle : listing.title;
  seconds.watch();
  const now = workspace.source.now();
  return h(
    "a",
    {
      class: "listing",
      href: sessionPath(run_id),
      "data-run-id": run_id,
      "data-status": status,
      "data-cause": lookOf(listing) === "stopped" ? "interrupted" : cause,
      "aria-current": isCurrent ? "page" : undefined,
      onClick: inPage(() => workspace.open(run_id)),
    },
    statusIcon(lookOf(listing)),
    h("span", { class: "listing-title", title }, title, h("span", { class: "unseen" }, ` (${statusWord(listing)})`)),
    h("span", { class: "listing-project", title: project }, [lastName(project), branch].filter(Boolean).join(" · ")),
    h("span", { class: "listing-reason" }, doing(listing, now)),
    h("span", { class: "listing-age" }, ago(Date.parse(updated_at), now)),
  );
}

/** Sessions under headings, in one flat list: one that changes its group keeps its element. @param {{groups: Group[], workspace: Workspace}} props */
export function Listings({ groups, workspace }) {
  const current = workspace.current?.runId;
  const lines = groups
    .filter(({ listings }) => listings.length)
    .flatMap(({ key, heading, listings }) => [
      h("h2", { key: `heading ${key} ${heading}`, title: key }, heading),
      ...listings.map((listing) =>
        h(ListingLink, { key: listing.run_id, listing, isCurrent: listing.run_id === current, workspace }),
      ),
    ]);
  return h("div", { class: "listings" }, lines);
}
