// This form pairs the page with the watcher on another machine, by the link or a pairing code of that watcher.

import { t } from "../../base/i18n.js";
import { canStore, isPaired } from "../../sources/access.js";
import { plainButton } from "../../ui/controls.js";
import { showSheet } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { h, useState } from "../../vendor/preact.js";
import { inWords, post } from "./actions.js";
import { failureNote } from "./inputs.js";
import { setMachineKey } from "./machine-keys.js";

/** A printed link holds a key, and a pairing link a code after its `#`. @param {string} pasted */
function secretIn(pasted) {
  const key = pasted.match(/[?&]token=([\w.~-]{1,512})/)?.[1];
  return key ? { key } : { code: pasted.split("#").at(-1)?.trim() };
}

/** @param {{machine: string, done?: () => void}} props */
export function PairingForm({ machine, done }) {
  const [pasted, setPasted] = useState("");
  const [fault, setFault] = useState("");
  const [isBusy, setBusy] = useState(false);

  /** @param {Event} event */
  async function onSubmit(event) {
    event.preventDefault();
    if (!canStore()) return setFault(t("remote.noStorage"));
    const { key = "", code } = secretIn(pasted);
    setBusy(true);
    try {
      const response = await post("/api/machines/pair", { code, name: t("remote.device") }, machine, key);
      const reply = await response.json();
      if (!response.ok) return setFault(inWords(reply, machine));
      setMachineKey(machine, reply.key);
      done?.();
    } catch {
      setFault(t("action.lost", { machine }));
    } finally {
      setBusy(false);
    }
  }

  const field = h("input", {
    type: "text",
    required: true,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    "aria-label": t("remote.secret"),
    placeholder: t("remote.secret"),
    onInput: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) => setPasted(currentTarget.value),
  });
  return h(
    "form",
    { class: "machine-pairing", onSubmit },
    h("p", null, t("remote.how", { machine })),
    h("div", { class: "acts" }, field, h("button", { class: "act is-main", disabled: isBusy }, t("remote.submit"))),
    failureNote(fault),
    h("p", { class: "note" }, t("remote.kept", { machine })),
    isPaired() && h("p", { class: "note" }, t("remote.handed", { machine })),
  );
}

/** @param {string} machine */
export function pairingButton(machine) {
  const title = t("remote.pair", { machine });
  const onClick = () => showSheet("sheet", title, (done) => h(PairingForm, { machine, done }));
  return plainButton({ class: "act", onClick }, icon("link"), title);
}
