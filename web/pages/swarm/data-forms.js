// These forms say what a node is given, what it answers, and where that goes.

import { choice, group, Typed, textField, tool } from "../../features/swarm/fields.js";
import { nameOf, upstream } from "../../features/swarm/graph.js";
import { s } from "../../features/swarm/translation.js";
import { h, useState } from "../../vendor/preact.js";
import { quoted, renameField, unused } from "./edits.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Design, DesignNode } from "../../base/wire.js" */

/**
 * @typedef {{design: Design, node: DesignNode, edit: (change: (node: DesignNode, design: Design) => unknown, step?: string) => void}} Form
 */
/** A source is an expression, and the words that stand for it in a menu. @typedef {[string, string]} Source */

const KINDS = /** @type {const} */ (["string", "boolean", "number", "array", "object"]);

/** @param {DesignNode} node @returns {Record<string, any>} */
function fieldsOf({ outputSchema }) {
  return /** @type {any} */ (outputSchema)?.properties ?? {};
}

/**
 * Lists the values that a node can read: the task, and all that is upstream of it.
 * @param {Form} form @returns {Source[]}
 */
export function sourcesFor({ design, node }) {
  const above = upstream(design, node.id);
  const found = design.topology.nodes
    .filter(({ id }) => above.has(id))
    .flatMap((other) => {
      const path = `nodes.${quoted(other.id)}`;
      const name = nameOf(other);
      const keys = other.outputMappings.flatMap(({ to }) => to.match(/^context\.(.+)/)?.[1] ?? []);
      return /** @type {Source[]} */ ([
        [path, s("source.result", { name })],
        ...Object.keys(fieldsOf(other)).map((field) => [`${path}.${quoted(field)}`, `${name} · ${field}`]),
        ...keys.map((key) => [`context.${quoted(key)}`, `${s("context")} · ${key}`]),
      ]);
    });
  return [["user_input", s("source.task")], ...new Map(found)];
}

/**
 * This field takes one of the sources, or else any expression.
 * @param {{value: string, sources: Source[], set: (value: string) => void, label: string}} props
 */
export function SourceField({ value, sources, set, label }) {
  const [isTyping, setTyping] = useState(false);
  const isListed = !isTyping && sources.some(([expression]) => expression === value);
  /** @param {string} chosen */
  function pick(chosen) {
    setTyping(!chosen);
    if (chosen) set(chosen);
  }
  const typed = (/** @type {string} */ text) => {
    setTyping(true);
    set(text);
  };
  return h(
    "div",
    { class: "source-field" },
    choice(isListed ? value : "", [...sources, ["", s("source.other")]], pick, { "aria-label": label }),
    !isListed && textField(value, typed, { class: "field is-code", "aria-label": s("expression"), maxLength: 1000 }),
  );
}

/**
 * @param {"inputs" | "outputs" | "fields"} name
 * @param {ComponentChildren[]} rows
 * @param {() => void} add
 * @param {(index: number) => void} remove
 * @param {boolean} [explains]
 */
function rowGroup(name, rows, add, remove, explains = true) {
  const lines = rows.map((row, index) =>
    h(
      "div",
      { class: "form-row" },
      row,
      tool("cross", s("delete.named", { name: `${s(name)} ${index + 1}` }), () => remove(index)),
    ),
  );
  return group(
    s(name),
    tool("plus", s("add", { what: s(name) }), add),
    lines,
    explains && !rows.length && h("p", { class: "note" }, s(`${name}.none`)),
  );
}

