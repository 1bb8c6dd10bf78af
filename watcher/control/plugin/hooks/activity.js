// The activity records what the session is doing, as the hooks have seen it.

import { Prompt } from "./prompt.js";

/** @import { PermissionRequest } from "../types.js" */

export const MAIN = "main";
// control/reports.py has the same limits. A prompt beyond them is the terminal's alone.
const MAX_PROMPTS = 10;
const MAX_INPUT_CHARS = 100_000;
const MAX_CALLS = 50;

export class Activity {
  /** This maps each agent to the id of its turn. @type {Map<string, string>} */
  turns = new Map();
  /**
   * This maps each agent to the request that the model has not finished answering.
   * @type {Map<string, {id: string, since: number}>}
   */
  requests = new Map();
  /** @type {Map<string, Prompt>} */
  prompts = new Map();
  /**
   * These calls have been checked and have not ended. They are keyed by their ids.
   * @type {Map<string, {agent: string, input: any}>}
   */
  running = new Map();
  /** This counts the turns that the main agent has begun. */
  turnsBegun = 0;
  /** A prompt has been typed over the request that is under way, and waits for its end. */
  hasQueuedPrompt = false;
  /** The session's log may withhold its first prompt together with the call that waits, so it is kept here. */
  firstPrompt = "";
  /** @type {Set<() => void>} */
  listeners = new Set();
  /** @type {{agent: string, tool: string, input: unknown, id: string}[]} */
  #calls = [];
  #isWaiting = false;
  #waitingSince = 0;

  changed() {
    for (const listener of [...this.listeners]) listener();
  }

  /** @param {string} agent @param {string} turnId */
  beginTurn(agent, turnId) {
    if (agent === MAIN && this.turns.get(agent) !== turnId) this.turnsBegun++;
    this.turns.set(agent, turnId);
    this.changed();
  }

  /** @param {string} agent @param {string} turnId */
  endTurn(agent, turnId) {
    if (this.turns.get(agent) !== turnId) return;
    this.turns.delete(agent);
    this.requests.delete(agent);
    this.#endCallsOf(agent);
    for (const prompt of this.prompts.values()) if (prompt.agent === agent) prompt.end();
    this.changed();
  }

  /**
   * Notes that a request has begun, and gives a function that notes its end.
   * @param {string} agent @param {string} turnId @param {number} index
   */
  beginRequest(agent, turnId, index) {
    const request = { id: `${turnId}/${index}`, since: Date.now() };
    this.requests.set(agent, request);
    this.#endCallsOf(agent);
    if (agent === MAIN) this.hasQueuedPrompt = false;
    // The plugin may have been loaded in mid-turn.
    this.beginTurn(agent, turnId);
    return () => {
      if (this.requests.get(agent) === request) this.requests.delete(agent);
      this.changed();
    };
  }

  /** Leaves out a request whose call already runs while its message is arriving: a retry would kill the call. */
  get retriableRequests() {
    const busy = new Set([...this.running.values()].map(({ agent }) => agent));
    return new Map([...this.requests].filter(([agent]) => !busy.has(agent)));
  }

  /** @param {string} agent */
  #endCallsOf(agent) {
    for (const [id, call] of this.running) if (call.agent === agent) this.running.delete(id);
  }

  /** @param {string} agent @param {string} tool @param {unknown} input @param {string} [id] */
  noteCall(agent, tool, input, id) {
    if (!id) return;
    this.#calls = [...this.#calls.filter((call) => call.id !== id), { agent, tool, input, id }].slice(-MAX_CALLS);
    this.running.set(id, { agent, input });
    if (this.requests.has(agent)) this.changed();
  }

  /**
   * Gives the id of the call that a prompt is for, or "".
   * @param {string} agent @param {string} tool @param {unknown} input
   */
  claimCall(agent, tool, input) {
    const own = this.#calls.filter((call) => call.agent === agent && call.tool === tool);
    const words = JSON.stringify(input);
    // A tool may add to its input before it asks.
    const found = own.findLast((call) => JSON.stringify(call.input) === words) ?? (own.length === 1 ? own[0] : null);
    this.#calls = this.#calls.filter((call) => call !== found);
    return found?.id ?? "";
  }

  /** @param {string} id */
  endCall(id) {
    this.#calls = this.#calls.filter((call) => call.id !== id);
    for (const prompt of this.prompts.values()) if (prompt.callId === id) prompt.end();
    const agent = this.running.get(id)?.agent ?? "";
    this.running.delete(id);
    if (this.requests.has(agent)) this.changed();
  }

  /** @param {string} agent @param {string} callId @param {PermissionRequest} request */
  hold(agent, callId, request) {
    if (this.prompts.size >= MAX_PROMPTS || JSON.stringify(request.tool_input).length > MAX_INPUT_CHARS) return null;
    const prompt = new Prompt(agent, callId, request, () => {
      this.prompts.delete(prompt.key);
      this.changed();
    });
    prompt.hidesDialog = agent !== MAIN;
    this.prompts.set(prompt.key, prompt);
    this.#noteShown(prompt);
    this.changed();
    return prompt;
  }

  /** A Yes in the terminal tells the hook nothing: the session just stops waiting. @param {boolean} isWaiting */
  setWaiting(isWaiting) {
    if (isWaiting === this.#isWaiting) return;
    this.#isWaiting = isWaiting;
    this.#waitingSince = Date.now();
    for (const prompt of this.prompts.values()) {
      if (!isWaiting && prompt.isShown) prompt.end();
      this.#noteShown(prompt);
    }
    this.changed();
  }

  /**
   * A subagent's prompt is known to be on the screen only if it came with the wait, and alone.
   * @param {Prompt} prompt
   */
  #noteShown(prompt) {
    const cameWithIt = this.prompts.size === 1 && Math.abs(this.#waitingSince - prompt.since) < 500;
    if (this.#isWaiting && (prompt.agent === MAIN || cameWithIt)) {
      prompt.isShown = true;
      prompt.hidesDialog = false;
    }
  }
}
