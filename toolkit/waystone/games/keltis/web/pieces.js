// Keltis's cards, tiles, figures and paths. A colour always comes with its name or its initial.

import { html, range, signed, svg } from "../../dom.js";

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
  const drawing = (...parts) =>
    svg("svg.tile", { viewBox: "0 0 24 24", role: "img", "aria-label": name }, svg("title", {}, name), parts);
  if (name === "stone")
    return drawing(
      svg("path.stone", { d: "M7 4h10l5 6-10 11L2 10z" }),
      svg("path.facets", { d: "M2 10h20M9 10l3 11 3-11-3-6z" }),
    );
  const leaves = [
    [12, 6.5],
    [6.8, 13],
    [17.2, 13],
  ].map(([cx, cy]) => svg("circle.leaf", { cx, cy, r: 4.7 }));
  return name === "clover" ? drawing(svg("path.stem", { d: "M12 11q0 8 3 11" }), leaves) : html("b.tile", {}, name);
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
      const looks = [`seat-${index + 1}`, player.big === colour && "big"];
      return (
        stepOf(player, colour, steps.length) === step &&
        html("span.figure", { class: looks, title, role: "img", "aria-label": title }, index + 1)
      );
    };
    const [attributes, ...more] = decorate(colour, step);
    const own = tiles[colour]?.[step];
    const looks = [colour, step >= goal && "goal", attributes.class];
    return html(
      attributes.onclick ? "button.field-stone" : "div.field-stone",
      { ...attributes, class: looks },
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
