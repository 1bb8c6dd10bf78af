// This list edits a design's to-dos: their words, their order and what each waits for.

import { drawNow } from "../../base/drawing.js";
import { group, textField, tool } from "../../features/swarm/fields.js";
import { s } from "../../features/swarm/translation.js";
import { plainButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { isComposing } from "../../ui/keys.js";
import { h, useRef } from "../../vendor/preact.js";
import { unused } from "./edits.js";

/** @import { Design, DesignTodo } from "../../base/wire.js" */
/** @import { Draft } from "./draft.js" */

/** @param {{draft: Draft, design: Design, highlight: (nodes: string[]) => void}} props */
export function Todos({ draft, design, highlight }) {
  const dragged = useRef(-1);
  const adder = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {number} from @param {number} to */
  function move(from, to) {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    if (from >= 0 && design.todos[to]) draft.edit(({ todos }) => todos.splice(to, 0, ...todos.splice(from, 1)));
    drawNow();
    // An element that is moved loses the focus.
    focused?.focus();
  }
  /** @param {DesignTodo} todo @param {number} index */
  function line({ id, description, status, assignedNodeIds, dependencies }, index) {
    const facts = { number: index + 1 };
    const set = (/** @type {Partial<DesignTodo>} */ changes, step = "") =>
      draft.edit(({ todos }) => Object.assign(todos[index], changes), step);
    const remove = () =>
      draft.edit(({ todos }) => {
        todos.splice(index, 1);
        for (const other of todos) other.dependencies = other.dependencies.filter((one) => one !== id);
      });
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      move(index, index + by);
    };
    const onDragStart = (/** @type {DragEvent} */ event) => {
      dragged.current = index;
      event.dataTransfer?.setData("application/x-todo", id);
      event.dataTransfer?.setDragImage(
        /** @type {Element} */ (/** @type {Element} */ (event.target).closest("li")),
        0,
        0,
      );
    };
    const on = () => highlight(assignedNodeIds);
    const off = () => highlight([]);
    const isDone = status === "completed";
    /** @param {string} other */
    function dependency(other) {
      const name = design.todos.find((todo) => todo.id === other)?.description || other;
      const onClick = () => set({ dependencies: dependencies.filter((one) => one !== other) });
      const words = h("span", { class: "words" }, s("todo.after", { name }));
      return plainButton({ class: "note", title: s("todo.unlink"), onClick }, words, icon("cross"));
    }
    /** @param {DragEvent} event */
    function onDragOver(event) {
      if (dragged.current >= 0) event.preventDefault();
    }
    function onDragEnd() {
      dragged.current = -1;
    }
    return h(
      "li",
      {
        key: id,
        onPointerEnter: on,
        onPointerLeave: off,
        onFocusIn: on,
        onFocusOut: off,
        onDragOver,
        onDrop: () => move(dragged.current, index),
      },
      h(
        "span",
        { draggable: true, onDragStart, onDragEnd },
        tool("grip", s("todo.move", facts), () => {}, { onKeyDown }),
      ),
      h("input", {
        type: "checkbox",
        "aria-label": s("todo.tick", facts),
        checked: isDone,
        onChange: () => set({ status: isDone ? "pending" : "completed" }),
      }),
      textField(
        description,
        (text) => set({ description: text }, `todo ${id}`),
        { "aria-label": s("todo", facts), rows: 1 },
        "textarea",
      ),
      tool("cross", s("delete.named", { name: s("todo", facts) }), () => {
        remove();
        adder.current?.focus({ preventScroll: true });
      }),
      dependencies.length > 0 && h("div", { class: "todo-after" }, dependencies.map(dependency)),
    );
  }
  /** @param {Event} event */
  function add(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const description = field.value.trim();
    if (!description || (event instanceof KeyboardEvent && (event.key !== "Enter" || isComposing(event)))) return;
    field.value = "";
    draft.edit(({ todos }) =>
      todos.push({
        id: unused(
          "todo",
          todos.map(({ id }) => id),
        ),
        description,
        status: "pending",
        assignedNodeIds: [],
        dependencies: [],
      }),
    );
  }
  const adding = {
    class: "field",
    placeholder: s("todo.new"),
    "aria-label": s("todo.new"),
    onKeyDown: add,
    onFocusOut: add,
  };
  return group(
    s("todos"),
    null,
    h("ul", { class: "todo-list is-editable" }, design.todos.map(line)),
    h("input", { ...adding, ref: adder }),
  );
}
