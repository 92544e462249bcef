// Makes elements and keeps them up to date. Strings only ever become text nodes.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | (() => unknown)>} Attributes */

/**
 * An element. `onclick` takes a function, `colour` and `share` set the style variables of those
 * names, and `key` tells `render` which element of a list is which.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (typeof value === "function") element.onclick = () => void value();
    else if (name === "colour" || name === "share")
      element.style.setProperty(`--${name}`, `${value}`);
    else if (name === "key") element.dataset.key = `${value}`;
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, `${value}`);
    else element.toggleAttribute(name, value);
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flat(2).flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    return [child instanceof Node ? child : document.createTextNode(`${child}`)];
  });
}

/**
 * Gives `parent` these children, keeping the nodes that it has where it can, so that focus,
 * scrolling and a click under way outlast an update.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  patchChildren(parent, nodesOf(children));
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof HTMLElement ? node.dataset.key : undefined;
}

/** @param {Element} parent @param {Node[]} wanted */
function patchChildren(parent, wanted) {
  const keys = new Set(wanted.map(keyOf));
  /** @type {Map<string | undefined, Node>} */
  const keyed = new Map();
  for (const child of [...parent.children]) {
    const key = keyOf(child);
    if (key === undefined) continue;
    if (keys.has(key)) keyed.set(key, child);
    else child.remove();
  }
  wanted.forEach((fresh, index) => {
    const here = parent.childNodes[index] ?? null;
    const key = keyOf(fresh);
    const old = key === undefined ? here : keyed.get(key);
    keyed.delete(key);
    const node = old?.nodeName === fresh.nodeName && keyOf(old) === key ? patch(old, fresh) : fresh;
    if (node !== here) parent.insertBefore(node, here);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  // Whether a <details> is open is the reader's choice.
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "open" || old.getAttribute(name) === value) continue;
    // The page's policy refuses a style attribute, but not the style object.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && fresh instanceof HTMLElement) old.onclick = fresh.onclick;
  patchChildren(old, [...fresh.childNodes]);
  return old;
}

/**
 * An element of index.html.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}
