// These functions let components follow the width of the window and of an element.

import { signal, useLayoutEffect, useState } from "../vendor/preact.js";

/** Gives a signal that says whether the window is at least this wide. @param {number} pixels */
export function atLeast(pixels) {
  const query = matchMedia(`(min-width: ${pixels}px)`);
  const holds = signal(query.matches);
  query.addEventListener("change", () => (holds.value = query.matches));
  return holds;
}

/**
 * Gives the width inside an element. While the element is hidden, its last width stays.
 * @param {{current: Element | null}} ref
 */
export function useWidth(ref) {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    if (!ref.current) return;
    setWidth(ref.current.clientWidth);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) setWidth(Math.round(contentRect.width));
    });
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return width;
}
