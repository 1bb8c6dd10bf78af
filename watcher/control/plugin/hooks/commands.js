// This module does what a person asked for through the watcher: once, in time, and only to what that person saw.

import { MAIN } from "./activity.js";

/** @import { Activity } from "./activity.js" */
/** @import { Block, Command, Host, ToolResult } from "../types.js" */

// Claude Code logs no mark for an abort. dialects/claude/records.py knows these words.
const INTERRUPTED = "Interrupted from agent-watcher";
// dialects/claude/outcomes.py knows the start of these words, as Claude Code's own.
const KILLED =
  "[Request interrupted by user for tool use]\nThe user stopped this command. It was killed before it finished.";
const BACKGROUNDED = /^Command [^\n]*background[^\n]*? ID: ([\w-]+)/;
// To Claude Code, a prompt that begins with a path would be a command. dialects/claude/prompts.py takes this off again.
const NOT_A_COMMAND = "[message] ";
const MAX_OUTCOMES = 50;
const MAX_MESSAGES = 20;
const TURN_CHANGE_MS = 2000;
const RETRY_NEWS_MS = 60_000;

/** This error's message is a code, for which control/actions.py has the words. */
class Outdated extends Error {}

/** @param {ToolResult} outcome */
function succeeded(outcome) {
  if (outcome.deny || outcome.isError || outcome.result?.success === false)
    throw new Error(outcome.deny ?? outcome.text);
  return outcome;
}

export class Commands {
  /**
   * These are the latest outcomes, by command. An outcome is null while its command is under way.
   * @type {Map<string, {code: string, detail?: string} | null>}
   */
  outcomes = new Map();
  /**
   * Messages stay here until the session has taken them.
   * @type {Map<string, {id: string, text: string, refusal?: string}>}
   */
  messages = new Map();
  /**
   * This says for each subagent that is being retried whether that has worked.
   * @type {Map<string, Promise<boolean>>}
   */
  #retried = new Map();
  /** This is what the subagent that is being stopped for a retry will report. @type {Promise<string | null> | null} */
  lateReport = null;
  /**
   * This is the main agent's turn that is being stopped, with the calls that it was waiting for.
   * @type {{turnId: string, calls: string[]} | null}
   */
  #stopping = null;
  #host;
  #activity;

  /** @param {Host} host @param {Activity} activity */
  constructor(host, activity) {
    this.#host = host;
    this.#activity = activity;
  }

  /** @param {Command} command */
  async obey(command) {
    if (command.kind === "hold") return this.#activity.prompts.get(command.prompt)?.holdFor(command.ms);
    if (this.outcomes.has(command.id)) return;
    this.outcomes.set(command.id, null);
    for (const id of [...this.outcomes.keys()].slice(0, -MAX_OUTCOMES)) this.outcomes.delete(id);
    try {
      if (command.session_id !== (await this.#host.sessionId())) throw new Outdated("gone");
      if (Date.now() > command.expires) throw new Outdated("expired");
      await this.#do(command);
      this.outcomes.set(command.id, { code: "ok" });
    } catch (error) {
      const outcome = error instanceof Outdated ? { code: error.message } : { code: "refused", detail: String(error) };
      this.outcomes.set(command.id, outcome);
    }
    this.#activity.changed();
  }

  /** @param {Exclude<Command, {kind: "hold"}>} command */
  #do(command) {
    switch (command.kind) {
      case "answer":
        return this.#prompt(command.prompt).answer(command);
      case "release":
        return this.#prompt(command.prompt).end();
      case "send":
        return this.#send(command.id, command.text, false);
      case "stop":
        return this.#stop(command.agent_id, command.turn_id);
      case "retry":
        return this.#retry(command);
      default:
        throw new Outdated("old_plugin");
    }
  }

  /** @param {string} key */
  #prompt(key) {
    const prompt = this.#activity.prompts.get(key);
    if (!prompt) throw new Outdated("answered");
    return prompt;
  }

