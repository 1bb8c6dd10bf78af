// This module fetches each page's code and styles when the page is first shown.

import { drawNow } from "../base/drawing.js";
import { signal } from "../vendor/preact.js";

/** @import { Page } from "../pages/page.js" */
/** @import { Route } from "../state/routes.js" */

/** Adds a link to the head, unless the server's HTML has it already. @param {string} rel @param {string} href */
function addLink(rel, href) {
  if (document.querySelector(`link[href="${href}"]`)) return null;
  return document.head.appendChild(Object.assign(document.createElement("link"), { rel, href }));
}

/** @param {Route} route @returns {Promise<Page>} */
async function fetchPage({ page, modules, styles }) {
  // The modules are asked for all at once, so that the browser need not find them level by level.
  for (const href of modules) addLink("modulepreload", href);
  const sheet = addLink("stylesheet", styles);
  const styled =
    sheet &&
    new Promise((resolve, reject) => {
      sheet.onload = resolve;
      sheet.onerror = reject;
    });
  const [{ Page }] = await Promise.all([import(`../pages/${page}/page.js`), styled]);
  return Page;
}

export class Pages {
  /** @type {Set<string>} */
  #asked = new Set();
  #loaded = signal(/** @type {Partial<Record<string, Page>>} */ ({}));

  /** Gives a route's page, or undefined until it has loaded. @param {Route} route */
  of(route) {
    return this.#loaded.value[route.page];
  }

  /** @param {Route} route */
  async load(route) {
    if (this.#asked.has(route.page)) return;
    this.#asked.add(route.page);
    const page = await fetchPage(route);
    this.#loaded.value = { ...this.#loaded.value, [route.page]: page };
    drawNow();
  }
}
