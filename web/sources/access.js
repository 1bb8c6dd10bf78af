// This module keeps the token, and adds it to requests. The token is stored where only this origin can read it: a
// cookie would go to every other port of the host too.

const NAME = "agent-watcher-token";
const VERSION = 1;
const PATIENCE_MS = 6000;

/** This copy of the token stands in where storage is off. */
let tokenInMemory = "";

/** Reads the token afresh, since another tab may have been given a newer one. @returns {string} */
function token() {
  try {
    return JSON.parse(localStorage.getItem(NAME) ?? "{}").token ?? tokenInMemory;
  } catch {
    return tokenInMemory;
  }
}

/** @param {string} value */
function storeToken(value) {
  tokenInMemory = value;
  try {
    localStorage.setItem(NAME, JSON.stringify({ version: VERSION, token: value }));
  } catch {
    // Storage is off or full. The token still holds until the page is left.
  }
}

/**
 * Gives the header that lets a request in: with the control key if one is given, or else with the token.
 * @param {string} [key] @returns {Record<string, string>}
 */
export function credentials(key) {
  const secret = key || token();
  return secret ? { authorization: `Bearer ${secret}` } : {};
}

/** Offers the token as a protocol, since a socket takes no header and its address may end up in a proxy's log. */
export function socketProtocols() {
  return token() ? ["agent-watcher", `token.${token()}`] : [];
}

/**
 * Asks whether the server lets this page in, and keeps the token if it does. A wrong secret replaces no right one.
 * @param {Record<string, string>} [query] a `token` or a `code` to try, and the `run_id` that is about to be opened
 * @returns {Promise<"key" | "token" | "refused" | "unreachable">}
 */
export async function askForAccess({ token: secret = "", ...query } = {}) {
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

/** Gives an address that works once without a header, for a download or a frame. @param {string} path */
export async function withCode(path) {
  const response = await fetch(`/api/code?${new URLSearchParams({ path })}`, { headers: credentials() });
  return `${path}?code=${(await response.json()).code}`;
}
