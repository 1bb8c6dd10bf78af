// This is the entry point of the page that the server gives.

import { zoneChoice } from "../base/zone.js";
import { enter } from "../features/entrance/entrance.js";
import { Socket } from "../sources/socket.js";
import { BoardState } from "../state/board.js";
import { routeAt } from "../state/routes.js";
import { Workspace } from "../state/workspace.js";
import { effect, h, render } from "../vendor/preact.js";
import { notify } from "./notifications.js";
import { Pages } from "./pages.js";
import { showSettings } from "./settings.js";
import { Shell } from "./shell.js";
import { start } from "./start.js";
import { showInTitle } from "./title.js";

start(async (root) => {
  const routes = JSON.parse(document.getElementById("routes")?.textContent ?? "");
  const controlKey = await enter(root, routeAt(routes, location.pathname).params.run_id ?? "");
  const socket = new Socket();
  const { controls } = document.getElementById("controls") ? await import("../features/control/controls.js") : {};
  if (controlKey) controls?.takeKey(controlKey);
  zoneChoice.save = (name) => socket.ask("zone", { name });
  const pages = new Pages();
  /** @type {Workspace} */
  const workspace = new Workspace(socket, routes, (runId) => board.listingOf(runId));
  workspace.controls = controls;
  workspace.showSettings = () => showSettings({ workspace, pages });
  const board = new BoardState(socket, (listing, hasStatusChanged) => {
    if (hasStatusChanged) notify(listing, socket.now(), () => workspace.open(listing.run_id));
    const tab = workspace.find(listing.run_id);
    tab?.takeListing(listing);
    if (tab?.session.about.problem === "unknown") tab.subscribe();
  });
  await pages.load(workspace.location.route);
  workspace.start();
  board.watch();
  render(h(Shell, { socket, workspace, board, pages }), root);
  effect(() => showInTitle(workspace.current, board.all, workspace.heading.value));
  effect(() => {
    const state = socket.state.value;
    if (state !== "connecting") document.documentElement.dataset.connection = state === "live" ? "live" : "lost";
    // A browser never again tries a module that it failed to fetch, and an upgraded server lacks the old ones.
    if (state === "live") pages.load(workspace.location.route).catch(() => location.reload());
  });
});
