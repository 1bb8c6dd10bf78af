// These menus offer what can be done with a design as a whole, and with what is picked on its canvas.

import { zone } from "../../base/zone.js";
import { action, attempt, confirmFirst, labelled } from "../../features/swarm/fields.js";
import { s } from "../../features/swarm/translation.js";
import { plainButton } from "../../ui/controls.js";
import { showDialog, showSheet } from "../../ui/dialog.js";
import { saveAs } from "../../ui/files.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/toast.js";
import { h } from "../../vendor/preact.js";
import { designIn } from "./draft.js";
import { connect, disconnect, duplicate, place, remove } from "./edits.js";

/** @import { Position } from "../../base/wire.js" */
/** @import { Chosen, Editing } from "../../features/swarm/canvas.js" */
/** @import { Draft } from "./draft.js" */
/** @import { IconName } from "../../ui/icons.js" */

/** @typedef {[IconName, string, () => unknown] | false} Item */

/** @param {KeyboardEvent} event */
function onKeyDown({ key, target }) {
  const {
    parentElement: menu,
    nextElementSibling: next,
    previousElementSibling: previous,
  } = /** @type {HTMLElement} */ (target);
  const wanted = { ArrowDown: next ?? menu?.firstElementChild, ArrowUp: previous ?? menu?.lastElementChild }[key];
  /** @type {HTMLElement | undefined} */ (wanted)?.focus();
}

/** @param {string} label @param {Position} at @param {Item[]} items */
function showMenu(label, { x, y }, items) {
  showDialog("context-menu", label, (close) => {
    const buttons = items
      .filter((item) => item !== false)
      .map(([symbol, words, run]) => {
        const onClick = () => {
          close();
          attempt(run);
        };
        return plainButton({ role: "menuitem", onClick }, icon(symbol), words);
      });
    return h("div", { role: "menu", "aria-label": label, onKeyDown }, buttons);
  });
  const menu = /** @type {HTMLElement} */ (document.querySelector(".context-menu[open]"));
  menu.style.left = `${Math.max(4, Math.min(x, innerWidth - menu.offsetWidth - 4))}px`;
  menu.style.top = `${Math.max(4, Math.min(y, innerHeight - menu.offsetHeight - 4))}px`;
}

/** @param {Draft} draft */
async function showVersions(draft) {
  await draft.saved();
  /** @type {{versions: {revision: number, saved_at: string, name: string, nodes: number}[]}} */
  const { versions } = await draft.api.ask("GET", `${draft.path}/versions`);
  showSheet("sheet", s("versions"), (close) => {
    const lines = versions.map(({ revision, saved_at: time, name, nodes }, index) => {
      async function restore() {
        const stored = await draft.api.ask("GET", `${draft.path}?revision=${revision}`);
        draft.edit((design) => Object.assign(design, designIn(stored)));
        draft.refits.value++;
        close();
      }
      return h(
        "li",
        null,
        h("time", null, zone.stamp(Date.parse(time))),
        h("span", { class: "note words" }, `${s("nodes", { count: nodes })} · ${name}`),
        index ? action(s("restore"), restore) : h("span", { class: "note" }, s("saved")),
      );
    });
    return h("ul", { class: "version-list" }, lines);
  });
}

/** @param {Draft} draft */
function showTemplateForm({ api, design }) {
  const dialog = showSheet("sheet", s("template.save"), (close) => {
    const field = h("input", {
      class: "field",
      name: "name",
      defaultValue: design.peek()?.name,
      required: true,
      maxLength: 80,
    });
    async function save() {
      const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
      if (!form.reportValidity()) return;
      await api.ask("POST", "/api/swarm-templates", { ...design.peek(), name: new FormData(form).get("name") });
      close();
      toast(s("template.saved"));
    }
    const buttons = [action(s("save"), save, { isMain: true, type: "submit" }), action(s("cancel"), close)];
    const onSubmit = (/** @type {Event} */ event) => event.preventDefault();
    return h(
      "form",
      { class: "setup-form", onSubmit },
      labelled(s("name"), field),
      h("div", { class: "buttons" }, buttons),
    );
  });
  dialog.querySelector("input")?.select();
}

/** @param {Draft} draft @param {MouseEvent} event */
export function showMore(draft, { currentTarget }) {
  const { api } = draft;
  const { left, bottom } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  const erase = () => api.ask("DELETE", draft.path).then(() => api.workspace.go("/swarms"));
  showMenu(s("more"), { x: left, y: bottom + 4 }, [
    ["download", s("export"), () => saveAs(new Blob([JSON.stringify(draft.design.peek(), null, 2)]), "swarm.json")],
    api.canAct && ["pin", s("template.save"), () => showTemplateForm(draft)],
    api.canAct && ["clock", s("versions"), () => showVersions(draft)],
    api.canAct && ["cross", s("delete"), () => confirmFirst(s("delete.design"), s("delete"), erase)],
  ]);
}

/** @param {Draft} draft @param {(chosen: Chosen) => void} choose @returns {Editing} */
export function editingOf(draft, choose) {
  return {
    move: (places) => draft.edit((design) => place(design, places)),
    connect: (source, target) => draft.edit((design) => connect(design, source, target)),
    remove: (picked) => draft.edit((design) => remove(design, picked)),
    showMenu(picked, at) {
      const { nodes, edges } = picked;
      const apply = (/** @type {typeof remove} */ change) => () => draft.edit((design) => change(design, picked));
      showMenu(s("more"), at, [
        (nodes.length || edges.length) === 1 && [
          "pencil",
          s("edit"),
          () => choose(nodes.length ? { node: nodes[0] } : { edge: edges[0] }),
        ],
        nodes.length > 0 && ["copy", s("duplicate"), apply(duplicate)],
        nodes.length > 0 && ["link", s("disconnect"), apply(disconnect)],
        ["cross", s("delete"), apply(remove)],
      ]);
    },
  };
}
