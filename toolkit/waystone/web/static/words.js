// Numbers, names and moves in words.

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));

export const percent = (share) => `${Math.round(100 * share)}%`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const listing = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

/**
 * A move's `words` as advice, or with a `player` as what that player does.
 * @param {string[]} words
 * @param {string} [player]
 */
export function inWords(words, player) {
  if (!player) return capitalised(listing(words));
  return `${player} ${listing(player === "You" ? words : words.map((clause) => clause.replace(" ", "s ")))}`;
}

/** @param {number} player From 1. */
export const nameOf = (player, names, seat = null) =>
  player === seat ? "You" : names[player - 1] || `Player ${player}`;
