// This page lists the failures that recur, with what worked next and a line for the agent's instructions.

import { ago, lastName } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { calendar } from "../../base/zone.js";
import { Approvals } from "../../features/approvals/approvals.js";
import { caveats, stepLink } from "../../features/history/figures.js";
import { FilterBar } from "../../features/history/filter-bar.js";
import { say } from "../../features/history/report-words.js";
import { useAnswer } from "../../features/history/use-answer.js";
import { selectionIn } from "../../state/selection.js";
import { copy } from "../../ui/clipboard.js";
import { iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { showFailure } from "../../ui/toast.js";
import { h } from "../../vendor/preact.js";

/** @import { Trouble, TroubleExample } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { PageProps } from "../page.js" */

const PROJECTS_NAMED = 3;

/** @param {TroubleExample} example */
function callOf({ argument, project }) {
  return argument.replaceAll(`${project}/`, "");
}

/** Keeps only the first example of each call. @param {TroubleExample[]} examples */
function distinct(examples) {
  const calls = examples.map(callOf);
  return examples.filter((example, index) => calls.indexOf(callOf(example)) === index);
}

/** @param {TroubleExample} example @param {Workspace} workspace */
function exampleLine(example, workspace) {
  return stepLink(
    workspace,
    example,
    { class: "finding-step", title: `${example.title}\n${example.error}` },
    h("code", { class: "words" }, callOf(example)),
    h("time", { class: "facts" }, calendar.when(Date.parse(example.timestamp))),
  );
}

/** @param {Trouble} trouble @param {number} now */
function factsOf(
  { sessions, count, projects, last_seen: lastSeen, sessions_since: since, has_stopped: hasStopped },
  now,
) {
  const names = [...new Set(projects.map(lastName))];
  const named = names.slice(0, PROJECTS_NAMED).join(", ");
  return [
    h("b", null, t("sessions.count", { count: sessions })),
    h("span", null, say("troubles.times", { count })),
    h("span", { title: projects.join("\n") }, named, names.length > PROJECTS_NAMED && ", …"),
    h("span", null, say("troubles.last", { when: ago(Date.parse(lastSeen), now) })),
    hasStopped && h("span", null, say("troubles.since", { count: since })),
  ];
}

/** @param {Trouble} trouble @param {boolean} isFirst @param {Workspace} workspace */
function finding(trouble, isFirst, workspace) {
  const { id, tool, error, worked_next: next, advice, examples, has_stopped: hasStopped } = trouble;
  // The server masks the line, since it is meant for a file that others read.
  const masked = async () =>
    (await workspace.source.ask("copy_report", { selection: selectionIn(workspace.query), trouble: id })).markdown;
  const remedy = next === trouble.typical.argument ? say("troubles.retried") : h("code", null, next);
  const copyButton = iconButton({ symbol: "copy", label: t("copy"), onClick: () => copy(masked()).catch(showFailure) });
  return h(
    "details",
    { key: id, class: hasStopped ? "finding trouble has-stopped" : "finding trouble", open: isFirst },
    h(
      "summary",
      null,
      icon("chevron"),
      h(
        "h2",
        null,
        h("span", null, tool),
        " ",
        h("code", null, error),
        " ",
        hasStopped && h("span", { class: "tag" }, say("troubles.stopped")),
      ),
      h("p", { class: "facts dotted" }, factsOf(trouble, workspace.source.now())),
    ),
    h(
      "dl",
      null,
      h("dt", null, say("troubles.examples")),
      h(
        "dd",
        null,
        distinct(examples).map((example) => exampleLine(example, workspace)),
      ),
      next && [h("dt", null, say("troubles.next")), h("dd", null, remedy)],
      h("dt", null, say("troubles.advice", { file: trouble.advice_file })),
      h("dd", null, h("span", { class: "copyable" }, h("code", null, advice), copyButton)),
    ),
  );
}

/** @param {PageProps} props */
export function Page({ board, workspace }) {
  const selection = selectionIn(workspace.query);
  const { answer, error, isStale } = useAnswer(board, "troubles", { selection });
  const notes = answer && [
    answer.more > 0 && say("troubles.more", { count: answer.more }),
    answer.once > 0 && say("troubles.once", { count: answer.once }),
  ];
  return h(
    "div",
    { class: "findings", tabIndex: -1, "aria-busy": isStale },
    h(
      "div",
      null,
      h(FilterBar, { workspace, choices: answer?.choices, lead: h("h1", null, say("troubles")) }),
      h("p", { class: "note" }, say("troubles.about")),
      caveats(board.history, error),
      answer?.troubles.map((trouble, index) => finding(trouble, index === 0, workspace)),
      !(answer?.troubles.length || error) && h("p", { class: "empty" }, answer ? say("troubles.none") : t("loading")),
      notes && h("p", { class: "note" }, notes.filter(Boolean).join(" ")),
      answer && h(Approvals, { approvals: answer.approvals }),
    ),
  );
}
