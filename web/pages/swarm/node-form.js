// These forms fill the drawer of one node, or of one edge.

import { t } from "../../base/i18n.js";
import { TYPE_ICONS } from "../../features/swarm/canvas-parts.js";
import {
  action,
  checkbox,
  choice,
  group,
  labelled,
  ModelField,
  notice,
  numberField,
  Typed,
  textField,
  tool,
} from "../../features/swarm/fields.js";
import { nameOf, nodeIn, upstream } from "../../features/swarm/graph.js";
import { faultWords, s } from "../../features/swarm/translation.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/toast.js";
import { h, useState } from "../../vendor/preact.js";
import { answerForm, inputsForm, outputsForm, SourceField, sourcesFor, valueField } from "./data-forms.js";
import { connect, disconnect, isSameEdge, remove, rename } from "./edits.js";
import { NodeTest } from "./node-test.js";
import { SkillEditor } from "./skill-editor.js";
import { callForm, toolsForm } from "./tool-forms.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Design, DesignEdge, DesignNode } from "../../base/wire.js" */
/** @import { Chosen, Picked } from "../../features/swarm/canvas.js" */
/** @import { Form } from "./data-forms.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {{draft: Draft, design: Design, choose: (chosen: Chosen) => void}} Props */

/** @param {{draft: Draft, edge: DesignEdge, label: string}} props */
function When({ draft, edge, label }) {
  const [isTyping, setTyping] = useState(false);
  const set = (/** @type {unknown} */ when) =>
    draft.edit(({ topology }) => {
      const own = topology.edges.find((other) => isSameEdge(other, edge));
      if (own) own.when = when;
    }, `when ${edge.source} ${edge.target}`);
  const kind = isTyping || !["boolean", "undefined"].includes(typeof edge.when) ? "value" : String(edge.when);
  /** @type {[string, string][]} */
  const kinds = [
    ["undefined", s("edge.else")],
    ["true", s("yes")],
    ["false", s("no")],
    ["value", s("edge.value")],
  ];
  /** @param {string} chosen */
  function pick(chosen) {
    setTyping(chosen === "value");
    set({ true: true, false: false }[chosen]);
  }
  const typed = (/** @type {unknown} */ value) => {
    setTyping(true);
    set(value);
  };
  const fields = [
    choice(kind, kinds, pick, { "aria-label": label }),
    kind === "value" && valueField(edge.when, typed, { "aria-label": s("value") }),
  ];
  return h("div", { class: "labelled" }, h("span", null, label), fields);
}

/** @param {Draft} draft @param {Form} form */
function decisionForm(draft, form) {
  const { design, node, edit } = form;
  const set = (/** @type {string} */ condition) =>
    edit((own) => {
      own.condition = condition;
    }, "condition");
  const branches = design.topology.edges.filter(({ source }) => source === node.id);
  const fields = branches.map((edge) =>
    h(When, { key: edge.target, draft, edge, label: `${nameOf(nodeIn(design, edge.target))} · ${s("edge.when")}` }),
  );
  return [
    group(
      s("condition"),
      null,
      h(SourceField, { value: node.condition, sources: sourcesFor(form), set, label: s("condition") }),
      h("p", { class: "note" }, s("condition.how")),
    ),
    fields.length > 0 && group(s("branches"), null, fields),
  ];
}

/**
 * This form is the keyboard's way to draw an edge, and to assign the node to a to-do.
 * @param {Draft} draft @param {Form} form
 */
function linksForm(draft, { design, node }) {
  const { nodes, edges } = design.topology;
  const reversed = {
    ...design,
    topology: { nodes, edges: edges.map(({ source, target }) => ({ source: target, target: source })) },
  };
  const below = upstream(reversed, node.id).add(node.id);
  const before = nodes
    .filter(({ id }) => !below.has(id))
    .map((other) => {
      const edge = { source: other.id, target: node.id };
      const set = (/** @type {boolean} */ isOn) =>
        draft.edit((own) => (isOn ? connect(own, other.id, node.id) : disconnect(own, { nodes: [], edges: [edge] })));
      return checkbox(
        edges.some((one) => isSameEdge(one, edge)),
        set,
        nameOf(other),
      );
    });
  const todos = design.todos.map(({ description, assignedNodeIds: ids }, index) => {
    const set = (/** @type {boolean} */ isOn) =>
      draft.edit((own) => {
        own.todos[index].assignedNodeIds = isOn ? [...ids, node.id] : ids.filter((id) => id !== node.id);
      });
    return checkbox(ids.includes(node.id), set, description || s("todo", { number: index + 1 }));
  });
  /** @param {string} title @param {ComponentChildren[]} boxes */
  const list = (title, boxes) =>
    boxes.length > 0 &&
    group(title, null, h("div", { class: "check-list", role: "group", "aria-label": title }, boxes));
  return [list(s("after"), before), list(s("todos"), todos)];
}

