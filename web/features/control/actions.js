// This module sends actions, such as an answer or a stop, to the server, and makes sure that none happens twice.

import { t } from "../../base/i18n.js";
import { newId, wellFormedJson } from "../../base/values.js";
import { translatedRefusal } from "../../sources/refusal-words.js";
import { STRINGS } from "../../strings/all.js";
import { useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { machineKey, setMachineKey } from "./machine-keys.js";
import { key } from "./tab-storage.js";

/** @import { StringKey } from "../../base/i18n.js" */

/** @typedef {{action: string} & Record<string, unknown>} Action */
/**
 * An Act sends an action, and gives whether the session took it.
 * @typedef {(action: Action) => Promise<boolean>} Act
 */

const EXPIRY_MS = 5000;
const PATIENCE_MS = 15_000;
const NOTE_MS = 10_000;

/** @typedef {string | null | undefined} MachineName None stands for this machine. */

/** Tells whether this page has the keys to act on a machine. @param {MachineName} machine */
export function hasKeysFor(machine) {
  return Boolean(key.value && (!machine || machineKey(machine)));
}

/**
 * Posts with this page's key. A request for another machine also carries that machine's key, and no other's.
 * @param {string} path @param {object} [content] @param {MachineName} [machine]
 */
export function post(path, content, machine, keyThere = machine ? (machineKey(machine) ?? "") : "") {
  const headers = { authorization: `Bearer ${key.peek()}`, "content-type": "application/json" };
  return fetch(machine ? `${path}?${new URLSearchParams({ machine })}` : path, {
    method: "POST",
    headers: machine ? { ...headers, "machine-key": keyThere } : headers,
    body: wellFormedJson(content),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
}

/** @param {{code: string, message: string}} reply @param {MachineName} [machine] */
export function inWords({ code, message }, machine) {
  const names = /** @type {StringKey[]} */ ([`action.${code}`, `obstacle.${code}`]);
  const name = names.find((one) => one in STRINGS);
  return name && code !== "refused" ? t(name, { machine }) : translatedRefusal(message);
}

/** Drops a key that has been refused, so that the page asks for a new one. @param {{code: string}} reply @param {MachineName} machine */
export function dropRefusedKey({ code }, machine) {
  if (code === "no_key") key.value = undefined;
  if (code === "not_paired" && machine) setMachineKey(machine, "");
}

/**
 * Gives a function that sends one session's actions, and the message of the last one that failed.
 * @param {string} runId @param {() => number} now on the server's clock @param {MachineName} machine
 * @returns {[Act, string]}
 */
export function useActions(runId, now, machine) {
  const [send, note] = useSending(`/api/sessions/${encodeURIComponent(runId)}/actions`, now, machine);
  return [async (action) => Boolean(await send(action)), note];
}

/**
 * Gives a function that posts an action, and the message of the last one that failed. The function gives the action's
 * id if it was carried out, and otherwise "".
 * @param {string} path @param {() => number} now @param {MachineName} machine
 * @returns {[(action: object) => Promise<string>, string]}
 */
export function useSending(path, now, machine) {
  const [note, setNote] = useState({ words: "" });
  const last = useRef({ what: "", id: "", isUnderWay: false });
  useLayoutEffect(() => {
    const timer = note.words ? setTimeout(() => setNote({ words: "" }), NOTE_MS) : 0;
    return () => clearTimeout(timer);
  }, [note]);

  /** @param {object} action */
  async function act(action) {
    const what = JSON.stringify(action);
    const isAgain = what === last.current.what;
    if (isAgain && last.current.isUnderWay) return "";
    // After a lost reply the same id goes again, so that it cannot happen twice.
    const sent = { what, id: isAgain ? last.current.id : newId(), isUnderWay: true };
    last.current = sent;
    setNote({ words: "" });
    try {
      const response = await post(path, { ...action, id: sent.id, expires: Math.round(now() + EXPIRY_MS) }, machine);
      const reply = await response.json();
      // A link to another machine may have lost the reply too, now or at an earlier try.
      if (response.status < 500) sent.what = "";
      dropRefusedKey(reply, machine);
      if (!response.ok && reply.code !== "no_key") setNote({ words: inWords(reply, machine) });
      return response.ok ? sent.id : "";
    } catch {
      setNote({ words: t("control.lost") });
      return "";
    } finally {
      sent.isUnderWay = false;
    }
  }
  return [act, note.words];
}
