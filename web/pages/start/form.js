// This form asks for a new session's project, program and prompt.

import { projectName } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { MAX_TYPED_CHARS } from "../../base/limits.js";
import { programName } from "../../base/programs.js";
import { useSending } from "../../features/control/actions.js";
import { failureNote } from "../../features/control/inputs.js";
import { PairingForm } from "../../features/control/pairing.js";
import { draftOf, setDraft } from "../../features/control/tab-storage.js";
import { segments } from "../../ui/controls.js";
import { isComposing } from "../../ui/keys.js";
import { h, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { useAsking } from "./asking.js";
import { s } from "./words.js";

/** @import { ComponentChildren } from "preact" */
/** @import { StartChoices } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { Shared } from "../page.js" */

/** @typedef {{currentTarget: HTMLInputElement}} Change */

// The prompt is kept among the sessions' drafts. No session has this id.
const DRAFT = "";

/**
 * These were chosen, on each machine, for a start that has not come to run.
 * @type {Map<string, {project: string, program: string, worktree: boolean}>}
 */
const tried = new Map();

/** Empties the form, once its session runs. */
export function clearForm() {
  tried.clear();
  setDraft(DRAFT, "");
}

/** @param {string} label @param {ComponentChildren} control */
function field(label, control) {
  return h("label", { class: "start-field" }, h("b", null, label), control);
}

/** @param {{projects: string[], project: string, choose: (project: string) => void}} props */
function Project({ projects, project, choose }) {
  const [isTyped, setTyped] = useState(!projects.includes(project));
  /** @param {Change} event */
  function onChange({ currentTarget: { value } }) {
    setTyped(!value);
    choose(value);
  }
  const options = projects.map((one) => h("option", { key: one, value: one }, projectName(one, projects)));
  const other = h("option", { value: "" }, s("project.other"));
  const typed = h("input", {
    type: "text",
    value: project,
    placeholder: "~/code/shop",
    required: true,
    spellcheck: false,
    autocapitalize: "off",
    onInput: (/** @type {Change} */ { currentTarget }) => choose(currentTarget.value),
  });
  return [
    projects.length > 0 &&
      field(s("project"), h("select", { value: isTyped ? "" : project, onChange }, options, other)),
    isTyped ? field(s("folder"), typed) : h("p", { class: "note start-path" }, project),
  ];
}

/** @param {{workspace: Workspace, machine: string, choices: StartChoices}} props */
function Fields({ workspace, machine, choices: { projects, programs } }) {
  const last = tried.get(machine);
  // The project of the session that was just left is the likeliest.
  const left = workspace.listingOf(workspace.cameFrom ?? "")?.project;
  const [project, setProject] = useState(last?.project ?? projects.find((one) => one === left) ?? projects[0] ?? "");
  const [program, setProgram] = useState(programs.find((one) => one === last?.program) ?? programs[0]);
  const [worktree, setWorktree] = useState(last?.worktree ?? false);
  const [isBusy, setBusy] = useState(false);
  const [send, note] = useSending("/api/starts", () => workspace.source.now(), machine);
  const text = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  useLayoutEffect(() => text.current?.focus(), []);

  /** @param {Event} event */
  async function onSubmit(event) {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    tried.set(machine, { project, program, worktree });
    const id = await send({ project, program, worktree, prompt: draftOf(DRAFT) });
    setBusy(false);
    if (id && workspace.location.route.page === "start") workspace.refine({ id }, true);
  }

  const prompt = h("textarea", {
    ref: text,
    rows: 6,
    value: draftOf(DRAFT),
    placeholder: s("prompt.hint"),
    maxLength: MAX_TYPED_CHARS,
    required: true,
    onInput: () => setDraft(DRAFT, text.current?.value ?? ""),
    onKeyDown(/** @type {KeyboardEvent} */ event) {
      const isSubmit = event.key === "Enter" && (event.ctrlKey || event.metaKey) && !isComposing(event);
      if (isSubmit && !event.repeat) text.current?.form?.requestSubmit();
    },
  });
  const names = programs.map((one) => /** @type {[string, string]} */ ([one, programName(one)]));
  const onChange = () => setWorktree(!worktree);
  return h(
    "form",
    { onSubmit },
    h(Project, { projects, project, choose: setProject }),
    h("div", { class: "start-field" }, h("b", null, s("program")), segments(s("program"), names, program, setProgram)),
    field(s("prompt"), prompt),
    h("label", { class: "check" }, h("input", { type: "checkbox", checked: worktree, onChange }), s("worktree")),
    failureNote(note),
    h(
      "div",
      { class: "start-buttons" },
      h("button", { class: "act is-main", disabled: isBusy, title: "Ctrl+Enter" }, s(isBusy ? "submitting" : "submit")),
      h("p", { class: "note" }, s("about")),
    ),
  );
}

/** @param {{workspace: Workspace, machine: string}} props */
function OnMachine({ workspace, machine }) {
  const asked = useAsking("/api/starts/choices", machine, (/** @type {StartChoices} */ _) => true);
  const { answer: choices, fault } = asked;
  if (asked.code === "not_paired") return h(PairingForm, { machine });
  if (!choices) return h("p", { role: "status" }, fault ?? t("loading"));
  if (!choices.has_tmux) return h("p", { role: "status" }, s("no.tmux"));
  if (!choices.programs.length) return h("p", { role: "status" }, s("no.program"));
  return h(Fields, { workspace, machine, choices });
}

/** The machine is this one if its name is empty. @param {Shared & {machine: string}} props */
export function Form({ workspace, board, machine }) {
  const others = board.machines.filter(({ carrier }) => carrier === "ssh").map(({ name }) => name);
  const names = ["", ...others].map((name) => /** @type {[string, string]} */ ([name, name || s("machine.this")]));
  const choice = segments(s("machine"), names, machine, (name) => workspace.refine({ machine: name }, true));
  return [
    others.length > 0 && h("div", { class: "start-field" }, h("b", null, s("machine")), choice),
    h(OnMachine, { key: machine, workspace, machine }),
  ];
}
