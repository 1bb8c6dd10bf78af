// This module lists, previews and uploads a design's reference files, or the files of a run's workspace.

import { compact } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { withCode } from "../../sources/access.js";
import { plainButton } from "../../ui/controls.js";
import { showSheet } from "../../ui/dialog.js";
import { saveAs } from "../../ui/files.js";
import { icon } from "../../ui/icons.js";
import { partViews } from "../../ui/part.js";
import { h, useLayoutEffect, useState } from "../../vendor/preact.js";
import { Refused, usePolling } from "./api.js";
import { action, agrees, chooseFiles, dropTarget, group, tool } from "./fields.js";
import { s } from "./translation.js";

/** @import { ComponentChildren } from "preact" */
/** @import { SwarmApi } from "./api.js" */

/** @typedef {{path: string, size: number}} Listed */

// swarm/workspace.py has the same figure.
const MAX_BYTES = 50 << 20;
// With more files than this, folders begin closed.
const FEW = 40;

/** @param {string} path */
function encoded(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** @param {File[]} files */
export function checkSizes(files) {
  const large = files.find(({ size }) => size > MAX_BYTES);
  if (large) throw new Error(s("file.large", { name: large.name }));
}

/** @param {SwarmApi} api @param {string} owner is the route of a swarm or of an execution @param {File[]} files */
export async function upload(api, owner, files) {
  checkSizes(files);
  for (const file of files) {
    const path = `${owner}/files/${encoded(file.name)}`;
    try {
      await api.ask("PUT", path, file);
    } catch (error) {
      if (!(error instanceof Refused && error.status === 409)) throw error;
      if (await agrees(s("file.replace", { name: file.name }), s("replace")))
        await api.ask("PUT", `${path}?replace`, file);
    }
  }
}

/** @param {{rows: string[][], is_cut: boolean}} table */
function tableOf({ rows: [head = [], ...rows], is_cut: isCut }) {
  const row = (/** @type {string} */ tag, /** @type {string[]} */ cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h(cell ? tag : "td", null, cell)),
    );
  const table = h(
    "table",
    null,
    h("thead", null, row("th", head)),
    h(
      "tbody",
      null,
      rows.map((cells) => row("td", cells)),
    ),
  );
  return [
    h("div", { class: "markdown preview-table", tabIndex: 0 }, table),
    isCut && h("p", { class: "note" }, s("file.cut")),
  ];
}

/** @param {{api: SwarmApi, owner: string, path: string}} props */
function Preview({ api, owner, path }) {
  const [shown, setShown] = useState(/** @type {any} */ ({ words: t("loading") }));
  const fetchPage = (page = 0) => api.ask("GET", `${owner}/previews/${encoded(path)}?page=${page}`);
  async function load() {
    const first = await fetchPage();
    return first.is_framed ? { frame: await withCode(`${owner}/frames/${encoded(path)}`) } : first;
  }
  useLayoutEffect(() => void load().then(setShown, ({ message }) => setShown({ words: message })), []);
  if (shown.part) return partViews([shown.part], async ({ page }) => ({ parts: [(await fetchPage(page)).part] }));
  if (shown.rows) return tableOf(shown);
  if (shown.image) return h("img", { src: shown.image, alt: path });
  if (shown.frame) return h("iframe", { sandbox: "", title: path, src: shown.frame });
  return h("p", { class: "empty" }, shown.words ?? s(shown.is_not_unicode ? "file.encoding" : "file.binary"));
}

/** @param {SwarmApi} api @param {string} owner @param {string} path */
function showFile(api, owner, path) {
  const save = async () => saveAs(await api.ask("GET", `${owner}/files/${encoded(path)}`), path.split("/").pop() ?? "");
  const download = h("div", { class: "buttons" }, action(s("file.download"), save, { symbol: "download" }));
  showSheet("sheet file-sheet", path, () => [h(Preview, { api, owner, path }), download]);
}

/** @param {{name: string, isOpen: boolean, content: () => ComponentChildren}} props */
function Folder({ name, isOpen, content }) {
  const [open, setOpen] = useState(isOpen);
  const head = plainButton(
    { "aria-expanded": open, onClick: () => setOpen(!open) },
    icon(open ? "down" : "chevron"),
    h("span", { class: "words" }, name),
  );
  return h("li", null, h("div", { class: "file-line" }, head), open && content());
}

/**
 * @param {Listed[]} files
 * @param {number} depth
 * @param {(file: Listed) => ComponentChildren} line
 * @returns {ComponentChildren}
 */
function tree(files, depth, line) {
  const folders = Map.groupBy(files, ({ path }) => path.split("/").slice(depth, -1)[0] ?? "");
  const inner = [...folders].filter(([name]) => name);
  return h(
    "ul",
    { class: "file-tree" },
    inner.map(([name, own]) =>
      h(Folder, { key: name, name, isOpen: files.length <= FEW, content: () => tree(own, depth + 1, line) }),
    ),
    folders.get("")?.map((file) => h("li", { key: file.path }, line(file))),
  );
}

/** @param {{api: SwarmApi, owner: string, canChange: boolean, stamp?: unknown, children?: ComponentChildren}} props */
export function Files({ api, owner, canChange, stamp, children }) {
  const [files, setFiles] = useState(/** @type {Listed[]} */ ([]));
  const refresh = async () => setFiles((await api.ask("GET", `${owner}/files`)).files);
  usePolling(refresh, 3000, [owner, stamp]);
  const add = (/** @type {File[]} */ chosen) => upload(api, owner, chosen).finally(refresh);
  const line = (/** @type {Listed} */ { path, size }) =>
    h(
      "div",
      { class: "file-line" },
      plainButton(
        { onClick: () => showFile(api, owner, path), title: `${path} · ${compact(size)}B` },
        icon("file"),
        h("span", { class: "words" }, path.split("/").pop()),
      ),
      canChange &&
        !children &&
        tool("cross", s("delete.named", { name: path }), () =>
          api.ask("DELETE", `${owner}/files/${encoded(path)}`).then(refresh),
        ),
    );
  return h(
    "div",
    { class: "drop-target", ...(canChange && dropTarget(add)) },
    group(
      s("files"),
      canChange && tool("plus", s("files.add"), () => chooseFiles(add)),
      tree(files, 0, line),
      canChange && !files.length && h("p", { class: "drop-hint" }, s("files.drop")),
      children,
    ),
  );
}
