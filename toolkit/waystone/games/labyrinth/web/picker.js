// Entering a Labyrinth card. With a known deck that is a treasure and one of its cards; otherwise a shape and treasures.

import { button, fromTheTop, primary, signButton } from "../../controls.js";
import { html, svg } from "../../dom.js";
import { looks } from "../../look.js";
import { N_, _ } from "../../words.js";
import { workspace } from "../../workspace.js";
import {
  cardFace,
  cardText,
  cardsOfDeck,
  faceOf,
  knownCards,
  namesOn,
  parseCard,
  pictureOf,
  treasureDrawing,
  treasuresOf,
  turned,
} from "./cards.js";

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

const deckOf = (position) => cardsOfDeck(position.deck ?? workspace.equipment.labyrinth);

/** One picture is one treasure: of several names for it, those in the earliest of these lists count. */
function oneNameEach(...lists) {
  return lists.reduce((names, more) => {
    const pictures = new Set(names.map(pictureOf));
    return [...names, ...more.filter((name) => !pictures.has(pictureOf(name)))];
  }, []);
}

const amongThese = (names, name) =>
  names.includes(name) ? name : (names.find((it) => pictureOf(it) === pictureOf(name)) ?? name);

function treasureButton(name, isChosen, onclick) {
  const picture = svg("svg", { viewBox: "0 0 40 40" }, treasureDrawing(name, [20, 20, 32]));
  const label = Object.hasOwn(looks.labyrinth.names, name) ? looks.labyrinth.names[name] : name;
  return html(
    "button.treasure-chip",
    { key: name, title: label, "aria-label": label, "aria-pressed": isChosen, onclick },
    picture,
  );
}

/** @param {Picker} picker */
function fromDeck({ position, picking, set, onpick }) {
  const used = namesOn(knownCards(position));
  const respelled = ({ sides, treasures }) => ({ sides, treasures: treasures.map((name) => amongThese(used, name)) });
  const deck = position.deck
    ? deckOf(position)
    : deckOf(position).map((card) => cardText(parseCard(card).map(respelled)));
  const seen = new Set(knownCards(position).map(faceOf));
  const cards = deck.filter((card) => treasuresOf(card).includes(picking?.treasure));
  const one = (card) =>
    cardFace(card, { key: card, class: seen.has(faceOf(card)) && "seen", onclick: () => onpick(card) });
  return html(
    "div.picker",
    { drawn: fromTheTop(!picking) },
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
  const used = oneNameEach(namesOn(knownCards(position)), namesOn(deckOf(position)), chosen);
  const added = typed.replace(NOT_IN_A_NAME, "").toLowerCase();
  const treasures = [...new Set([...chosen, amongThese(used, added)])].filter(Boolean).slice(-2);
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
  const usualPlace = (name) => [...palette.treasures, name].findIndex((it) => pictureOf(it) === pictureOf(name));
  const names = oneNameEach(used, treasures, palette.treasures).sort((a, b) => usualPlace(a) - usualPlace(b));
  const other = html("input", {
    "aria-label": _("Another treasure"),
    placeholder: _("another name"),
    value: typed,
    oninput: ({ target }) => change({ typed: target.value }),
    onkeydown: ({ key }) => void (key === "Enter" && change({ chosen: treasures, typed: "" })),
  });
  return html(
    "div.picker",
    { drawn: fromTheTop(!picking) },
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
  return deckOf(picker.position).length && !picker.picking?.isComposed ? fromDeck(picker) : composer(picker);
}
