// These forms choose an agent's tools, and the one call that a tool node makes.

import { toolName } from "../../features/swarm/canvas-parts.js";
import { action, checkbox, choice, group, labelled, textField } from "../../features/swarm/fields.js";
import { s } from "../../features/swarm/translation.js";
import { h } from "../../vendor/preact.js";
import { valueField } from "./data-forms.js";

/** @import { SwarmApi } from "../../features/swarm/api.js" */
/** @import { Form } from "./data-forms.js" */

/** @param {SwarmApi} api */
function mcpTools(api) {
  return Object.entries(api.settings.value?.servers ?? {}).flatMap(([server, { tools, fault }]) =>
    (tools ?? []).map((tool) => ({ ...tool, server, id: `mcp__${server}__${tool.name}`, isDown: Boolean(fault) })),
  );
}

/** @param {unknown} schema */
function schemaDetails(schema) {
  return h(
    "details",
    null,
    h("summary", null, s("tool.schema")),
    h("pre", { tabIndex: 0 }, JSON.stringify(schema, null, 2)),
  );
}

/** @param {SwarmApi} api @param {Form} form */
export function toolsForm(api, { node, edit }) {
  /** @param {string} id @param {string} name @param {string} about @param {boolean} [isDown] */
  function box(id, name, about, isDown) {
    const isOn = node.tools.includes(id);
    const set = () =>
      edit((own) => {
        own.tools = isOn ? own.tools.filter((other) => other !== id) : [...own.tools, id];
      });
    return checkbox(isOn, set, [h("b", null, name), h("span", { class: "note" }, about)], {
      disabled: isDown && !isOn,
    });
  }
  const builtIn = Object.keys(api.settings.value?.built_in ?? {});
  const others = mcpTools(api);
  const unknown = node.tools.filter((id) => !builtIn.includes(id) && !others.some((tool) => tool.id === id));
  /** @param {string} title @param {import("preact").ComponentChildren[]} boxes @param {boolean} [isDown] */
  const set = (title, boxes, isDown) =>
    boxes.length > 0 &&
    h("fieldset", { class: isDown ? "tool-set is-down" : "tool-set" }, h("legend", null, title), boxes);
  return group(
    s("tools"),
    null,
    set(
      s("tools.built"),
      builtIn.map((name) => box(name, name, s(/** @type {"tool.Read"} */ (`tool.${name}`)))),
    ),
    [...Map.groupBy(others, ({ server }) => server)].map(([server, tools]) =>
      set(
        server,
        tools.map(({ id, name, description, input_schema, isDown }) => [
          box(id, name, description.slice(0, 300), isDown),
          schemaDetails(input_schema),
        ]),
        tools[0].isDown,
      ),
    ),
    set(
      s("tools.unknown"),
      unknown.map((id) => box(id, id, "")),
    ),
  );
}

/** @param {SwarmApi} api @param {Form} form */
export function callForm(api, { node, edit }) {
  const tools = mcpTools(api);
  const chosen = tools.find(({ id }) => id === node.tool);
  const options = [...(chosen ? [] : [node.tool]), ...tools.map(({ id }) => id)].map(
    (id) => /** @type {[string, string]} */ ([id, toolName(id)]),
  );
  const schemas = chosen?.input_schema.properties ?? {};
  const fields = Object.keys({ ...schemas, ...node.arguments }).map((name) => {
    const set = (/** @type {unknown} */ value) =>
      edit((own) => {
        if (value === undefined) delete own.arguments[name];
        else own.arguments[name] = value;
      }, `argument ${name}`);
    const more = { placeholder: String(schemas[name]?.description ?? schemas[name]?.type ?? "") };
    const value = node.arguments[name];
    return labelled(
      name,
      schemas[name]?.type === "string"
        ? textField(String(value ?? ""), (text) => set(text || undefined), more)
        : valueField(value, set, more),
    );
  });
  const setTool = (/** @type {string} */ tool) =>
    edit((own) => {
      own.tool = tool;
      own.arguments = {};
    });
  return [
    labelled(s("type.tool"), choice(node.tool, options, setTool)),
    chosen && [h("p", { class: "note" }, chosen.description.slice(0, 600)), schemaDetails(chosen.input_schema)],
    !tools.length &&
      h(
        "div",
        { class: "buttons" },
        h("p", { class: "note" }, s("tools.none")),
        action(s("setup"), api.workspace.showSettings),
      ),
    fields.length > 0 && group(s("arguments"), null, fields),
  ];
}
