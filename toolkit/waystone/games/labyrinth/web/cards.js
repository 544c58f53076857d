// Labyrinth's cards and maze: reading their notation, and drawing them. A card is 100 units wide.

import { groupBy, html, svg } from "../../dom.js";
import { pannable } from "../../gestures.js";
import { icon, looks } from "../../look.js";
import { _, range } from "../../words.js";

export const SIZE = 100;
const SIDES = "NESW";
const [LEAST_COLUMNS, LEAST_ROWS] = [6, 5]; // in view, so that a small maze is not drawn huge
const NEIGHBOURS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export function parseCard(text) {
  return text.split("/").map((part) => {
    const [sides, names = ""] = part.split(":");
    return { sides, treasures: names.split("+").filter(Boolean) };
  });
}

export const cardText = (corridors) =>
  corridors.map(({ sides, treasures }) => (treasures.length ? `${sides}:${treasures.join("+")}` : sides)).join("/");

export const treasuresOf = (text) => parseCard(text).flatMap((corridor) => corridor.treasures);

/** By a quarter, clockwise. */
export const turned = (corridors) =>
  corridors.map(({ sides, treasures }) => ({
    sides: [...SIDES].filter((_side, index) => sides.includes(SIDES.at(index - 1))).join(""),
    treasures,
  }));

/** The same for two spellings of a card that lies in the same way. */
export const wayOf = (text) =>
  parseCard(text)
    .map(
      ({ sides, treasures }) =>
        `${[...SIDES].filter((side) => sides.toUpperCase().includes(side)).join("")}:${treasures.toSorted()}`,
    )
    .sort()
    .join("/");

export const turnedText = (text) => cardText(turned(parseCard(text)));

/** The same for a card however it is turned. */
export const faceOf = (text) =>
  range(0, 3)
    .map(() => wayOf((text = turnedText(text))))
    .sort()[0];

/**
 * From "row,column" to the card that lies there.
 * @returns {Map<string, string>}
 */
export function readMaze({ maze = "", origin: [top, left] = [1, 1] }) {
  const lines = maze.split("\n").filter((line) => line.trim());
  const cells = lines.flatMap((line, row) =>
    line
      .trim()
      .split(/\s+/)
      .map((card, column) => /** @type {const} */ ([`${top + row},${left + column}`, card])),
  );
  return new Map(cells.filter(([, card]) => card !== "."));
}

export const parseCell = (cell) => cell.split(",").map(Number);

/** The top, left, bottom and right of these cells. */
export function extent(cells) {
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => parseCell(cell)[axis]));
  return [Math.min(...rows), Math.min(...columns), Math.max(...rows), Math.max(...columns)];
}

export function cellsAround(maze) {
  const around = [...maze.keys()]
    .map(parseCell)
    .flatMap(([row, column]) => NEIGHBOURS.map(([down, across]) => `${row + down},${column + across}`));
  return [...new Set(around)].filter((cell) => !maze.has(cell));
}

/** For a name without an icon. Of a long one, the start and the end tell most. */
function badge(name, [x, y, size]) {
  const [letters, most] = [[...name], looks.labyrinth.badge_letters];
  const half = Math.min(most, Math.ceil(letters.length / 2));
  const parts = letters.length < most ? [letters] : [letters.slice(0, half), letters.slice(half).slice(-half)];
  const height = size / Math.max(2, 0.72 * parts[0].length, 1.5 * parts.length);
  const line = (part, index) =>
    svg("text", { x, y: y + height * (index + 0.85 - parts.length / 2), "font-size": height }, part.join(""));
  return [svg("circle.badge", { cx: x, cy: y, r: size / 2 }), parts.map(line)];
}

/** The same for two names that have the same icon. */
export const pictureOf = (name) => (Object.hasOwn(looks.labyrinth.icons, name) ? looks.labyrinth.icons[name] : name);

export const knownCards = (position) => [
  ...readMaze(position).values(),
  ...position.players.flatMap(({ hand }) => hand),
  ...(position.draw_pile ?? []),
  ...(position.gone ?? []),
];

/** A deck is a list of cards, or a deck file's table. */
export const cardsOfDeck = (deck) => (Array.isArray(deck?.cards ?? deck) ? (deck.cards ?? deck).map(String) : []);

export const namesOn = (cards) => [...new Set(cards.flatMap(treasuresOf))].sort();

let secondNames = [];

