// These types describe a page, and what the shell gives it.

/** @import { BoardState } from "../state/board.js" */
/** @import { Route } from "../state/routes.js" */
/** @import { Tab } from "../state/tab.js" */
/** @import { Workspace } from "../state/workspace.js" */

/**
 * A page is a folder here whose page.js exports the component `Page`, and a row of app/routes.json. It is given these.
 * @typedef {{workspace: Workspace, board: BoardState}} Shared
 */
/**
 * @typedef {Shared & {pages: OtherPages, embedded?: Tab}} PageProps
 * `embedded` is the tab to show when the session's page stands within another page.
 */
/**
 * @typedef {object} OtherPages
 * @property {(route: Route) => Promise<void>} load
 * @property {(route: Route) => Page | undefined} of
 */
/**
 * @typedef {import("preact").FunctionComponent<PageProps> &
 *   {Settings?: import("preact").FunctionComponent<Pick<PageProps, "workspace">>}} Page
 * `Settings` is the page's section of the settings sheet.
 */
export {};
