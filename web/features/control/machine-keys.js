// This module keeps the keys of other machines' watchers. They outlast the tab, since a watcher that has paired a device
// prints no other key. No server stores them, and each is sealed, so that only this page's watcher can use it.

import { readStored, writeStored } from "../../base/storage.js";
import { signal } from "../../vendor/preact.js";

const NAME = "agent-watcher-machines";
const VERSION = 1;

/** @param {{keys?: object}} content @returns {[string, string][]} */
function keysIn(content) {
  return Object.entries(content.keys ?? {}).filter(([, key]) => typeof key === "string");
}

function stored() {
  return new Map(keysIn(readStored("localStorage", NAME)));
}

const keys = signal(stored());
addEventListener("storage", (event) => {
  if (event.key === NAME) keys.value = stored();
});

/** @param {string} machine @returns {string | undefined} */
export function machineKey(machine) {
  return keys.value.get(machine);
}

function allKeys() {
  return { version: VERSION, keys: Object.fromEntries(keys.peek()) };
}

/** Gives all the keys as one text, which `takeMachineKeys` reads. */
export function machineKeysAsText() {
  return JSON.stringify(allKeys());
}

/** @param {[string, string][]} changed An empty key drops the one that was there. */
function change(changed) {
  keys.value = new Map([...new Map([...keys.peek(), ...changed])].filter(([, key]) => key));
  writeStored("localStorage", NAME, allKeys());
}

/** @param {string} machine @param {string} key */
export function setMachineKey(machine, key) {
  change([[machine, key]]);
}

/** Adds the keys that another browser has handed on. @param {string} text */
export function takeMachineKeys(text) {
  try {
    change(keysIn(JSON.parse(text)));
  } catch {
    // A script that invites may hand on nothing, or any text.
  }
}
