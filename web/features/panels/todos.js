// The To-dos panel shows the agent's own list of things to do.

import { t } from "../../base/i18n.js";
import { h } from "../../vendor/preact.js";

/** @import { TodosSection } from "../../base/wire.js" */
/** @import { Section } from "./section.js" */

const STATES = { completed: "done", in_progress: "doing", failed: "failed", pending: "open" };

/** @type {Section<TodosSection>} */
export const todos = {
  symbol: "list",
  ask: (session) => session.ask("todos", {}),
  draw({ todos }) {
    if (!todos.length) return h("p", { class: "empty" }, t("todos.none"));
    const done = todos.filter(({ status }) => status === "completed").length;
    const items = todos.map(({ description, status }) =>
      h("li", { "data-state": STATES[status] }, description, h("span", { class: "unseen" }, t(`todo.${status}`))),
    );
    return [
      h("p", { class: "note" }, t("todos.done", { done, count: todos.length })),
      h("progress", { max: todos.length, value: done, "aria-label": t("panel.todos") }),
      h("ul", { class: "checklist" }, items),
    ];
  },
};