/** @param {Props} props @param {Form} form */
function nameForm({ draft, choose }, { design, node, edit }) {
  /** @param {string} text */
  function setId(text) {
    const id = text.trim();
    if (!id || id === node.id) return;
    if (nodeIn(design, id)) return toast(s("id.taken"));
    draft.edit((own) => rename(own, node.id, id));
    choose({ node: id, was: node.id });
  }
  const setName = (/** @type {string} */ name) =>
    edit((own) => {
      own.name = name;
    }, "name");
  return h(
    "div",
    { class: "field-row" },
    labelled(s("name"), textField(node.name, setName, { placeholder: node.id })),
    labelled(s("id"), h(Typed, { text: node.id, set: setId, whenLeft: true, class: "field is-code", maxLength: 200 })),
  );
}

/**
 * @param {Draft} draft
 * @param {DesignNode} node
 * @param {(text: string) => void} setSkill
 * @param {(model: string | null) => void} setModel
 */
function skillForm({ api }, node, setSkill, setModel) {
  return [
    h(
      "div",
      { class: "labelled" },
      h("span", null, s("skill")),
      h(SkillEditor, { text: node.skillMarkdown, set: setSkill, isEditable: api.canAct }),
    ),
    labelled(s("model"), h(ModelField, { api, value: node.model, set: setModel, hint: s("model.inherited") })),
  ];
}

/** @param {Props} props @param {DesignNode} node */
function fieldsFor(props, node) {
  const { draft, design } = props;
  if (node.type === "supervisor") {
    const set = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
      draft.edit((own) => Object.assign(own.global_supervisor_agent ?? {}, { [name]: value }), `supervisor ${name}`);
    return skillForm(draft, node, set("prompt"), set("model_id"));
  }
  /** @type {Form["edit"]} */
  const edit = (change, step) =>
    draft.edit((own) => {
      for (const one of own.topology.nodes) if (one.id === node.id) change(one, own);
    }, step && `${node.id} ${step}`);
  const set = (/** @type {keyof DesignNode} */ name) => (/** @type {unknown} */ value) =>
    edit((own) => Object.assign(own, { [name]: value }), name);
  const form = { design, node, edit };
  const limits = [
    labelled(s("limit.turns"), numberField(node.maxTurns, set("maxTurns"), { placeholder: 50 })),
    labelled(s("limit.seconds"), numberField(node.timeoutSeconds, set("timeoutSeconds"), { placeholder: 1800 })),
  ];
  const isAgent = node.type === "agent";
  return [
    nameForm(props, form),
    isAgent && [skillForm(draft, node, set("skillMarkdown"), set("model")), toolsForm(draft.api, form)],
    node.type === "tool" && callForm(draft.api, form),
    node.type === "decision" ? decisionForm(draft, form) : inputsForm(form),
    isAgent && answerForm(form),
    outputsForm(form),
    linksForm(draft, form),
    isAgent && group(s("limits"), null, h("div", { class: "field-row" }, limits)),
  ];
}

/**
 * @param {Props} props @param {ComponentChildren} title @param {Picked} picked @param {ComponentChildren[]} children
 */
function drawer({ draft, choose }, title, picked, ...children) {
  const removal = action(s("delete"), () => draft.edit((own) => remove(own, picked)), { symbol: "cross" });
  return [
    h(
      "header",
      { class: "drawer-head" },
      h("h2", { tabIndex: -1 }, title),
      tool("cross", t("close"), () => choose({})),
    ),
    h(
      "fieldset",
      { class: "side-form", disabled: !draft.api.canAct },
      children,
      h("div", { class: "buttons" }, removal),
    ),
  ];
}

/** @param {Props & {node: DesignNode}} props */
export function NodeForm(props) {
  const { draft, node } = props;
  const faults = draft.faults.value
    .filter(({ node_id }) => node_id === node.id)
    .map((fault) => notice("failure", faultWords(fault)));
  const title = [icon(TYPE_ICONS[node.type] ?? "question"), h("span", { class: "words" }, nameOf(node))];
  const form = drawer(
    props,
    title,
    { nodes: [node.id], edges: [] },
    fieldsFor(props, node),
    h(NodeTest, { draft, node: node.id }),
  );
  return [form, h("div", { class: "drawer-faults" }, faults)];
}

/** @param {Props & {edge: DesignEdge}} props */
export function EdgeForm(props) {
  const { draft, design, edge } = props;
  const source = nodeIn(design, edge.source);
  const target = nodeIn(design, edge.target);
  const when =
    (source?.type === "decision" || edge.when !== undefined) &&
    h(When, { key: `${edge.source} ${edge.target}`, draft, edge, label: s("edge.when") });
  return drawer(
    props,
    h("span", { class: "words" }, s("edge", { source: nameOf(source), target: nameOf(target) })),
    { nodes: [], edges: [edge] },
    when,
  );
}
