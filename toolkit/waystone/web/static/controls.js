// Buttons, fields and the other small parts of every screen.

import { html } from "./dom.js";
import { _ } from "./words.js";

/** @import { Content } from "./types.js" */

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", key: label, onclick: () => onclick(), ...attributes }, label);

export const primary = (label, onclick, attributes = {}) => button(label, onclick, { class: "primary", ...attributes });

/** One that shows a sign, and may be clicked many times in a row. */
export const signButton = (sign, label, onclick, attributes = {}) =>
  button(sign, onclick, { class: "sign", title: label, "aria-label": label, "data-repeats": true, ...attributes });

export const link = (label, href, attributes = {}) => html("a.button", { href, key: label, ...attributes }, label);

export const row = (...children) => html("div.row", {}, children);

export const panel = (title, ...children) => html("section.panel", { key: title }, html("h2", {}, title), children);

export const paragraphs = (texts, selector = "p") => texts.map((text) => html(selector, {}, text));

export const smallPrint = (notes) => paragraphs(notes, "p.note");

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
  return { role: "button", tabindex: 0, "aria-label": label, onclick: () => action(), onkeydown };
}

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
    { "aria-label": label, value: chosen, onchange: ({ target }) => onchange(pairs[target.selectedIndex][0]) },
    pairs.map(([value, text]) => html("option", { value }, text)),
  );
  return html("label.labelled", { key: label }, label, menu);
}

/**
 * @param {string} label
 * @param {string | undefined} value
 * @param {(value: string) => void} onchange
 */
export function textField(label, value, onchange, attributes = {}) {
  const oninput = ({ target }) => onchange(target.value);
  return html("label.labelled", { key: label }, label, html("input", { value, oninput, ...attributes }));
}

/** An empty field gives undefined. */
export const numberField = (label, value, onchange, attributes = {}) =>
  textField(label, value, (text) => onchange(text === "" ? undefined : Number(text)), {
    type: "number",
    min: 0,
    ...attributes,
  });

export function checkbox(label, checked, onchange) {
  const box = html("input", { type: "checkbox", checked, onchange: ({ target }) => onchange(target.checked) });
  return html("label.ticked", { key: label }, box, label);
}

/** A line of a list: a mark, its words, and smaller words under them. */
export const entryWords = (mark, words, small = null) => [
  mark != null && html("span.rank", {}, mark),
  html("span.words", {}, html("b", {}, words), small && html("small", {}, small)),
];

/** For `drawn`: scrolls an element's page to it, once, when it becomes the current one. */
export function keptInSight(element) {
  const isCurrent = element.getAttribute("aria-current") === "true";
  if (isCurrent && !element.wasCurrent) queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
  element.wasCurrent = isCurrent;
}

/**
 * Pages of which one is open at a time. One that is `wide` is always open where there is room.
 * @param {{name: string, content: Content, wide?: boolean}[]} pages
 * @param {string} chosen
 * @param {(name: string) => void} onchoose
 */
export function tabbed(pages, chosen, onchoose) {
  const narrowOnly = pages.filter((page) => !page.wide);
  const isFirst = (page) => page === narrowOnly[0] && !narrowOnly.some(({ name }) => name === chosen);
  const tab = ({ name, wide = false }) =>
    button(_(name), () => onchoose(name), { "aria-pressed": name === chosen, class: wide && "wide" });
  const page = (it) =>
    html(
      "div.page",
      { key: it.name, class: [it.name === chosen && "open", (it.wide || isFirst(it)) && "wide"] },
      it.content,
    );
  return [html("div.tabs", { class: narrowOnly.length < 2 && "wide" }, pages.map(tab)), pages.map(page)];
}

/** For `drawn`: scrolls a picker's page to its top, once, when the picker is blank again. */
export const fromTheTop = (isBlank) => (element) => {
  if (isBlank && !element.wasBlank) element.closest(".page, .question")?.scrollTo(0, 0);
  element.wasBlank = isBlank;
};

/** Whether a key is meant for a field or a dialog, and not for the board. @param {KeyboardEvent} event */
export const isTyped = ({ target }) =>
  Boolean(/** @type {Element} */ (target).closest("input:not([type=checkbox]), textarea, select, dialog"));
