// This module has the browser save some content as a file.

/** @param {Blob} content @param {string} name */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
