// The analysis board: a tree of moves to walk through, a running evaluation, and questions for the engine.
// `screens/analyse.js` and `screens/review.js` each have one.

import { Board, NO_CHOICE } from "../board.js";
import { button, checkbox, row, signButton, smallPrint, tabbed } from "../controls.js";
import { html } from "../dom.js";
import { Search, ask, attempt, searchBar } from "../server.js";
import { Store } from "../store.js";
import { N_, _, inWords, listing, nameOf, percent } from "../words.js";
import { changeSettings, goTo, keep, kept, settings } from "../workspace.js";
import { adviceList, adviceOnBoard, lineList, lineOnBoard } from "./answers.js";
import { gradeMark } from "./charts.js";
import { openForSetup } from "./draft.js";
import { download } from "./files.js";
import { QUESTIONS, USUAL_WISHES, questionControls } from "./questions.js";
import {
  changedAt,
  moveList,
  movesOn,
  neighbours,
  positionAt,
  treeOf,
  twigsOf,
  withMoves,
  withoutCurrent,
} from "./variations.js";

/** @import { Judgement, Move, Step } from "../replies.js" */
/** @import { AnalysisState, BoardView, Content, PositionTable } from "../types.js" */

const [EVALUATION_SECONDS, VERDICT_SECONDS] = [0.3, 2];
const MOST_KEPT = 400_000; // characters of answers that outlast the tab
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", ArrowUp: "up", ArrowDown: "down" };
const FIRST = { plan: 0, step: 0 };
const keyOf = (position) => JSON.stringify(position);

/** @param {Judgement} judged */
function verdictText({ best, headline, explanation, grade, chance }) {
  if (best) return [headline, _("Better: {move}.", { move: listing(best.words) }), ...explanation].join(" ");
  if (grade === "best") return _("The best move. It wins {chance}.", { chance });
  return _("A good move. It wins {chance}.", { chance });
}

/** @param {Judgement} judged */
export const verdictOn = (judged) =>
  html("p.verdict", { role: "status" }, gradeMark(judged.grade), judged.best && " ", verdictText(judged));

export class Analysis {
  /** @type {Map<string, any>} By position: its scene, and its `turns` and `notes`. */
  scenes = new Map();
  /** @type {Map<string, any>} By position: the best move, with its chance. */
  evaluations = new Map();
  towards = [];

  /** @param {string} part Of the workspace. */
  constructor(part) {
    const { work = null, answers = [], wishes = USUAL_WISHES } = kept(part) ?? {};
    /** @type {Store<AnalysisState>} */
    this.store = new Store(
      { work, answers, wishes, ...NO_CHOICE, shown: null, opened: null, running: null, preview: null, tab: "Engine" },
      (state, before) => {
        if (["work", "answers", "wishes"].some((name) => state[name] !== before[name])) this.save(part);
        if (state.work !== before.work && this.signal?.aborted === false) attempt(() => this.arrive());
      },
    );
  }

  get state() {
    return this.store.state;
  }

  get position() {
    return positionAt(this.state.work);
  }

  save(part) {
    let room = MOST_KEPT;
    const { work, answers, wishes } = this.state;
    keep(part, { work, wishes, answers: answers.filter((answer) => (room -= JSON.stringify(answer).length) > 0) });
  }

  /** Fetches the scenes of a record, and remembers each. */
  async line(position) {
    const line = await ask("line", { position });
    const about = { turns: line.turns, notes: line.notes };
    line.steps.forEach(({ scene }, count) =>
      this.scenes.set(keyOf({ ...position, moves: position.moves.slice(0, count) }), { scene, ...about }),
    );
    return line;
  }

  /** @param {PositionTable} position It takes the place of the tree, which Undo brings back. */
  async open(position, more = {}) {
    const whole = { ...position, moves: position.moves ?? [], review: undefined };
    const tree = { ...treeOf(whole, await this.line(whole)), ...more };
    if (this.state.work) this.store.edit(tree, { wishes: { ...USUAL_WISHES, seconds: this.state.wishes.seconds } });
    else this.store.set({ work: tree });
  }

  /** Shows the position that the tree is at, and then judges it. */
  async arrive() {
    const [{ position }, key] = [this, keyOf(this.position)];
    if (key === this.state.shown?.key) return;
    if (!this.scenes.has(key)) await this.line(position);
    if (key !== keyOf(this.position)) return;
    this.search.cancel();
    const last = movesOn(this.state.work).at(-1)?.move;
    this.store.set({ shown: { key, last, ...this.scenes.get(key) }, opened: null, preview: null, ...NO_CHOICE });
    this.judge();
  }

