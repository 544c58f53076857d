// What each move of a game cost, on an analysis board of its own; and each player's record over many games.

import { button, entryWords, panel, paragraphs, primary, row, smallPrint } from "../controls.js";
import { html } from "../dom.js";
import { Analysis, verdictOn } from "../parts/analysis.js";
import { barChart, chanceChart } from "../parts/charts.js";
import { openGame } from "../parts/kept-trees.js";
import { library } from "../parts/library.js";
import { isInGame } from "../parts/variations.js";
import { Search, ask, attempt, searchBar } from "../server.js";
import { Store } from "../store.js";
import { N_, _, capitalised, ngettext, percent } from "../words.js";
import { addressOf, nameScreen } from "../workspace.js";
import { tryAsPuzzle } from "./puzzles.js";

/** @import { Review } from "../replies.js" */

const SECONDS = 60;
const mainLine = (moves) => Array(moves).fill(0);

/** In a game of the user's, only their own. */
const errorsOf = (judged, seat) => judged.filter((it) => it.best && (!seat || it.player === seat));

function career({ name, summary, by_game, habits }) {
  const habit = ({ kind, cost, moves, file, number }) => {
    const words = entryWords(
      null,
      capitalised(kind),
      ngettext(
        "{cost} of winning chance a game, in {n} move. See the worst.",
        "{cost} of winning chance a game, in {n} moves. See the worst.",
        moves,
        { cost },
      ),
    );
    return html("li", {}, html("a.entry", { href: addressOf("review", file, number) }, words));
  };
  const bars = by_game.map((rate, index) => ({
    height: rate,
    title: _("Game {number}: {rate}", { number: index + 1, rate: percent(rate, 2) }),
  }));
  return [
    html("h3", {}, name),
    html("p", {}, summary.join(" ")),
    bars.length > 1 && barChart(_("winning chance lost a move"), bars, [_("first game"), _("latest")]),
    html("ul.entries", {}, habits.map(habit)),
  ];
}

async function chooseGame(root, signal) {
  const store = new Store({ folder: await ask("files", undefined, signal), renaming: null, record: null });
  const sumUp = async () => store.set({ record: await ask("careers", undefined, signal) });
  store.onchange = (state, before) => state.folder !== before.folder && attempt(sumUp);
  const view = ({ record }) =>
    html(
      "div.lobby",
      {},
      panel(
        _("Review a game"),
        library(store, ({ name, moves }) => moves > 0 && addressOf("review", name)),
      ),
      panel(
        _("Over many games"),
        record?.careers.length === 0 &&
          html("p", {}, _("Review some games, and this shows each player's level and costliest habits.")),
        record && [record.careers.map(career), smallPrint(record.notes)],
      ),
    );
  store.show(root, view, signal);
  await sumUp();
}

/**
 * @param {Analysis} board
 * @param {Review} found
 * @param {() => void} finish
 */
function reviewPage(board, { judged, steps, findings, notes, unfinished, seat }, finish) {
  const { work, preview } = board.state;
  const number = Math.min([...work.path, 1].findIndex(Boolean), work.played);
  const own = work.path.length === number && judged.find((it) => it.number === number);
  const go = (wanted) => board.go(mainLine(Math.min(wanted, work.played))); // the game may have gone on
  const errors = errorsOf(judged, seat);
  const [previous, next] = [errors.findLast((it) => it.number < number), errors.find((it) => it.number > number)];
  const jump = (label, error) => button(label, () => go(error.number), { disabled: !error, "data-repeats": true });
  const [chart, legend] = chanceChart(judged, steps.length - 1, number, go);
  const showBetter = () =>
    board.store.set({ preview: preview ? null : { scene: steps[number - 1].scene, move: own.best } });
  const retry = () => board.store.act(() => tryAsPuzzle(own.retry, addressOf("review", board.file)));
  return [
    html(
      "div.asking",
      {},
      jump(_("‹ Mistake"), previous),
      jump(_("Next mistake"), next),
      own?.best && [
        button(_("Better"), showBetter, { "aria-pressed": Boolean(preview), title: _("Show the better move") }),
        primary(_("Try again"), retry),
      ],
    ),
    own && verdictOn(own, !preview),
    chart,
    legend,
    unfinished > 0 &&
      row(
        html("span", {}, ngettext("{n} move had too little time.", "{n} moves had too little time.", unfinished)),
        button(_("Finish the review"), finish),
      ),
    paragraphs(findings),
    smallPrint(notes),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} [name] Of a file.
 * @param {string} [number] Of the move to show.
 */
export async function review(root, signal, name, number) {
  if (!name) return chooseGame(root, signal);
  const path = `files/${encodeURIComponent(name)}`;
  const board = new Analysis(await openGame(name), name);
  signal.throwIfAborted();
  nameScreen(board.state.work.start, name);
  root.classList.add("reviewing");
  const search = new Search(signal, (reviewing) => board.store.set({ reviewing }));

  async function load(finishes) {
    const found = await search.run(`${path}/review`, { seconds: SECONDS, finishes }, N_("Reviewing."));
    board.store.set({ review: found });
    const wanted = Number(number) || (!board.kept.value.isReviewed && errorsOf(found.judged, found.seat)[0]?.number);
    if (wanted && !finishes) board.go(mainLine(Math.min(wanted, board.state.work.played)));
    board.kept.change({ isReviewed: true });
  }

  const view = () => {
    const { review: found, reviewing } = board.state;
    const gradeOf = (at) =>
      isInGame(board.state.work, at) && found?.judged.find((it) => it.number === at.length)?.grade;
    const content = [searchBar(reviewing), found && reviewPage(board, found, () => attempt(() => load(true)))];
    return board.view([{ name: N_("Review"), content }], gradeOf);
  };
  board.store.set({ review: null, tab: "Review" });
  await board.show(root, signal, view);
  await load(false);
}
