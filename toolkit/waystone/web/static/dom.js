// Building the page. Text only ever becomes text nodes, so nothing that a user wrote is read as markup.

/** @import { Content } from "./types.js" */

function fill(element, classes, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else if (name === "class") classes.push(...[value].flat().filter(Boolean));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...shown(children));
  return element;
}

const shown = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/**
 * html("p.note", {title: "..."}, "text", otherElement)
 * @param {string} selector
 * @param {Record<string, any>} [attributes]
 * @param {...Content} children
 */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

/**
 * @param {string} selector
 * @param {Record<string, any>} [attributes]
 * @param {...Content} children
 */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/**
 * The attributes that make a part of a drawing work as a button, by keyboard too.
 * @param {string} label
 * @param {() => void} action
 */
export function pointable(label, action) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
  return { role: "button", tabindex: 0, "aria-label": label, "data-key": label, onclick: action, onkeydown };
}

/**
 * Replaces the contents. What has the same `data-key` afterwards keeps its focus and its scrolling.
 * @param {Element} container
 * @param {...Content} children
 */
export function redraw(container, ...children) {
  /** @returns {any[]} */
  const keyed = () => [...container.querySelectorAll("[data-key]")];
  const [active, hadFocus] = [
    /** @type {HTMLElement} */ (document.activeElement),
    container.contains(document.activeElement),
  ];
  const scrolled = new Map(keyed().map((it) => [it.dataset.key, [it.scrollLeft, it.scrollTop]]));
  container.replaceChildren(...shown(children));
  for (const element of keyed()) {
    const [left, top] = scrolled.get(element.dataset.key) ?? [];
    if (left || top) element.scrollTo(left, top);
  }
  if (hadFocus && document.activeElement !== active) {
    const same = keyed().find((it) => it.dataset.key === active.dataset.key && !it.disabled);
    (same ?? container.querySelector("[data-next]"))?.focus({ preventScroll: true });
  }
}

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

export const primary = (label, onclick, attributes = {}) => button(label, onclick, { class: "primary", ...attributes });

export const link = (label, href) => html("a.button", { href }, label);

export const row = (...children) => html("div.row", {}, children);

export const panel = (title, ...children) => html("section.panel", {}, html("h2", {}, title), children);

export const paragraphs = (texts, selector = "p") => texts.map((text) => html(selector, {}, text));

export const smallPrint = (notes) => paragraphs(notes, "p.note");

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));

/**
 * `options` are values, or pairs of a value and its label.
 * @param {string} label
 * @param {any[]} options
 * @param {any} chosen
 * @param {(value: any) => void} onchange
 */
export function select(label, options, chosen, onchange) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const menu = html(
    "select",
    { "aria-label": label, "data-key": label, onchange: () => onchange(pairs[menu.selectedIndex][0]) },
    pairs.map(([value, text]) => html("option", { selected: value === chosen }, text)),
  );
  return html("label.labelled", {}, label, menu);
}

/**
 * An empty field gives undefined.
 * @param {string} label
 * @param {number | undefined} value
 * @param {(value: number | undefined) => void} onchange
 */
export function numberField(label, value, onchange, attributes = {}) {
  const oninput = ({ target }) => onchange(target.value === "" ? undefined : Number(target.value));
  const input = html("input", { type: "number", min: 0, value, "data-key": label, oninput, ...attributes });
  return html("label.labelled", {}, label, input);
}

/** The board on the left and the panels on the right, or one above the other. */
export const twoColumns = (left, ...right) => html("div.columns", {}, left, html("div.side", {}, right));
