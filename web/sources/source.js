// These types describe a source, which is where a session's data comes from: the socket, or an exported file.

/** @import { EarlyReplies, Event, Messages, Replies } from "../base/wire.js" */

/** @typedef {keyof Replies} RequestName */

/**
 * @template {RequestName} N
 * @typedef {object} AskOptions
 * @property {AbortSignal} [signal]
 * @property {(early: N extends keyof EarlyReplies ? EarlyReplies[N] : never) => void} [onMore]
 */

/**
 * @typedef {object} Source
 * @property {boolean} live
 * @property {() => number} now the time on the server's clock
 * @property {(runId: string, onEvents: (events: Event[]) => void) => void} follow begins with a snapshot
 * @property {(runId: string) => void} unfollow
 * @property {<N extends RequestName>(type: N, given: Messages[N], options?: AskOptions<N>) => Promise<Replies[N]>} ask
 */
export {};
