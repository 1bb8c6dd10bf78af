// This module decides when Preact draws: at the next frame, or earlier where a handler needs the result.

import { options } from "../vendor/preact.js";

/** @type {(() => void) | null} */
let waiting = null;
let frame = 0;

// Components wait for the frame, so that they never delay a card.
options.debounceRendering = (draw) => {
  waiting = draw;
  frame = requestAnimationFrame(drawNow);
};

/** Draws the changed components at once, as before moving the focus into one. An effect must not call it. */
export function drawNow() {
  const draw = waiting;
  waiting = null;
  cancelAnimationFrame(frame);
  draw?.();
}

// A handler must see what was typed within the same frame, as by a password manager.
// At `input` or `click` it is too late: the field has changed, and drawing would set it back.
for (const type of ["beforeinput", "keydown", "pointerdown", "submit"]) addEventListener(type, drawNow, true);