  /** In the background, and without a word if it fails: the user did not ask for it. */
  async judge() {
    const [{ position }, { work, shown }] = [this, this.state];
    const [twig, { scene, key }] = [movesOn(work).at(-1), shown];
    const canAdvise =
      !scene.ending && scene.scores.length > 1 && !scene.table.players[scene.to_move - 1].hand.includes("?");
    try {
      this.background.cancel();
      if (twig?.isTried && twig.verdict === undefined) {
        const { judged } = await this.background.run("verdict", { position, seconds: VERDICT_SECONDS });
        this.store.set({
          work: changedAt(this.state.work, work.path, (it) => ({ ...it, verdict: judged[0] ?? null })),
        });
      }
      if (canAdvise && settings().evaluates !== false && !this.evaluations.has(key)) {
        const { moves } = await this.background.run("advise", { position, seconds: EVALUATION_SECONDS, top: 1 });
        this.evaluations.set(key, moves[0]);
        this.store.draw();
      }
    } catch {
      // The evaluation stays empty.
    }
  }

  go(path) {
    if (!path || this.store.isBusy) return;
    if (!path.every((place, depth) => this.towards[depth] === place)) this.towards = path;
    if (this.state.work.path.length > this.towards.length) this.towards = this.state.work.path;
    this.store.set({ work: { ...this.state.work, path } });
  }

  /** @param {Move} move */
  async play(move) {
    const [{ work, shown }, { position }] = [this.state, this];
    const twig = {
      text: move.text,
      move,
      player: shown.scene.to_move,
      isTried: !work.othersPass && shown.scene.scores.length > 1,
    };
    if (work.othersPass) twig.position = (await ask("apply", { position, move: move.text, solo: true })).position;
    const tree = withMoves(work, [twig]);
    await this.line(positionAt(tree));
    this.store.edit(tree, NO_CHOICE);
  }

  /** @param {Step[]} steps They become a variation, and the board goes to its first move. */
  playLine(steps, isSolo) {
    const { work } = this.state;
    const after = (index) => ({ position: { ...work.start, ...steps[index + 1].scene.table } });
    const twigs = twigsOf(steps).map((twig, index) => ({ ...twig, ...(isSolo && after(index)) }));
    const tree = withMoves(work, twigs);
    this.towards = tree.path;
    this.store.edit({ ...tree, path: tree.path.slice(0, work.path.length + 1), othersPass: isSolo }, { tab: "Moves" });
  }

  async ask(title) {
    const [{ route, body, isSolo }, { wishes, shown }] = [QUESTIONS[title], this.state];
    this.background.cancel();
    this.store.set({ showsOptions: false });
    const result = await this.search.run(route, { position: this.position, ...body(wishes) }, title);
    const answers = [{ key: shown.key, title, result, isSolo }, ...this.state.answers];
    this.store.set({ answers, opened: null, preview: null, tab: "Engine" });
    this.judge();
  }

  /** Those about this position, the latest first. */
  get answers() {
    return this.state.answers.filter(({ key }) => key === this.state.shown.key);
  }

  /** The answer that is drawn on the board, and the move in it. */
  get opened() {
    return this.state.opened ?? { answer: this.answers[0], ...FIRST };
  }

  answerList() {
    const { opened } = this;
    const one = (answer) => {
      const choose = (chosen) => this.store.set({ opened: { ...FIRST, answer, ...chosen }, preview: null });
      const { title, result, isSolo } = answer;
      const key = this.state.answers.length - this.state.answers.indexOf(answer);
      if (answer !== opened.answer)
        return html(
          "button.entry.earlier",
          { key, onclick: () => choose() },
          html("b", {}, _(title)),
          html("small", {}, result.findings?.[0] ?? inWords(result.moves[0].move.words)),
        );
      const content = result.moves
        ? adviceList(
            this.state.work.start.game,
            result,
            opened.plan,
            (plan) => choose({ plan }),
            (move) => this.store.act(() => this.play(move)),
          )
        : lineList(result, opened, choose, (steps) => this.playLine(steps, isSolo));
      return html("section.answer", { key, "aria-label": _(title) }, content);
    };
    return this.answers.map(one);
  }

  evaluation() {
    const { key, scene } = this.state.shown;
    const [best, names] = [this.evaluations.get(key), scene.table.players.map((player) => player.name)];
    const name = nameOf(scene.to_move, names);
    if (scene.ending)
      return html("p.evaluation", {}, _("The game is over, at {scores}.", { scores: scene.scores.join(" : ") }));
    const bar = html("span.meter", { class: `player-${scene.to_move}`, style: { "--share": percent(best?.win ?? 0) } });
    return html(
      "p.evaluation",
      { title: best && _("With the best move, {name} wins {chance}.", { name, chance: best.chance }) },
      best ? _("{name} to move: about {chance}", { name, chance: percent(best.win) }) : _("{name} to move", { name }),
      bar,
    );
  }

