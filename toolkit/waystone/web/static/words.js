// Numbers, names and moves in words, and the page's side of gettext.

/** @type {{language: string, messages: Record<string, string | string[]>}} */
let catalogue = { language: "en", messages: {} };

/** @param {typeof catalogue} translations */
export function speak(translations) {
  catalogue = translations;
  document.documentElement.lang = catalogue.language;
}

const filled = (text, values) => text.replace(/\{(\w+)(?::[^}]*)?\}/g, (hole, name) => values[name] ?? hole);
const translated = (message) => (Object.hasOwn(catalogue.messages, message) ? catalogue.messages[message] : null);

/**
 * Translates a message and fills its named holes. Call it when the text is needed, and not at import.
 * @param {string} message
 * @param {Record<string, any>} [values]
 * @returns {string}
 */
export const _ = (message, values = {}) => filled(translated(message) ?? message, values);

/**
 * The count `n` chooses the form, and fills the hole {n}.
 * @param {string} singular
 * @param {string} plural
 * @param {number} n
 * @param {Record<string, any>} [values]
 * @returns {string}
 */
export function ngettext(singular, plural, n, values = {}) {
  const forms = translated(singular) ?? [singular, plural];
  return filled(forms[n === 1 ? 0 : 1], { ...values, n });
}

/** Marks a message that is translated later. @param {string} message */
export const N_ = (message) => message;

/**
 * A sentence with an element in its one hole.
 * @param {string} text
 * @param {any} element
 */
export const around = (text, element) => text.split(/(\{\w+\})/).map((part, index) => (index === 1 ? element : part));

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));

/** English is British, with no comma before "and". */
const locale = () => (catalogue.language === "en" ? "en-GB" : catalogue.language);

export const percent = (share, digits = 0) =>
  // Multiplied first, and with halves to even, so that it reads as the server's sentences do.
  (100 * share).toLocaleString(locale(), {
    style: "unit",
    unit: "percent",
    roundingMode: "halfEven",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

/** @param {number} time In seconds. */
export const dateAndTime = (time) =>
  new Date(1000 * time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {any[]} items */
export const listing = (items) => new Intl.ListFormat(locale()).format(items.map(String));

/**
 * A move's `words` as advice, or after the name of the `player` who makes it.
 * @param {string[]} words
 * @param {string} [player]
 */
export const inWords = (words, player) => (player ? `${player}: ${listing(words)}` : capitalised(listing(words)));

/** @param {number} player From 1. */
export const nameOf = (player, names, seat = null) =>
  player === seat ? _("You") : names[player - 1] || _("Player {player}", { player });
