// This list shows the latest runs, of one swarm or of all.

import { ago } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { costWords, runLook, runWord } from "../../base/runs.js";
import { statusIcon } from "../../ui/icons.js";
import { h, useState } from "../../vendor/preact.js";
import { usePolling } from "./api.js";
import { action, linkTo } from "./fields.js";
import { s } from "./translation.js";

/** @import { Run } from "../../base/wire.js" */
/** @import { SwarmApi } from "./api.js" */

const FIRST_SHOWN = 20;

/** @param {{api: SwarmApi, swarm?: string}} props */
export function RunList({ api, swarm }) {
  const [runs, setRuns] = useState(/** @type {Run[] | null} */ (null));
  const [shown, setShown] = useState(FIRST_SHOWN);
  // Asking for one more than is shown tells whether there are older runs.
  const path = `/api/executions?limit=${shown + 1}${swarm ? `&swarm=${swarm}` : ""}`;
  usePolling(async () => setRuns((await api.ask("GET", path)).executions), 2000, [path]);
  if (!runs?.length) return h("p", { class: "note" }, runs ? s("runs.none") : t("loading"));
  /** @param {Run} run */
  function titleOf(run) {
    if (run.tested_node) return `${s("test")}: ${run.tested_node}`;
    return swarm ? runWord(run) : run.name;
  }
  const line = (/** @type {Run} */ run) =>
    linkTo(
      api.workspace,
      `/executions/${run.id}`,
      {},
      statusIcon(runLook(run)),
      h("b", { class: "words" }, titleOf(run)),
      h(
        "span",
        { class: "note" },
        [!swarm && runWord(run), costWords(run), ago(Date.parse(run.created_at), Date.now())]
          .filter(Boolean)
          .join(" · "),
      ),
    );
  const more = action(s("runs.more"), () => setShown(2 * shown));
  return [
    h("div", { class: "link-list" }, runs.slice(0, shown).map(line)),
    runs.length > shown && h("div", { class: "buttons" }, more),
  ];
}
