// What each move of a game cost, on an analysis board of its own; and each player's record over many games.

import { button, entryWords, panel, paragraphs, primary, row, smallPrint } from "../controls.js";
import { html } from "../dom.js";
import { Analysis, verdictOn } from "../parts/analysis.js";
import { barChart, chanceChart } from "../parts/charts.js";
import { library } from "../parts/library.js";
import { Search, ask, attempt, searchBar } from "../server.js";
import { Store } from "../store.js";
import { N_, _, capitalised, inWords, ngettext } from "../words.js";
import { addressOf } from "../workspace.js";
import { tryAsPuzzle } from "./puzzles.js";

/** @import { Review } from "../replies.js" */

const SECONDS = 60;
let analysis;
const mainLine = (moves) => Array(moves).fill(0);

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
    title: _("Game {number}: {rate}", { number: index + 1, rate: `${(100 * rate).toFixed(2)}%` }),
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
  store.set({ record: await ask("careers", undefined, signal) });
}

/**
 * @param {Analysis} board
 * @param {Review} found
 * @param {() => void} finish
 */
function reviewPage(board, { judged, steps, findings, notes, unfinished }, finish) {
  const { work, preview } = board.state;
  const number = work.path.some(Boolean) ? work.path.findIndex(Boolean) : work.path.length;
  const own = work.path.length === number && judged.find((it) => it.number === number);
  const errors = judged.filter((it) => it.best);
  const [previous, next] = [errors.findLast((it) => it.number < number), errors.find((it) => it.number > number)];
  const jump = (label, error) =>
    button(label, () => board.go(mainLine(error.number)), { disabled: !error, "data-repeats": true });
  const [chart, legend] = chanceChart(judged, steps.length - 1, number, (wanted) => board.go(mainLine(wanted)));
  const showBetter = () =>
    board.store.set({ preview: preview ? null : { scene: steps[number - 1].scene, move: own.best } });
  const retry = () => tryAsPuzzle(own.retry, addressOf("review", work.file));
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
    chart,
    own && verdictOn(own),
    legend,
    unfinished > 0 &&
      row(
        html("span", {}, ngettext("{n} move had too little time.", "{n} moves had too little time.", unfinished)),
        button(_("Finish the review"), finish),
      ),
    own?.best && html("p", {}, html("b", {}, `${inWords(own.best.words)}. `), own.best_reasons.join(" ")),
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
  const { position } = await ask(path, undefined, signal);
  const [board, version] = [(analysis ??= new Analysis("review")), JSON.stringify(position)];
  const isNew = board.state.work?.file !== name || board.state.work.version !== version;
  if (isNew) await board.open(position, { file: name, version });
  const search = new Search(signal, (reviewing) => board.store.set({ reviewing }));

  async function load(finishes) {
    const found = await search.run(`${path}/review`, { seconds: SECONDS, finishes }, N_("Reviewing."));
    board.store.set({ review: found });
    const wanted = Number(number) || (isNew && found.judged.find((it) => it.best)?.number);
    if (wanted && !finishes) board.go(mainLine(Math.min(wanted, found.steps.length - 1)));
  }

  const view = () => {
    const { review: found, reviewing } = board.state;
    const gradeOf = (at) => !at.some(Boolean) && found?.judged.find((it) => it.number === at.length)?.grade;
    const content = [searchBar(reviewing), found && reviewPage(board, found, () => attempt(() => load(true)))];
    return board.view([{ name: N_("Review"), content }], gradeOf);
  };
  board.store.set({ review: null, tab: "Review" });
  await board.show(root, signal, view);
  await load(false);
}
