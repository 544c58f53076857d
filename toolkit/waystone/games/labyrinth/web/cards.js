// Labyrinth's cards and maze: reading their notation, and drawing them. A card is 100 units wide.

import { svg } from "../../dom.js";

export const SIZE = 100;
const SIDES = "NESW";
const EDGES = { N: [50, 0], E: [100, 50], S: [50, 100], W: [0, 50] };
const NEIGHBOURS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
const WIDEST_NAME = 8; // letters, beyond which a name is squeezed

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

/** The point of a corridor that a path runs through. Two corners keep apart, so neither has the centre. */
export function middleOf(sides, isOneOfTwo) {
  const points = [...sides].map((side) => EDGES[side]);
  if (!isOneOfTwo || points.length > 2) return [50, 50];
  return [0, 1].map((axis) => (points.reduce((sum, point) => sum + point[axis], 0) + 100) / (points.length + 2));
}

function corridorPath(sides, isOneOfTwo) {
  const [first, second] = [...sides].map((side) => EDGES[side]);
  if (isOneOfTwo && sides.length === 2) return `M${first} Q50,50 ${second}`;
  const middle = middleOf(sides, isOneOfTwo);
  return [...sides].map((side, index) => `M${EDGES[side]} L${middle} L${EDGES[sides.at(index - 1)]}`).join(" ");
}

/** Whether each name goes at the top, and on the left. With two corridors, a name lies by its own. */
function corners(corridors) {
  if (corridors.length === 1)
    return [
      [true, true],
      [false, false],
    ];
  const places = corridors.map(({ sides }) => [sides.includes("N"), !sides.includes("E") || sides === "EW"]);
  if (places[0][0] === places[1][0]) places[1][0] = !places[0][0];
  return corridors.flatMap(({ treasures }, index) =>
    treasures.map((_, own) => (own ? places[index].map((side) => !side) : places[index])),
  );
}

/** The treasures in `marked` are underlined. */
export function cardDrawing(text, marked = []) {
  if (text === "?")
    return svg(
      "g.card.back",
      {},
      svg("rect", { width: SIZE, height: SIZE, rx: 6 }),
      svg("text", { x: 50, y: 66 }, "?"),
    );
  const corridors = parseCard(text);
  const [places, hasTwo] = [corners(corridors), corridors.length > 1];
  const corridor = ({ sides }, index) => {
    const d = corridorPath(sides, hasTwo);
    return svg(
      "g",
      { class: index && "second" },
      svg("path.wall", { d }),
      svg("path.floor", { d }),
      index > 0 && svg("path.dots", { d }),
    );
  };
  const names = corridors.flatMap(({ sides, treasures }, index) => {
    const way = hasTwo && { NS: "↕", EW: "↔" }[sides];
    return treasures.map((name) => ({ name, label: way ? way + name : name, index }));
  });
  const nameText = ({ name, label, index }, order) => {
    const [isTop, isLeft] = places[order];
    const place = { x: isLeft ? 4 : 96, y: isTop ? 22 : 90, "text-anchor": isLeft ? "start" : "end" };
    const squeezed = label.length > WIDEST_NAME && { textLength: 84, lengthAdjust: "spacingAndGlyphs" };
    return svg("text", { class: [index && "second", marked.includes(name) && "marked"], ...place, ...squeezed }, label);
  };
  return svg(
    "g.card",
    {},
    svg("title", {}, text),
    svg("rect", { width: SIZE, height: SIZE, rx: 4 }),
    corridors.map(corridor),
    names.map(nameText),
  );
}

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
