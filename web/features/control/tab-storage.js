// This module stores what a browser tab keeps across navigations: the control key, half-typed messages and unsent
// comments. No other tab or site can read them.

import { readStored, writeStored } from "../../base/storage.js";
import { signal } from "../../vendor/preact.js";

/** @import { Comment } from "../../state/controls.js" */

const NAME = "agent-watcher-control";
const VERSION = 1;
const MAX_DRAFTS = 50;

/** @type {{key?: string, drafts?: Record<string, string>, comments?: [string, [string, Comment][]][]}} */
const before = readStored("sessionStorage", NAME);
export const key = signal(before.key);
const drafts = signal(new Map(Object.entries(before.drafts ?? {})));
const comments = new Map(before.comments);

function save() {
  writeStored("sessionStorage", NAME, {
    version: VERSION,
    key: key.peek(),
    drafts: Object.fromEntries(drafts.peek()),
    comments: comments.size ? [...comments] : undefined,
  });
}
key.subscribe(save);

/** @param {string} runId */
export function draftOf(runId) {
  return drafts.value.get(runId) ?? "";
}

/** @param {string} runId @param {string} text */
export function setDraft(runId, text) {
  const others = [...drafts.peek()].filter(([other]) => other !== runId).slice(-MAX_DRAFTS);
  drafts.value = new Map(text ? [...others, [runId, text]] : others);
  save();
}

/** Gives a signal of a session's comments. Whatever is put into it is stored. @param {string} runId */
export function commentsOf(runId) {
  const own = signal(new Map(comments.get(runId)));
  own.subscribe((all) => {
    comments.delete(runId);
    const written = [...all].filter(([, { words }]) => words.trim());
    if (written.length) comments.set(runId, written);
    if (comments.size > MAX_DRAFTS) comments.delete([...comments.keys()][0]);
    save();
  });
  return own;
}
