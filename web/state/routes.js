// This module finds the page that a path belongs to.

/**
 * A route is a row of app/routes.json, with the files that the server has found for its page.
 * @typedef {{path: string, page: string, modules: string[], styles: string}} Route
 */

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/**
 * Gives the route for a path, or else the first route. In a route's path, `{name}` stands for one segment.
 * @param {Route[]} routes @param {string} path
 */
export function routeAt(routes, path) {
  for (const route of routes) {
    const match = path.match(`^${route.path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
    if (!match) continue;
    const named = Object.entries(match.groups ?? {}).map(([name, segment]) => [name, decoded(segment)]);
    return { route, params: /** @type {Partial<Record<string, string>>} */ (Object.fromEntries(named)) };
  }
  return { route: routes[0], params: {} };
}
