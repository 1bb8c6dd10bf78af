// This list shows where the board's search words stand in the logs of the selected sessions.

import { lastName } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { calendar } from "../../base/zone.js";
import { sessionPath } from "../../state/address.js";
import { inPage } from "../../ui/controls.js";
import { marked } from "../../ui/marks.js";
import { h, useLayoutEffect, useSignal } from "../../vendor/preact.js";

/** @import { Selection, SessionHit } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/** @param {{query: string, selection: Selection, workspace: Workspace}} props */
export function Hits({ query, selection, workspace }) {
  const hits = useSignal(/** @type {SessionHit[]} */ ([]));
  const note = useSignal("");
  useLayoutEffect(() => {
    const search = new AbortController();
    hits.value = [];
    note.value = t("searching");
    /** @param {SessionHit} hit */
    function onMore(hit) {
      hits.value = [...hits.value, hit];
    }
    workspace.source.ask("search", { query, selection }, { signal: search.signal, onMore }).then(
      ({ capped }) => {
        if (capped) note.value = t("palette.capped");
        else note.value = hits.value.length ? "" : t("find.none");
      },
      (error) => {
        if (!search.signal.aborted) note.value = error.message;
      },
    );
    return () => search.abort();
  }, [JSON.stringify([query, selection])]);

  /** @param {SessionHit} hit */
  function line({ session: { run_id, title, project, updated_at }, excerpt, timestamp }) {
    const href = sessionPath(run_id, `find=${encodeURIComponent(query)}`);
    return h(
      "a",
      { class: "found", href, onClick: inPage(() => workspace.open(run_id, { find: query })) },
      h("span", { class: "words" }, title),
      h("span", { class: "facts" }, `${lastName(project)} · ${calendar.when(Date.parse(timestamp ?? updated_at))}`),
      h("span", { class: "excerpt" }, marked(excerpt, query)),
    );
  }

  return [
    h("h2", { class: "board-heading" }, t("history.hits")),
    hits.value.map(line),
    h("p", { class: "note", role: "status" }, note.value),
  ];
}
