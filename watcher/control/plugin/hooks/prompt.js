// A prompt is a permission, a question or a plan that waits for a person.

/** @import { Answer, Decision, PermissionRequest } from "../types.js" */

// A subagent's dialog is kept from the terminal this long unless the watcher asks for more, and never beyond the
// longest.
const FIRST_HOLD_MS = 900;
const LONGEST_HOLD_MS = 120_000;
const ACCEPT_EDITS = { type: "setMode", mode: "acceptEdits", destination: "session" };

export class Prompt {
  key = crypto.randomUUID();
  since = Date.now();
  heldUntil = this.since + FIRST_HOLD_MS;
  isOpen = true;
  isShown = false;
  /** A background subagent's dialog appears only once its hook has returned. */
  hidesDialog = false;
  /** @type {Decision | null} */
  decision = null;
  /** @type {PromiseWithResolvers<void>} */
  #ending = Promise.withResolvers();
  ended = this.#ending.promise;
  #onEnd;

  /** @param {string} agent @param {string} callId @param {PermissionRequest} request @param {() => void} onEnd */
  constructor(agent, callId, request, onEnd) {
    this.agent = agent;
    this.callId = callId;
    this.request = request;
    this.#onEnd = onEnd;
  }

  get report() {
    const { agent_type, tool_name, tool_input, permission_suggestions } = this.request;
    return {
      key: this.key,
      call_id: this.callId,
      agent_id: this.agent,
      agent_type,
      tool: tool_name,
      input: tool_input,
      suggestions: permission_suggestions,
      since: this.since,
      hides_dialog: this.hidesDialog,
    };
  }

  /** @param {number} ms */
  holdFor(ms) {
    this.heldUntil = Math.min(Date.now() + ms, this.since + LONGEST_HOLD_MS);
  }

  end() {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#ending.resolve();
    this.#onEnd();
  }

  /**
   * An answer only chooses among what the prompt offered: it can bring no command or rule of its own.
   * @param {Answer} answer
   */
  answer({ allows, text, answers, suggestion, accepts_edits }) {
    const { tool_name: tool, tool_input: input, permission_suggestions: offered } = this.request;
    const isPlan = tool === "ExitPlanMode";
    const update = isPlan && accepts_edits ? ACCEPT_EDITS : offered?.[suggestion ?? -1];
    this.decision = allows
      ? {
          behavior: "allow",
          // Without their input, these two stay open.
          ...(isPlan && { updatedInput: input }),
          ...(tool === "AskUserQuestion" && { updatedInput: { ...input, answers } }),
          ...(update && { updatedPermissions: [update] }),
        }
      : { behavior: "deny", message: text };
    this.end();
  }
}
