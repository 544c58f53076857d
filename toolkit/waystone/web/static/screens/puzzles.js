// The shipped puzzles, the user's own, and mistakes to try again.

import { Board, NO_CHOICE } from "../board.js";
import { button, entryWords, link, panel, paragraphs, primary, row, signButton, smallPrint } from "../controls.js";
import { html } from "../dom.js";
import { listKept, openKept } from "../kept.js";
import { stepList } from "../parts/answers.js";
import { keptList } from "../parts/library.js";
import { Refusal, Search, ask } from "../server.js";
import { Store } from "../store.js";
import { N_, _, ngettext } from "../words.js";
import { addressOf, changeSettings, gameSwitch, games, goTo, nameScreen, settings } from "../workspace.js";

/** @import { PositionTable, PuzzleState } from "../types.js" */

const [BEGUN, OWN] = ["puzzle", "own puzzle"]; // the kinds of document that are listed, until they are solved

/**
 * @param {PositionTable} position
 * @param {string} [back] The address of the review that it comes from.
 */
export async function tryAsPuzzle(position, back) {
  const { identity } = await ask("puzzles/identity", { position });
  const title = back ? _("Your move again") : `${position.info?.title ?? _("Your puzzle")}`;
  await (await openKept(identity)).change({ position, back }, { title, kind: back ? "" : OWN });
  goTo("puzzles", identity);
}

