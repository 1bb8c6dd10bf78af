import { options } from "../vendor/preact.js";

/** @type {(() => void) | null} */
let waiting = null;
let frame = 0;

// Components wait for the frame, so that they never delay a card.
options.debounceRendering = (draw) => {
  waiting = draw;
  frame = requestAnimationFrame(drawNow);
};

/** Draws the components that have changed, as before moving the focus into one. Not for a component's own effects. */
export function drawNow() {
  const draw = waiting;
  waiting = null;
  cancelAnimationFrame(frame);
  draw?.();
}

// A handler must see what was typed within the same frame, as by a password manager.
// At `input` or `click` it is too late: the field has changed, and drawing would set it back.
for (const type of ["beforeinput", "keydown", "pointerdown", "submit"]) addEventListener(type, drawNow, true);
