// Setting Keltis up: place tiles and figures on the paths, and cards in hands, rows and piles.

import { button, html, numberField, panel, range, redraw, row } from "../../dom.js";
import { COLOURS, card, parseCard, paths, tile } from "./pieces.js";

/** @import { Palette, PositionTable } from "../../types.js" */

const TILES = ["clover", "stone", "+1", "+2", "+3"];
const FULL_HAND = 8;

export const blank = (players) => ({
  game: "keltis",
  tiles: {},
  players: range(1, players).map(() => ({ hand: Array(FULL_HAND).fill("?") })),
});

/**
 * All cards of the deck. One click picks.
 * @param {Palette} palette
 * @param {PositionTable} table
 * @param {string} label
 * @param {(card: string) => void} onpick
 */
export function cardPicker({ values }, table, label, onpick) {
  const one = (colour, value) => {
    const about = { "aria-label": `${label}: ${colour}${value}`, "data-key": `pick ${colour}${value}`, class: colour };
    return html("button", { ...about, onclick: () => onpick(colour + value) }, value);
  };
  const line = (colour) => [
    html("b.path-name", { class: colour }, colour[0], html("span", {}, colour.slice(1))),
    range(0, values - 1).map((value) => one(colour, value)),
  ];
  return html("div.picker.deck", {}, COLOURS.map(line));
}

/** A place for cards: what it holds, and how one is added and removed. */
function handOf(player) {
  const add = (text) =>
    player.hand.includes("?") ? (player.hand[player.hand.indexOf("?")] = text) : player.hand.push(text);
  const remove = (index) => {
    if (player.hand[index] === "?") player.hand.splice(index, 1);
    else player.hand[index] = "?";
    player.seen = player.seen?.filter((text) => player.hand.includes(text));
  };
  return { cards: player.hand, add, remove };
}

function byColour(piles) {
  const places = COLOURS.flatMap((colour) => (piles[colour] ?? []).map((value, level) => ({ colour, value, level })));
  return {
    cards: places.map(({ colour, value }) => colour + value),
    add: (text) => (piles[parseCard(text).colour] ??= []).push(parseCard(text).value),
    remove: (index) => piles[places[index].colour].splice(places[index].level, 1),
  };
}

const inOrder = (cards) => ({ cards, add: (text) => cards.push(text), remove: (index) => cards.splice(index, 1) });

export class Editor {
  element = html("div.editor");
  tool = { tile: "clover" }; // or {seat, isBig}
  open = "Player 1's hand"; // the place that gets the next card

  /** @type {() => void} */
  ondraw;

  /**
   * @param {PositionTable} draft It is edited in place.
   * @param {Palette} palette
   * @param {() => void} changed
   */
  constructor(draft, palette, changed) {
    this.draft = draft;
    this.palette = palette;
    this.changed = changed;
  }

  edit(change) {
    change();
    this.draw();
    this.changed();
  }

  change(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  /** A second click takes the piece off again. */
  useTool(colour, step) {
    const { tile: name, seat, isBig } = this.tool;
    if (name) {
      const path = ((this.draft.tiles ??= {})[colour] ??= {});
      path[step] = path[step] === name ? undefined : name;
      return;
    }
    const player = this.draft.players[seat - 1] ?? {};
    const isThere = player.figures?.[colour] === step && (player.big === colour) === isBig;
    (player.figures ??= {})[colour] = isThere ? undefined : step;
    if (isBig && !isThere) player.big = colour;
    else if (player.big === colour) player.big = undefined;
  }

  pathsField() {
    const choice = (label, tool, piece) => {
      const about = {
        "aria-label": label,
        title: label,
        "data-key": label,
        "aria-pressed": JSON.stringify(tool) === JSON.stringify(this.tool),
      };
      return html("button.tool", { ...about, onclick: () => this.change({ tool }) }, piece);
    };
    const figure = (seat, isBig) =>
      choice(
        `Player ${seat}'s ${isBig ? "big" : "small"} figure`,
        { seat, isBig },
        html("span.figure", { class: [`seat-${seat}`, isBig && "big"] }, seat),
      );
    const decorate = (colour, step) => {
      const label = `${colour} step ${step}`;
      return [
        {
          "aria-label": label,
          "data-key": label,
          "data-place": `tiles.${colour}.${step}`,
          onclick: () => this.edit(() => this.useTool(colour, step)),
        },
      ];
    };
    /** @type {any} */
    const facts = { ...this.palette, step_points: this.draft.rules?.step_points ?? this.palette.step_points };
    return html(
      "div.field",
      { "data-place": "tiles" },
      row(
        TILES.map((name) => choice(`Tile ${name}`, { tile: name }, tile(name))),
        range(1, this.draft.players.length).map((seat) => [figure(seat, false), figure(seat, true)]),
      ),
      paths(this.draft, facts, decorate),
    );
  }

  cardsField(title, place, { cards, add, remove }) {
    const isOpen = this.open === title;
    const one = (text, index) =>
      card(text, {
        "aria-label": `Remove ${text} from ${title}`,
        "data-key": title + index,
        onclick: () => this.edit(() => remove(index)),
      });
    const adding = button("Add", () => this.change({ open: isOpen ? null : title }), {
      "aria-label": `Add to ${title}`,
      "data-key": title,
      "aria-pressed": isOpen,
    });
    const picker =
      isOpen &&
      html(
        "div.field",
        { "data-place": "hands" },
        cardPicker(this.palette, this.draft, "Add", (text) => this.edit(() => add(text))),
      );
    return html(
      "div.field",
      { "data-place": place },
      html("p.caption", {}, title),
      html("div.hand.small", {}, cards.map(one), adding),
      picker,
    );
  }

  playerPanel(player, index) {
    const [name, place] = [`Player ${index + 1}`, `players[${index + 1}]`];
    const count = (label, key) => {
      const set = (value) => {
        player[key] = value;
        this.changed();
      };
      return numberField(label, player[key] ?? 0, set, { "data-key": place + key });
    };
    return panel(
      name,
      this.cardsField(`${name}'s hand`, `${place}.hand`, handOf(player)),
      this.cardsField(`${name}'s rows`, `${place}.rows`, byColour((player.rows ??= {}))),
      html(
        "div.field",
        { "data-place": place },
        row(count("Wishing stones", "stones"), count("Points from tiles", "points")),
      ),
    );
  }

  draw() {
    const { draft } = this;
    redraw(
      this.element,
      panel(
        "Tiles and figures",
        html("p.note", {}, "Choose a piece, and click its step. A second click takes it off."),
        this.pathsField(),
      ),
      draft.players.map((player, index) => this.playerPanel(player, index)),
      panel(
        "The piles",
        this.cardsField("The discards, bottom first", "discards", byColour((draft.discards ??= {}))),
        this.cardsField("The top of the pile", "draw_pile", inOrder((draft.draw_pile ??= []))),
      ),
    );
    this.ondraw();
  }
}
