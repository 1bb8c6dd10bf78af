// This module asks the server about devices, and words its refusals.

import { t, translator } from "../../base/i18n.js";
import { wellFormedJson } from "../../base/values.js";
import { takeMachineKeys } from "../../features/control/machine-keys.js";
import { canStore, credentials, storeDeviceKey } from "../../sources/access.js";
import { translatedRefusal } from "../../sources/refusal-words.js";
import { DEVICE_STRINGS } from "../../strings/devices.js";

export const say = translator(DEVICE_STRINGS);

const PATIENCE_MS = 15_000;
/** The first name whose mark is in the user agent counts. @type {[string, string][]} */
const BROWSERS = [
  ["Edg", "Edge"],
  ["Firefox", "Firefox"],
  ["FxiOS", "Firefox"],
  ["Chrome", "Chrome"],
  ["CriOS", "Chrome"],
  ["Safari", "Safari"],
];
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** Suggests a name for this device. An installed page has storage of its own on iOS, and so a key of its own. */
export function ownName() {
  const { userAgent } = navigator;
  const browser = BROWSERS.find(([mark]) => userAgent.includes(mark))?.[1];
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const parts = [SYSTEMS.find((system) => userAgent.includes(system)), isInstalled ? say("installed") : browser];
  return parts.filter(Boolean).join(" · ") || say("browser");
}

/**
 * Sends a request, as a POST if it has content. It throws an error whose message is for the user.
 * @param {string} path @param {string | undefined} key @param {object} [content]
 */
export async function request(path, key, content) {
  const response = await fetch(path, {
    method: content ? "POST" : "GET",
    headers: key ? credentials(key) : {},
    body: wellFormedJson(content),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  // A proxy answers with a page of its own when the watcher is gone.
  const reply = await response?.json().catch(() => null);
  if (!reply) throw new Error(say("unreachable"));
  if (response?.ok) return reply;
  const words = reply.code === "bad_code" ? say("badCode") : translatedRefusal(reply.message);
  throw Object.assign(new Error(words), { code: reply.code });
}

/** Pairs this browser by a code, or by the key that it has. @param {string} path @param {string | undefined} key @param {object} content */
export async function becomeDevice(path, key, content) {
  if (!canStore()) throw new Error(t("remote.noStorage"));
  const paired = await request(path, key, content);
  storeDeviceKey(paired.key);
  // The browser that has invited this one hands on its keys of other machines.
  takeMachineKeys(paired.handed);
}
