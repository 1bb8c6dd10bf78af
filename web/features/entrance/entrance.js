// Gets the page let in: by what its address holds, by the token that it has kept, or by one that is typed.

import { translator } from "../../base/i18n.js";
import { askForAccess } from "../../sources/access.js";
import { icon } from "../../ui/icons.js";
import { h, render, useState } from "../../vendor/preact.js";

const words = translator({
  title: ["agent-watcher needs its token", "agent-watcher 需要令牌"],
  how: [
    "Open the address that watcher printed in its terminal, or paste it here.",
    "请打开 watcher 在终端里显示的地址，或将其粘贴到此处。",
  ],
  token: ["Token", "令牌"],
  open: ["Open", "打开"],
  refused: ["That is not this server's token.", "这不是此服务器的令牌。"],
  unreachable: ["The server does not answer. Is watcher still running?", "服务器没有响应。watcher 还在运行吗？"],
});

/** Nothing secret stays in the address, from where it would be copied or bookmarked. */
function takeFromAddress() {
  const address = new URL(location.href);
  const [token, code] = ["token", "code"].map((name) => address.searchParams.get(name) ?? "");
  for (const name of token || code ? ["token", "code"] : []) address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
  return { token, code };
}

/** @param {{onOpen: (key: string) => void}} props */
function Locked({ onOpen }) {
  const [fault, setFault] = useState("");
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onSubmit(event) {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("token")).trim().toWellFormed();
    const token = typed.match(/token=([^&\s]+)/)?.[1] ?? typed;
    const access = await askForAccess({ token });
    if (access === "key" || access === "token") onOpen(access === "key" ? token : "");
    else setFault(words(access));
  }
  const field = h("input", { name: "token", "aria-label": words("token"), autocomplete: "off", required: true });
  return h(
    "main",
    { class: "locked" },
    h("span", { class: "home" }, icon("logo")),
    h("h1", null, words("title")),
    h("p", { class: "note" }, words("how")),
    h("form", { onSubmit }, field, h("button", { class: "button primary" }, words("open"))),
    fault && h("p", { class: "is-failed", role: "alert" }, fault),
  );
}

/**
 * Resolves once the page is let in, with the control key if it was given that.
 * @param {HTMLElement} root @param {string} runId the session that it is about to open, if any @returns {Promise<string>}
 */
export async function enter(root, runId) {
  const { token, code } = takeFromAddress();
  let access = await askForAccess({ token, code, run_id: runId });
  if (access === "refused" && token) access = await askForAccess();
  if (access !== "refused") return access === "key" ? token : "";
  /** @type {PromiseWithResolvers<string>} */
  const opened = Promise.withResolvers();
  // The printed address may be opened in another tab meanwhile.
  const onStorage = async () => (await askForAccess()) === "token" && opened.resolve("");
  addEventListener("storage", onStorage);
  render(h(Locked, { onOpen: opened.resolve }), root);
  return opened.promise.finally(() => removeEventListener("storage", onStorage));
}