  stepping() {
    const paths = neighbours(this.state.work, this.towards);
    const step = (sign, label, way) => signButton(sign, label, () => this.go(paths[way]), { disabled: !paths[way] });
    const steps = [
      step("«", _("To the start"), "first"),
      step("‹", _("Back"), "back"),
      step("›", _("Forward"), "forward"),
      step("»", _("To the end"), "last"),
    ];
    return html("div.bar", {}, steps, this.evaluation());
  }

  async edit() {
    const { folded } = await ask("scene", { position: this.position });
    await openForSetup("draw_pile_size" in this.state.work.start ? folded : { ...folded, draw_pile_size: undefined });
  }

  movesPage(gradeOf) {
    const [{ store, position }, { work }] = [this, this.state];
    const review = async () => goTo("review", (await ask("files", { position })).name);
    const evaluates = (wanted) => (changeSettings({ evaluates: wanted }), store.draw(), this.judge());
    return [
      html(
        "div.row.tools",
        {},
        signButton("↶", _("Undo"), () => store.undo(), { disabled: !store.past.length }),
        signButton("↷", _("Redo"), () => store.redo(), { disabled: !store.future.length }),
        button(_("Delete"), () => store.edit(withoutCurrent(work)), {
          disabled: !work.path.length,
          title: _("This move, and all after it"),
        }),
        button(_("Edit"), () => store.act(() => this.edit())),
        button(_("Download"), () => store.act(() => download(position))),
        !work.file && button(_("Review"), () => store.act(review), { disabled: !position.moves.length }),
      ),
      moveList(
        work,
        (twig, path) => twig.verdict?.grade ?? gradeOf(path),
        (path) => this.go(path),
      ),
      row(
        checkbox(_("The others pass"), work.othersPass, (othersPass) => store.set({ work: { ...work, othersPass } })),
        checkbox(_("Keep evaluating"), settings().evaluates !== false, evaluates),
      ),
    ];
  }

  /** @returns {BoardView} */
  boardView() {
    const [{ shown, preview, work }, { answer, ...chosen }, { position }] = [this.state, this.opened, this];
    const mover = { choices: (card) => ask("choices", { position, card }), play: (move) => this.play(move) };
    const plain = {
      scene: shown.scene,
      last: shown.last,
      equipment: work.start,
      mover: shown.scene.ending ? null : mover,
    };
    if (preview || !answer) return preview ?? plain;
    return {
      ...plain,
      ...(answer.result.moves ? adviceOnBoard(answer.result, chosen.plan) : lineOnBoard(answer.result, chosen)),
    };
  }

  /**
   * @param {{name: string, content: Content}[]} pages A screen's own.
   * @param {(path: number[]) => string | undefined} gradeOf
   */
  view(pages = [], gradeOf = () => undefined) {
    const [{ store }, { shown, running, tab, work }] = [this, this.state];
    const verdict = movesOn(work).at(-1)?.verdict;
    const engine = [
      questionControls(store, (title) => attempt(() => this.ask(title))),
      running && smallPrint(shown.notes),
      this.answerList(),
      !this.answers.length && !running && smallPrint(shown.notes),
    ];
    const all = [
      ...pages,
      { name: N_("Engine"), content: engine },
      { name: N_("Moves"), content: this.movesPage(gradeOf), wide: true },
    ];
    return new Board(store, this.boardView()).staged(
      null,
      this.stepping(),
      searchBar(running),
      verdict && !this.answers.length && verdictOn(verdict),
      tabbed(all, tab, (name) => store.set({ tab: name })),
    );
  }

  onKey(event) {
    if (event.target.closest("input, textarea, select, dialog") || event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key.toLowerCase() === "z") event.shiftKey ? this.store.redo() : this.store.undo();
    } else if (event.key === "Escape") this.store.set(NO_CHOICE);
    else if (KEYS[event.key]) {
      event.preventDefault();
      this.go(neighbours(this.state.work, this.towards)[KEYS[event.key]]);
    }
  }

  /**
   * @param {Element} root
   * @param {AbortSignal} signal
   * @param {() => Content} view
   */
  async show(root, signal, view = () => this.view()) {
    this.signal = signal;
    this.search = new Search(signal, (running) => this.store.set({ running }));
    this.background = new Search(signal);
    this.store.set({ shown: null });
    await this.arrive();
    this.store.show(root, view, signal);
    addEventListener("keydown", (event) => this.onKey(event), { signal });
  }
}
