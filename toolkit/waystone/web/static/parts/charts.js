// Small charts: a review's winning chances, the chances of final scores, and where a gap comes from.

import { pointable } from "../controls.js";
import { html, svg } from "../dom.js";
import { N_, _, percent, range, signed } from "../words.js";

/** @import { Judgement } from "../replies.js" */

/** Each grade has its own sign, colour and shape. */
export const GRADES = {
  inaccuracy: { name: N_("inaccuracy"), mark: "?!", shape: "M-4,0a4,4 0 1,0 8,0a4,4 0 1,0 -8,0" },
  mistake: { name: N_("mistake"), mark: "?", shape: "M0,-6 6,0 0,6 -6,0Z" },
  blunder: { name: N_("blunder"), mark: "??", shape: "M-5,-5H5V5H-5Z" },
};
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 104, 40, 22, 8, 8];
const NEAR_A_MARK = 10;

export const gradeMark = (grade) =>
  GRADES[grade] && html("span.grade", { class: grade, title: _(GRADES[grade].name) }, GRADES[grade].mark);

/**
 * Gives the chart and its legend. A click goes to the nearest mark, if one is near, and otherwise to the nearest move.
 * @param {Judgement[]} judged
 * @param {number} moveCount
 * @param {number} current A move's number, as `go` gets one.
 * @param {(number: number) => void} go
 */
export function chanceChart(judged, moveCount, current, go) {
  const x = (number) => LEFT + ((number - 1) / Math.max(moveCount - 1, 1)) * (WIDTH - LEFT - RIGHT);
  const y = (win) => TOP + (1 - win) * (HEIGHT - TOP - BOTTOM);
  const errors = judged.filter(({ grade }) => GRADES[grade]);
  const onclick = ({ clientX, clientY, currentTarget }) => {
    const at = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    const away = ({ number, win }) => Math.hypot(x(number) - at.x, y(win) - at.y);
    const [mark] = errors.filter((it) => away(it) < NEAR_A_MARK).sort((a, b) => away(a) - away(b));
    go(mark?.number ?? range(1, moveCount).sort((a, b) => Math.abs(x(a) - at.x) - Math.abs(x(b) - at.x))[0]);
  };
  const level = (win) => [
    svg("line.level", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(win), y2: y(win) }),
    svg("text", { x: LEFT - 6, y: y(win) + 4, "text-anchor": "end" }, percent(win)),
  ];
  const curve = (player) => {
    const points = judged.filter((it) => it.player === player).map((it) => `${x(it.number)},${y(it.win)}`);
    return svg("polyline.curve", { class: `player-${player}`, points: points.join(" ") });
  };
  const mark = ({ number, win, grade }) => {
    const about = {
      ...pointable(_("Move {number}: {grade}", { number, grade: _(GRADES[grade].name) }), () => go(number)),
      onclick: null,
      class: grade,
    };
    return svg("path.mark", { ...about, d: GRADES[grade].shape, transform: `translate(${x(number)},${y(win)})` });
  };
  const players = [...new Set(judged.map((it) => it.player))].sort();
  return [
    svg(
      "svg.chart",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "group",
        "aria-label": _("The winning chance after each move"),
        onclick,
      },
      [0, 0.5, 1].map(level),
      current > 0 && svg("line.current", { x1: x(current), x2: x(current), y1: y(1), y2: y(0) }),
      players.map(curve),
      errors.map(mark),
    ),
    html("p.legend", {}, players.map(curveKey), Object.keys(GRADES).map(gradeKey)),
  ];
}

const key = (drawing, text) => html("span", {}, svg("svg", { viewBox: "-12 -7 24 14" }, drawing), text);
const curveKey = (player) =>
  key(svg("path.curve", { class: `player-${player}`, d: "M-12,0H12" }), _("player {player}", { player }));
const gradeKey = (grade) => key(svg("path.mark", { class: grade, d: GRADES[grade].shape }), _(GRADES[grade].name));

/**
 * @param {string} caption
 * @param {{height: number, title: string}[]} bars
 * @param {string[]} ends The labels of the first bar and the last.
 */
export function barChart(caption, bars, ends) {
  const highest = Math.max(...bars.map(({ height }) => height)) || 1;
  const bar = ({ height, title }) => html("span", { title, style: { height: `${(100 * height) / highest}%` } });
  return html(
    "figure.bars",
    {},
    html("div", { role: "img", "aria-label": caption }, bars.map(bar)),
    html(
      "figcaption",
      {},
      [ends[0], caption, ends[1]].map((text) => html("span", {}, text)),
    ),
  );
}

/** @param {Record<string, number>} chances By score. */
export function scoreChart(chances) {
  const scores = Object.keys(chances).map(Number);
  const ends = [Math.min(...scores), Math.max(...scores)];
  const bar = (score) => ({ height: chances[score] ?? 0, title: `${score}: ${percent(chances[score] ?? 0)}` });
  return (
    scores.length > 1 &&
    barChart(_("the chance of each final score"), range(ends[0], ends[1]).map(bar), ends.map(String))
  );
}

/** What a move gains or loses against the best, by source. One that may be noise is pale. */
export function gapChart(parts) {
  const shown = parts.filter(({ points }) => Math.abs(points) >= 0.05);
  const widest = Math.max(...shown.map(({ points }) => Math.abs(points)));
  const line = ({ source, points, is_clear }) => {
    const style = { width: `${(50 * Math.abs(points)) / widest}%` };
    const bar = html("span", { class: [points < 0 ? "less" : "more", !is_clear && "unclear"], style });
    return [html("span", {}, source), html("span.track", {}, bar), html("b", {}, signed(Number(points.toFixed(1))))];
  };
  return shown.length > 0 && html("div.gaps", { "aria-label": _("Points against the best move") }, shown.map(line));
}
