// The task box takes a task and its reference files, and has a model design a swarm for it.

import { action, attempt, chooseFiles, dropTarget, ModelField, textField, tool } from "../../features/swarm/fields.js";
import { checkSizes, upload } from "../../features/swarm/files.js";
import { s } from "../../features/swarm/translation.js";
import { plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/toast.js";
import { h, signal, useState } from "../../vendor/preact.js";

/** @import { SwarmApi } from "../../features/swarm/api.js" */

// What is typed lives outside the component, so that it outlasts a look at another page.
const typed = signal({ task: "", model: /** @type {string | null} */ (null), files: /** @type {File[]} */ ([]) });

/** @param {Partial<typeof typed.value>} changes */
function change(changes) {
  typed.value = { ...typed.value, ...changes };
}

/** @param {File[]} more */
function attach(more) {
  checkSizes(more);
  const files = [...typed.value.files];
  for (const file of more) {
    if (files.some(({ name }) => name === file.name)) toast(s("file.attached", { name: file.name }));
    else files.push(file);
  }
  change({ files });
}

/** @param {{api: SwarmApi}} props */
export function TaskBox({ api }) {
  const { task, model, files } = typed.value;
  const [isSent, setSent] = useState(false);
  async function design() {
    if (isSent || !typed.value.task.trim()) return;
    setSent(true);
    try {
      const { id } = await api.create({ taskDescription: typed.value.task.trim(), modelUsed: typed.value.model });
      await upload(api, `/api/swarms/${id}`, files);
      await api.ask("POST", `/api/swarms/${id}/design`);
      change({ task: "", files: [] });
      api.workspace.go(`/swarms/${id}`);
    } finally {
      setSent(false);
    }
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) attempt(design);
  }
  const chips = files.map((file) => {
    const onClick = () => change({ files: files.filter((other) => other !== file) });
    return plainButton(
      { class: "chip", "aria-label": s("delete.named", { name: file.name }), onClick },
      h("span", { class: "words" }, file.name),
      icon("cross"),
    );
  });
  return h(
    "div",
    { class: "task-box drop-target", ...dropTarget(attach) },
    textField(
      task,
      (text) => change({ task: text }),
      { class: "", "aria-label": s("task"), placeholder: s("task.hint"), maxLength: 100_000, onKeyDown },
      "textarea",
    ),
    chips.length > 0 && h("div", { class: "buttons" }, chips),
    h(
      "div",
      { class: "buttons" },
      tool("file", s("files.add"), () => chooseFiles(attach)),
      h(ModelField, { api, value: model, set: (chosen) => change({ model: chosen }), hint: s("model.default") }),
      action(s("design"), design, { isMain: true, disabled: isSent || !task.trim() }),
    ),
  );
}
