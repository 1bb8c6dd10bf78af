import { action, notice } from "../../features/swarm/fields.js";
import { s, translated } from "../../features/swarm/strings.js";
import { statusIcon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";
import { haveDesigned } from "./sides.js";

/** @import { Designing } from "../../features/swarm/api.js" */
/** @import { Draft } from "./draft.js" */

const STAGES = /** @type {const} */ (["todos", "graph", "skills"]);

/** How far the model is. @param {Draft} draft @param {Designing} designing */
export function designingCard(draft, { stage, done, of, words, error }) {
  /** @type {Designing["stage"][]} */
  const stages = stage === "revision" ? [stage] : [...STAGES];
  const lines = stages.map((name, index) => {
    const status = name === stage ? (error ? "failed" : "running") : index < stages.indexOf(stage) ? "done" : "pending";
    const count = name === stage && of > 1 && h("span", { class: "note" }, `${done}/${of}`);
    return h("li", { "data-status": status }, statusIcon(status), s(`stage.${name}`), count);
  });
  const cancel = () => draft.api.ask("DELETE", `${draft.path}/design`).then(() => draft.sync());
  const again =
    error && action(s("retry"), () => haveDesigned(draft, words && (draft.wish.peek() || words)), { isMain: true });
  return h(
    "div",
    { class: "designing" },
    h("h2", null, s(error ? "design.failed" : "designing")),
    h("ol", { "aria-live": "polite" }, lines),
    error && notice("failure", translated(error)),
    draft.api.canAct && h("div", { class: "buttons" }, again, action(s("cancel"), cancel)),
  );
}
