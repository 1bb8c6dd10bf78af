import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";

/** Opens a Socket on a stand-in for the browser's WebSocket, and gives both. */
async function opened(context) {
  let wire;
  context.mock.timers.enable();
  globalThis.window = globalThis;
  globalThis.addEventListener = () => {};
  globalThis.navigator ??= { language: "en", languages: ["en"] };
  globalThis.location = { origin: "http://127.0.0.1" };
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    sent = [];
    constructor() {
      wire = this;
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
  };
  const { Socket } = await import("../../web/sources/socket.js");
  const socket = new Socket();
  wire.onopen();
  return { socket, wire };
}

test("an answered request is not kept by its signal", async (context) => {
  const { socket, wire } = await opened(context);
  const { signal } = new AbortController();
  const answer = socket.ask("search", {}, { signal });
  wire.onmessage({ data: JSON.stringify([{ id: wire.sent.at(-1).id, type: "search", content: {} }]) });
  await answer;
  assert.deepEqual(getEventListeners(signal, "abort"), []);
});

test("a request that waits its turn is sent when those before it are cancelled", async (context) => {
  const { socket, wire } = await opened(context);
  const controller = new AbortController();
  const cancelled = Array.from({ length: 32 }, () => socket.ask("search", {}, controller));
  socket.ask("usage", {});
  controller.abort();
  await Promise.allSettled(cancelled);
  assert.ok(wire.sent.some(({ type }) => type === "usage"));
});
