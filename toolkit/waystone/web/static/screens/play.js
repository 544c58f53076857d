// A game against the engine, or at a real table.

import { adviceList } from "../advice.js";
import { button, html, link, panel, paragraphs, redraw, row, smallPrint, twoColumns } from "../dom.js";
import { download } from "../files.js";
import { Search, ask } from "../server.js";
import { boardFor, games } from "../workspace.js";

/** @import { Advice, GameState } from "../types.js" */

const HINT_SECONDS = 0.7;
const PAUSE = matchMedia("(prefers-reduced-motion)").matches ? 0 : 600; // milliseconds to see a move before the next

/** @param {GameState} state */
function headline({ scene, seat, scores, is_users_turn, is_engines_turn }) {
  if (!scene.ending)
    return is_users_turn ? "Your turn" : `Player ${scene.to_move}${is_engines_turn ? " is thinking" : "'s turn"}`;
  const winners = scores.flatMap((score, index) => (score === Math.max(...scores) ? [index + 1] : []));
  if (winners.length > 1) return `Players ${winners.join(" and ")} share the win`;
  return winners[0] === seat ? "You win" : `Player ${winners[0]} wins`;
}

/** @param {GameState} state */
function moveLog({ log, seat }) {
  const item = ({ number, player, move, told }) => {
    const words = [
      html("b", {}, `${player === seat ? "You" : `Player ${player}`}: ${move.text}`),
      html("small", {}, told),
    ];
    return html("li.entry", {}, html("span.rank", {}, number), html("span", {}, words));
  };
  return log.length ? html("ol.entries.log", {}, log.toReversed().map(item)) : html("p", {}, "None yet.");
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 * @param {string} name
 */
export async function play(screen, signal, name) {
  const path = `games/${encodeURIComponent(name)}`;
  /** @type {GameState} */
  let state = await ask(path, undefined, signal);
  /** @type {[Advice, number, boolean]} */
  let [advice, chosen, isNaming] = [null, 0, true];
  const [board, search, side, asking] = [
    boardFor(state.game),
    new Search(signal),
    html("div.side"),
    html("div.asking"),
  ];
  const act = (verb, text) => ask(`${path}/${verb}`, { after: state.moves, version: state.version, text }, signal);
  const mover = { choices: (card) => act("choices", card), play: async (move) => takeUp(await act("move", move.text)) };
  const isReal = !state.opponents.length;

  async function hint() {
    advice = await search.run(`${path}/advise`, { seconds: HINT_SECONDS }, "Thinking.");
    chosen = 0;
    draw();
  }

  function takeUp(next) {
    search.cancel();
    [state, advice, isNaming] = [next, null, true];
    draw();
    if (state.is_engines_turn) awaitReply();
    else if (isReal && state.is_users_turn) hint();
  }

  async function awaitReply() {
    const [next] = await Promise.all([act("reply"), new Promise((done) => setTimeout(done, PAUSE))]);
    if (!signal.aborted) takeUp(next);
  }

  function drawnCardQuestion() {
    const { cardPicker, palette } = games[state.game];
    const later = () => {
      isNaming = false;
      draw();
    };
    return panel(
      `Which card did you draw in move ${state.unnamed_draws[0]}?`,
      cardPicker(palette, state.scene.table, "I drew this card", async (card) => takeUp(await act("drawn", card))),
      row(button("Tell it later", later)),
    );
  }

  function draw() {
    const { scene, seat, is_over, is_engines_turn } = state;
    const asksForDraw = isNaming && state.unnamed_draws.length > 0;
    const mayMove = !is_over && !is_engines_turn && !asksForDraw;
    const [move, last] = [advice?.moves[chosen].move, state.log.at(-1)?.move];
    board.show({ scene, seat, move, last, advice: advice?.moves, mover: mayMove && mover });
    redraw(asking, asksForDraw && drawnCardQuestion());
    const choose = (index) => {
      chosen = index;
      draw();
    };
    const status = panel(
      headline(state),
      is_over && html("p", {}, `The game is over: ${scene.ending}. The scores are ${state.scores.join(" : ")}.`),
      paragraphs(state.slips, "p.threat"),
      row(
        !is_over && button("Hint", hint, { disabled: !state.is_users_turn }),
        button("Undo", async () => takeUp(await act("undo")), { disabled: !state.can_undo || is_engines_turn }),
        state.moves > 0 && link("Review", `#review/${encodeURIComponent(name)}`),
        button("Download", async () => download((await ask(`${path}/record`)).position, name)),
      ),
      search.element,
      advice && adviceList(advice, chosen, choose, (advised) => board.play(advised)),
    );
    status.querySelector("h2").setAttribute("aria-live", "polite");
    const saved = html("p.note", {}, "Saved in ", html("code", {}, state.path), ".");
    redraw(side, status, panel("The last moves", moveLog(state), saved, smallPrint(state.notes)));
  }

  redraw(screen, twoColumns(html("div", {}, asking, board.element), side));
  takeUp(state);
}
