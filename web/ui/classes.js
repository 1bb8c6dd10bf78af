// This module joins class names for an element.

/**
 * Joins the names, and leaves out any that is false or empty.
 * @param {unknown[]} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
