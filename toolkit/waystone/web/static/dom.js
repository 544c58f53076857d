// Describing the page, and changing it to match: a small virtual DOM. An element that is still wanted stays, and with
// it its scrolling, its focus and its transitions. Text only ever becomes text nodes, so it is never read as markup.

/** @import { Content, Description } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";
const LIVE = ["value", "checked"]; // the user changes these, so they are compared with the element itself
/** @type {WeakMap<Node, Description>} */
const described = new WeakMap();

const shown = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

/**
 * html("p.note", {title: "..."}, "text", otherElement). A `key` tells like siblings apart, and `drawn` is called with
 * the element after each drawing.
 * @param {string} selector
 * @param {Record<string, any>} [attributes]
 * @param {...Content} children
 * @returns {Description}
 */
export const html = (selector, attributes = {}, ...children) => ({ selector, attributes, children: shown(children) });

/** @type {typeof html} */
export const svg = (...parts) => ({ ...html(...parts), isSvg: true });

function create({ selector, isSvg }) {
  const [tag] = selector.split(".");
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function setAttribute(element, name, value, old) {
  if (name.startsWith("on")) element[name] = value || null;
  else if (name === "style") {
    for (const property in { ...old, ...value }) element.style.setProperty(property, value?.[property] ?? null);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

function update(element, description) {
  const [before, { selector, attributes, children }] = [described.get(element)?.attributes ?? {}, description];
  const classes = [...selector.split(".").slice(1), attributes.class].flat().filter(Boolean).join(" ");
  if ((element.getAttribute("class") ?? "") !== classes) element.setAttribute("class", classes);
  for (const name in { ...before, ...attributes }) {
    const isPlain = !["class", "key", "drawn", ...LIVE].includes(name);
    if (isPlain && attributes[name] !== before[name]) setAttribute(element, name, attributes[name], before[name]);
  }
  updateChildren(element, children);
  for (const name of LIVE)
    if (name in attributes && `${element[name]}` !== `${attributes[name] ?? ""}`)
      element[name] = attributes[name] ?? "";
  described.set(element, description);
  attributes.drawn?.(element);
}

const identity = (it) => (it?.selector ? `${it.selector} ${it.attributes.key ?? ""}` : "text");

function updateChildren(parent, wanted) {
  const spare = groupBy([...parent.childNodes], (node) => identity(described.get(node)));
  const nodes = wanted.map((it) => spare.get(identity(it))?.shift() ?? (it.selector ? create(it) : new Text()));
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (wanted[index].selector) update(node, wanted[index]);
    else if (node.data !== `${wanted[index]}`) node.data = wanted[index];
  });
}

let isFocusLost = false;

/**
 * If what had the focus is gone, the element with `data-next` gets it, as soon as there is one.
 * @param {Element} container
 * @param {...Content} children
 */
export function draw(container, ...children) {
  const hadFocus = container.contains(document.activeElement);
  updateChildren(container, shown(children));
  const hasNone = () => document.activeElement === document.body || document.activeElement.matches(":disabled");
  if ((hadFocus || isFocusLost) && hasNone()) focusNext();
  isFocusLost = (hadFocus || isFocusLost) && hasNone();
}

export function focusNext() {
  const next = document.querySelector(".question [data-next]") ?? document.querySelector("[data-next]");
  /** @type {HTMLElement} */ (next)?.focus({ preventScroll: true });
}

/**
 * As Map.groupBy, which Safari 16 lacks.
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}
