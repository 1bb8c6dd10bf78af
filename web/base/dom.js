/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text nodes, so log text stays text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Record<string, any>} [given] its class, or its attributes and `on…` listeners
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, given, ...children) {
  const element = document.createElement(tag);
  if (typeof given === "string") {
    if (given) element.className = given;
  } else {
    for (const [name, value] of Object.entries(given ?? {})) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (value !== undefined && value !== null) element.setAttribute(name, value);
    }
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** Leaves equal text alone, so that a selection in it survives. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {string} name @param {string | boolean | number | null | undefined} value */
export function setAttribute(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Styles go through the CSSOM: the page's policy forbids style attributes.
 * @template {HTMLElement} E @param {E} element @param {Record<string, string | number>} properties */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, String(value));
  return element;
}

/** Gives a parent exactly these children, moving none that can stay. @param {Element} parent @param {Element[]} wanted */
export function arrange(parent, wanted) {
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draws an element's content again only when its data has changed, and keeps the keyboard's place in it.
 * @param {Element} element @param {unknown} data @param {() => Child[]} draw
 */
export function redraw(element, data, draw) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  const controls = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button, a, select, input")]);
  const active = /** @type {HTMLElement} */ (document.activeElement);
  const focused = element.contains(active) ? controls().indexOf(active) : -1;
  fill(element, ...draw());
  if (focused >= 0) controls()[focused]?.focus({ preventScroll: true });
}

export function hasSelection() {
  return getSelection()?.isCollapsed === false;
}
