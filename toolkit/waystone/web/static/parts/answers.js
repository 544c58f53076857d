// The engine's answers: how each is listed, and what it draws on the board.

import { entryWords, keptInSight, paragraphs, primary, row, smallPrint } from "../controls.js";
import { html } from "../dom.js";
import { _, inWords, percent } from "../words.js";
import { games } from "../workspace.js";
import { gapChart, scoreChart } from "./charts.js";

/** @import { Advice, Line, Move, Step } from "../replies.js" */
/** @import { BoardView } from "../types.js" */

/** @returns {Partial<BoardView>} */
export const adviceOnBoard = (advice, chosen) => ({
  move: advice.moves[chosen]?.move,
  outlook: advice.moves[chosen]?.outlook,
  candidates: advice.moves.map(({ move, win }) => ({ move, label: percent(win) })),
});

/**
 * The `chosen` one is open. `onchoose` gets a move's place in the list, and `onplay` the move.
 * @param {string} game
 * @param {Advice} advice
 * @param {number} chosen
 * @param {(index: number) => void} onchoose
 * @param {(move: Move) => void} onplay
 */
export function adviceList(game, advice, chosen, onchoose, onplay) {
  const item = ({ move, chance, lead, reasons, compared = [], outlook = null }, index) =>
    html(
      "li",
      { class: index === chosen && "chosen" },
      html(
        "div.line",
        {},
        html(
          "button.entry",
          { "aria-expanded": index === chosen, title: move.text, onclick: () => onchoose(index) },
          entryWords(index + 1, inWords(move.words), _("wins {chance}, lead {lead}", { chance, lead })),
        ),
        index === chosen && primary(_("Make it"), () => onplay(move), { "aria-label": _("Make this move") }),
      ),
      index === chosen &&
        html(
          "div.reasons",
          {},
          paragraphs([compared, reasons].filter((it) => it.length).map((it) => it.join(" "))),
          outlook && [gapChart(outlook.parts), scoreChart(outlook.scores), smallPrint([_(games[game].OUTLOOK_KEY)])],
        ),
    );
  return [
    html("ol.entries.advice", {}, advice.moves.map(item)),
    advice.threats.length > 0 && [html("h3", {}, _("Watch out")), paragraphs(advice.threats, "p.threat")],
    smallPrint(advice.notes),
  ];
}

/**
 * `steps` are scenes, each with the move that is made from it. The last has none.
 * @param {Step[]} steps
 * @param {number} index
 * @param {(index: number) => void} go
 */
export function stepList(steps, index, go) {
  const isSolo = steps.slice(0, -1).every(({ scene }) => scene.to_move === steps[0].scene.to_move);
  const item = ({ scene, move }, place) => {
    const [player, { scores }] = [scene.to_move, steps[place + 1].scene];
    const words = inWords(move.words, !isSolo && _("Player {player}", { player }));
    return html(
      "li",
      {},
      html(
        "button.entry",
        {
          "aria-current": place === index,
          title: move.text,
          onclick: () => go(place),
          drawn: (place > 0 && keptInSight) || null,
        },
        entryWords(place + 1, words),
        html("small.after", { title: _("The score after it") }, isSolo ? scores[player - 1] : scores.join(" : ")),
      ),
    );
  };
  return html("ol.entries.steps", {}, steps.slice(0, -1).map(item));
}

/**
 * @param {Line} line
 * @param {{plan: number, step: number}} chosen
 */
export const stepsOf = (line, { plan }) => line.others?.[plan] ?? line.steps;

/** @returns {Partial<BoardView>} */
export function lineOnBoard(line, chosen) {
  const { scene, move } = stepsOf(line, chosen)[chosen.step];
  const candidates = chosen.step ? [] : (line.others ?? []).map(([first]) => ({ move: first.move, label: "" }));
  return { scene, move, candidates, conditions: line.conditions, ...(chosen.step && { mover: null, last: null }) };
}

function drawTable({ draws, hoped }, game) {
  const cells = (tag, texts) =>
    html(
      "tr",
      {},
      texts.map((text) => html(tag, {}, text)),
    );
  const lines = draws.map(({ chance, cards, then, worth }) => cells("td", [chance, cards, then, worth]));
  return [
    hoped.length > 0 &&
      html(
        "div.hand.small",
        { "aria-label": _("The best cards to draw") },
        hoped.map((card) => games[game].cardFace(card)),
      ),
    lines.length > 0 && html("table", {}, cells("th", ["", _("if you draw"), _("then"), _("worth")]), lines),
  ];
}

/**
 * A plan, a strategy or a line of best play.
 * @param {Line} line
 * @param {{plan: number, step: number}} chosen
 * @param {(chosen: {plan: number, step: number}) => void} onchoose
 * @param {(steps: Step[]) => void} onplay
 */
export function lineList(line, chosen, onchoose, onplay) {
  const [steps, [headline, ...findings]] = [stepsOf(line, chosen), line.findings];
  const solution = (_steps, plan) =>
    html(
      "button.sign",
      {
        "aria-pressed": plan === chosen.plan,
        "aria-label": _("Solution {number}", { number: plan + 1 }),
        onclick: () => onchoose({ plan, step: 0 }),
      },
      plan + 1,
    );
  return [
    html("p.finding", {}, headline),
    paragraphs(findings),
    line.others?.length > 0 && row(line.others.map(solution)),
    stepList(steps, chosen.step, (step) => onchoose({ ...chosen, step })),
    steps.length > 1 && row(primary(_("Play it"), () => onplay(steps))),
    line.draws && drawTable(/** @type {any} */ (line), steps[0].scene.table.game),
    line.scores && scoreChart(line.scores),
    line.left?.length > 0 && [html("h3", {}, _("What the plan leaves")), paragraphs(line.left)],
    smallPrint(line.notes),
  ];
}