/** Before a position is drawn. Two of its treasures that would have one icon never match, so only the first gets it. */
export function tellApart(position) {
  const names = namesOn([...knownCards(position), ...cardsOfDeck(position.deck)]);
  secondNames = [...groupBy(names, pictureOf).values()].flatMap((alike) => alike.slice(1));
}

/** The treasure's icon, or else a badge of its letters. */
export function treasureDrawing(name, spot) {
  const hasIcon = pictureOf(name) !== name && !secondNames.includes(name);
  return svg("g.treasure", {}, hasIcon ? icon(pictureOf(name), spot) : badge(name, spot));
}

/** The corridors in the order in which they are drawn, each with its layout. An unknown or a faulty card has none. */
function laidOut(text) {
  const corridors = parseCard(wayOf(text).replaceAll(",", "+"));
  const key = (sides) => sides + (corridors.length > 1 ? "/" : "");
  const all = corridors.map((corridor) => ({ ...corridor, ...looks.labyrinth.layouts[key(corridor.sides)] }));
  const isSound = all.every(({ outline, treasures }) => outline && treasures.length <= 2);
  return isSound ? all.sort((a, b) => SIDES.indexOf(a.sides[0]) - SIDES.indexOf(b.sides[0])) : [];
}

/** Without its treasures, so that a path can run under those. */
export function floorDrawing(text) {
  const corridor = ({ outline }, index) => svg("polygon", { class: index > 0 && "second", points: outline.join(" ") });
  const square = { width: SIZE, height: SIZE };
  const parts = laidOut(text).length
    ? laidOut(text).map(corridor)
    : svg("text.back", { x: 50, y: 66 }, text === "?" ? "?" : "!");
  return svg("g.card", {}, svg("title", {}, text), svg("rect.wall", square), parts, svg("rect.edge", square));
}

/** The treasures in `marked` get a ring. */
export function treasuresDrawing(text, marked = []) {
  const drawn = (name, [x, y, size]) => [
    marked.includes(name) && svg("circle.twin", { cx: x, cy: y, r: 0.62 * size }),
    treasureDrawing(name, [x, y, size]),
  ];
  const own = ({ treasures, spots }) =>
    treasures.toSorted().map((name, index) => drawn(name, spots[treasures.length - 1][index]));
  return svg("g.card.treasures", {}, laidOut(text).map(own));
}

export const cardDrawing = (text, marked = []) => [floorDrawing(text), treasuresDrawing(text, marked)];

/** With an `onclick` it is a button. */
export function cardFace(text, attributes = {}, ...more) {
  const picture = svg("svg.single", { viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": true }, cardDrawing(text));
  const about = {
    "aria-label": text === "?" ? _("An unknown card") : _("Card {card}", { card: text }),
    role: attributes.onclick ? null : "img",
  };
  return html(attributes.onclick ? "button.held" : "span.held", { ...about, ...attributes }, picture, more);
}

/** Parts of a drawing on one cell. A cell keeps its place, however the maze grows. */
export function at(cell, attributes, ...parts) {
  const [row, column] = parseCell(cell);
  return svg("g", { key: cell, transform: `translate(${SIZE * column},${SIZE * row})`, ...attributes }, parts);
}

/** A drawing that shows all these cells, until the user pans or zooms it. */
export function mazeDrawing(cells, zoom, onzoom, ...layers) {
  const [top, left, bottom, right] = extent(cells);
  const span = (first, last, least) => [
    SIZE * (first - Math.max(0, least - (last - first + 1)) / 2),
    SIZE * Math.max(least, last - first + 1),
  ];
  const [[x, width], [y, height]] = [span(left, right, LEAST_COLUMNS), span(top, bottom, LEAST_ROWS)];
  const { attributes, buttons } = pannable([x - 30, y - 26, width + 34, height + 30], zoom, onzoom);
  const axes = [
    range(left, right).map((column) => svg("text.axis", { x: SIZE * column + 50, y: SIZE * top - 6 }, `${column}`)),
    range(top, bottom).map((row) => svg("text.axis", { x: SIZE * left - 15, y: SIZE * row + 56 }, `${row}`)),
  ];
  const drawing = svg(
    "svg.maze",
    { ...attributes, role: "group", "aria-label": _("The maze") },
    [axes, ...layers].map((layer) => svg("g", {}, layer)),
  );
  return html("div.pannable", {}, drawing, buttons);
}

export const frame = (kind) => svg("rect", { class: kind, x: 3, y: 3, width: SIZE - 6, height: SIZE - 6, rx: 6 });

export const plus = () => svg("text.plus", { x: 50, y: 62 }, "+");
