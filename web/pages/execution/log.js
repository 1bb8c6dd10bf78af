// This pane lists what every node of a run has done. It follows the end while the reader is there.

import { zone } from "../../base/zone.js";
import { textField } from "../../features/swarm/fields.js";
import { s, translated } from "../../features/swarm/translation.js";
import { SWARM_STRINGS } from "../../strings/swarm-studio.js";
import { plainButton } from "../../ui/controls.js";
import { h, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";

/** @import { RunEvent } from "../../base/wire.js" */
/** @import { PaneProps } from "./panes.js" */

const SHOWN = 300;
// The text of these kinds of event is a message of the server, and not an agent's words or a name.
const WORDED_BY_SERVER = ["failed", "pending", "api_retry", "unpriced"];

/** @param {string[]} keys @param {string} otherwise */
function firstOf(keys, otherwise) {
  const key = /** @type {keyof typeof SWARM_STRINGS | undefined} */ (keys.find((one) => one in SWARM_STRINGS));
  return key ? s(key) : otherwise;
}

/** @param {RunEvent} event */
function detailOf({ kind, text }) {
  if (kind === "action") return firstOf([text === "resume" ? "start" : text], text);
  return WORDED_BY_SERVER.includes(kind) ? translated(text) : text;
}

/** @param {RunEvent} event */
function verbOf({ kind }) {
  return firstOf([`event.${kind}`, `node.${kind}`], kind);
}

/** @param {PaneProps} props */
export function Log({ followed, nameFor, choose }) {
  const [query, setQuery] = useState("");
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  const isAtEnd = !list.current || list.current.scrollHeight - list.current.scrollTop - list.current.clientHeight < 20;
  useLayoutEffect(() => {
    if (isAtEnd) list.current?.scrollTo(0, list.current.scrollHeight);
  });
  const wanted = query.trim().toLowerCase();
  const found = followed.events.value.filter(
    (event) =>
      !wanted || [nameFor(event.node_id), verbOf(event), detailOf(event)].join(" ").toLowerCase().includes(wanted),
  );
  const lines = found.slice(-SHOWN).map((event) => {
    const { number, time, node_id: node, kind } = event;
    return h(
      "p",
      { key: number },
      h("time", null, zone.time(Date.parse(time))),
      h(
        "span",
        null,
        node && plainButton({ onClick: () => choose({ node }) }, nameFor(node)),
        " ",
        h("span", { class: `verb is-${kind}` }, verbOf(event)),
        " ",
        detailOf(event),
      ),
    );
  });
  const note = found.length > SHOWN ? s("log.older", { count: found.length - SHOWN }) : !found.length && s("log.none");
  return [
    h(
      "div",
      { class: "node-head" },
      textField(query, setQuery, { type: "search", "aria-label": s("log.find"), placeholder: s("log.find") }),
    ),
    h("div", { class: "run-pane run-log", tabIndex: 0, ref: list }, note && h("div", { class: "note" }, note), lines),
  ];
}
