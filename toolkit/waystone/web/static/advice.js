// The advised moves, with their reasons and the threats.

import { html, paragraphs, primary, smallPrint } from "./dom.js";

/** @import { Advice, Move } from "./types.js" */

/**
 * The `chosen` one is open. `onchoose` gets a move's place in the list, and `onplay` the move.
 * @param {Advice} advice
 * @param {number} chosen
 * @param {(index: number) => void} onchoose
 * @param {(move: Move) => void} onplay
 */
export function adviceList(advice, chosen, onchoose, onplay) {
  const item = ({ move, chance, lead, reasons }, index) =>
    html(
      "li",
      {},
      html(
        "button.entry",
        { "aria-expanded": index === chosen, "data-key": `advice ${index}`, onclick: () => onchoose(index) },
        html("span.rank", {}, index + 1),
        html("span", {}, html("b", {}, move.text), html("small", {}, `wins ${chance}, lead ${lead}`)),
      ),
      index === chosen &&
        html(
          "div.reasons",
          {},
          html("p", {}, reasons.join(" ")),
          primary("Make this move", () => onplay(move)),
        ),
    );
  return [
    html("ol.entries.advice", {}, advice.moves.map(item)),
    advice.threats.length > 0 && [html("h3", {}, "Watch out"), paragraphs(advice.threats, "p.threat")],
    smallPrint(advice.notes),
  ];
}
