// In this form a person gives a node's result. The server checks it against the node's schema.

import { action, choice, labelled, textField } from "../../features/swarm/fields.js";
import { s } from "../../features/swarm/translation.js";
import { h, useLayoutEffect, useRef } from "../../vendor/preact.js";

/** @import { DesignNode } from "../../base/wire.js" */
/** @import { FollowedRun } from "./followed-run.js" */

/** A field is described by its JSON Schema. @typedef {{type?: unknown, enum?: unknown[]}} Field */

/** Gives a text's value as JSON where it reads as that, and otherwise the text itself. @param {string} text */
function read(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Lists the values that a field can have, as JSON and in words, if they are few.
 * @param {Field} field @returns {[string, string][] | undefined}
 */
function optionsOf(field) {
  if (field.enum) return field.enum.map((value) => [JSON.stringify(value), String(value)]);
  if (field.type !== "boolean") return undefined;
  return [
    ["true", s("yes")],
    ["false", s("no")],
  ];
}

/** @param {string} text @param {Field} field */
function asValue(text, field) {
  if (field.type === "string" && !field.enum) return text;
  if (field.type === "array" && !Array.isArray(read(text))) return text.split("\n").filter(Boolean);
  return read(text);
}

/**
 * The form has a field for each field of the node's answer, or else one for all of it.
 * @param {{followed: FollowedRun, node: DesignNode, close: () => void}} props
 */
export function GivenResult({ followed, node, close }) {
  const form = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(
    () => /** @type {HTMLElement | null} */ (form.current?.querySelector("textarea, select"))?.focus(),
    [],
  );
  const typed = followed.given.value.get(node.id) ?? {};
  const set = (/** @type {string} */ name) => (/** @type {string} */ text) => {
    const own = { ...followed.given.value.get(node.id), [name]: text };
    followed.given.value = new Map(followed.given.value).set(node.id, own);
  };
  const schema = /** @type {{properties?: Record<string, Field>, required?: string[]} | null} */ (node.outputSchema);
  const fields = Object.entries(schema?.properties ?? {});
  /** An empty field is left out, unless it is a required text or list. @param {[string, Field]} entry */
  const isGiven = ([name, { type, enum: values }]) =>
    typed[name] || (schema?.required?.includes(name) && !values && (type === "string" || type === "array"));
  function result() {
    if (!fields.length) return node.type === "agent" && !schema ? (typed[""] ?? "") : read(typed[""] ?? "");
    return Object.fromEntries(fields.filter(isGiven).map(([name, field]) => [name, asValue(typed[name] ?? "", field)]));
  }
  const give = () => followed.act("give", { node_id: node.id, result: result() }).then(close);
  const inputs = fields.map(([name, field]) => {
    const text = typed[name] ?? "";
    const options = optionsOf(field);
    return labelled(
      name,
      options ? choice(text, [["", ""], ...options], set(name)) : textField(text, set(name), {}, "textarea"),
    );
  });
  return h(
    "div",
    { class: "group", ref: form },
    fields.length
      ? inputs
      : textField(typed[""] ?? "", set(""), { class: "field is-tall", "aria-label": s("result") }, "textarea"),
    h("div", { class: "buttons" }, action(s("give.go"), give, { isMain: true }), action(s("cancel"), close)),
  );
}
