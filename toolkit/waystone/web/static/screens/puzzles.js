// The shipped puzzles, and mistakes to try again.

import { button, html, link, panel, paragraphs, plural, redraw, row, smallPrint, twoColumns } from "../dom.js";
import { stepButtons, stepList } from "../line.js";
import { Search, ask } from "../server.js";
import { boardFor, gameSwitch, goTo, keep, workspace } from "../workspace.js";

/** @import { Attempt } from "../types.js" */

/** `onward` is a link to what comes after it. */
async function attempt(screen, signal, title, position, onward) {
  const [board, search, side] = [boardFor(position.game), new Search(signal), html("div.side")];
  /** @type {[Attempt, string[], number, string]} */
  let [state, moves, hints, remark] = [null, [], 0, null];
  const about = (question, more = {}) => search.run(`puzzles/${question}`, { position, moves, ...more });
  const mover = {
    choices: (card) => ask("choices", { position: state.position, card }, signal),
    play: (move) => tryMoves([...moves, move.text]),
  };

  async function tryMoves(next) {
    state = await about("attempt", { moves: next });
    [moves, hints, remark] = [next, 0, null];
    if (state.state === "solved") showLine("Solved", state.steps, state.steps.length - 1, state.praise);
    else draw();
  }

  async function hint() {
    remark = (await about("hint", { in_full: hints++ > 0 })).hint;
    draw();
  }

  function showLine(heading, steps, index, lesson) {
    const go = (place) => showLine(heading, steps, place, lesson);
    board.show({ ...steps[index], last: steps[index - 1]?.move, stepping: stepButtons(steps, index, go) });
    redraw(
      side,
      panel(
        heading,
        html("p", {}, lesson),
        stepList(steps, index, go),
        row(
          onward,
          button("Start again", () => tryMoves([])),
        ),
      ),
    );
  }

  function draw() {
    const hasFailed = state.state === "failed";
    board.show({ scene: state.steps.at(-1).scene, last: state.steps.at(-2)?.move, mover: !hasFailed && mover });
    const task = panel(
      title,
      paragraphs(state.task.slice(0, 1), "p.finding"),
      paragraphs(state.task.slice(1)),
      html(
        "p",
        { role: "status", class: hasFailed && "threat" },
        hasFailed ? state.fault : `Turn ${moves.length + 1}${state.is_solo ? ` of ${state.turns}` : ""}.`,
      ),
      remark && html("p.fine", { role: "status" }, remark),
      row(
        hasFailed ? button("Try again", () => tryMoves([]), { class: "primary" }) : button("Hint", hint),
        button("Take back", () => tryMoves(moves.slice(0, -1)), { disabled: !moves.length }),
        button("Solution", async () => {
          const { steps, lesson } = await about("solution");
          showLine("The solution", steps, 0, lesson);
        }),
        onward,
      ),
    );
    redraw(side, task, panel("The rules", smallPrint([...state.rules, position.info?.stand_in].filter(Boolean))));
  }

  redraw(screen, twoColumns(board.element, side));
  await tryMoves([]);
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export async function puzzles(screen, signal, game = workspace.game, number = null) {
  if (game === "retry" && workspace.retry) {
    return attempt(
      screen,
      signal,
      "Your move again",
      workspace.retry.position,
      link("Back to the review", workspace.retry.back),
    );
  }
  const all = await ask(`puzzles/of/${encodeURIComponent(game)}`, undefined, signal);
  keep({ game });
  if (all[number - 1]) {
    const onward = all[number]
      ? link("Next puzzle", `#puzzles/${game}/${Number(number) + 1}`)
      : link("All puzzles", "#puzzles");
    return attempt(screen, signal, `Puzzle ${number}: ${all[number - 1].info.title}`, all[number - 1], onward);
  }
  const solved = await ask(`puzzles/solved/${encodeURIComponent(game)}`, undefined, signal);
  const item = ({ info, turns }, index) => {
    const words = html(
      "span",
      {},
      html("b", {}, `Puzzle ${index + 1}: ${info.title}`),
      html(
        "small",
        {},
        `${info.grade}, ${turns ? plural(turns, "turn") : "endgame"}${solved[index] ? ", solved" : ""}`,
      ),
    );
    return html(
      "li",
      {},
      html("a.entry", { href: `#puzzles/${game}/${index + 1}` }, html("span.rank", {}, index + 1), words),
    );
  };
  const choice = [gameSwitch(game, (name) => goTo(`puzzles/${name}`)), html("ol.entries", {}, all.map(item))];
  redraw(
    screen,
    html("div.lobby", {}, panel("Puzzles", html("p", {}, "Find the best plan, while the others pass."), choice)),
  );
}
