// A notification opens this screen. It shows the one prompt that its link names, and never moves on by itself: a tap
// that was meant for one prompt cannot land on the next.

import { lastName } from "../../base/format.js";
import { t, translator } from "../../base/i18n.js";
import { hasKeysFor, useActions } from "../../features/control/actions.js";
import { Asked } from "../../features/control/asked.js";
import { failureNote } from "../../features/control/inputs.js";
import { pairingButton } from "../../features/control/pairing.js";
import { Prompt } from "../../features/control/prompt.js";
import { pairingAddress } from "../../features/entrance/entrance.js";
import { sessionPath } from "../../state/address.js";
import { ANSWER_STRINGS } from "../../strings/answer.js";
import { inPage } from "../../ui/controls.js";
import { h, useLayoutEffect, useState } from "../../vendor/preact.js";

/** @import { Held, Listing, Pending } from "../../base/wire.js" */
/** @import { Act } from "../../features/control/actions.js" */
/** @import { Shared } from "../page.js" */

/** @typedef {keyof typeof ANSWER_STRINGS} Words */

const say = translator(ANSWER_STRINGS);

/** @param {Listing | undefined} listing */
function heldPrompts(listing) {
  return /** @type {(Pending & {held: Held})[]} */ (listing?.pending.filter(({ held }) => held) ?? []);
}

/** Gives a value that changes whenever the screen comes into sight or is turned, which moves its buttons. */
function useSighting() {
  const [count, setCount] = useState(0);
  useLayoutEffect(() => {
    const advance = () => setCount((before) => before + 1);
    const stop = new AbortController();
    for (const name of ["visibilitychange", "orientationchange"])
      addEventListener(name, advance, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return count;
}

/** Says why there is no prompt to show. @param {Listing | undefined} listing @param {boolean} isListed @returns {Words} */
function absence(listing, isListed) {
  if (!listing) return isListed ? "gone" : "loading";
  if (listing.cause === "unreachable") return "unreachable";
  return listing.status === "needs_you" && !heldPrompts(listing).length ? "elsewhere" : "over";
}

/** @param {Shared & {runId: string, promptId: string}} props */
function Screen({ workspace, board, runId, promptId }) {
  const [outcome, setOutcome] = useState(/** @type {Words | null} */ (null));
  const sighting = useSighting();
  const listing = board.all.find(({ run_id }) => run_id === runId);
  const machine = listing?.machine;
  const [send, note] = useActions(runId, () => board.socket.now(), machine);
  const pending = outcome ? undefined : heldPrompts(listing).find(({ id }) => id === promptId);

  /** @type {Act} */
  async function act(action) {
    const isTaken = await send(action);
    if (isTaken) setOutcome(/** @type {Words} */ (action.action));
    return isTaken;
  }
  /** @param {string} href @param {string} words */
  const link = (href, words, look = "act") =>
    h("a", { class: look, href, onClick: inPage(() => workspace.go(href)) }, words);

  function content() {
    if (!pending) {
      const [next] = board.sorted.flatMap((one) =>
        heldPrompts(one)
          .filter(({ id }) => one.run_id !== runId || id !== promptId)
          .map(({ id }) => `${sessionPath(one.run_id)}/answer?${new URLSearchParams({ prompt: id })}`),
      );
      // These links keep clear of where the buttons were, so that a second tap hits nothing.
      return h(
        "div",
        { class: "answer-outcome" },
        h("p", { role: "status" }, say(outcome ?? absence(listing, board.roots !== null))),
        next && link(next, say("next")),
        link(sessionPath(runId), say("session")),
      );
    }
    const others = heldPrompts(listing).length - 1;
    if (hasKeysFor(machine)) {
      const place = `${sighting} ${board.socket.state.value} ${others}`;
      return h(Prompt, { key: JSON.stringify(pending.input), runId, machine, pending, others, place, act });
    }
    const pairing = h("a", { class: "act is-main", href: pairingAddress() }, say("pair"));
    const here = isSecureContext ? [h("p", null, say("unpaired")), pairing] : h("p", null, t("control.https"));
    const how = machine && workspace.controls?.key() ? pairingButton(machine) : here;
    return h("div", { class: "asked" }, h(Asked, { pending, others }), h("div", { class: "acts" }, how));
  }

  const title = listing && listing.title !== runId ? listing.title : say("untitled");
  const where = [listing && lastName(listing.project), listing?.machine].filter(Boolean).join(" · ");
  return h(
    "div",
    { class: "answer" },
    h("header", null, h("p", { class: "facts words" }, where), h("h1", null, link(sessionPath(runId), title, "link"))),
    failureNote(note),
    h("div", { class: "controls" }, content()),
  );
}

/** @param {Shared} props */
export function Page({ workspace, board }) {
  const runId = workspace.location.params.session ?? "";
  const promptId = workspace.query.get("prompt") ?? "";
  return h(Screen, { key: `${runId} ${promptId}`, workspace, board, runId, promptId });
}
