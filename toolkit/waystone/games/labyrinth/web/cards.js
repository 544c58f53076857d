// Labyrinth's cards and maze: reading their notation, and drawing them. A card is 100 units wide.

import { svg } from "../../dom.js";
import { icon, looks } from "../../look.js";

export const SIZE = 100;
const SIDES = "NESW";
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
    sides: [...SIDES].filter((_, index) => sides.includes(SIDES.at(index - 1))).join(""),
    treasures,
  }));

/** From "row,column" to the card that lies there. */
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

/** The treasure's icon, or else a badge of its letters. */
export function treasureDrawing(name, spot) {
  const { icons } = looks.labyrinth;
  return svg("g.treasure", {}, Object.hasOwn(icons, name) ? icon(icons[name], spot) : badge(name, spot));
}

/** The corridors in the order in which they are drawn, each with its layout. */
function laidOut(text) {
  const corridors = parseCard(text).toSorted((a, b) => SIDES.indexOf(a.sides[0]) - SIDES.indexOf(b.sides[0]));
  const key = (sides) => sides + (corridors.length > 1 ? "/" : "");
  return corridors.map((corridor) => ({ ...corridor, ...looks.labyrinth.layouts[key(corridor.sides)] }));
}

/** Without its treasures, so that a path can run under those. */
export function floorDrawing(text) {
  const corridor = ({ outline }, index) => svg("polygon", { class: index && "second", points: outline.join(" ") });
  const square = { width: SIZE, height: SIZE };
  const parts = text === "?" ? svg("text.back", { x: 50, y: 66 }, "?") : laidOut(text).map(corridor);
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
  return svg("g.card.treasures", {}, text !== "?" && laidOut(text).map(own));
}

export const cardDrawing = (text, marked = []) => [floorDrawing(text), treasuresDrawing(text, marked)];

export const cardPicture = (text) =>
  svg("svg.single", { viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": true }, cardDrawing(text));

/** A drawing large enough for these cells. `contents` gets `at(cell, attributes, ...parts)` and `corner(cell)`. */
export function grid(cells, contents) {
  const [top, left, bottom, right] = extent(cells);
  const [columns, rows] = [right - left + 1, bottom - top + 1];
  const corner = (cell) =>
    parseCell(cell)
      .toReversed()
      .map((place, axis) => SIZE * (place - [left, top][axis]));
  const at = (cell, attributes, ...parts) =>
    svg("g", { transform: `translate(${corner(cell)})`, ...attributes }, parts);
  const label = (x, y, number) => svg("text.axis", { x, y }, `${number}`);
  return svg(
    "svg.maze",
    {
      viewBox: `-34 -26 ${SIZE * columns + 38} ${SIZE * rows + 30}`,
      role: "group",
      "aria-label": "The maze",
      style: { "--columns": columns, "--rows": rows },
    },
    Array.from({ length: columns }, (_, index) => label(SIZE * index + 50, -8, left + index)),
    Array.from({ length: rows }, (_, index) => label(-18, SIZE * index + 56, top + index)),
    contents(at, corner),
  );
}

export const frame = (kind) => svg("rect", { class: kind, x: 3, y: 3, width: SIZE - 6, height: SIZE - 6, rx: 6 });
