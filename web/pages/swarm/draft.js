// A draft is a design that is being edited. It keeps the steps for Undo, and saves each change to the server.

import { isSame, setIfChanged } from "../../base/values.js";
import { Refused } from "../../features/swarm/api.js";
import { batch, signal } from "../../vendor/preact.js";

/** @import { Design, Fault } from "../../base/wire.js" */
/** @import { Designing, StoredDesign, SwarmApi } from "../../features/swarm/api.js" */

const FORMAT_VERSION = 1;
const SAVE_MS = 200;
// Typing in one field counts as one step until it has paused for this long.
const SAME_STEP_MS = 5000;
const MAX_UNDOS = 100;

/** @param {StoredDesign & {saved_at?: string}} stored @returns {Design} */
export function designIn({ revision, faults, warnings, notices, designing, saved_at, ...design }) {
  return design;
}

/** Each change stays in the browser's storage until the server has it. */
export class Draft {
  design = signal(/** @type {Design | null} */ (null));
  faults = signal(/** @type {Fault[]} */ ([]));
  warnings = signal(/** @type {string[]} */ ([]));
  designing = signal(/** @type {Designing | null} */ (null));
  state = signal(/** @type {"saved" | "saving" | "unsent" | "conflict" | "refused" | "missing"} */ ("saved"));
  /** This grows whenever the canvas should fit the graph again, as when the whole design is replaced. */
  refits = signal(0);
  /** This is what is typed under "Change it in words". */
  revisionRequest = signal("");
  refusal = "";
  /** A run has been asked for, and the page is on its way there. */
  isStarting = false;
  /** @type {Design[]} */
  past = [];
  /** @type {Design[]} */
  future = [];
  #revision = 0;
  #step = { name: "", time: 0, savedAs: 0 };
  #timer = 0;
  /** Requests go one at a time. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {SwarmApi} api @param {string} id */
  constructor(api, id) {
    this.api = api;
    this.id = id;
    this.path = `/api/swarms/${encodeURIComponent(id)}`;
    this.storageKey = `agent-watcher-draft-${id}`;
  }

  /**
   * @param {(design: Design) => void} change is given a copy @param {string} [step] names the field that is typed in
   */
  edit(change, step = "") {
    const before = /** @type {Design} */ (this.design.peek());
    const after = structuredClone(before);
    change(after);
    if (!this.api.canAct || isSame(after, before)) return;
    if (!(step && step === this.#step.name && Date.now() - this.#step.time < SAME_STEP_MS)) this.#beginStep(step);
    this.#step.time = Date.now();
    this.#set(after);
  }

  #beginStep(name = "") {
    const now = this.design.peek();
    this.past = [...this.past, ...(now ? [now] : [])].slice(-MAX_UNDOS);
    this.future = [];
    this.#step = { name, time: 0, savedAs: 0 };
  }

  undo() {
    this.#restore(this.past, this.future);
  }

  redo() {
    this.#restore(this.future, this.past);
  }

  /**
   * Goes to the last design of one stack, and puts the present one on the other.
   * @param {Design[]} from @param {Design[]} onto
   */
  #restore(from, onto) {
    const now = this.design.peek();
    const then = from.pop();
    if (!(now && then)) return;
    onto.push(now);
    this.#step = { name: "", time: 0, savedAs: 0 };
    this.#set(then);
  }

  /** @param {Design} design */
  #set(design) {
    this.design.value = design;
    if (this.state.peek() === "saved" || this.state.peek() === "refused") this.state.value = "saving";
    this.#storeUnsaved();
    this.#timer ||= setTimeout(() => this.sync(), SAVE_MS);
  }

  #storeUnsaved() {
    const kept = { version: FORMAT_VERSION, revision: this.#revision, design: this.design.peek() };
    try {
      if (this.state.peek() === "saved") localStorage.removeItem(this.storageKey);
      else localStorage.setItem(this.storageKey, JSON.stringify(kept));
    } catch {
      // Storage is off or full. It still holds while the page is open.
    }
  }

  /** Reads what an earlier visit could not save. @returns {{revision: number, design: Design} | null} */
  #readUnsaved() {
    try {
      return JSON.parse(localStorage.getItem(this.storageKey) ?? "null");
    } catch {
      return null;
    }
  }

  /** Saves what has changed here, or else takes what has changed there. */
  sync() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#queue = this.#queue.then(() => {
      const hasChanges = ["saving", "unsent"].includes(this.state.peek());
      return (hasChanges ? this.#save() : this.#load()).catch((error) => this.#fail(error));
    });
    return this.#queue;
  }

  async #save() {
    const design = this.design.peek();
    const step = this.#step;
    const query = `?revision=${this.#revision}${step.savedAs === this.#revision ? "&replaces" : ""}`;
    /** @type {StoredDesign} */
    const stored = await this.api.ask("PUT", this.path + query, design);
    if (stored.revision !== this.#revision) step.savedAs = stored.revision;
    this.#revision = stored.revision;
    this.#note(stored);
    this.state.value = design === this.design.peek() ? "saved" : "saving";
    this.#storeUnsaved();
  }

  async #load() {
    /** @type {StoredDesign} */
    const stored = await this.api.ask("GET", this.path);
    const kept = !this.#revision && this.api.canAct && this.#readUnsaved();
    if (this.state.peek() !== "saved") return;
    batch(() => {
      this.#note(stored);
      if (stored.revision !== this.#revision) this.#take(stored);
      if (!kept) return;
      this.#revision = kept.revision;
      this.#set(kept.design);
    });
  }

  /** @param {StoredDesign} stored */
  #note({ faults, warnings, designing }) {
    if (warnings.join() !== this.warnings.peek().join()) this.warnings.value = warnings;
    const hasJustFailed = designing?.error && !this.designing.peek()?.error;
    if (hasJustFailed && !this.revisionRequest.peek()) this.revisionRequest.value = designing.words;
    setIfChanged(this.faults, faults);
    setIfChanged(this.designing, designing);
  }

  /** @param {StoredDesign} stored */
  #take(stored) {
    const count = this.design.peek()?.topology.nodes.length;
    this.#beginStep();
    this.#revision = stored.revision;
    this.design.value = designIn(stored);
    if (count !== stored.topology.nodes.length) this.refits.value++;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!(error instanceof Refused)) throw error;
    const { status, message } = error;
    this.refusal = message;
    if (status === 404) this.state.value = "missing";
    else if (this.state.peek() === "saving" || this.state.peek() === "unsent") {
      if (status === 409) this.state.value = "conflict";
      else if (status && status < 500) this.state.value = "refused";
      else this.state.value = "unsent";
    }
  }

  /**
   * Settles a conflict. The design that loses stays within reach: theirs as a version, and ours by Undo.
   * @param {boolean} keepsMine
   */
  async resolve(keepsMine) {
    /** @type {StoredDesign} */
    const stored = await this.api.ask("GET", this.path);
    if (!keepsMine) this.#take(stored);
    this.#revision = stored.revision;
    this.#step.savedAs = 0;
    this.state.value = keepsMine ? "saving" : "saved";
    this.#storeUnsaved();
    await this.sync();
  }

  /** Waits until the server has every change, as it must before it does anything with the design. */
  async saved() {
    do await this.sync();
    while (this.state.peek() === "saving");
    if (this.state.peek() !== "saved") throw new Error(this.refusal);
  }
}
