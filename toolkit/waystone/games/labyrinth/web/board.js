// Labyrinth's table: click a card, see where it can go, turn it, and choose the take.

import { BoardBase } from "../../board.js";
import { button, html, plural, pointable, primary, svg } from "../../dom.js";
import {
  cardPicture,
  cellsAround,
  floorDrawing,
  frame,
  grid,
  readMaze,
  treasuresDrawing,
  treasuresOf,
} from "./cards.js";
import { cardPicker } from "./editor.js";

const largestFirst = (moves) => moves.toSorted((a, b) => b.take.length - a.take.length);
const badge = (text) => [
  svg("rect.badge", { x: 12, y: 35, width: 76, height: 30, rx: 15 }),
  svg("text.badge", { x: 50, y: 57 }, text),
];

/** From the treasure on the laid card to its twin, which both get a ring. */
function pathLine(points, corner) {
  const ring = ([cx, cy]) => svg("circle.end", { cx, cy, r: 23 });
  const parts = [svg("polyline.path", { points: points.join(" ") }), ring(points[0]), ring(points.at(-1))];
  return svg("g", { transform: `translate(${corner("0,0")})` }, parts);
}

export class Board extends BoardBase {
  startChoosing() {
    this.chosen.move = null;
  }

  put(move) {
    this.chosen.move = move;
    this.draw();
  }

  /** A second click turns the card. */
  putAt(cell, best) {
    if (`${this.chosen.move?.cell}` === cell) return this.turn();
    this.chosen.move = best;
    this.drawNextQuestion();
  }

  /** The chosen card's moves at the cell where it has been put, by the way in which it lies. */
  get rotations() {
    const here = this.chosen.moves.filter((move) => `${move.cell}` === `${this.chosen.move.cell}`);
    return Map.groupBy(largestFirst(here), (move) => move.card);
  }

  turn() {
    const ways = [...this.rotations.keys()];
    this.put(this.rotations.get(ways[(ways.indexOf(this.chosen.move.card) + 1) % ways.length])[0]);
  }

  targets(at) {
    const byCell = Map.groupBy(largestFirst(this.chosen.moves), (move) => `${move.cell}`);
    return [...byCell].map(([cell, [best]], index) => {
      const wins = best.take.length;
      const pointing = pointable(`Cell ${cell}`, () => this.putAt(cell, best));
      return at(
        cell,
        { ...pointing, "data-next": !index && !this.chosen.move },
        frame("target"),
        wins ? badge(`takes ${wins}`) : svg("text.plus", { x: 50, y: 62 }, "+"),
      );
    });
  }

  shades(at) {
    const byCell = Map.groupBy(
      this.advice.map((it, index) => ({ ...it, rank: index + 1 })),
      (it) => `${it.move.cell}`,
    );
    const shade = (cell, { rank, win }) =>
      at(
        cell,
        { style: { "--strength": 1 / rank } },
        frame("shade"),
        svg("text.rank", { x: 50, y: 46 }, `#${rank}`),
        svg("text.rank", { x: 50, y: 72 }, `${Math.round(100 * win)}%`),
      );
    return [...byCell].map(([cell, [best]]) => shade(cell, best));
  }

  moveMarks(move, at, corner) {
    return svg(
      "g.marks",
      {},
      at(`${move.cell}`, {}, floorDrawing(move.card), frame("laid")),
      move.take.map(({ cell }) => at(`${cell}`, {}, frame("taken"))),
      move.take.map(({ line }) => pathLine(line, corner)),
      at(`${move.cell}`, {}, treasuresDrawing(move.card)),
    );
  }

  players() {
    const { table, scores, to_move, ending } = this.scene;
    const item = ({ hand }, index) =>
      html(
        "li",
        { "aria-current": !ending && index + 1 === to_move },
        html("b.score", {}, scores[index]),
        html("b.name", {}, this.playerName(index + 1)),
        html(
          "small",
          {},
          index + 1 === this.handSeat || hand.every((card) => card === "?")
            ? `holds ${plural(hand.length, "card")}`
            : `holds ${hand.join(", ")}`,
        ),
      );
    const top = table.draw_pile.slice(0, 3);
    const pile = html(
      "li",
      {},
      html("b.score", {}, table.draw_pile_size),
      html("b", {}, "Pile"),
      html("small", {}, top.length ? top.join(", ") : "face down"),
    );
    return html("ul.players", {}, table.players.map(item), pile);
  }

  table() {
    const maze = readMaze(this.scene.table);
    const [move, marked] = this.chosen ? [this.chosen.move, treasuresOf(this.chosen.card)] : [this.move, []];
    const gone =
      move || !this.last ? [] : this.last.take.map(({ cell }) => `${cell}`).filter((cell) => !maze.has(cell));
    const drawing = grid([...maze.keys(), ...cellsAround(maze), ...gone], (at, corner) => [
      [...maze].map(([cell, card]) =>
        at(cell, { role: "img", "aria-label": `${card} at ${cell}` }, floorDrawing(card)),
      ),
      !this.chosen && gone.map((cell) => at(cell, {}, frame("gone"), svg("text.axis", { x: 50, y: 56 }, "won"))),
      !move && this.last && at(`${this.last.cell}`, {}, frame("last")),
      this.chosen ? this.targets(at) : this.shades(at),
      move && this.moveMarks(move, at, corner),
      [...maze].map(([cell, card]) => at(cell, {}, treasuresDrawing(card, marked))),
    ]);
    return [this.players(), html("div.scrolling", { "data-key": "maze" }, drawing)];
  }

  placing() {
    const { move } = this.chosen;
    if (!move) return this.question("Where does it go? Choose a dashed cell.");
    const takes = this.rotations.get(move.card);
    const takeText = ({ take }) =>
      `Take ${take.map(({ treasure, cell }) => `${treasure} ${cell}`).join(" and ") || "nothing"}`;
    return this.question(
      move.take.length ? `It takes ${plural(move.take.length, "card")} here.` : "It takes nothing here.",
      primary("Lay it", () => this.play(move), { "data-next": true }),
      button("Turn", () => this.turn(), { disabled: this.rotations.size === 1 }),
      takes.length > 1 &&
        takes.map((other) => button(takeText(other), () => this.put(other), { "aria-pressed": other === move })),
    );
  }

  tray() {
    const { table, to_move } = this.scene;
    const card = (text, slot) => {
      const pointing = {
        "aria-label": `Card ${text}`,
        "data-key": `card ${slot}`,
        "aria-pressed": this.chosen?.slot === slot,
      };
      const isFree = this.movesFromHand && text !== "?";
      return isFree
        ? html(
            "button.held",
            { ...pointing, "data-next": !this.chosen, onclick: () => this.choose(text, slot) },
            cardPicture(text),
          )
        : html("span.held", {}, cardPicture(text));
    };
    const whose = this.handSeat === this.seat ? "Your hand" : `Player ${this.handSeat}'s hand`;
    const hand = html("div.hand", {}, table.players[this.handSeat - 1].hand.map(card));
    const unknown = this.moverHasUnknownCard && [
      html("p.question", {}, `Which card does player ${to_move} lay?`),
      cardPicker(this.palette, table, "Choose its cell", (text) => this.choose(text)),
    ];
    const prompt = this.movesFromHand && !this.chosen ? `${whose}: choose a card` : whose;
    return [
      html("div.beside", {}, html("div", {}, html("p.caption", {}, prompt), hand), this.chosen && this.placing()),
      !this.chosen && unknown,
    ];
  }
}
