// A recording is the source of an exported page: it answers the page's requests from the data in the file.

import { bisect } from "../../base/bisect.js";
import { RecordedBodies } from "./bodies.js";
import * as changes from "./changes.js";
import { dueBy, readLines } from "./lines.js";
import { RecordedMoment } from "./moment.js";
import * as paging from "./paging.js";
import * as panels from "./panels.js";
import * as reading from "./reading.js";

/** @import { Event, Messages, Replies, SessionRequestName } from "../../base/wire.js" */
/** @import { RequestName, Source } from "../source.js" */

/** @typedef {{[N in SessionRequestName]: (moment: RecordedMoment, given: Messages[N]) => Replies[N]}} Answers */

const FRAMES_PER_BATCH = 500;
const ENVELOPE = { run_id: null, agent_id: "main", timestamp: null };

/**
 * Gives the events with which a subscription would begin at this moment.
 * @param {RecordedMoment} moment @returns {Event[]}
 */
function opening(moment) {
  const { agents, status } = moment.reducer;
  return [
    { ...ENVELOPE, type: "topology_created", content: { agents: moment.inStartOrder(agents.all) } },
    { ...ENVELOPE, type: "snapshot", content: { nodes: paging.snapshot(moment), partial: false } },
    { ...ENVELOPE, type: "status", content: /** @type {NonNullable<typeof status>} */ (status) },
  ];
}

/** @param {RecordedMoment} moment @returns {Replies["play"]} */
function play({ lines, at }) {
  const first = dueBy(lines.frame, at);
  const timed = dueBy(lines.frame, Number.MAX_VALUE);
  const frames = lines.frame.slice(first, Math.min(first + FRAMES_PER_BATCH, timed));
  return {
    frames: frames.map(({ due, events }) => [Number(due), events]),
    until: frames.at(-1)?.due ?? at,
    ended: first + frames.length >= timed,
  };
}

/**
 * tests/export/test_parity.py holds each of these answers against the server's.
 * @implements {Source}
 */
export class Recording {
  live = false;
  #moment;
  /** @type {Answers} */
  #answers;

  /** @param {string} text */
  constructor(text) {
    const lines = readLines(text);
    const bodies = new RecordedBodies(lines);
    this.head = lines.head[0];
    const { overview, steps } = this.head;
    this.#moment = new RecordedMoment(lines);
    this.#answers = {
      window: paging.threadPage,
      filtered: paging.filteredPage,
      nearest: paging.nearest,
      node: (moment, { node_id }) => ({ node: moment.card(node_id) }),
      counts: paging.counts,
      agent: (moment, { agent_id }) => ({ tools: paging.tally(paging.toolNames(moment.thread(agent_id))) }),
      body: (moment, given) => bodies.body(moment, given),
      text: (moment, given) => bodies.text(moment, given),
      find: (moment, given) => bodies.find(moment, given),
      overview: (_, { waits }) => ({ ...overview, waits: waits ? overview.waits : [] }),
      ...panels,
      ...changes,
      ...reading,
      conversation: (moment, given) => reading.conversation(moment, given, bodies),
      seek: (moment) => ({ events: opening(moment) }),
      play,
      step: ({ at }, { direction = 1 }) => ({
        at: steps[bisect(steps, (step) => step <= at) - (direction < 0 ? 2 : 0)] ?? null,
      }),
    };
  }

  now() {
    return this.head.overview.end;
  }

  /** @param {string} _runId @param {(events: Event[]) => void} onEvents */
  follow(_runId, onEvents) {
    queueMicrotask(() =>
      onEvents([...opening(this.#moment.moveTo(Infinity)), { ...ENVELOPE, type: "session", content: this.head.about }]),
    );
  }

  unfollow() {}

  /** @template {RequestName} N @param {N} type @param {Messages[N]} given @returns {Promise<Replies[N]>} */
  async ask(type, given) {
    /** @type {(moment: any, given: any) => any} */
    const answer = this.#answers[/** @type {SessionRequestName} */ (type)];
    const at = ("at" in given ? given.at : null) ?? Infinity;
    // These two need no cards, and a replay that asks for them must not lose its place.
    if (type === "overview" || type === "alerts") return answer({ lines: this.#moment.lines, at }, given);
    return answer(this.#moment.moveTo(at), given);
  }
}
