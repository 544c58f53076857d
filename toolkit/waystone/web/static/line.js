// Stepping through moves: a plan, a line of best play, or a whole game.

import { button, html } from "./dom.js";

/** @import { Step } from "./types.js" */

/**
 * `steps` are scenes, each with the move that is made from it. The last has none.
 * @param {Step[]} steps
 * @param {number} index
 * @param {(index: number) => void} go
 */
export function stepButtons(steps, index, go) {
  const last = steps.length - 1;
  return html(
    "div.row.stepping",
    {},
    button("‹ Previous", () => go(index - 1), { disabled: index === 0 }),
    html("span.counter", {}, index < last ? `Move ${index + 1} of ${last}` : "The end"),
    button("Next ›", () => go(index + 1), { disabled: index === last }),
  );
}

/**
 * @param {Step[]} steps
 * @param {number} index
 * @param {(index: number) => void} go
 */
export function stepList(steps, index, go) {
  const item = ({ scene, move, told }, place) =>
    html(
      "li",
      {},
      html(
        "button.entry",
        { "aria-current": place === index, "data-key": `step ${place}`, onclick: () => go(place) },
        html("span.rank", {}, place + 1),
        html("span", {}, html("b", {}, move.text), html("small", {}, `Player ${scene.to_move}. ${told.join(" ")}`)),
      ),
    );
  return html("ol.entries.steps", { "data-key": "steps" }, steps.slice(0, -1).map(item));
}
