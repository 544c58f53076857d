// What each move of a game cost.

import { GRADE_MARKS, chanceChart } from "../chart.js";
import { button, html, link, panel, paragraphs, primary, redraw, row, smallPrint, twoColumns } from "../dom.js";
import { stepButtons } from "../line.js";
import { Search, ask } from "../server.js";
import { boardFor, goTo, keep, workspace } from "../workspace.js";
import { savedGames } from "./lobby.js";

/** @import { Review } from "../types.js" */

const IN_HAND = "-"; // in place of a saved game's name: the record on the analysis board
const [SECONDS_A_MOVE, MOST_SECONDS] = [0.25, 15];
const finished = new Map(); // so that coming back from a retry needs no new review

async function chooseGame(screen, signal) {
  const saved = Object.entries(await ask("games", undefined, signal)).filter(([, game]) => game.moves);
  const record = workspace.position?.moves?.length
    ? row(link("Review the record on the analysis board", `#review/${IN_HAND}`))
    : html("p", {}, "To review a record of your own, open it with the button at the top.");
  redraw(
    screen,
    html(
      "div.lobby",
      {},
      panel("Review a game", savedGames(Object.fromEntries(saved), "review")),
      panel("Or a file", record),
    ),
  );
}

/** @returns {Promise<Review & {index?: number}>} With the move at which the user last looked. */
async function reviewOf(name, screen, signal) {
  const path = `games/${encodeURIComponent(name)}`;
  const { position } = name === IN_HAND ? workspace : await ask(`${path}/record`, undefined, signal);
  const key = JSON.stringify([name, position]);
  if (!finished.has(key)) {
    const search = new Search(signal);
    const seconds = Math.min(1 + SECONDS_A_MOVE * (position?.moves?.length ?? 0), MOST_SECONDS);
    redraw(screen, html("div.lobby", {}, panel("Reviewing the game", search.element)));
    const [route, body] = name === IN_HAND ? ["review", { position, seconds }] : [`${path}/review`, { seconds }];
    finished.set(key, await search.run(route, body, "Starting."));
  }
  return finished.get(key);
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 * @param {string} [name]
 */
export async function review(screen, signal, name) {
  if (!name) return chooseGame(screen, signal);
  const result = await reviewOf(name, screen, signal);
  const { steps, judged, findings, notes } = result;
  const errors = judged.filter((move) => move.retry);
  const [board, side] = [boardFor(steps[0].scene.table.game), html("div.side")];

  function retry(move) {
    keep({ retry: { position: move.retry, back: location.hash } });
    goTo("puzzles/retry");
  }

  function verdict(index, showsBetter) {
    const [{ scene, move, told }, own] = [steps[index], judged.find((it) => it.number === index + 1)];
    if (!move) return html("p", {}, `The scores are ${scene.scores.join(" : ")}.`);
    const grade =
      own &&
      html(
        "p",
        {},
        html("b", {}, `Graded ${own.grade}.`),
        ` It wins ${own.chance}.`,
        own.cost && ` It loses ${own.cost}.`,
      );
    return [
      html("p.finding", {}, `Player ${scene.to_move}: ${move.text}`),
      grade,
      html("p", {}, (own?.reasons ?? told).join(" ")),
      showsBetter && [html("p.finding", {}, `Better: ${own.best.text}`), html("p", {}, own.best_reasons.join(" "))],
      own?.retry &&
        row(
          primary("Try it again", () => retry(own)),
          button("Show the better move", () => go(index, !showsBetter), { "aria-pressed": showsBetter }),
        ),
    ];
  }

  function errorList(index) {
    const item = ({ number, player, grade }) =>
      html(
        "li",
        {},
        html(
          "button.entry",
          { "aria-current": number === index + 1, "data-key": `error ${number}`, onclick: () => go(number - 1) },
          html("span.rank", {}, GRADE_MARKS[grade]),
          html(
            "span",
            {},
            html("b", {}, `Move ${number}: ${grade}`),
            html("small", {}, `Player ${player}: ${steps[number - 1].move.text}`),
          ),
        ),
      );
    return html("ol.entries.errors", { "data-key": "errors" }, errors.map(item));
  }

  function go(index, showsBetter = false) {
    result.index = index;
    const better = showsBetter && judged.find((it) => it.number === index + 1).best;
    board.show({
      scene: steps[index].scene,
      move: better || steps[index].move,
      stepping: stepButtons(steps, index, go),
    });
    const chart = chanceChart(judged, steps.length - 1, index + 1, (number) => go(number - 1));
    redraw(
      side,
      panel("Winning chances", chart, verdict(index, showsBetter)),
      panel("The whole game", paragraphs(findings), errorList(index), smallPrint(notes)),
    );
  }

  redraw(screen, twoColumns(board.element, side));
  go(result.index ?? (errors[0]?.number ?? 1) - 1);
}
