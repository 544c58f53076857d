// Setting Labyrinth up: pick a shape and treasures, turn the card, and put it down.

import { button, html, numberField, panel, pointable, primary, range, redraw, row, svg } from "../../dom.js";
import {
  cardDrawing,
  cardPicture,
  cardText,
  cellsAround,
  extent,
  frame,
  grid,
  parseCard,
  readMaze,
  treasuresOf,
  turned,
} from "./cards.js";

/** @import { Palette, PositionTable } from "../../types.js" */

const SHAPE_NAMES = {
  NE: "Corner",
  NS: "Straight",
  NES: "Junction",
  NESW: "Crossing",
  "NE/SW": "Two corners",
  "NS/EW": "Bridge",
};
const NOT_IN_A_NAME = /[\s:+/,;?.]/g; // these have a meaning in a card's notation

export const blank = (players) => ({
  game: "labyrinth",
  maze: "",
  players: range(1, players).map(() => ({ hand: ["?", "?"] })),
});

/** The card that is being made. */
class Composer {
  element = html("div.picker");

  constructor(palette, table, ...actions) {
    const cards = [...readMaze(table).values(), ...table.players.flatMap((player) => player.hand ?? [])];
    this.names = [...new Set([...palette.treasures, ...cards.flatMap(treasuresOf)])].sort();
    this.palette = palette;
    this.actions = actions;
    this.shape = parseCard(palette.shapes[0]);
    this.treasures = [];
    this.draw();
  }

  get text() {
    const share = (index) => (this.shape.length === 1 ? this.treasures : this.treasures.slice(index, index + 1));
    return cardText(this.shape.map(({ sides }, index) => ({ sides, treasures: share(index) })));
  }

  change(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  pickUp(text) {
    const shape = parseCard(text).toSorted((a, b) => b.treasures.length - a.treasures.length);
    this.change({ shape, treasures: shape.flatMap((corridor) => corridor.treasures) });
  }

  /** A third treasure takes the place of the oldest. */
  toggle(name) {
    const others = this.treasures.filter((own) => own !== name);
    this.change({ treasures: others.length < this.treasures.length ? others : [...others, name].slice(-2) });
  }

  addName(input) {
    const name = input.value.replace(NOT_IN_A_NAME, "").toLowerCase();
    input.value = "";
    if (!name) return;
    this.names = [...new Set([...this.names, name])];
    this.toggle(name);
  }

  draw() {
    const shape = (text) => {
      const label = SHAPE_NAMES[text] ?? text;
      const onclick = () => this.change({ shape: parseCard(text) });
      return html("button.shape", { title: label, "aria-label": label, "data-key": label, onclick }, cardPicture(text));
    };
    const name = (text) => button(text, () => this.toggle(text), { "aria-pressed": this.treasures.includes(text) });
    const onkeydown = (event) => event.key === "Enter" && this.addName(event.target);
    const other = html("input", {
      "aria-label": "Another treasure",
      placeholder: "another name",
      "data-key": "other",
      onkeydown,
    });
    redraw(
      this.element,
      html(
        "div.made",
        {},
        html("span.held", { role: "img", "aria-label": this.text }, cardPicture(this.text)),
        button("Turn", () => this.change({ shape: turned(this.shape) })),
      ),
      html(
        "div",
        {},
        html("div.chips", {}, this.palette.shapes.map(shape)),
        html("div.chips", {}, this.names.map(name), other),
        row(this.actions),
      ),
    );
  }
}

/**
 * @param {Palette} palette
 * @param {PositionTable} table
 * @param {string} label
 * @param {(card: string) => void} onpick
 */
export function cardPicker(palette, table, label, onpick) {
  const composer = new Composer(
    palette,
    table,
    primary(label, () => onpick(composer.text)),
  );
  return composer.element;
}

export class Editor {
  element = html("div.editor");

  /** @type {() => void} */
  ondraw;

  /**
   * @param {PositionTable} draft It is edited in place.
   * @param {Palette} palette
   * @param {() => void} changed
   */
  constructor(draft, palette, changed) {
    this.draft = draft;
    this.changed = changed;
    this.maze = readMaze(draft);
    this.composer = new Composer(palette, draft);
  }

  edit(change) {
    change();
    const [top, left, bottom, right] = this.maze.size ? extent([...this.maze.keys()]) : [1, 1, 0, 0];
    const line = (place) =>
      range(left, right)
        .map((column) => this.maze.get(`${place},${column}`) ?? ".")
        .join(" ");
    Object.assign(this.draft, { origin: [top, left], maze: range(top, bottom).map(line).join("\n") });
    this.draw();
    this.changed();
  }

  mazeField() {
    const { maze, composer } = this;
    const free = maze.size ? cellsAround(maze) : ["1,1"];
    const pickUp = (cell) => () => this.edit(() => (composer.pickUp(maze.get(cell)), maze.delete(cell)));
    const putDown = (cell) => () => this.edit(() => maze.set(cell, composer.text));
    const drawing = grid([...maze.keys(), ...free], (at) => [
      [...maze].map(([cell, card]) =>
        at(cell, { ...pointable(`Cell ${cell}`, pickUp(cell)), "data-place": `maze, cell ${cell}` }, cardDrawing(card)),
      ),
      free.map((cell) =>
        at(cell, pointable(`Cell ${cell}`, putDown(cell)), frame("target"), svg("text.plus", { x: 50, y: 62 }, "+")),
      ),
    ]);
    return html("div.field", { "data-place": "maze" }, html("div.scrolling", { "data-key": "maze" }, drawing));
  }

  /** A click on an unknown card puts the new one there, and a click on a known one picks it up. */
  cardsField(title, place, cards, ...more) {
    const swap = (index) => () =>
      this.edit(() => {
        const old = cards[index];
        cards[index] = old === "?" ? this.composer.text : "?";
        if (old !== "?") this.composer.pickUp(old);
      });
    const slot = (card, index) => {
      const label = `${title}, card ${index + 1}`;
      return html("button.held", { "aria-label": label, "data-key": label, onclick: swap(index) }, cardPicture(card));
    };
    const resize = (sign, label, change) =>
      button(sign, () => this.edit(change), { "aria-label": `${title}: ${label}`, "data-key": title + label });
    const sizes = [
      resize("+", "one card more", () => cards.push("?")),
      resize("−", "one card fewer", () => cards.pop()),
    ];
    return html(
      "div.field",
      { "data-place": place },
      html("p.caption", {}, title),
      html("div.hand", {}, cards.map(slot), sizes, more),
    );
  }

  playerField(player, index) {
    const setWon = (won) => {
      player.won = won;
      this.changed();
    };
    const won = numberField("Cards won", player.won ?? 0, setWon, { "data-key": `won ${index}` });
    return this.cardsField(`Player ${index + 1}`, `players[${index + 1}]`, player.hand, won);
  }

  draw() {
    const players = this.draft.players.map((player, index) => this.playerField(player, index));
    const pile = this.cardsField("The top of the pile", "draw_pile", (this.draft.draw_pile ??= []));
    redraw(
      this.element,
      panel("1. Make a card", this.composer.element),
      panel(
        "2. Put it down",
        html("p.note", {}, "Click a free cell or an unknown card. A click on a card picks it up again."),
        this.mazeField(),
        players,
        pile,
      ),
    );
    this.ondraw();
  }
}
