// The Overview panel shows a session in brief, and leaves out whatever the session has none of.

import { undismissed } from "../../base/alerts.js";
import { t } from "../../base/i18n.js";
import { programName } from "../../base/programs.js";
import { forPullRequest } from "../../state/pull-request.js";
import { alertLine } from "../../ui/alert.js";
import { icon } from "../../ui/icons.js";
import { receiptSection } from "../../ui/receipt.js";
import { h } from "../../vendor/preact.js";
import { ownCost } from "./cost.js";
import { factList } from "./facts.js";
import { askPrompts, promptsView } from "./prompts.js";

/** @import { CostSection, ReceiptSection, TodosSection } from "../../base/wire.js" */
/** @import { Stretch } from "./prompts.js" */
/** @import { Section } from "./section.js" */

const LISTED = 5;
const TODO_STATES = { completed: "done", in_progress: "doing", failed: "failed", pending: "open" };

/** A list that is all done is folded. @param {TodosSection} section */
function todosView({ todos }) {
  if (!todos.length) return null;
  const count = todos.length;
  const done = todos.filter(({ status }) => status === "completed").length;
  const items = todos.map(({ description, status }) =>
    h("li", { "data-state": TODO_STATES[status] }, description, h("span", { class: "unseen" }, t(`todo.${status}`))),
  );
  const progress = h("span", { class: "facts" }, t("todos.done", { done, count }), " ", icon("chevron"));
  return h(
    "details",
    { open: done < count, "data-heading": "todos" },
    h("summary", { class: "spread" }, h("h3", null, t("part.todos")), progress),
    h("ul", { class: "checklist" }, items),
  );
}

/** @type {Section<TodosSection & CostSection & ReceiptSection & {prompts: Parameters<typeof promptsView>[0]}, Stretch>} */
export const overview = {
  choices: { before: LISTED, after: 0 },
  async ask(session, stretch) {
    const [todos, cost, receipt, prompts] = await Promise.all([
      session.ask("todos", {}),
      session.ask("cost", {}),
      session.ask("receipt", {}),
      askPrompts(session, stretch),
    ]);
    return { ...todos, ...cost, ...receipt, prompts };
  },
  draw(answer, drawing) {
    const { jumps, figures, session } = drawing;
    const { project, excerpt, program = "", machine } = session.about;
    const prompts = promptsView(answer.prompts, answer, drawing);
    if (excerpt?.messages_only) return prompts;
    const { branch } = (session.clock && session.status) || session.about;
    const alerts = undismissed(figures.alerts).slice(-LISTED);
    return [
      receiptSection(answer.receipt, (id) => jumps.reveal(id, true), forPullRequest(session)),
      Boolean(answer.inherited_usd) && h("p", { class: "note" }, t("overview.fork")),
      alerts.length > 0 && [
        h("h3", null, t("alerts")),
        alerts.map((alert) => alertLine(alert, () => jumps.reveal(alert.node_id))),
      ],
      todosView(answer),
      prompts,
      h("h3", null, t("overview.session")),
      factList([
        [t("overview.folder"), project],
        [t("overview.branch"), branch ?? ""],
        [
          t("overview.program"),
          machine ? t("machine.on", { program: programName(program), machine }) : programName(program),
        ],
        // Before the first request there is nothing to price.
        [t("panel.cost"), answer.models.length ? ownCost(answer) : ""],
      ]),
    ];
  },
};
