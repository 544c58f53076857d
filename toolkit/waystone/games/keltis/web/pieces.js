// Keltis's cards, tiles, figures and paths. A colour always comes with its name or its initial.

import { html, svg } from "../../dom.js";
import { icon, looks } from "../../look.js";
import { _, range, signed } from "../../words.js";

export const COLOURS = ["red", "yellow", "pink", "green", "blue"];

/** A card's colour, value and words, as the server lists them. An unknown or a faulty card has none. */
export const cardOf = (text) => (Object.hasOwn(looks.keltis.cards, text) ? looks.keltis.cards[text] : {});

/** A colour or a tile in the user's language. */
export const named = (word) => (Object.hasOwn(looks.keltis.names, word) ? looks.keltis.names[word] : word);

/** As many of its letters as tell a colour from the others. */
export function initialOf(colour) {
  const start = (other, length) => named(other).slice(0, length);
  const isOwn = (length) =>
    COLOURS.every((other) => other === colour || start(other, length) !== start(colour, length));
  return start(colour, [1, 2].find(isOwn) ?? 3);
}

export function sortedHand(hand) {
  const order = [...Object.keys(looks.keltis.cards), "?"];
  return hand.toSorted((a, b) => order.indexOf(a) - order.indexOf(b));
}

/** With an `onclick` it is a button. */
export function cardFace(text, attributes = {}, ...more) {
  const { colour, value } = cardOf(text);
  const face = colour
    ? [html("b", {}, value), html("small", {}, named(colour))]
    : html(text === "?" ? "b" : "small", {}, text);
  const about = {
    "aria-label":
      text === "?" ? _("An unknown card") : _("Card {card}", { card: colour ? named(colour) + value : text }),
    role: attributes.onclick ? null : "img",
  };
  return html(
    attributes.onclick ? "button.playing-card" : "span.playing-card",
    { ...about, ...attributes, class: [colour ?? "unknown", attributes.class] },
    face,
    more,
  );
}

export function tile(name) {
  const emoji = looks.keltis.icons[name];
  const about = { viewBox: "0 0 24 24", role: "img", "aria-label": named(name) };
  return emoji
    ? svg("svg.tile", about, svg("title", {}, named(name)), icon(emoji, [12, 12, 24]))
    : html("b.tile", {}, name);
}

/** Without a figure in the file, a row's length says where it stands. */
const stepOf = (player, colour, steps) =>
  player.figures?.[colour] ?? Math.min(player.rows?.[colour]?.length ?? 0, steps);

export const pathName = (colour) =>
  html(
    "b.path-name",
    { class: colour },
    initialOf(colour),
    html("span", {}, named(colour).slice(initialOf(colour).length)),
  );

export const figure = (seat, isBig, attributes = {}) =>
  html("span.figure", { ...attributes, class: [`player-${seat}`, isBig && "big", attributes.class] }, seat);

/** They lie over the fields, each player's in a corner, so that a figure glides when its step changes. */
function figures(players, steps, marked) {
  const one = (player, index) => (colour, path) => {
    const [step, isBig] = [stepOf(player, colour, steps), player.big === colour];
    const values = { player: index + 1, colour: named(colour), step };
    const label = isBig
      ? _("Player {player}'s big {colour} figure on step {step}", values)
      : _("Player {player}'s {colour} figure on step {step}", values);
    const style = {
      "--step": step,
      "--path": path,
      "--across": index % 2,
      "--down": players.length > 2 && index < 2 ? 0 : 1,
    };
    return figure(index + 1, isBig, {
      key: `${index} ${colour}`,
      style,
      class: !step && "out",
      role: "img",
      "aria-label": label,
      "aria-hidden": !step,
      ...marked?.(index + 1, colour),
    });
  };
  return html(
    "div.figures",
    {},
    players.map((player, index) => COLOURS.map(one(player, index))),
  );
}

/**
 * @param {Record<string, any>} table
 * @param {Record<string, any>} facts
 * @param {object} parts
 * @param {(colour: string, step: number) => any[]} parts.field Its attributes, and further contents.
 * @param {(colour: string) => any} [parts.beside] What lies at the end of a path.
 * @param {(colour: string) => any} [parts.over] What lies over the whole of it.
 * @param {(seat: number, colour: string) => object} [parts.marked] A figure's further attributes.
 */
export function paths({ tiles = {}, players = [] }, { step_points, goal }, { field, beside, over, marked }) {
  const steps = range(1, step_points.length);
  const heading = (step) =>
    html(
      "span.step",
      { class: step >= goal && "goal", title: _("Step {step}, and its points", { step }) },
      html("small", {}, step),
      signed(step_points[step - 1]),
    );
  const stone = (colour, step) => {
    const [[attributes, ...more], own] = [field(colour, step), tiles[colour]?.[step]];
    const classes = [colour, step >= goal && "goal", attributes.class];
    return html(
      attributes.onclick ? "button.field" : "div.field",
      { ...attributes, class: classes },
      own && tile(`${own}`),
      more,
    );
  };
  const fields = COLOURS.map((colour) => steps.map((step) => stone(colour, step)));
  return html(
    "div.paths",
    {},
    html("div.headings", {}, steps.map(heading)),
    html("div.names", {}, COLOURS.map(pathName)),
    html(
      "div.fields",
      {},
      fields,
      figures(players, steps.length, marked),
      over && html("div.lanes", {}, COLOURS.map(over)),
    ),
    beside && html("div.discards", { role: "group", "aria-label": _("The discards") }, COLOURS.map(beside)),
  );
}
