// This module keeps the token, or a paired device's key, and adds it to requests. Both are stored where only this origin
// can read them: a cookie would go to every other port of the host too.

import { readStored, writeStored } from "../base/storage.js";
import { signal } from "../vendor/preact.js";

const NAME = "agent-watcher-token";
const DEVICE_NAME = "agent-watcher-device";
const VERSION = 1;
const PATIENCE_MS = 6000;

/** This copy of the token stands in where storage is off. */
let tokenInMemory = "";

/** Reads the token afresh, since another tab may have been given a newer one. @returns {string} */
function token() {
  return readStored("localStorage", NAME).token ?? tokenInMemory;
}

/** @param {string} value */
function storeToken(value) {
  tokenInMemory = value;
  writeStored("localStorage", NAME, { version: VERSION, token: value });
}

/** This is the device's key while the server takes it. A watcher without --control takes none. */
export const deviceKey = signal("");

/** @returns {string} */
function storedDeviceKey() {
  return readStored("localStorage", DEVICE_NAME).key ?? "";
}

/** Tells whether this browser has been paired, though it may have been revoked since. */
export function isPaired() {
  return Boolean(storedDeviceKey());
}

/** Tells whether a key could be stored. A paired browser that loses its key would only lock the user out. */
export function canStore() {
  try {
    localStorage.setItem("agent-watcher-probe", "");
    localStorage.removeItem("agent-watcher-probe");
    return true;
  } catch {
    return false;
  }
}

/** Throws where storage is off, so that nobody believes that the browser is paired. @param {string} key */
export function storeDeviceKey(key) {
  localStorage.setItem(DEVICE_NAME, JSON.stringify({ version: VERSION, key }));
}

/** @param {() => unknown} listener is called when another tab has paired this browser */
export function onPairedElsewhere(listener) {
  addEventListener("storage", (event) => event.key === DEVICE_NAME && listener());
}

/**
 * Gives the header that lets a request in: with the key that is given, or the device's, or else with the token.
 * @param {string} [key] @returns {Record<string, string>}
 */
export function credentials(key) {
  const secret = key || deviceKey.peek() || token();
  return secret ? { authorization: `Bearer ${secret}` } : {};
}

/** Offers the token as a protocol, since a socket takes no header and its address may end up in a proxy's log. */
export function socketProtocols() {
  const secret = deviceKey.peek() || token();
  return secret ? ["agent-watcher", `token.${secret}`] : [];
}

/** @typedef {"key" | "token" | "refused" | "unreachable"} Access */

/** @param {string} secret @param {Record<string, string>} query @returns {Promise<Access>} */
async function ask(secret, query) {
  try {
    const headers = credentials(encodeURIComponent(secret));
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`/api/access?${new URLSearchParams(query)}`, { headers, signal });
    if (response.status === 401) return "refused";
    const answer = await response.json();
    if (answer.token) storeToken(answer.token);
    return answer.has_key ? "key" : "token";
  } catch {
    return "unreachable";
  }
}

/**
 * Asks whether the server lets this page in, and keeps the token if it does. A wrong secret replaces no right one.
 * The answer is "key" only if the secret that is tried is a control key. A paired device gets "token", and `deviceKey`.
 * @param {Record<string, string>} [query] a `token` or a `code` to try, and the `run_id` that is about to be opened
 * @returns {Promise<Access>}
 */
export async function askForAccess({ token: secret = "", ...query } = {}) {
  const key = storedDeviceKey();
  const asDevice = key && (await ask(key, { run_id: query.run_id ?? "" }));
  if (asDevice === "key") {
    // With the token, this browser could read on after it has been revoked.
    if (token()) storeToken("");
    deviceKey.value = key;
    return "token";
  }
  if (asDevice === "unreachable") return asDevice;
  deviceKey.value = "";
  return ask(secret, query);
}

/** Gives an address that works once without a header, for a download or a frame. @param {string} path */
export async function withCode(path) {
  const response = await fetch(`/api/code?${new URLSearchParams({ path })}`, { headers: credentials() });
  return `${path}?code=${(await response.json()).code}`;
}
