// This module joins class names for an element.

/**
 * Joins the names, and leaves out any that is false or empty.
 * @param {unknown[]} names any that is false or empty is left out
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
