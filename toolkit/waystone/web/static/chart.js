// A review's winning chances, move by move, with the errors marked.

import { pointable, svg } from "./dom.js";

/** @import { Judgement } from "./types.js" */

export const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 170, 36, 26, 20, 22];

/**
 * `current` is a move's number, and `go` gets one.
 * @param {Judgement[]} judged
 * @param {number} moveCount
 * @param {number} current
 * @param {(number: number) => void} go
 */
export function chanceChart(judged, moveCount, current, go) {
  const x = (number) => LEFT + ((number - 1) / Math.max(moveCount - 1, 1)) * (WIDTH - LEFT - RIGHT);
  const y = (win) => TOP + (1 - win) * (HEIGHT - TOP - BOTTOM);
  const level = (win) => [
    svg("line.level", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(win), y2: y(win) }),
    svg("text", { x: LEFT - 4, y: y(win) + 4, "text-anchor": "end" }, `${100 * win}%`),
  ];
  const curve = (player, order) => {
    const own = judged.filter((move) => move.player === player);
    const points = own.map((move) => `${x(move.number)},${y(move.win)}`).join(" ");
    const name = svg("text", { x: WIDTH - RIGHT + 6, y: y(own.at(-1).win) + 4 }, `P${player}`);
    return svg("g", { class: ["curve", `curve-${order % 3}`] }, svg("polyline", { points }), name);
  };
  const point = ({ number, win, grade }) => {
    const [cx, cy, mark] = [x(number), y(win), GRADE_MARKS[grade]];
    return svg(
      "g.point",
      { class: mark && "error", ...pointable(`Move ${number}: ${grade}`, () => go(number)), tabindex: mark ? 0 : -1 },
      svg("circle.reach", { cx, cy, r: 9 }),
      svg("circle", { cx, cy, r: mark ? 4.5 : 2 }),
      mark && svg("text", { x: cx, y: cy - 8, "text-anchor": "middle" }, mark),
    );
  };
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": "The winning chance after each move" },
    [0, 0.5, 1].map(level),
    current <= moveCount && svg("line.current", { x1: x(current), x2: x(current), y1: y(1), y2: y(0) }),
    [...new Set(judged.map((move) => move.player))].map(curve),
    judged.map(point),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, "move 1"),
    svg("text", { x: WIDTH - RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, `move ${moveCount}`),
  );
}
