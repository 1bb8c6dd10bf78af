// This module calls the server's routes for swarms, and keeps the settings that every page of the studio needs.

import { wellFormedJson } from "../../base/values.js";
import { credentials } from "../../sources/access.js";
import { signal, useLayoutEffect, useMemo } from "../../vendor/preact.js";
import { s, translated } from "./translation.js";

/** @import { Design, Fault } from "../../base/wire.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/** @typedef {{name: string, description: string, input_schema: any}} McpTool */
/** @typedef {{origin: string, tools: McpTool[] | null, fault: string | null}} Server */
/**
 * @typedef {{provider: string, address: string, model: string | null, has_key: boolean,
 *   has_key_in_environment: boolean, has_extra: boolean, install_line: string,
 *   built_in: Record<string, string>, servers: Record<string, Server>}} Settings
 */
/**
 * @typedef {{provider: string, balance_usd: number | null, models: {id: string, name: string, rates: number[] | null}[]}} Account
 */
/**
 * @typedef {{stage: "todos" | "graph" | "skills" | "revision", done: number, of: number, words: string, error: string | null}} Designing
 */
/**
 * @typedef {Design & {revision: number, faults: Fault[], warnings: string[], notices: string[], designing: Designing | null}} StoredDesign
 */

export const SETTINGS = "/api/swarm-settings";
export const CLOUDS = ["bedrock", "vertex"];
export const WITHOUT_KEY = ["ollama", ...CLOUDS];

/** Gives the file that a response holds, or null if it holds none. @param {Response} response */
async function fileIn(response) {
  const about = response.headers.get("content-disposition");
  return about && new File([await response.blob()], about.match(/filename="(.*)"/)?.[1] ?? "");
}

export class Refused extends Error {
  /** @param {string} message @param {number} status is 0 if there was no answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export class SwarmApi {
  settings = signal(/** @type {Settings | null} */ (null));
  account = signal(/** @type {Account | null} */ (null));

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
  }

  get canAct() {
    return Boolean(this.workspace.controls?.key());
  }

  get hasModel() {
    const settings = this.settings.value;
    if (!settings) return false;
    return (
      settings.has_key || settings.has_key_in_environment || [...WITHOUT_KEY, "gateway"].includes(settings.provider)
    );
  }

  /**
   * Makes a request, and gives its JSON or its file. An empty reply gives null.
   * @param {string} method @param {string} path @param {unknown} [content] @returns {Promise<any>}
   */
  async ask(method, path, content) {
    const key = this.workspace.controls?.key();
    const body = content instanceof Blob ? content : wellFormedJson(content);
    /** @type {Response} */
    let response;
    let reply;
    try {
      response = await fetch(path, { method, body, headers: credentials(key) });
      reply = response.headers.get("content-type")?.includes("json") ? await response.json() : await fileIn(response);
    } catch {
      throw new Refused(s("offline"), 0);
    }
    if (!response.ok) throw new Refused(translated(reply?.message ?? response.statusText), response.status);
    return reply;
  }

  /**
   * Makes a request to a path below the settings, and takes the reply as the new settings.
   * @param {string} method @param {string} [path] below the settings @param {unknown} [content]
   */
  async change(method, path = "", content = undefined) {
    this.settings.value = await this.ask(method, SETTINGS + path, content);
  }

  async tryAccount() {
    this.account.value = null;
    /** @type {Account} */
    const account = await this.ask("POST", `${SETTINGS}/test`);
    this.account.value = account;
    return account;
  }

  /** @param {unknown} design @param {string} [query] */
  async create(design, query = "") {
    /** @type {StoredDesign} */
    const stored = await this.ask("POST", `/api/swarms${query}`, design);
    notices.set(stored.id, stored.notices.map(translated));
    return stored;
  }
}

/** This says what each import has lost, for the editor that opens next. @type {Map<string, string[]>} */
export const notices = new Map();

/**
 * All components share one instance, so that a page and the settings above it show the same.
 * @type {SwarmApi | undefined}
 */
let shared;

/** @param {Workspace} workspace */
export function useApi(workspace) {
  shared ??= new SwarmApi(workspace);
  const api = shared;
  const own = useMemo(() => ({ hasAsked: false }), []);
  usePolling(async () => {
    if (own.hasAsked) return;
    await api.change("GET");
    own.hasAsked = true;
    // A failure is ignored here, because the provider's form names its cause.
    if (api.canAct && api.hasModel && !api.account.peek()) api.tryAccount().catch(() => {});
  }, 2000);
  return api;
}

/**
 * Runs a round now, and again after each pause. A failure is left to the next round.
 * @param {() => Promise<unknown>} round @param {number} ms @param {unknown[]} [inputs]
 */
export function usePolling(round, ms, inputs = []) {
  useLayoutEffect(() => {
    let timer = 0;
    let isShown = true;
    async function again() {
      try {
        await round();
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
      }
      if (isShown) timer = setTimeout(again, ms);
    }
    again();
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, inputs);
}
