// A swarm's run stands on the board in the place of its nodes' sessions.

import { ago } from "../../base/format.js";
import { language, t } from "../../base/i18n.js";
import { costWords, runLook, runWord } from "../../base/runs.js";
import { isStuck } from "../../base/status.js";
import { inPage } from "../../ui/controls.js";
import { statusIcon } from "../../ui/icons.js";
import { h, useLayoutEffect, useState } from "../../vendor/preact.js";
import { focusCardOf, Ticking } from "./card.js";
import { pendingPrompts } from "./words.js";

/** @import { Listing, BoardRun } from "../../base/wire.js" */
/** @import { BoardState } from "../../state/board.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/**
 * This is what places.js needs to know of a run's card.
 * @typedef {Pick<Listing, "run_id" | "status" | "since" | "project" | "live"> & {boardRun: BoardRun, stuck?: Listing}} RunListing
 */

/**
 * Gives the session status that a run's own status counts as.
 * @param {BoardRun["run"]["status"]} status @returns {Listing["status"]}
 */
function asSessionStatus(status) {
  if (status === "running") return "working";
  return status === "failed" ? "failed" : "done";
}

/**
 * Lists the board's sessions, with each run in the place of its own.
 * @param {BoardState} board @returns {(Listing | RunListing)[]}
 */
export function withRuns(board) {
  const { all, runs } = board;
  const cards = runs.map((boardRun) => {
    const { id, status, needs_you: asks, name, updated_at: since } = boardRun.run;
    const stuck = all.find((one) => one.live && isStuck(one.status) && boardRun.sessions.includes(one.run_id));
    return {
      run_id: id,
      status: asks ? "needs_you" : (stuck?.status ?? asSessionStatus(status)),
      since: stuck?.since ?? since,
      project: name,
      live: true,
      boardRun,
      stuck,
    };
  });
  return [...all.filter((listing) => !board.isOfSwarm(listing)), ...cards];
}

/** The Chinese of a swarm's messages loads only when a run has failed. @param {{message: string}} props */
function RunError({ message }) {
  const [chinese, setChinese] = useState("");
  useLayoutEffect(() => {
    if (language === "zh")
      import("../../features/swarm/server-messages.js").then(({ inChinese }) => setChinese(inChinese(message)));
  }, [message]);
  return chinese || message;
}

/** @param {{listing: RunListing, place: number, workspace: Workspace}} props */
export function RunCard({ listing: { status, boardRun, stuck }, place, workspace }) {
  const { run, working, error } = boardRun;
  const { controls } = workspace;
  const href = `/executions/${run.id}`;
  const now = () => workspace.source.now();
  const open = () => workspace.go(href);
  /** @param {MouseEvent} event */
  function onClick({ target }) {
    if (target instanceof Element && !target.closest("a, button, .controls") && getSelection()?.isCollapsed) open();
  }
  function stateWord() {
    if (error) return t("swarm.failed");
    return stuck?.status === "stalled" ? t("status.stalled") : runWord(run);
  }
  const ended = t("swarm.ended", { done: run.ended_nodes, count: run.all_nodes });
  const doing = h(
    "p",
    { class: `live-doing is-${error ? "failed" : runLook(run)}` },
    h("b", null, stateWord()),
    h("span", null, error ? h(RunError, { message: error }) : working.join(", ")),
  );
  return h(
    "article",
    { class: "live-card", "data-execution-id": run.id, "data-status": status, onClick },
    h(
      "header",
      null,
      statusIcon(stuck?.status ?? runLook(run)),
      h("a", { href, title: run.name, onClick: inPage(open) }, run.name),
      h("time", null, h(Ticking, { words: () => ago(Date.parse(run.created_at), now()) })),
    ),
    h(
      "p",
      { class: "live-where" },
      h(
        "span",
        null,
        [t(run.is_recording ? "swarm.recording" : "swarm"), stuck?.title.split(" · ")[0]].filter(Boolean).join(" · "),
      ),
    ),
    h("progress", { value: run.ended_nodes, max: run.all_nodes, "aria-label": ended }),
    !(stuck && controls?.showsPrompt(stuck)) &&
      h("div", { class: "live-body" }, stuck?.pending.length ? pendingPrompts(stuck.pending) : doing),
    stuck &&
      controls &&
      h(controls.View, { key: stuck.run_id, listing: stuck, now, place, isCard: true, returnFocus: focusCardOf }),
    h("p", { class: "live-figures" }, h("span", null, ended), h("span", null, costWords(run))),
  );
}