/** `onward` is a link to what comes after it. */
async function attempt(root, signal, kept, title, position, onward) {
  const search = new Search(signal);
  const about = (question, moves, more = {}) => search.run(`puzzles/${question}`, { position, moves, ...more });
  /** @type {Store<PuzzleState>} */
  const store = new Store({ ...NO_CHOICE, moves: [], undone: [], attempt: null, hints: [], line: null });

  async function tryMoves(moves, undone = [], isKept = false) {
    const attempt = await about("attempt", moves);
    const line = attempt.state === "solved" && {
      heading: _("Solved"),
      steps: attempt.steps,
      index: attempt.steps.length - 1,
      lesson: attempt.praise,
    };
    const isOwn = Boolean(kept.value.position);
    const isListed = !line && (moves.length > 0 || (isOwn && !kept.value.back));
    const kind = isOwn ? OWN : BEGUN;
    if (!isKept) kept.change(line ? { moves: [], undone: [] } : { moves, undone }, { kind: isListed ? kind : "" });
    store.set({ ...NO_CHOICE, moves, undone, attempt, hints: [], line });
  }

  async function hint() {
    const { moves, hints } = store.state;
    store.set({ hints: [...hints, await about("hint", moves, { in_full: hints.length > 0 })] });
  }

  async function solution() {
    store.set({ ...NO_CHOICE, line: { heading: _("The solution"), index: 0, ...(await about("solution", [])) } });
  }

  const again = () => store.act(() => tryMoves([]));

  /** @param {PuzzleState["line"]} line */
  function lineView(line) {
    const { heading, steps, index, lesson } = line;
    const go = (place) => store.set({ line: { ...line, index: place } });
    const step = (sign, label, place) => signButton(sign, label, () => go(place), { disabled: !steps[place] });
    return new Board(store, { ...steps[index], seat: steps[0].scene.to_move, last: steps[index - 1]?.move }).staged(
      null,
      html(
        "div.bar",
        {},
        html("h2", { role: "status" }, heading),
        step("‹", _("Back"), index - 1),
        step("›", _("Forward"), index + 1),
      ),
      html(
        "div.page.open",
        { key: heading },
        row(onward, button(_("Start again"), again)),
        html("p", {}, lesson),
        stepList(steps, index, go),
      ),
    );
  }

  /** @param {PuzzleState} state */
  function view({ attempt, moves, undone, hints, line }) {
    if (line) return lineView(line);
    const [hasFailed, { steps, task, conditions }] = [attempt.state === "failed", attempt];
    const count = { turn: moves.length + 1, turns: attempt.turns };
    const mover = {
      choices: (card) =>
        ask("choices", { position: { ...position, moves: undefined, ...attempt.position }, card }, signal),
      play: (move) => tryMoves([...moves, move.text]),
    };
    const [undo, redo] = [
      () => tryMoves(moves.slice(0, -1), [...undone, moves.at(-1)]),
      () => tryMoves([...moves, undone.at(-1)], undone.slice(0, -1)),
    ];
    const shown = { scene: steps.at(-1).scene, seat: steps[0].scene.to_move, last: steps.at(-2)?.move, conditions };
    return new Board(store, {
      ...shown,
      hinted: hints[0]?.card,
      move: hints.at(-1)?.move,
      isPuzzle: true,
      mover: hasFailed ? null : mover,
    }).staged(
      null,
      html(
        "div.bar",
        {},
        html("h2", {}, title),
        signButton("↶", _("Undo"), () => store.act(undo), { disabled: !moves.length }),
        signButton("↷", _("Redo"), () => store.act(redo), { disabled: !undone.length }),
      ),
      html(
        "div.page.open",
        {},
        html("p.finding", {}, task[0]),
        hasFailed && html("p.threat", { role: "status" }, attempt.fault),
        hints.length > 0 && html("p.fine", { role: "status" }, hints.at(-1).hint),
        row(
          hasFailed
            ? primary(_("Try again"), again)
            : button(_("Hint"), () => store.act(hint), { disabled: hints.length > 1 }),
          button(_("Solution"), () => store.act(solution)),
          onward,
        ),
        !hasFailed &&
          html(
            "p.note",
            { role: "status" },
            attempt.is_solo ? _("Turn {turn} of {turns}.", count) : _("Turn {turn}.", count),
          ),
        paragraphs(task.slice(1)),
        html("details", {}, html("summary", {}, _("The rules")), smallPrint(attempt.rules)),
        smallPrint(position.info?.stand_in ? [_(String(position.info.stand_in))] : []),
      ),
    );
  }

  await tryMoves(kept.value.moves ?? [], kept.value.undone, true);
  nameScreen(position);
  store.show(root, view, signal);
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function puzzles(root, signal, game = settings().game, number = null) {
  if (!Object.hasOwn(games, game)) {
    const kept = await openKept(game);
    const { position, back } = kept.value;
    if (!position) throw new Refusal(_("waystone has kept nothing under this address."));
    const onward = back && link(_("Back to the review"), back);
    return attempt(root, signal, kept, kept.label.title || _("Your puzzle"), position, onward);
  }
  const all = await ask(`puzzles/of/${encodeURIComponent(game)}`, undefined, signal);
  changeSettings({ game });
  if (all[number - 1]) {
    const { position, identity } = all[number - 1];
    const onward = all[number]
      ? link(_("Next puzzle"), addressOf("puzzles", game, Number(number) + 1))
      : link(_("All puzzles"), "#puzzles");
    return attempt(root, signal, await openKept(identity), `${number}. ${_(position.info.title)}`, position, onward);
  }
  const begun = await listKept(BEGUN, OWN);
  const store = new Store({ kept: begun.filter(({ kind }) => kind === OWN) });
  const item = ({ position: { info, turns }, identity, is_solved }, index) => {
    const state = is_solved ? N_("solved") : begun.some((it) => it.identity === identity) && N_("begun");
    const length = turns ? ngettext("in {n} turn", "in {n} turns", turns) : _("endgame");
    const words = entryWords(index + 1, _(info.title), `${_(info.grade)}, ${length}`);
    return html(
      "li",
      {},
      html(
        "a.entry",
        { href: addressOf("puzzles", game, index + 1) },
        words,
        state && html("span.state", { class: state }, _(state)),
      ),
    );
  };
  const list = () =>
    panel(
      _("Puzzles"),
      gameSwitch(game, (name) => goTo("puzzles", name)),
      html(
        "p",
        {},
        _("You have solved {solved} of {count}. To try a file of your own, use Open at the top.", {
          solved: all.filter((it) => it.is_solved).length,
          count: all.length,
        }),
      ),
      keptList(store, _("Your own, not yet solved"), "puzzles"),
      html("ol.entries.puzzles", {}, all.map(item)),
    );
  store.show(root, () => html("div.lobby.single", {}, list()), signal);
}
