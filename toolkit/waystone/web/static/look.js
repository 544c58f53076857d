// The games' colours, icons and shapes. They come from the server, which draws its pictures by the same.

import { svg } from "./dom.js";

/** @import { Palette } from "./types.js" */

/** @type {Record<string, Palette>} By game. */
export const looks = {};
const MARGIN = 1.2; // an icon's file is so much larger than its drawing

/**
 * A colour becomes a CSS variable, as in --keltis-red.
 * @param {string} game
 * @param {Palette} palette
 */
export function adoptLook(game, palette) {
  looks[game] = palette;
  for (const [name, colour] of Object.entries(palette.colours ?? {}))
    document.documentElement.style.setProperty(`--${game}-${name}`, colour);
}

/**
 * @param {string} emoji
 * @param {number[]} spot Its middle and its size.
 */
export function icon(emoji, [x, y, size]) {
  const [href, side] = [`icons/${emoji.codePointAt(0).toString(16).toUpperCase()}.svg`, MARGIN * size];
  return svg("image", { href, x: x - side / 2, y: y - side / 2, width: side, height: side });
}
