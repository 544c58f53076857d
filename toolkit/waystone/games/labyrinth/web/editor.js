// Setting Labyrinth up: select a cell or a place in a hand, and then say which card lies there.

import { button, numberField, pointable, row, signButton } from "../../controls.js";
import { html } from "../../dom.js";
import { N_, _, nameOf, range } from "../../words.js";
import {
  at,
  cardDrawing,
  cardFace,
  cellsAround,
  extent,
  faceOf,
  frame,
  mazeDrawing,
  plus,
  readMaze,
  treasuresOf,
  turnedText,
} from "./cards.js";

/** @import { Editor } from "../../screens/setup.js" */
/** @import { PositionTable } from "../../types.js" */

/** @typedef {{cell?: string, seat?: number, slot?: number}} Spot A cell, or a place in a hand. Seat 0 is the pile. */

export { tellApart } from "./cards.js";
export { equipmentPage } from "./deck.js";
export { cardPicker } from "./picker.js";

/** The key of a position under which the user's own set can be kept, and the labels to keep and to use it. */
export const EQUIPMENT = {
  key: "deck",
  title: N_("Your deck"),
  keep: N_("Keep this deck"),
  use: N_("Put my deck into this position"),
};
const SQUARE = ["1,1", "1,2", "2,1", "2,2"];

/** With the keys that a file may leave out. @param {PositionTable} draft */
export const tidied = (draft) => ({ maze: "", origin: [1, 1], gone: [], draw_pile: [], ...draft });

export const isOnlyUnfinished = (draft, { place }) => place === "maze" && !readMaze(draft).size;

const cardsOf = (draft, seat) => (seat ? draft.players[seat - 1]?.hand : draft.draw_pile) ?? [];

/** @type {(draft: PositionTable, spot: Spot) => string | undefined} */
const cardAt = (draft, { cell, seat, slot }) => (cell ? readMaze(draft).get(cell) : cardsOf(draft, seat)[slot]);

/**
 * Without a card, a cell is emptied and a place in a hand is dropped.
 * @type {(draft: PositionTable, spot: Spot, card: string | null) => void}
 */
function put(draft, { cell, seat, slot }, card) {
  if (!cell) {
    cardsOf(draft, seat).splice(slot, 1, ...(card ? [card] : []));
    if (seat) draft.players[seat - 1].seen = undefined;
    return;
  }
  const maze = readMaze(draft);
  card ? maze.set(cell, card) : maze.delete(cell);
  const [top, left, bottom, right] = maze.size ? extent([...maze.keys()]) : [1, 1, 0, 0];
  const line = (place) =>
    range(left, right)
      .map((column) => maze.get(`${place},${column}`) ?? ".")
      .join(" ");
  Object.assign(draft, { origin: [top, left], maze: range(top, bottom).map(line).join("\n") });
}

/** What a new game lacks next: the starting square, and then the user's hand. @returns {Spot | null} */
function nextSpot(draft, seat) {
  const [maze, slot] = [readMaze(draft), cardsOf(draft, seat).indexOf("?")];
  const isSquareBegun = [...maze.keys()].every((cell) => SQUARE.includes(cell));
  const cell = isSquareBegun && SQUARE.find((it) => !maze.has(it));
  return cell ? { cell } : slot >= 0 ? { seat, slot } : null;
}

/** @param {Editor} editor */
export function editorParts(editor) {
  const { draft } = editor;
  const [maze, spot] = [readMaze(draft), editor.spot ?? nextSpot(draft, editor.seat)];
  const names = draft.players.map(({ name }) => name);
  const isSelected = (other) => JSON.stringify(other) === JSON.stringify(spot);
  const select = (other) => () => editor.set({ spot: other, tab: "Cards" });
  const marked = (place, card, ...cells) =>
    editor.marked(
      place,
      ...cells,
      ...treasuresOf(card),
      ...editor.problems.map(({ about }) => about).filter((it) => it?.includes(":") && faceOf(it) === faceOf(card)),
    );
  const free = [
    ...new Set(maze.size ? [...cellsAround(maze), ...(spot?.cell && !maze.has(spot.cell) ? [spot.cell] : [])] : SQUARE),
  ];
  const cellPart = (cell, ...parts) =>
    at(
      cell,
      {
        ...pointable(_("Cell {cell}", { cell }), select({ cell })),
        "aria-pressed": isSelected({ cell }),
        ...(maze.has(cell) && marked(`maze, cell ${cell}`, maze.get(cell), cell)),
      },
      parts,
      frame("selection"),
    );
  const table = mazeDrawing(
    [...maze.keys(), ...free],
    editor.zoom,
    (zoom) => editor.set({ zoom }),
    [...maze].map(([cell, card]) => cellPart(cell, cardDrawing(card))),
    free.map((cell) => cellPart(cell, frame("target"), plus())),
  );

  const group = (seat) => {
    const [title, place, cards] = [
      seat ? nameOf(seat, names, editor.seat) : _("Top of the pile"),
      seat ? `players[${seat}].hand` : "draw_pile",
      cardsOf(draft, seat),
    ];
    const one = (card, slot) =>
      cardFace(card, {
        "aria-label": _("{place}, card {number}", { place: title, number: slot + 1 }),
        "aria-pressed": isSelected({ seat, slot }),
        onclick: select({ seat, slot }),
        ...marked(`${place}[${slot + 1}]`, card),
      });
    const add = signButton("+", _("{place}: one card more", { place: title }), () =>
      editor.edit((it) => void cardsOf(it, seat).push("?"), { spot: { seat, slot: cards.length }, tab: "Cards" }),
    );
    return html(
      "div.group",
      {},
      html("p.caption", editor.marked(place), title),
      html("div.hand", {}, cards.map(one), add),
    );
  };

  const card = spot && cardAt(draft, spot);
  const change = (wanted, changes = { spot }) => editor.edit((it) => put(it, spot, wanted), changes);
  const pick = (wanted) => change(wanted, { picking: null, spot: null, lastPut: spot });
  const won = (seat) =>
    numberField(
      _("{name} has won", { name: nameOf(seat, names) }),
      draft.players[seat - 1].won ?? 0,
      editor.typing(`won ${seat}`, (it, count) => void (it.players[seat - 1].won = count)),
      editor.marked(`players[${seat}].won`),
    );
  const turnable =
    card && card !== "?" ? spot : editor.lastPut?.cell && maze.has(editor.lastPut.cell) && editor.lastPut;
  const turn = () => editor.edit((it) => put(it, turnable, turnedText(cardAt(it, turnable))));
  const prompt = !spot
    ? _("Select a cell or a card.")
    : spot.cell
      ? _("Which card lies at {cell}?", { cell: spot.cell })
      : _("Which card is it?");
  const tools = [
    html(
      "div.bar",
      {},
      html("p.finding", {}, prompt),
      turnable && button(turnable === spot ? _("Turn it") : _("Turn the last"), turn, { "data-repeats": true }),
      card &&
        card !== "?" &&
        !spot.cell &&
        button(_("Hide"), () => change("?"), { title: _("Make it an unknown card") }),
      card && button(_("Remove"), () => change(null, { spot: spot.cell ? spot : null })),
    ),
    spot && editor.cardPicker(pick),
    html("details", {}, html("summary", {}, _("Cards won")), row(range(1, draft.players.length).map(won))),
  ];
  return { table, tray: [...range(1, draft.players.length), 0].map(group), tools };
}
