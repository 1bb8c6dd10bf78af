// The player's bar has the controls and the clock of a replay.

import { elapsed } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { zone } from "../../base/zone.js";
import { SPEEDS } from "../../state/replay-clock.js";
import { button, iconButton } from "../../ui/controls.js";
import { showFailure } from "../../ui/toast.js";
import { h, useLayoutEffect, useMemo, useRef } from "../../vendor/preact.js";

/** @import { StringKey } from "../../base/i18n.js" */
/** @import { Player } from "../../state/player.js" */
/** @import { IconName } from "../../ui/icons.js" */

const SKIP_NOTE_MS = 1500;

/**
 * Gives a ref for an element that may go while the keyboard is in it.
 * @param {() => void} returnFocus puts the keyboard elsewhere
 */
function useFocusReturn(returnFocus) {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const element = ref.current;
    return () => {
      if (element?.contains(document.activeElement)) returnFocus();
    };
  }, []);
  return ref;
}

/** @param {Player} player */
function controls(player) {
  const { clock } = player;
  /** @param {IconName} symbol @param {StringKey} key @param {string} shortcut @param {() => unknown} onClick */
  const control = (symbol, key, shortcut, onClick) => iconButton({ symbol, label: t(key), shortcut, onClick });
  const speeds = [...new Set([...SPEEDS, clock.speed])].sort((a, b) => a - b);
  return [
    h(
      "div",
      { class: "transport" },
      control("restart", "replay.restart", "0", () => player.change({ at: clock.extent.start, playing: true })),
      control("previous", "prompt.previous", "K", () => player.toPrompt(-1).catch(showFailure)),
      control("back", "replay.back", "←", () => player.step(-1).catch(showFailure)),
      iconButton({
        class: "button square primary",
        symbol: clock.playing ? "pause" : "play",
        label: t(clock.playing ? "replay.pause" : "replay.play"),
        shortcut: t("key.space"),
        onClick: () => player.toggle(),
      }),
      control("chevron", "replay.forward", "→", () => player.step(1).catch(showFailure)),
      control("next", "prompt.next", "J", () => player.toPrompt(1).catch(showFailure)),
    ),
    h(
      "select",
      {
        "aria-label": t("replay.speed"),
        value: String(clock.speed),
        onChange: (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) =>
          player.change({ speed: Number(currentTarget.value) }),
      },
      speeds.map((speed) => h("option", { key: speed, value: String(speed) }, `${speed}×`)),
    ),
    h(
      "label",
      { class: "check" },
      h("input", {
        type: "checkbox",
        checked: clock.skipping,
        onChange: () => player.change({ skipping: !clock.skipping }),
      }),
      t("replay.skip"),
    ),
  ];
}

/**
 * `isLive` says that the session goes on during the replay.
 * @param {{player: Player, isLive: boolean, leave: () => void, returnFocus: () => void}} props
 */
export function PlayerBar({ player, isLive, leave, returnFocus }) {
  const clock = player.watchedClock;
  const skipped = clock.playing ? clock.skipped(SKIP_NOTE_MS) : 0;
  const left = player.atEnd ? t("replay.end") : t("replay.left", { time: elapsed(clock.until(clock.extent.end)) });
  return h(
    "div",
    { ref: useFocusReturn(returnFocus), class: "player", role: "group", "aria-label": t("replay") },
    // The clock moves in every frame; these do not.
    useMemo(() => controls(player), [player, clock.playing, clock.speed, clock.skipping]),
    h(
      "div",
      { class: "player-clock" },
      h("span", { class: "player-time" }, zone.time(clock.position) || elapsed(clock.position)),
      h("span", { class: "player-left" }, left),
      skipped > 0 && h("span", { class: "tag" }, t("replay.skipped", { time: elapsed(skipped) })),
    ),
    button({ label: t(isLive ? "replay.live" : "replay.leave"), symbol: "tail", onClick: leave }),
  );
}
