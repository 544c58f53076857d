// Labyrinth's table: choose a card, then its cell, and then the way in which it lies.

import { button, pointable } from "../../controls.js";
import { focusNext, groupBy, html, svg } from "../../dom.js";
import { N_, _, capitalised, ngettext, percent } from "../../words.js";
import {
  at,
  cardDrawing,
  cardFace,
  cellsAround,
  floorDrawing,
  frame,
  mazeDrawing,
  plus,
  readMaze,
  treasuresDrawing,
  treasuresOf,
  wayOf,
} from "./cards.js";

/** @import { Board } from "../../board.js" */

export { cardFace };

export const OUTLOOK_KEY = N_("On the board: how likely an opponent is to take each card next.");
const LEAST_RISK = 0.05;
const largestFirst = (moves) => moves.toSorted((a, b) => b.take.length - a.take.length);
const takenCells = (move) => move.take.map(({ cell }) => `${cell}`);
const badge = (text, kind = "", [x, y, width] = [8, 35, 84]) =>
  svg(
    "g.badge",
    { class: kind },
    svg("rect", { x, y, width, height: 26, rx: 13 }),
    svg("text", { x: x + width / 2, y: y + 20 }, text),
  );

/** From the treasure on the laid card to its twin, which both get a ring. */
function pathLine({ line }) {
  const ring = ([cx, cy]) => svg("circle.end", { cx, cy, r: 23 });
  return [svg("polyline.path", { points: line.join(" ") }), ring(line[0]), ring(line.at(-1))];
}

/**
 * The chosen card's moves at a cell, by the way in which it lies. The likeliest way comes first: the best, unless the
 * card was entered as it lies or that would give a puzzle away.
 * @param {Board} board
 */
function waysAt({ choice, view }, cell) {
  const here = choice.moves.filter((move) => `${move.cell}` === cell);
  const ways = [...groupBy(view.isPuzzle ? here : largestFirst(here), (move) => move.card).values()].map(largestFirst);
  const isAsHeld = ([move]) => Number((view.isPuzzle || choice.isEntered) && wayOf(move.card) === wayOf(choice.card));
  return ways.sort((a, b) => isAsHeld(b) - isAsHeld(a));
}

/** In a puzzle, a preview takes nothing. */
const previewOf = (board, way) => (board.view.isPuzzle ? way.at(-1) : way[0]);

/** A second click on the cell turns the card. @param {Board} board */
function putAt(board, cell) {
  const ways = waysAt(board, cell);
  const shown = ways.findIndex(
    ([move]) => move.card === board.choice.move?.card && `${board.choice.move.cell}` === cell,
  );
  board.decide({ move: previewOf(board, ways[(shown + 1) % ways.length]), takes: null });
  if (shown < 0) focusNext();
}

/** @param {Board} board */
function targets(board) {
  const { choice, view } = board;
  return [...groupBy(largestFirst(choice.moves), (move) => `${move.cell}`)].sort().map(([cell, [best]], index) => {
    const about = { "data-next": !index && !choice.move, "data-drop": true };
    const sign = best.take.length && !view.isPuzzle ? badge(_("takes {count}", { count: best.take.length })) : plus();
    return at(
      cell,
      { ...pointable(_("Cell {cell}", { cell }), () => putAt(board, cell)), ...about },
      frame("target"),
      sign,
    );
  });
}

function shades(candidates) {
  const shade = ([cell, [{ label, rank }]]) =>
    at(
      cell,
      { style: { "--strength": 1 / rank } },
      frame("shade"),
      svg("text.rank", { x: 50, y: label ? 46 : 58 }, `#${rank}`),
      svg("text.rank", { x: 50, y: 72 }, label),
    );
  return [
    ...groupBy(
      candidates.map((it, index) => ({ ...it, rank: index + 1 })),
      (it) => `${it.move.cell}`,
    ),
  ].map(shade);
}

const moveMarks = (move) =>
  svg(
    "g.marks",
    {},
    at(`${move.cell}`, {}, floorDrawing(move.card), frame("laid")),
    takenCells(move).map((cell) => at(cell, {}, frame("taken"))),
    move.take.map(pathLine),
  );

/** The cards that it took linger at the end of their paths, and then leave. */
const lastMarks = (last, maze) =>
  svg(
    "g.marks",
    { key: last.text },
    takenCells(last).map(
      (cell) => !maze.has(cell) && at(cell, {}, frame("gone"), svg("text.axis", { x: 50, y: 56 }, _("taken"))),
    ),
    at(`${last.cell}`, {}, frame("last")),
    svg(
      "g.leaving",
      {},
      last.take.map(({ cell, card }) => at(`${cell}`, {}, cardDrawing(card))),
      last.take.map(({ line }) => svg("polyline.path", { points: line.join(" ") })),
    ),
  );

