// These components fill the editor's two sides while no node is open.

import { action, group, labelled, ModelField, numberField, textField } from "../../features/swarm/fields.js";
import { Files } from "../../features/swarm/files.js";
import { nameOf, nodeIn } from "../../features/swarm/graph.js";
import { RunList } from "../../features/swarm/runs.js";
import { faultWords, s } from "../../features/swarm/translation.js";
import { plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";
import { PermissionList } from "./permissions.js";
import { Todos } from "./todos.js";

/** @import { Design } from "../../base/wire.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Props } from "./node-form.js" */

/** Has the model design the swarm, or revise it if words are given. @param {Draft} draft @param {string} [words] */
export async function requestDesign(draft, words) {
  await draft.saved();
  draft.designing.value = (await draft.api.ask("POST", `${draft.path}/design`, { words })).designing;
  // The words come back if the revision fails.
  if (words) draft.revisionRequest.value = "";
}

/** @param {Draft} draft @param {keyof Design} name */
function setter(draft, name) {
  return (/** @type {unknown} */ value) => draft.edit((design) => Object.assign(design, { [name]: value }), name);
}

/** @param {{draft: Draft, isBusy: boolean}} props */
function Revise({ draft, isBusy }) {
  const words = draft.revisionRequest.value;
  /** @param {string} value */
  function setWords(value) {
    draft.revisionRequest.value = value;
  }
  const send = () => requestDesign(draft, words);
  const field = textField(
    words,
    setWords,
    { "aria-label": s("revise"), placeholder: s("revise.hint"), rows: 2 },
    "textarea",
  );
  return group(
    s("revise"),
    null,
    field,
    words.trim() && h("div", { class: "buttons" }, action(s("revise.go"), send, { isMain: true, disabled: isBusy })),
  );
}

/** @param {{draft: Draft, design: Design, highlight: (nodes: string[]) => void}} props */
export function Plan({ draft, design, highlight }) {
  const { api } = draft;
  const isBusy = Boolean(draft.designing.value && !draft.designing.value.error);
  const isEmpty = !design.topology.nodes.length;
  return [
    h(
      "fieldset",
      { class: "side-form", disabled: !api.canAct || (isBusy && isEmpty) },
      labelled(s("task"), textField(design.taskDescription, setter(draft, "taskDescription"), { rows: 4 }, "textarea")),
      labelled(
        s("model"),
        h(ModelField, { api, value: design.modelUsed, set: setter(draft, "modelUsed"), hint: s("model.default") }),
      ),
      isEmpty &&
        h(
          "div",
          { class: "buttons" },
          action(s("design"), () => requestDesign(draft), { isMain: true, disabled: !design.taskDescription.trim() }),
        ),
      h(Todos, { draft, design, highlight }),
      !isEmpty && api.canAct && h(Revise, { draft, isBusy }),
    ),
    h(Files, { api, owner: draft.path, canChange: api.canAct }),
  ];
}

/** @param {Props} props */
export function Overview({ draft, design, choose }) {
  const faults = draft.faults.value
    .filter(({ code }) => code !== "empty")
    .map((fault) => {
      const { node_id: id } = fault;
      const words = id ? [h("b", null, nameOf(nodeIn(design, id))), " ", faultWords(fault)] : faultWords(fault);
      return plainButton(
        {
          class: "fault",
          onClick() {
            if (id) choose({ node: id });
          },
        },
        icon("warning"),
        h("span", null, words),
      );
    });
  /**
   * @param {"limit.budget" | "limit.parallel" | "limit.request"} label
   * @param {"budgetUsd" | "maxParallel" | "requestTimeoutSeconds"} name
   */
  const limit = (label, name) =>
    labelled(
      s(label),
      numberField(
        design[name],
        (value) => {
          if (value !== null) setter(draft, name)(value);
        },
        name === "budgetUsd" ? { step: "any" } : {},
      ),
    );
  return [
    faults.length > 0 && group(s("faults"), null, faults),
    h(
      "fieldset",
      { class: "side-form", disabled: !draft.api.canAct },
      group(s("powers"), null, h(PermissionList, { draft })),
      group(
        s("limits"),
        null,
        h(
          "div",
          { class: "field-row is-tight" },
          limit("limit.budget", "budgetUsd"),
          limit("limit.parallel", "maxParallel"),
          limit("limit.request", "requestTimeoutSeconds"),
        ),
      ),
    ),
    group(s("runs"), null, h(RunList, { api: draft.api, swarm: draft.id })),
  ];
}
