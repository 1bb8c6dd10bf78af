// This page leads from a commit, a file or a line to the steps that made it. For a file, that is its history.

import { lastName, withinProject } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { calendar } from "../../base/zone.js";
import { caveats, stepLink } from "../../features/history/figures.js";
import { say } from "../../features/history/report-words.js";
import { SearchField } from "../../features/history/search-field.js";
import { useAnswer } from "../../features/history/use-answer.js";
import { changeCounts } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";

/** @import { MakingStep, Origins } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { PageProps } from "../page.js" */

/** Groups the neighbouring steps that one prompt has led to. @param {MakingStep[]} steps */
function byPrompt(steps) {
  /** @type {MakingStep[][]} */
  const groups = [];
  for (const step of steps) {
    const before = groups.at(-1);
    if (before?.[0].run_id === step.run_id && before[0].prompt === step.prompt) before.push(step);
    else groups.push([step]);
  }
  return groups;
}

/** @param {MakingStep} step @param {Workspace} workspace */
function stepLine(step, workspace) {
  const { added, removed } = step;
  return stepLink(
    workspace,
    step,
    { class: "finding-step", title: step.subject },
    icon(step.is_commit ? "commit" : "pencil"),
    h("code", { class: "words" }, withinProject(step.subject, step.project)),
    added !== null && changeCounts({ added, removed: removed ?? 0 }),
    h("time", { class: "facts" }, calendar.when(Date.parse(step.timestamp))),
  );
}

/** @param {Origins} origins @param {Workspace} workspace */
function findings({ steps, found_by: way, capped }, workspace) {
  if (!steps.length) return h("p", { class: "empty" }, say(`why.none.${way}`));
  const groups = byPrompt(steps).map((group) => {
    const [{ title, project, machine, prompt }] = group;
    return h(
      "article",
      { class: "finding" },
      h(
        "p",
        { class: "facts dotted words" },
        h("span", { title: project }, lastName(project)),
        machine && h("span", null, machine),
        h("span", null, title),
      ),
      prompt && h("p", { class: "why-prompt", title: prompt }, h("b", null, t("kind.User_Query")), " ", prompt),
      group.map((step) => stepLine(step, workspace)),
    );
  });
  return [
    (way === "subject" || way === "number") && h("p", { class: "note" }, say(`why.by.${way}`)),
    groups,
    capped && h("p", { class: "note" }, say("why.capped")),
  ];
}

/** @param {PageProps} props */
export function Page({ board, workspace }) {
  const subject = workspace.query.get("q")?.trim() ?? "";
  const { answer, error, isStale } = useAnswer(board, "why", subject ? { subject } : null);
  return h(
    "div",
    { class: "findings why", tabIndex: -1, "aria-busy": Boolean(subject) && isStale },
    h(
      "div",
      null,
      h("h1", null, say("why")),
      h("div", { class: "filter-lead" }, h(SearchField, { workspace, label: say("why.hint") })),
      caveats(board.history, subject ? error : undefined),
      subject ? answer && findings(answer, workspace) : h("p", { class: "empty" }, say("why.about")),
    ),
  );
}