/** What a plan must do at a cell, and how likely an opponent is to take each card next. */
const notices = ({ conditions = [], outlook }) => [
  conditions.map(
    ({ kind, subject }) => /^-?\d+,-?\d+$/.test(subject) && at(subject, {}, badge(kind, "condition", [0, 74, 66])),
  ),
  Object.entries(outlook?.board.given_away ?? {}).map(
    ([cell, risk]) => risk >= LEAST_RISK && at(cell, {}, badge(percent(risk), "risk", [0, 74, 50])),
  ),
];

/** @param {Board} board */
function players(board) {
  const { table, scores, to_move, ending } = board.scene;
  const item = ({ hand }, index) =>
    html(
      "li",
      {
        "aria-current": !ending && index + 1 === to_move,
        class: [
          `player-${index + 1}`,
          index + 1 !== board.handSeat && hand.some((card) => card !== "?") && "with-cards",
        ],
      },
      html("span.name", {}, board.nameOf(index + 1)),
      index + 1 !== board.handSeat &&
        html(
          "span.hand.tiny",
          {},
          hand.map((card) => card !== "?" && cardFace(card)),
        ),
      html("b.score", { title: _("Cards won") }, scores[index]),
    );
  return html("ul.players", {}, table.players.map(item));
}

/** @param {Board} board */
export function table(board) {
  const { choice, view, store } = board;
  const maze = readMaze(board.scene.table);
  const [move, marked] = choice ? [choice.move, treasuresOf(choice.card)] : [view.move, []];
  const isLast = (cell) => cell === `${view.last?.cell}`;
  const cards = (drawing) =>
    [...maze].map(([cell, card]) =>
      at(cell, {}, svg("g", { key: card, class: isLast(cell) && "arriving" }, drawing(card))),
    );
  const drawing = mazeDrawing(
    [...maze.keys(), ...cellsAround(maze)],
    store.state.zoom,
    (zoom) => store.set({ zoom }),
    cards(floorDrawing),
    choice ? targets(board) : shades(view.candidates ?? []),
    move && moveMarks(move),
    cards((card) => treasuresDrawing(card, marked)),
    move && at(`${move.cell}`, {}, treasuresDrawing(move.card)),
    svg("g", { class: move && "hidden" }, view.last && lastMarks(view.last, maze)),
    svg("g.marks", {}, notices(choice ? { conditions: view.conditions, outlook: null } : /** @type {any} */ (view))),
  );
  return [players(board), drawing];
}

/** @param {Board} board */
export function tray(board) {
  const { hand } = board.scene.table.players[board.handSeat - 1];
  return [board.hand(hand.map((card, slot) => cardFace(card, board.heldCard(card, slot)))), board.pile()];
}

/** Pointing at an answer shows it on the board. */
const previewing = (board, move) => {
  const show = () => board.store.state.choice && board.store.state.choice.move !== move && board.decide({ move });
  return { onmouseenter: () => void (matchMedia("(hover: hover)").matches && show()), onfocus: () => void show() };
};

/** @param {Board} board */
function takeQuestion(board) {
  const answer = (move, index) => {
    const label = capitalised(move.words[1] ?? _("take nothing"));
    const about = { ...previewing(board, move), "data-next": !index, class: move === board.choice.move && "primary" };
    return button(label, () => board.play(move), about);
  };
  return board.ask(_("What does it take?"), board.choice.takes.map(answer));
}

/** @param {Board} board */
export function question(board) {
  const { choice, view } = board;
  if (!choice.move) return board.ask(_("Where does it go? Choose a dashed cell."));
  if (choice.takes) return takeQuestion(board);
  const ways = waysAt(board, `${choice.move.cell}`);
  const lay = (way) => {
    const hasRival = way.length > 1 && (view.isPuzzle || choice.takesLess || way[1].take.length === way[0].take.length);
    return hasRival ? (board.decide({ takes: way, move: way[0] }), focusNext()) : board.play(way[0]);
  };
  const answer = (way, index) => {
    const [{ card, take }] = way;
    const about = {
      "aria-label": _("Lay it as {card}", { card }),
      "aria-pressed": card === choice.move.card,
      "data-next": !index,
      key: card,
    };
    const count =
      !view.isPuzzle &&
      take.length > 0 &&
      html(
        "span.count",
        { title: ngettext("It takes {n} card", "It takes {n} cards", take.length) },
        `+${take.length}`,
      );
    return cardFace(card, { ...about, ...previewing(board, previewOf(board, way)), onclick: () => lay(way) }, count);
  };
  const mayTakeLess = !view.isPuzzle && ways.some((way) => way.length > 1);
  return board.ask(
    ways.length > 1 ? _("Lay it which way?") : _("Lay it like this?"),
    ways.map(answer),
    mayTakeLess &&
      button(_("Take less"), () => board.decide({ takesLess: !choice.takesLess }), {
        "aria-pressed": Boolean(choice.takesLess),
      }),
  );
}
