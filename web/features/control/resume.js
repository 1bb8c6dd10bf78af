// This button resumes a session in tmux, and goes to the page that follows its start.

import { t } from "../../base/i18n.js";
import { addressOf } from "../../state/selection.js";
import { icon } from "../../ui/icons.js";
import { h } from "../../vendor/preact.js";
import { hasKeysFor, useSending } from "./actions.js";
import { actButton, failureNote } from "./inputs.js";
import { pairingButton } from "./pairing.js";
import { key } from "./tab-storage.js";

/** @import { ResumeProps } from "../../state/controls.js" */

/** @param {ResumeProps} props */
export function Resume({ session, now, go }) {
  const { machine } = session;
  const [send, note] = useSending("/api/starts", now, machine);
  if (session.live || !key.value) return null;
  async function run() {
    const id = await send({ resume: session.run_id });
    if (id) go(addressOf("/start", { id, machine: machine ?? "" }));
  }
  return h(
    "div",
    { class: "resuming" },
    actButton({ run }, icon("play"), t("start.resume")),
    machine && note && !hasKeysFor(machine) && pairingButton(machine),
    failureNote(note),
  );
}
