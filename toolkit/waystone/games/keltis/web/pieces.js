// Keltis's cards, tiles, figures and paths. A colour always comes with its name or its initial.

import { html, range, signed, svg } from "../../dom.js";
import { icon, looks } from "../../look.js";

export const COLOURS = ["red", "yellow", "pink", "green", "blue"];

export function parseCard(text) {
  const [, colour, value] = text.match(/^([a-z]+)(\d+)$/) ?? [];
  return { colour, value: Number(value) };
}

export function sortedHand(hand) {
  const order = (text) => (text === "?" ? 999 : 20 * COLOURS.indexOf(parseCard(text).colour) + parseCard(text).value);
  return hand.toSorted((a, b) => order(a) - order(b));
}

/** With an `onclick` it is a button. */
export function card(text, attributes = {}, ...more) {
  const { colour, value } = parseCard(text);
  const face = colour ? [html("b", {}, value), html("small", {}, colour)] : html("b", {}, "?");
  const about = { "aria-label": colour ? `Card ${text}` : "An unknown card", role: attributes.onclick ? null : "img" };
  return html(
    attributes.onclick ? "button.playing-card" : "span.playing-card",
    { ...about, ...attributes, class: [colour ?? "unknown", attributes.class] },
    face,
    more,
  );
}

export function tile(name) {
  const emoji = looks.keltis.icons[name];
  const about = { viewBox: "0 0 24 24", role: "img", "aria-label": name };
  return emoji ? svg("svg.tile", about, svg("title", {}, name), icon(emoji, [12, 12, 24])) : html("b.tile", {}, name);
}

/** Without a figure in the file, a row's length says where it stands. */
const stepOf = (player, colour, steps) =>
  player.figures?.[colour] ?? Math.min(player.rows?.[colour]?.length ?? 0, steps);

/** `decorate(colour, step)` gives a field's attributes and further contents. With an `onclick` it is a button. */
export function paths({ tiles = {}, players = [] }, { step_points, goal }, decorate) {
  const steps = range(1, step_points.length);
  const heading = (step) =>
    html(
      "span.step",
      { class: step >= goal && "goal" },
      html("small", {}, step),
      html("b", {}, signed(step_points[step - 1])),
    );
  const field = (colour, step) => {
    const figure = (player, index) => {
      const title = `Player ${index + 1}'s ${player.big === colour ? "big " : ""}figure`;
      const classes = [`seat-${index + 1}`, player.big === colour && "big"];
      return (
        stepOf(player, colour, steps.length) === step &&
        html("span.figure", { class: classes, title, role: "img", "aria-label": title }, index + 1)
      );
    };
    const [attributes, ...more] = decorate(colour, step);
    const own = tiles[colour]?.[step];
    const classes = [colour, step >= goal && "goal", attributes.class];
    return html(
      attributes.onclick ? "button.field-stone" : "div.field-stone",
      { ...attributes, class: classes },
      own && tile(own),
      html("span.figures", {}, players.map(figure)),
      more,
    );
  };
  const name = (colour) => html("b.path-name", { class: colour }, colour[0], html("span", {}, colour.slice(1)));
  return html(
    "div.paths",
    {},
    html("span.step", {}, html("small", {}, "step"), html("small", {}, "points")),
    steps.map(heading),
    COLOURS.map((colour) => [name(colour), steps.map((step) => field(colour, step))]),
  );
}
