// Solving a position, asking for advice on it, and trying moves.

import { adviceList } from "../advice.js";
import {
  button,
  html,
  link,
  numberField,
  panel,
  paragraphs,
  primary,
  redraw,
  row,
  select,
  smallPrint,
  twoColumns,
} from "../dom.js";
import { download } from "../files.js";
import { stepButtons, stepList } from "../line.js";
import { Search, ask } from "../server.js";
import { boardFor, keep, workspace } from "../workspace.js";

/** @import { Advice, Line, Replies } from "../types.js" */

const TIMES = [2, 10, 60].map((seconds) => [seconds, `${seconds} s`]);
const ADVICE_SHARE = 0.2; // of the time, since advice never ends early

async function positionInHand(signal) {
  const { game } = workspace;
  const position = workspace.position ?? (await ask("deal", { game }, signal)).position;
  const { problems } = await ask("check", { position }, signal);
  return problems.length ? null : position;
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export async function analyse(screen, signal) {
  let position = await positionInHand(signal);
  if (!position) {
    return redraw(
      screen,
      panel("The position is not ready", html("p", {}, "It still has problems."), link("Set it up", "#setup")),
    );
  }
  const [board, search, side] = [boardFor(position.game), new Search(signal), html("div.side")];
  const wishes = { seconds: 10 };
  /** @type {[Replies["scene"], Advice, Line, number]} */
  let [about, advice, line, chosen] = [null, null, null, 0];
  const mover = {
    choices: (card) => ask("choices", { position, card }, signal),
    play: async (move) => takeUp((await ask("apply", { position, move: move.text }, signal)).position),
  };

  async function takeUp(next) {
    search.cancel();
    about = await ask("scene", { position: next }, signal);
    [position, advice, line] = [next, null, null];
    wishes.turns ??= about.turns;
    keep({ position });
    draw();
  }

  function choose(index) {
    chosen = index;
    draw();
  }

  async function find(path, seconds = wishes.seconds) {
    [advice, line] = [null, null];
    draw();
    const result = await search.run(path, { ...wishes, position, seconds }, "Searching.");
    [advice, line] = path === "advise" ? [result, null] : [null, result];
    choose(0);
  }

  function questions() {
    const { ending, is_open, to_move, table } = about.scene;
    const [hasOpponent, moves] = [table.players.length > 1, position.moves ?? []];
    return panel(
      ending ? `The game is over: ${ending}` : `Player ${to_move} to move`,
      row(
        numberField("Turns of a plan", wishes.turns, (turns) => (wishes.turns = turns), { min: 1 }),
        select("Time limit", TIMES, wishes.seconds, (seconds) => (wishes.seconds = seconds)),
      ),
      row(
        primary("Advice", () => find("advise", ADVICE_SHARE * wishes.seconds), {
          disabled: Boolean(ending) || !hasOpponent,
        }),
        button("Best plan", () => find("solve"), { disabled: Boolean(ending) }),
        button("Endgame", () => find("endgame"), { disabled: Boolean(ending) || !hasOpponent || !is_open }),
      ),
      !is_open && html("p.note", {}, "An endgame needs all hands and the whole pile."),
      search.element,
      moves.length > 0 && html("p", {}, `Move ${moves.length} was: ${moves.at(-1)}`),
      row(
        button("Take back", () => takeUp({ ...position, moves: moves.slice(0, -1) }), { disabled: !moves.length }),
        link("Edit", "#setup"),
        moves.length > 0 && link("Review", "#review/-"),
        button("Download", () => download(position)),
      ),
      smallPrint(about.notes),
    );
  }

  function lineList() {
    const leave = () => {
      line = null;
      draw();
    };
    const { findings, steps, notes } = line;
    return panel(
      "The answer",
      paragraphs(findings, "p.finding"),
      stepList(steps, chosen, choose),
      row(button("Back to the position", leave)),
      smallPrint(notes),
    );
  }

  function draw() {
    const { scene } = about;
    if (line)
      board.show({
        ...line.steps[chosen],
        last: line.steps[chosen - 1]?.move,
        stepping: stepButtons(line.steps, chosen, choose),
      });
    else board.show({ scene, move: advice?.moves[chosen].move, advice: advice?.moves, mover: !scene.ending && mover });
    const advised =
      advice &&
      panel(
        "The best moves",
        adviceList(advice, chosen, choose, (move) => board.play(move)),
      );
    redraw(side, questions(), advised, line && lineList());
  }

  redraw(screen, twoColumns(board.element, side));
  await takeUp(position);
}
