// The link reports to the watcher and collects its commands. No hook ever waits for it.

import { PLUGIN_FOLDER } from "./address.js";

/** @import { Activity } from "./activity.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Command, Host } from "../types.js" */

const PROTOCOL = 1;
const RETRY_MS = 500;
// The watcher answers a report at once, and holds a request for commands for up to ten seconds.
const TIMEOUT_MS = { hello: 3000, report: 3000, collect: 15_000 };

export class Link {
  isInstalled = true;
  /** Only this process and the watcher know this id, so no other can report or collect in its name. */
  #instance = crypto.randomUUID();
  /** @type {{socket: string, proof: string} | null} */
  #channel = null;
  #reports = 0;
  #isReporting = false;
  #isOutdated = false;
  #host;
  #activity;
  #file;
  #commands;

  /**
   * @param {Host} host @param {Activity} activity @param {string} file that says where the watcher is
   * @param {Commands | null} commands null for a watcher that only listens
   */
  constructor(host, activity, file, commands) {
    this.#file = file;
    this.#host = host;
    this.#activity = activity;
    this.#commands = commands;
    activity.listeners.add(() => this.#reportChanges());
  }

  get isUp() {
    return this.#channel !== null;
  }

  /** Keeps connecting until Claude Code unloads the plugin, which makes the sleep fail. */
  async run() {
    for (;;) {
      await this.#serve().catch(() => {});
      this.#channel = null;
      const held = this.#commands ? this.#activity.prompts.values() : [];
      for (const prompt of held) if (prompt.hidesDialog || !this.isInstalled) prompt.end();
      try {
        await this.#host.sleep(RETRY_MS);
      } catch {
        return;
      }
    }
  }

  /** A running session keeps a plugin that has been uninstalled. */
  async #checkInstalled() {
    this.isInstalled = await this.#host.exists(PLUGIN_FOLDER);
    if (!this.isInstalled) throw new Error("disconnected");
  }

  async #serve() {
    await this.#checkInstalled();
    const channel = JSON.parse(await this.#host.read(this.#file));
    // The watcher is told nothing before it has given its proof.
    await this.#post(channel, "hello", {});
    this.#channel = channel;
    await this.#report();
    for (;;) {
      /** @type {{commands: Command[]}} */
      const { commands } = await this.#post(channel, "collect", { instance: this.#instance });
      await this.#checkInstalled();
      for (const command of commands) this.#commands?.obey(command);
      if (this.#isOutdated) this.#reportChanges();
    }
  }

  /** @param {{socket: string, proof: string}} channel @param {keyof typeof TIMEOUT_MS} path @param {object} content */
  async #post({ socket, proof }, path, content) {
    const body = JSON.stringify(content, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    const init = { method: "POST", body, socketPath: socket, timeoutMs: TIMEOUT_MS[path] };
    const { ok, text } = await this.#host.fetch(`http://localhost/${PROTOCOL}/${path}`, init);
    const reply = JSON.parse(text);
    if (!(ok && proof && reply.proof === proof)) throw new Error("not the watcher");
    return reply;
  }

  /** Reports the whole state every time, so that a lost report or a restart of the watcher loses nothing. */
  async #report() {
    const session_id = await this.#host.sessionId();
    if (!this.#channel) return;
    const { turns, retriableRequests: requests, prompts, firstPrompt } = this.#activity;
    const { messages, outcomes } = this.#commands ?? { messages: new Map(), outcomes: new Map() };
    await this.#post(this.#channel, "report", {
      instance: this.#instance,
      number: ++this.#reports,
      session_id,
      first_prompt: firstPrompt,
      turns: Object.fromEntries(turns),
      requests: Object.fromEntries(requests),
      prompts: [...prompts.values()].map(({ report }) => report),
      messages: [...messages.values()],
      outcomes: Object.fromEntries([...outcomes].filter(([, outcome]) => outcome)),
    });
  }

  async #reportChanges() {
    this.#isOutdated = true;
    if (this.#isReporting || !this.#channel) return;
    this.#isReporting = true;
    try {
      while (this.#isOutdated) {
        this.#isOutdated = false;
        await this.#report();
      }
    } catch {
      this.#isOutdated = true;
    }
    this.#isReporting = false;
  }
}
