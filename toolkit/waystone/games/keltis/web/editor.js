// Setting Keltis up: place tiles and figures on the paths, and cards in hands, rows and piles.

import { numberField, row, signButton } from "../../controls.js";
import { html } from "../../dom.js";
import { N_, _, nameOf, range } from "../../words.js";
import { COLOURS, cardFace, cardOf, figure, named, pathName, paths, tile } from "./pieces.js";

/** @import { Editor } from "../../screens/setup.js" */
/** @import { Picker, PositionTable } from "../../types.js" */

const TILES = ["clover", "stone", "+1", "+2", "+3"];
const FULL_HAND = 8;

/** With the keys that a file may leave out. @param {PositionTable} draft */
export function tidied(draft) {
  const players = draft.players.map((player) => ({ rows: {}, figures: {}, ...player }));
  return { tiles: {}, discards: {}, draw_pile: [], ...draft, players };
}

/** All cards of the deck. One click picks. @param {Picker} picker */
export function cardPicker({ palette, onpick }) {
  const one = (colour, value) =>
    html(
      "button",
      { "aria-label": cardOf(colour + value).words, class: colour, onclick: () => onpick(colour + value) },
      `${value}`,
    );
  return html(
    "div.picker.deck",
    {},
    COLOURS.map((colour) => [pathName(colour), range(0, palette.values - 1).map((value) => one(colour, value))]),
  );
}

/** A place for cards in a draft: what it holds, and how one is added and removed. A known card leaves an unknown one. */
function handOf(player) {
  const { hand } = player;
  const add = (text) => void hand.splice(hand.includes("?") ? hand.indexOf("?") : hand.length, 1, text);
  const remove = (index) => {
    hand[index] = "?";
    player.seen = player.seen?.filter((text) => hand.includes(text));
  };
  return { cards: hand, add, remove };
}

function byColour(piles) {
  const places = COLOURS.flatMap((colour) => (piles[colour] ?? []).map((value, level) => ({ colour, value, level })));
  return {
    cards: places.map(({ colour, value }) => colour + value),
    add: (text) => void (piles[cardOf(text).colour] ??= []).push(cardOf(text).value),
    remove: (index) => void piles[places[index].colour].splice(places[index].level, 1),
  };
}

const inOrder = (cards) => ({
  cards,
  add: (text) => void cards.push(text),
  remove: (index) => void cards.splice(index, 1),
});

/** `place` is where it stands in a file. @param {Editor} editor */
function placesOf({ draft, seat: own }) {
  const seats = range(1, draft.players.length).sort((a, b) => Number(b === own) - Number(a === own));
  const names = draft.players.map(({ name }) => name);
  const hand = (seat) => (seat === own ? _("Your hand") : _("{name}'s hand", { name: nameOf(seat, names) }));
  const rows = (seat) => (seat === own ? _("Your rows") : _("{name}'s rows", { name: nameOf(seat, names) }));
  return [
    ...seats.flatMap((seat) => [
      { title: hand(seat), place: `players[${seat}].hand`, seat, in: (it) => handOf(it.players[seat - 1]) },
      { title: rows(seat), place: `players[${seat}].rows`, in: (it) => byColour(it.players[seat - 1].rows) },
    ]),
    { title: _("The discards"), place: "discards", in: (it) => byColour(it.discards) },
    { title: _("The top of the pile"), place: "draw_pile", in: (it) => inOrder(it.draw_pile) },
  ];
}

/** A second click takes the piece off again. */
function useTool(draft, { tile: name, seat, isBig }, colour, step) {
  if (name) {
    const path = (draft.tiles[colour] ??= {});
    path[step] = path[step] === name ? undefined : name;
    return;
  }
  const player = draft.players[seat - 1] ?? { figures: {} };
  const isThere = player.figures[colour] === step && (player.big === colour) === isBig;
  player.figures[colour] = isThere ? undefined : step;
  if (isBig && !isThere) player.big = colour;
  else if (player.big === colour) player.big = undefined;
}

