// What the pages know of features/control/, which is loaded under --control alone.

/** @import { Signal } from "@preact/signals" */
/** @import { FunctionComponent } from "preact" */
/** @import { Listing } from "../base/wire.js" */

/** @typedef {{path: string, line: number, code: string, words: string}} Comment */
/** @typedef {Signal<Map<string, Comment>>} Comments By the line that each is about. */

/**
 * @typedef {object} ControlsProps
 * @property {Listing} listing
 * @property {() => number} now on the server's clock
 * @property {(from: HTMLElement) => void} returnFocus
 * @property {boolean} [isCard]
 * @property {unknown} [place] changes when the card moves
 */

/**
 * @typedef {object} Controls
 * @property {FunctionComponent<ControlsProps>} View
 * @property {() => string | undefined} key
 * @property {(key: string) => void} takeKey
 * @property {(runId: string) => Comments} commentsOf
 * @property {(runId: string, now: () => number) => [(action: {action: string, text: string}) => Promise<boolean>, string]} useActions
 * @property {(listing: Listing) => boolean} showsPrompt so that the page need not
 * @property {(listing: Listing) => boolean} offersRetry
 */
export {};