  /** @param {string} id @param {string} text @param {boolean} waits for the session to be idle */
  #send(id, text, waits) {
    for (const message of this.messages.values()) if (message.refusal) this.messages.delete(message.id);
    if (this.messages.size >= MAX_MESSAGES) throw new Outdated("queue_full");
    this.messages.set(id, { id, text });
    this.#host
      .submit(text.replace(/^\s*\//, `${NOT_A_COMMAND}/`), waits)
      .catch((error) => ({ drop: String(error) }))
      .then(({ drop }) => {
        if (drop) this.messages.set(id, { id, text, refusal: drop });
        else this.messages.delete(id);
        this.#activity.changed();
      });
  }

  /** @param {string} agent @param {string} turnId */
  async #stop(agent, turnId) {
    const { turns, running } = this.#activity;
    if (turns.get(agent) !== turnId) throw new Outdated("over");
    if (agent === MAIN) {
      const awaited = [...running].filter(([, call]) => call.agent === MAIN && !call.input?.run_in_background);
      this.#stopping = { turnId, calls: awaited.map(([id]) => id) };
      await this.#host.abort(turnId);
    } else succeeded(await this.#host.stopTask(agent));
    await this.#until(() => turns.get(agent) !== turnId);
  }

  /**
   * The mark goes into the log before a queued prompt can begin the next turn.
   * @param {string} turnId @param {boolean} wasAborted
   */
  async markIfStopped(turnId, wasAborted) {
    if (this.#stopping?.turnId !== turnId) return;
    this.#stopping = null;
    if (wasAborted) await this.#host.note(INTERRUPTED);
  }

  /**
   * An abort moves a running command to the background, where it would go on, and its result says so to the model.
   * This kills it, and gives the result that is true.
   * @param {Block} block
   */
  async killedIfStopped(block) {
    const text = typeof block.content === "string" ? block.content : (block.content?.[0]?.text ?? "");
    const task = this.#stopping?.calls.includes(block.tool_use_id ?? "") && text.match(BACKGROUNDED)?.[1];
    if (!task) return block;
    const { deny, isError } = await this.#host.stopTask(task);
    return deny || isError ? block : { ...block, content: KILLED, is_error: true };
  }

  /** Waits until the condition holds, or until that has taken too long. @param {() => boolean} condition */
  async #until(condition) {
    const met = Promise.withResolvers();
    const check = () => {
      if (condition()) met.resolve(null);
    };
    this.#activity.listeners.add(check);
    try {
      check();
      await Promise.race([met.promise, this.#host.sleep(TURN_CHANGE_MS)]);
    } finally {
      this.#activity.listeners.delete(check);
    }
  }

  /**
   * A queued prompt begins the next turn by itself, so the line goes with that one and not after it.
   * @param {string} id @param {string} turnId @param {string} text
   */
  async #retryMain(id, turnId, text) {
    const activity = this.#activity;
    const turnsBefore = activity.turnsBegun;
    const isQueued = activity.hasQueuedPrompt || [...this.messages.values()].some(({ refusal }) => !refusal);
    if (isQueued) await this.#host.remind(text);
    await this.#stop(MAIN, turnId);
    if (isQueued) await this.#until(() => activity.turnsBegun > turnsBefore);
    if (activity.turnsBegun === turnsBefore) this.#send(id, text, true);
  }

  /** @param {Command & {kind: "retry"}} command */
  async #retry({ id, agent_id: agent, turn_id, request_id, text }) {
    const { requests, prompts } = this.#activity;
    const isAsking = [...prompts.values()].some((prompt) => prompt.agent === agent);
    if (this.#activity.retriableRequests.get(agent)?.id !== request_id || isAsking) throw new Outdated("arrived");
    // A second retry that is right behind this one must find no request.
    requests.delete(agent);
    if (agent === MAIN) return this.#retryMain(id, turn_id, text);
    // In the foreground, telling it lasts until it has finished, and brings its report.
    const stopped = this.#stop(agent, turn_id);
    const sent = stopped.then(async () => succeeded(await this.#host.tell(agent, text)));
    const resumed = stopped.then(() => Promise.race([sent, this.#until(() => requests.has(agent))]));
    this.lateReport = sent.then(({ result, text }) => (result?.inlineHandback && text) || null).catch(() => null);
    const worked = resumed.then(() => true).catch(() => false);
    this.#retried.set(agent, worked);
    const forget = () => {
      if (this.#retried.get(agent) === worked) this.#retried.delete(agent);
    };
    this.#host.sleep(RETRY_NEWS_MS).then(forget, forget);
    await resumed.finally(() => {
      this.lateReport = null;
    });
  }

  /**
   * Tells whether a notification only says that a subagent was killed, which its retry has undone.
   * @param {string} text
   */
  isAboutRetry(text) {
    const named = [...text.matchAll(/<task-id>([^<]+)</g)];
    return named.length === 1 && text.includes("<status>killed<") && this.#retried.get(named[0][1]);
  }
}
