/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Sets attributes that differ, and removes those that are null or undefined.
 * @param {Element} node
 * @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  set(node, attributes);
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * An HTML element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Makes `wanted` the children of `parent`, leaving alone those already in place.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
export function arrange(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

/**
 * Calls `action` on a click, unless the node is `aria-disabled` (`disabled` would drop the
 * focus) or the click is the second half of a double click.
 * @param {HTMLElement} node
 * @param {() => void} action
 */
export function onPress(node, action) {
  node.addEventListener("click", (event) => {
    const repeated = event.detail > 0 && event.detail % 2 === 0;
    if (!repeated && node.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [className] Such as "cw-strong" or "cw-quiet".
 */
export function button(label, action, className = "") {
  const node = h("button", { type: "button", class: `cw-button ${className}`.trim() }, label);
  onPress(node, action);
  return node;
}

/**
 * The focused element, also when a host puts the widget in a shadow root.
 * @param {Element} near
 */
export function focused(near) {
  return /** @type {Document} */ (near.getRootNode()).activeElement ?? null;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
