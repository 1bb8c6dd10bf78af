// The entry point of all that acts on a session. The board's cards and the session's page both draw it.

import { t } from "../../base/i18n.js";
import { isStuck } from "../../base/status.js";
import { icon } from "../../ui/icons.js";
import { h, useRef } from "../../vendor/preact.js";
import { useActions } from "./actions.js";
import { actButton, useArmed } from "./buttons.js";
import { Composer } from "./composer.js";
import { commentsOf, key } from "./kept.js";
import { Prompt } from "./prompt.js";

/** @import { Held, Listing, Pending } from "../../base/wire.js" */
/** @import { Controls, ControlsProps } from "../../state/controls.js" */
/** @import { Act } from "./actions.js" */

/** @param {Pending} pending @returns {pending is Pending & {held: Held}} */
function isHeld(pending) {
  return Boolean(pending.held);
}

/** @param {{listing: Listing, request: string, act: Act}} props */
function Retry({ listing: { facts }, request, act }) {
  const isArmed = useArmed(request);
  const text = t("stall.line", { request: facts.request });
  const run = () => act({ action: "retry", agent_id: facts.agent_id, request_id: request, text });
  return h(
    "div",
    { class: "acts retry" },
    actButton({ look: "is-main", disabled: !isArmed, run }, icon("restart"), t("control.retry")),
    h("span", { class: "note" }, t("control.retry.keeps")),
  );
}

/** @param {ControlsProps} props */
function View({ listing, now, place, isCard, returnFocus }) {
  const { run_id: runId, control, controllable, status } = listing;
  const [send, note] = useActions(runId, now);
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  if (!control) return null;
  const failure = note && h("p", { class: "action-note", role: "alert" }, icon("info"), note);
  if (!(controllable && key.value)) {
    const how = controllable ? t("control.key") : [t("control.connect"), " ", h("code", null, "watcher connect")];
    const isWanted = !isCard || isStuck(status);
    return (isWanted || note) && h("div", { class: "controls" }, failure, isWanted && h("p", { class: "note" }, how));
  }
  /** The control that has the focus is about to go. @type {Act} */
  const act = (action) => {
    if (element.current?.querySelector(":focus-visible")) returnFocus(element.current);
    return send(action);
  };
  const [pending, ...others] = listing.pending.filter(isHeld);
  const { request_id: request } = control;
  return h(
    "div",
    { class: "controls", ref: element },
    pending &&
      h(Prompt, {
        key: `${pending.id} ${JSON.stringify(pending.input)}`,
        runId,
        pending,
        others: others.length,
        place,
        act,
      }),
    request && h(Retry, { listing, request, act }),
    failure,
    h(Composer, { runId, control, act: send }),
  );
}

/** @type {Controls} */
export const controls = {
  commentsOf,
  View,
  key: () => key.value,
  takeKey(given) {
    key.value = given;
  },
  useActions,
  showsPrompt: (listing) => Boolean(key.value) && listing.pending.some(isHeld),
  offersRetry: (listing) => Boolean(key.value && listing.control?.request_id),
};
