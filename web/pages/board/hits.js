// This list shows the selected sessions that have the board's search words: where they stand, and what came of each.

import { lastName } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { MAX_RANKED_SESSIONS } from "../../base/limits.js";
import { withoutMarks } from "../../base/words.js";
import { calendar } from "../../base/zone.js";
import { sessionPath } from "../../state/address.js";
import { matchesOf, placeOf, Search, wordsOf } from "../../state/search.js";
import { inPage, plainButton } from "../../ui/controls.js";
import { marked } from "../../ui/marks.js";
import { ProgramMark } from "../../ui/program-mark.js";
import { h, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/preact.js";
import { outcomeOf } from "./table.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Match, Selection, SessionHit } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */

const PAGE = 20;
const MATCHES_SHOWN = 2;

/**
 * @param {SessionHit} hit @param {Match | undefined} match @param {Workspace} workspace
 * @param {string} look @param {ComponentChildren} words
 */
function linkTo(hit, match, workspace, look, words) {
  if (hit.deleted) return h("span", { class: look }, words);
  const { run_id } = hit.session;
  const place = placeOf(hit, match);
  const href = sessionPath(run_id, String(new URLSearchParams(/** @type {Record<string, string>} */ (place ?? {}))));
  return h("a", { class: look, href, onClick: inPage(() => workspace.open(run_id, place)) }, words);
}

/** @param {SessionHit} hit @param {Search} search @param {Workspace} workspace */
function entry(hit, search, workspace) {
  const { session } = hit;
  const details = search.detailsOf(hit);
  // The excerpts already name a changed file that has the words.
  const row = { ...session, files: [], receipt: details?.receipt ?? null };
  const matches = matchesOf(hit).slice(0, MATCHES_SHOWN);
  const time = Date.parse(hit.matches[0]?.timestamp ?? session.updated_at);
  return h(
    "li",
    { key: session.run_id, class: "found", "data-run-id": session.run_id },
    h(
      "p",
      { class: "found-title" },
      linkTo(hit, undefined, workspace, "words", marked(session.title, wordsOf(hit))),
      details?.is_fork && h("span", { class: "tag" }, t("fork")),
      hit.deleted && h("span", { class: "tag" }, t("deleted")),
      session.kept && h("span", { class: "tag", title: t("kept.about") }, t("kept")),
    ),
    h(
      "p",
      { class: "past-place facts" },
      h("span", { class: "words" }, `${lastName(session.project)} · ${calendar.when(time)}`),
      h(ProgramMark, { program: session.program, machine: session.machine }),
    ),
    matches.map((match) => linkTo(hit, match, workspace, "excerpt", marked(withoutMarks(match.snippet), match.words))),
    h("p", { class: "found-outcome facts dotted words" }, outcomeOf(row, workspace.source.now())),
  );
}

/** @param {{query: string, selection: Selection, sessionCount?: number, workspace: Workspace}} props */
export function Hits({ query, selection, sessionCount, workspace }) {
  const search = useMemo(() => new Search(workspace.source), []);
  const asked = JSON.stringify([query, selection]);
  const [page, setPage] = useState({ asked, limit: PAGE });
  const limit = page.asked === asked ? page.limit : PAGE;
  const searched = useRef(sessionCount);
  function run() {
    searched.current = sessionCount;
    search.run(query, selection, limit);
  }
  useLayoutEffect(() => {
    run();
    return () => search.stop();
  }, [asked, limit]);
  // A search that found nothing is repeated when a session is added. One with hits is not, so that none moves.
  useLayoutEffect(() => {
    if (!search.isRunning && !search.hits.value.length && searched.current !== sessionCount) run();
  }, [sessionCount, search.isRunning]);

  const ranked = search.hits.value.filter((hit) => !hit.is_exact);
  const exact = search.hits.value.filter((hit) => hit.is_exact);
  const hasMore = ranked.length === limit && limit < MAX_RANKED_SESSIONS && search.end.value?.has_more !== false;
  const more = () => setPage({ asked, limit: 4 * limit });
  /** @param {SessionHit[]} hits */
  const list = (hits) => hits.length > 0 && h("ul", null, ...hits.map((hit) => entry(hit, search, workspace)));
  const note = h("p", { class: "note", role: "status" }, search.note);
  const isPartial = search.end.value?.partial;
  return h(
    "div",
    { class: "hits", "aria-busy": search.isRunning },
    ranked.length > 0 && h("h2", { class: "board-heading" }, t("search.best")),
    isPartial && note,
    list(ranked),
    hasMore && plainButton({ class: "more", onClick: more }, t("more")),
    exact.length > 0 && h("h2", { class: "board-heading" }, t("search.exact")),
    list(exact),
    !isPartial && note,
  );
}