/** @param {Editor} editor */
export function editorParts(editor) {
  const [{ draft, game }, places] = [editor, placesOf(editor)];
  const spot = { tool: { tile: "clover" }, ...editor.spot };
  const open = places.find(({ place }) => place === spot.place) ?? places[0];
  const select = (changes) => editor.set({ spot: { ...spot, ...changes }, tab: "Cards" });

  const field = (colour, step) => [
    {
      "aria-label": _("{colour} step {step}", { colour: named(colour), step }),
      ...editor.marked(`tiles.${colour}.${step}`),
      onclick: () => editor.edit((it) => useTool(it, spot.tool, colour, step)),
    },
  ];
  const marked = (seat, colour) => ({
    ...editor.marked(`players[${seat}].figures.${colour}`),
    ...(draft.players[seat - 1].big === colour && editor.marked(`players[${seat}].big`)),
  });
  const points = `${draft.rules?.step_points}`
    .trim()
    .split(/[\s,;]+/)
    .map(Number);
  const facts = { ...game.palette, ...(points.length === game.palette.steps && { step_points: points }) };

  const holder = ({ title, place, seat, in: within }) => {
    const { cards } = within(draft);
    const one = (text, index) => {
      const remove = () =>
        text === "?" ? select({ place }) : editor.edit((it) => within(it).remove(index), { spot: { ...spot, place } });
      const own = place.endsWith("rows") ? `${place}.${cardOf(text).colour}` : `${place}[${index + 1}]`;
      return cardFace(text, {
        "aria-label":
          text === "?"
            ? _("{place}: an unknown card", { place: title })
            : _("{place}: remove {card}", { place: title, card: text }),
        onclick: remove,
        ...editor.marked(own, text),
      });
    };
    const resize = (sign, label, change) =>
      signButton(sign, `${title}: ${label}`, () => editor.edit((it) => void change(it.players[seat - 1].hand)));
    const sizes =
      seat &&
      cards.includes("?") &&
      resize("−", _("one unknown card fewer"), (hand) => hand.splice(hand.lastIndexOf("?"), 1));
    const more = seat && cards.length < FULL_HAND && resize("+", _("one unknown card more"), (hand) => hand.push("?"));
    const name = html(
      "button.holder",
      { "aria-pressed": place === open.place, onclick: () => select({ place }) },
      title,
    );
    return html("div.hand.small", { key: place }, name, cards.map(one), sizes, more);
  };

  const choice = (label, tool, piece) =>
    html(
      "button.tool",
      {
        "aria-label": label,
        title: label,
        "aria-pressed": JSON.stringify(tool) === JSON.stringify(spot.tool),
        onclick: () => select({ tool }),
      },
      piece,
    );
  const figureChoice = (seat, isBig) =>
    choice(
      isBig
        ? _("Player {player}'s big figure", { player: seat })
        : _("Player {player}'s small figure", { player: seat }),
      { seat, isBig },
      figure(seat, isBig),
    );
  const count = (seat, label, key) =>
    numberField(
      _(label, { player: seat }),
      draft.players[seat - 1][key] ?? 0,
      editor.typing(`${key} ${seat}`, (it, value) => void (it.players[seat - 1][key] = value)),
      editor.marked(`players[${seat}].${key}`),
    );
  const seats = range(1, draft.players.length);
  return {
    table: html("div.scrolling", {}, paths(draft, facts, { field, marked }), places.map(holder)),
    tray: html(
      "div.group",
      {},
      html("p.caption", {}, _("Choose a piece, and then its step")),
      html(
        "div.hand",
        {},
        TILES.map((name) => choice(_("Tile {tile}", { tile: named(name) }), { tile: name }, tile(name))),
        seats.map((seat) => [figureChoice(seat, false), figureChoice(seat, true)]),
      ),
    ),
    tools: [
      html("p.finding", {}, _("{place}: add a card", { place: open.title })),
      editor.cardPicker((text) => editor.edit((it) => open.in(it).add(text))),
      html(
        "details",
        {},
        html("summary", {}, _("Stones and points")),
        seats.map((seat) =>
          row(
            count(seat, N_("Player {player}'s stones"), "stones"),
            count(seat, N_("Player {player}'s tile points"), "points"),
          ),
        ),
      ),
    ],
  };
}
