// This hook asks the history a question, and asks again whenever the history changes or a new day begins.

import { paced } from "../../base/pace.js";
import { seconds } from "../../base/ticks.js";
import { calendar } from "../../base/zone.js";
import { computed, useLayoutEffect, useMemo, useState } from "../../vendor/preact.js";

/** @import { Messages, Replies } from "../../base/wire.js" */
/** @import { RequestName } from "../../sources/source.js" */
/** @import { BoardState } from "../../state/board.js" */

const REST_MS = 300;
// The server's clock decides what `today` means, and may be a little behind this one.
const CLOCK_SLACK_MS = 10_000;

const day = computed(() => {
  seconds.watch();
  return calendar.isoDay(Date.now() - CLOCK_SLACK_MS);
});

/**
 * Gives the latest answer, which stays until the next has come. `isPartial` says that not all logs had been read for it.
 * @template {RequestName} N @param {BoardState} board @param {N} type @param {Messages[N] | null} given null does not ask yet
 */
export function useAnswer(board, type, given) {
  const key = JSON.stringify(given);
  const { revision } = board.history;
  const isIndexing = () => board.history.indexing !== null;
  /** @typedef {{key?: string, answer?: Replies[N], error?: string, isPartial?: boolean}} State */
  const [state, setState] = useState(/** @type {State} */ ({}));
  const asking = useMemo(() => {
    const controller = new AbortController();
    const { signal } = controller;
    async function ask() {
      if (!given) return;
      try {
        const wasIndexing = isIndexing();
        const answer = await board.socket.ask(type, given, { signal });
        setState({ key, answer, isPartial: wasIndexing || isIndexing() });
      } catch (error) {
        if (!signal.aborted) setState({ key, error: /** @type {Error} */ (error).message });
      }
    }
    return { controller, refresh: paced(ask, REST_MS) };
  }, [key]);
  useLayoutEffect(() => () => asking.controller.abort(), [asking]);
  useLayoutEffect(() => asking.refresh(), [asking, revision, isIndexing(), day.value]);
  return {
    answer: state.answer,
    error: state.error,
    isStale: state.key !== key,
    isPartial: state.isPartial || isIndexing(),
  };
}
