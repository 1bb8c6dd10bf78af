// This is the entry point of all that acts on a session. The board's cards and the session's page both draw it.

import { t } from "../../base/i18n.js";
import { isStuck } from "../../base/status.js";
import { icon } from "../../ui/icons.js";
import { h, useRef } from "../../vendor/preact.js";
import { hasKeysFor, useActions } from "./actions.js";
import { Composer } from "./composer.js";
import { actButton, failureNote, useArmed } from "./inputs.js";
import { pairingButton } from "./pairing.js";
import { Prompt } from "./prompt.js";
import { Resume } from "./resume.js";
import { commentsOf, key } from "./tab-storage.js";

/** @import { Held, Listing, Pending, Steering } from "../../base/wire.js" */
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

/**
 * Says how to make a session controllable, but advises only what would help.
 * @param {Listing} listing @param {Steering} control
 */
function howToConnect({ front_end: frontEnd, terminal, status, machine }, { is_installed: isInstalled, obstacle }) {
  if (obstacle) return t(`obstacle.${obstacle}`, { machine });
  if (frontEnd !== "terminal") return status !== "needs_you" && t("control.no.terminal");
  if (!isInstalled)
    return [t(machine ? "remote.connect" : "control.connect", { machine }), " ", h("code", null, "watcher connect")];
  return terminal || machine ? [t("control.reload"), " ", h("code", null, "/reload-plugins")] : t("control.far");
}

/** @param {ControlsProps} props */
function View({ listing, now, place, isCard, returnFocus }) {
  const { run_id: runId, control, controllable, status, machine } = listing;
  const [send, note] = useActions(runId, now, machine);
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  if (!control) return null;
  const failure = failureNote(note);
  const [pending, ...others] = listing.pending.filter(isHeld);
  const isElsewhere = status === "needs_you" && !pending;
  // On a session's page, the banner above says where.
  const where = isElsewhere && [t("control.elsewhere"), " ", isCard && t(`waiting.${listing.front_end}`), " "];
  if (controllable && machine && key.value && !hasKeysFor(machine)) {
    const pairing = h(
      "div",
      { class: "acts unpaired" },
      pairingButton(machine),
      h("span", { class: "note" }, t("remote.unpaired")),
    );
    return (!isCard || isStuck(status) || note) && h("div", { class: "controls" }, failure, pairing);
  }
  if (!(controllable && key.value)) {
    const how = controllable
      ? !isElsewhere && t(isSecureContext ? "control.key" : "control.https")
      : howToConnect(listing, control);
    const words = (!isCard || isStuck(status)) && h("p", { class: "note" }, where, how);
    return (words || note) && h("div", { class: "controls" }, failure, words);
  }
  /** The control that has the focus is about to go. @type {Act} */
  const act = (action) => {
    if (element.current?.querySelector(":focus-visible")) returnFocus(element.current);
    return send(action);
  };
  const { request_id: request } = control;
  return h(
    "div",
    { class: "controls", ref: element },
    pending &&
      h(Prompt, {
        key: `${pending.id} ${JSON.stringify(pending.input)}`,
        runId,
        machine,
        pending,
        others: others.length,
        place,
        act,
      }),
    where && h("p", { class: "note" }, where),
    request && h(Retry, { listing, request, act }),
    failure,
    h(Composer, { runId, program: listing.program, control, act: send }),
  );
}

/** @type {Controls} */
export const controls = {
  commentsOf,
  View,
  Resume,
  key: () => key.value,
  takeKey(given) {
    key.value = given;
  },
  useActions,
  hasKeysFor,
  showsPrompt: (listing) => hasKeysFor(listing.machine) && listing.pending.some(isHeld),
  offersRetry: (listing) => hasKeysFor(listing.machine) && Boolean(listing.control?.request_id),
};
