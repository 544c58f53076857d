// Entering a Labyrinth card. With a known deck that is a treasure and one of its cards; otherwise a shape and treasures.

import { button, primary, signButton } from "../../controls.js";
import { html, svg } from "../../dom.js";
import { N_, _ } from "../../words.js";
import { workspace } from "../../workspace.js";
import { cardFace, cardText, faceOf, parseCard, readMaze, treasureDrawing, treasuresOf, turned } from "./cards.js";

/** @import { Picker } from "../../types.js" */

const SHAPE_NAMES = {
  NE: N_("Corner"),
  NS: N_("Straight"),
  NES: N_("Junction"),
  NESW: N_("Crossing"),
  "NE/SW": N_("Two corners"),
  "NS/EW": N_("Bridge"),
};
const NOT_IN_A_NAME = /[\s:+/,;?.]/g; // these have a meaning in a card's notation

const knownCards = (position) => [
  ...readMaze(position).values(),
  ...position.players.flatMap(({ hand }) => hand),
  ...(position.gone ?? []),
];
const namesOn = (cards) => [...new Set(cards.flatMap(treasuresOf))].sort();

function treasureButton(name, isChosen, onclick) {
  const picture = svg("svg", { viewBox: "0 0 40 40" }, treasureDrawing(name, [20, 20, 32]));
  return html(
    "button.treasure-chip",
    { key: name, title: name, "aria-label": name, "aria-pressed": isChosen, onclick },
    picture,
  );
}

/** @param {Picker} picker */
function fromDeck({ position, picking, set, onpick }, deck) {
  const seen = new Set(knownCards(position).map(faceOf));
  const cards = deck.filter((card) => treasuresOf(card).includes(picking?.treasure));
  const one = (card) =>
    cardFace(card, { key: card, class: seen.has(faceOf(card)) && "seen", onclick: () => onpick(card) });
  return html(
    "div.picker",
    {},
    html(
      "div.chips",
      {},
      namesOn(deck).map((name) => treasureButton(name, name === picking?.treasure, () => set({ treasure: name }))),
    ),
    html(
      "div.made",
      {},
      cards.length ? cards.map(one) : html("p.note", {}, _("Choose a treasure on the card.")),
      button(_("Another card"), () => set({ isComposed: true })),
    ),
  );
}

/** @param {Picker} picker */
function composer({ palette, position, picking, set, onpick }) {
  const { shape = parseCard(palette.shapes[0]), chosen = [], typed = "" } = picking ?? {};
  const change = (changes) => set({ ...picking, ...changes });
  // A name counts as soon as it is typed. A third treasure takes the place of the oldest.
  const treasures = [...new Set([...chosen, typed.replace(NOT_IN_A_NAME, "").toLowerCase()])].filter(Boolean).slice(-2);
  const toggle = (name) =>
    change({
      typed: "",
      chosen: treasures.includes(name) ? treasures.filter((it) => it !== name) : [...treasures, name].slice(-2),
    });
  const text = cardText(
    shape.map(({ sides }, index) => ({
      sides,
      treasures: shape.length === 1 ? treasures : treasures.slice(index, index + 1),
    })),
  );
  const shapeButton = (own) => {
    const label = _(SHAPE_NAMES[own] ?? own);
    return cardFace(own, {
      title: label,
      "aria-label": label,
      class: "shape",
      onclick: () => change({ shape: parseCard(own) }),
    });
  };
  const names = [...new Set([...palette.treasures, ...namesOn(knownCards(position)), ...chosen])];
  const other = html("input", {
    "aria-label": _("Another treasure"),
    placeholder: _("another name"),
    value: typed,
    oninput: ({ target }) => change({ typed: target.value }),
    onkeydown: ({ key }) => void (key === "Enter" && change({ chosen: treasures, typed: "" })),
  });
  return html(
    "div.picker",
    {},
    html("div.chips", {}, palette.shapes.map(shapeButton), other),
    html(
      "div.chips",
      {},
      names.map((name) => treasureButton(name, treasures.includes(name), () => toggle(name))),
    ),
    html(
      "div.made",
      {},
      cardFace(text),
      signButton("↻", _("Turn"), () => change({ shape: turned(shape) })),
      primary(_("Use this card"), () => onpick(text)),
    ),
  );
}

/** @param {Picker} picker */
export function cardPicker(picker) {
  const own = picker.position.deck ?? workspace.equipment.labyrinth;
  const deck = own?.cards ?? own;
  return Array.isArray(deck) && !picker.picking?.isComposed ? fromDeck(picker, deck.map(String)) : composer(picker);
}
