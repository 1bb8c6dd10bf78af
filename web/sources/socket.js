// The socket is the page's one connection to the server. It carries requests, sessions' events and the board.

import { t } from "../base/i18n.js";
import { refusal } from "../base/refusal.js";
import { wellFormedJson } from "../base/values.js";
import { toast } from "../ui/toast.js";
import { signal } from "../vendor/preact.js";
import { askForAccess, deviceKey, onPairedElsewhere, socketProtocols } from "./access.js";
import { translatedRefusal } from "./refusal-words.js";

/** @import { BoardChange, Event, Messages, Replies } from "../base/wire.js" */
/** @import { AskOptions, RequestName, Source } from "./source.js" */

const PING_MS = 3000;
const SILENCE_MS = 6000;
const RETRY_MS = [100, 300, 600, 1000];
// A difference between the two clocks that is smaller than this is put down to the network.
const SAME_CLOCK_MS = 2000;
// This stays well below the 64 requests that the server takes at once.
const AT_ONCE = 32;

/** @typedef {"connecting" | "live" | "lost" | "token"} State */
/** @typedef {{[N in keyof Messages]: {type: N} & Messages[N]}[keyof Messages]} Message */

/**
 * @typedef {object} Request
 * @property {Message} message
 * @property {boolean} sent
 * @property {(content: any) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {(content: any) => void} [onMore]
 */

/**
 * The socket reconnects by itself, and resumes each session from its cursor.
 * @implements {Source}
 */
export class Socket {
  live = true;
  state = signal(/** @type {State} */ ("connecting"));
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {cursor?: string, onEvents: (events: Event[]) => void}>} */
  #followed = new Map();
  /** @type {Map<number, Request>} */
  #requests = new Map();
  #openedWith = "";
  #lastId = 0;
  #failures = 0;
  /** This is when the unanswered ping was sent, or 0 if the server has been heard since. */
  #pinged = 0;
  #offset = 0;
  /** @type {{limit: number, onChange: (change: BoardChange) => void} | null} */
  #board = null;

  constructor() {
    this.#connect();
    // A socket must end when its device is revoked, so one that the token has opened is opened again by the key.
    deviceKey.subscribe((key) => {
      if (key && key !== this.#openedWith) this.#lose();
    });
    onPairedElsewhere(askForAccess);
    setInterval(() => this.#checkAlive(), PING_MS);
    for (const name of ["online", "visibilitychange"]) addEventListener(name, () => this.#checkAlive());
  }

  now() {
    return Date.now() + this.#offset;
  }

  #connect() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`, socketProtocols());
    this.#socket = socket;
    this.#openedWith = deviceKey.peek();
    this.#pinged = Date.now();
    socket.onopen = () => {
      this.#failures = 0;
      this.state.value = "live";
      this.#send({ type: "ping" });
      for (const [run_id, { cursor }] of this.#followed) this.#send({ type: "subscribe", run_id, cursor });
      if (this.#board) this.#send({ type: "board", limit: this.#board.limit });
      this.#sendRequests();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  /** After a laptop's sleep a socket can look open and be dead. */
  #checkAlive() {
    if (!this.#socket) return;
    if (!this.#pinged) {
      this.#pinged = Date.now();
      this.#send({ type: "ping" });
    } else if (Date.now() - this.#pinged >= SILENCE_MS - PING_MS / 2) this.#lose();
  }

  #lose() {
    if (!this.#socket) return;
    this.#socket.onopen = null;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    for (const [id, request] of this.#requests) {
      // A question is asked again, but a stream would repeat what it has given.
      if (request.sent && request.onMore) this.#settle(id)?.reject(refusal({ message: t("connection.lost") }));
      request.sent = false;
    }
    this.state.value = "lost";
    this.#retry();
  }

  /**
   * Probes the server by a plain request before reconnecting. A socket does not say why it was refused, and Firefox
   * delays one by up to a minute after failures.
   */
  async #retry() {
    await new Promise((resume) => setTimeout(resume, RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]));
    const access = await askForAccess();
    if (access === "token") return this.#connect();
    this.state.value = access === "refused" ? "token" : "lost";
    this.#retry();
  }

  /** @param {Message} message */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(wellFormedJson(message));
    return true;
  }

  /** A frame holds one reply, or events of sessions. @param {Event[]} events */
  #receive(events) {
    this.#pinged = 0;
    const [first] = events;
    if (first.id) this.#answer(first.id, first);
    else if (first.type === "board") this.#board?.onChange(first.content);
    else if (first.type === "pong") {
      const offset = Date.parse(first.timestamp ?? "") - Date.now();
      this.#offset = Math.abs(offset) < SAME_CLOCK_MS ? 0 : offset;
    } else {
      for (const [runId, own] of Map.groupBy(events, (event) => event.run_id ?? "")) {
        const followed = this.#followed.get(runId);
        if (!followed) continue;
        followed.cursor = own.at(-1)?.cursor;
        followed.onEvents(own);
      }
    }
  }

  /** @param {number} id @param {Event} event */
  #answer(id, { type, content }) {
    if (type === "error")
      this.#settle(id)?.reject(refusal({ ...content, message: translatedRefusal(content.message) }));
    else if (/** @type {{more?: boolean}} */ (content).more) this.#requests.get(id)?.onMore?.(content);
    else this.#settle(id)?.resolve(content);
  }

  /** Takes a request off the list of open ones, and gives it. @param {number} id */
  #settle(id) {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    return request;
  }

  #sendRequests() {
    for (const request of [...this.#requests.values()].slice(0, AT_ONCE)) {
      if (!request.sent) request.sent = this.#send(request.message);
    }
  }

  /**
   * @template {RequestName} N
   * @param {N} type
   * @param {Messages[N]} given
   * @param {AskOptions<N>} [options]
   * @returns {Promise<Replies[N]>}
   */
  ask(type, given, options = {}) {
    const id = ++this.#lastId;
    if (this.state.peek() === "lost" && navigator.userActivation?.isActive) toast(t("connection.waiting"));
    const cancel = () => {
      const request = this.#settle(id);
      if (request?.sent) this.#send({ type: "cancel", id });
      request?.reject(options.signal?.reason);
    };
    return new Promise((resolve, reject) => {
      options.signal?.throwIfAborted();
      const message = /** @type {Message} */ (/** @type {object} */ ({ ...given, type, id }));
      this.#requests.set(id, { message, sent: false, resolve, reject, onMore: options.onMore });
      options.signal?.addEventListener("abort", cancel);
      this.#sendRequests();
    }).finally(() => {
      // One signal may serve a page's requests all day, and would keep every answer through its listeners.
      options.signal?.removeEventListener("abort", cancel);
      this.#sendRequests();
    });
  }

  /** @param {string} runId @param {(events: Event[]) => void} onEvents */
  follow(runId, onEvents) {
    this.#followed.set(runId, { onEvents });
    this.#send({ type: "subscribe", run_id: runId });
  }

  /** @param {string} runId */
  unfollow(runId) {
    this.#followed.delete(runId);
    this.#send({ type: "unsubscribe", run_id: runId });
  }

  /** @param {number} limit @param {(change: BoardChange) => void} onChange */
  watchBoard(limit, onChange) {
    this.#board = { limit, onChange };
    this.#send({ type: "board", limit });
  }
}