/** @param {Form} form */
export function inputsForm(form) {
  const { node, edit } = form;
  const sources = sourcesFor(form);
  const rows = node.inputMappings.map(({ from, to }, index) => {
    const set = (/** @type {"from" | "to"} */ end) => (/** @type {string} */ text) =>
      edit(({ inputMappings }) => {
        inputMappings[index][end] = text;
      }, `input ${index} ${end}`);
    return [
      h(SourceField, { value: from, sources, set: set("from"), label: s("from") }),
      textField(to, set("to"), { "aria-label": s("to.name") }),
    ];
  });
  const add = () =>
    edit(({ inputMappings }) => {
      const [from = ""] = sources.at(-1) ?? [];
      const taken = inputMappings.map(({ to }) => to);
      inputMappings.push({ from, to: unused("input", taken) });
    });
  return rowGroup(
    "inputs",
    rows,
    add,
    (index) => edit(({ inputMappings }) => inputMappings.splice(index, 1)),
    node.type === "agent",
  );
}

/** @param {Form} form */
export function outputsForm({ node, edit }) {
  const own = Object.keys(fieldsOf(node)).map((field) => /** @type {Source} */ ([`result.${quoted(field)}`, field]));
  const rows = node.outputMappings.map(({ from, to }, index) => {
    const set = (/** @type {"from" | "to"} */ end, /** @type {string} */ text) =>
      edit(({ outputMappings }) => {
        outputMappings[index][end] = text;
      }, `output ${index} ${end}`);
    const [, kind = "context.", name] = to.match(/^(file:|context\.)?(.*)/s) ?? [];
    return [
      h(SourceField, {
        value: from,
        sources: [["result", s("source.own")], ...own],
        set: (text) => set("from", text),
        label: s("from"),
      }),
      choice(
        kind,
        [
          ["context.", s("to.context")],
          ["file:", s("to.file")],
        ],
        (chosen) => set("to", chosen + name),
        { class: "field is-short", "aria-label": s("to") },
      ),
      textField(name, (text) => set("to", kind + text), { "aria-label": s("name") }),
    ];
  });
  const add = () => edit(({ outputMappings, id }) => outputMappings.push({ from: "result", to: `file:${id}.md` }));
  return rowGroup("outputs", rows, add, (index) => edit(({ outputMappings }) => outputMappings.splice(index, 1)));
}

/** This form edits the top level of a node's output schema. @param {Form} form */
export function answerForm({ node, edit }) {
  const fields = Object.entries(fieldsOf(node));
  /** @param {[string, any][]} now @param {[string, string]} [renamed] */
  const set = (now, renamed) =>
    edit((own, design) => {
      if (renamed) renameField(design, own.id, ...renamed);
      const old = /** @type {any} */ (own.outputSchema);
      const required = now.map(([name]) => name).filter((name) => !fieldsOf(own)[name] || old.required?.includes(name));
      own.outputSchema = now.length ? { ...old, type: "object", properties: Object.fromEntries(now), required } : null;
    });
  const rows = fields.map(([name, schema], index) => {
    /** @param {string} text */
    function rename(text) {
      const newName = text.trim();
      if (newName && !(newName in fieldsOf(node))) set(fields.with(index, [newName, schema]), [name, newName]);
    }
    const retype = (/** @type {string} */ type) =>
      set(fields.with(index, [name, type === "array" ? { type, items: {} } : { type }]));
    return [
      h(Typed, { text: name, set: rename, whenLeft: true, "aria-label": s("name") }),
      choice(
        schema?.type === "integer" ? "number" : schema?.type,
        KINDS.map((kind) => [kind, s(`field.${kind}`)]),
        retype,
        { "aria-label": s("kind") },
      ),
    ];
  });
  const add = () => set([...fields, [unused("field", Object.keys(fieldsOf(node))), { type: "boolean" }]]);
  return rowGroup("fields", rows, add, (index) => set(fields.toSpliced(index, 1)));
}

/**
 * Makes a field whose value is JSON where the text reads as that, and otherwise the text itself.
 * @param {unknown} value @param {(value: unknown) => void} set @param {Record<string, unknown>} more
 */
export function valueField(value, set, more) {
  /** @param {string} text */
  function read(text) {
    try {
      return JSON.parse(text);
    } catch {
      return text || undefined;
    }
  }
  const text = typeof value === "string" && read(value) === value ? value : (JSON.stringify(value) ?? "");
  return h(Typed, { text, set: (typed) => set(read(typed)), ...more });
}
