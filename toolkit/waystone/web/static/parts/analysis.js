// The analysis board: a tree of moves to walk through, a running evaluation, and questions for the engine.
// `screens/analyse.js` and `screens/review.js` each have one.

import { Board, NO_CHOICE } from "../board.js";
import { button, checkbox, isTyped, row, signButton, smallPrint, tabbed } from "../controls.js";
import { html } from "../dom.js";
import { fitting } from "../kept.js";
import { Search, ask, attempt, notify, searchBar } from "../server.js";
import { Store } from "../store.js";
import { N_, _, inWords, listing, nameOf, percent } from "../words.js";
import { changeSettings, goTo, settings } from "../workspace.js";
import { adviceList, adviceOnBoard, lineList, lineOnBoard } from "./answers.js";
import { gradeMark } from "./charts.js";
import { openForSetup } from "./draft.js";
import { download } from "./files.js";
import { QUESTIONS, USUAL_WISHES, questionControls } from "./questions.js";
import {
  changedAt,
  isInGame,
  lineKey,
  moveList,
  movesOn,
  neighbours,
  pathTo,
  positionAt,
  twigsOf,
  withMoves,
  withoutCurrent,
} from "./variations.js";

/** @import { Kept } from "../kept.js" */
/** @import { Judgement, Move, Step } from "../replies.js" */
/** @import { AnalysisState, BoardView, Content } from "../types.js" */

const [EVALUATION_SECONDS, VERDICT_SECONDS] = [0.3, 2];
const MOST_KEPT = 250_000; // characters of answers that outlast the tab
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", ArrowUp: "up", ArrowDown: "down" };
const FIRST = { plan: 0, step: 0 };
const keyOf = (position) => JSON.stringify(position);

/** @param {Judgement} judged */
function verdictText({ best, headline, explanation, grade, chance }, hidesBest) {
  if (best && hidesBest) return headline;
  if (best) return [headline, _("Better: {move}.", { move: listing(best.words) }), ...explanation].join(" ");
  if (grade === "best") return _("The best move. It wins {chance}.", { chance });
  return _("A good move. It wins {chance}.", { chance });
}

/** @param {Judgement} judged */
export const verdictOn = (judged, hidesBest = false) =>
  html("p.verdict", { role: "status" }, gradeMark(judged.grade), judged.best && " ", verdictText(judged, hidesBest));

export class Analysis {
  /** @type {Map<string, any>} By position: its scene, and its `turns` and `notes`. */
  scenes = new Map();
  /** @type {Map<string, any>} By position: the best move, with its chance. */
  evaluations = new Map();
  towards = [];

  /**
   * @param {Kept} kept
   * @param {string} [file] The name of its game, if that is in the folder.
   */
  constructor(kept, file) {
    this.kept = kept;
    this.file = file;
    const nothing = { work: null, shown: null, opened: null, running: null, preview: null };
    /** @type {Store<AnalysisState>} */
    this.store = new Store({ ...nothing, ...NO_CHOICE, answers: [], wishes: USUAL_WISHES, tab: "Engine" });
    this.takeUp();
    this.store.onchange = (state, before) => {
      if (["work", "answers", "wishes"].some((name) => state[name] !== before[name])) this.save();
      if (state.work !== before.work && this.signal?.aborted === false) attempt(() => this.arrive());
    };
  }

  takeUp() {
    const { answers = [], wishes = USUAL_WISHES } = this.kept.value;
    this.store.restore(this.kept.value, { answers, wishes });
  }

  get state() {
    return this.store.state;
  }

  get position() {
    return positionAt(this.state.work);
  }

  save() {
    this.kept.change({
      ...this.store.history,
      wishes: this.state.wishes,
      answers: fitting(this.state.answers, MOST_KEPT),
    });
  }

  /** Fetches the scenes of a record, and remembers each. */
  async line(position) {
    const line = await ask("line", { position });
    const about = { turns: line.turns, notes: line.notes };
    line.steps.forEach(({ scene }, count) =>
      this.scenes.set(keyOf({ ...position, moves: position.moves.slice(0, count) }), { scene, ...about }),
    );
  }

  /** Shows the position that the tree is at, and then judges it. */
  async arrive() {
    const [{ position }, key] = [this, keyOf(this.position)];
    if (key === this.state.shown?.key) return;
    if (!this.scenes.has(key)) await this.line(position);
    if (key !== keyOf(this.position)) return;
    const [line, last] = [lineKey(this.state.work), movesOn(this.state.work).at(-1)?.move];
    this.store.set({ shown: { key, line, last, ...this.scenes.get(key) }, opened: null, preview: null, ...NO_CHOICE });
    this.judge();
  }

  /** In the background, and without a word if it fails: the user did not ask for it. */
  async judge() {
    const [{ position }, { work, shown }] = [this, this.state];
    if (this.state.running) return;
    const [twig, line, { scene, key }] = [movesOn(work).at(-1), lineKey(work), shown];
    const canAdvise =
      !scene.ending && scene.scores.length > 1 && !scene.table.players[scene.to_move - 1].hand.includes("?");
    try {
      this.background.cancel();
      if (twig?.isTried && twig.verdict === undefined) {
        const { judged } = await this.background.run("verdict", { position, seconds: VERDICT_SECONDS });
        const path = pathTo(this.state.work, line);
        const withVerdict = (it) => ({ ...it, verdict: judged[0] ?? null });
        if (path.length === work.path.length) this.store.set({ work: changedAt(this.state.work, path, withVerdict) });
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
    await this.line(positionAt(withMoves(work, [twig])));
    const { work: latest } = this.state; // another tab's variations may have come in
    this.store.edit(withMoves({ ...latest, path: pathTo(latest, lineKey(work)) }, [twig]), NO_CHOICE);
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
    const answers = [{ key: shown.line, title, result, isSolo }, ...this.state.answers];
    this.store.set({ answers, opened: null, preview: null, tab: "Engine" });
    const showIt = () => this.go(pathTo(this.state.work, shown.line));
    if (shown.line !== this.state.shown.line)
      notify(_("The answer about the earlier position is ready."), [_("Show it"), showIt]);
    this.judge();
  }

  /** Those about this position, the latest first. */
  get answers() {
    return this.state.answers.filter(({ key }) => key === this.state.shown.line);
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
    const advice = [this.opened.answer, ...this.answers].find((answer) => answer?.result.moves)?.result;
    const best = advice?.moves[0] ?? this.evaluations.get(key);
    const names = scene.table.players.map((player) => player.name);
    const name = nameOf(scene.to_move, names);
    if (scene.ending)
      return html("p.evaluation", {}, _("The game is over, at {scores}.", { scores: scene.scores.join(" : ") }));
    const bar = html("span.meter", {
      class: `player-${scene.to_move}`,
      style: { "--share": `${100 * (best?.win ?? 0)}%` },
    });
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

  /**
   * The record of the position. In a line where the others pass, that is the whole line: they get no cards, which is
   * how a record says it.
   */
  async record() {
    const { work } = this.state;
    const whole = neighbours(work, this.towards).last ?? work.path;
    const [twigs, isOrdinary] = [movesOn(work, whole), (twig) => !twig.position];
    if (!movesOn(work).at(-1)?.position) return this.position;
    const first = movesOn(work).findLastIndex(isOrdinary) + 1;
    const end = [...twigs, {}].findIndex((twig, index) => index > first && isOrdinary(twig));
    const { folded } = await ask("scene", { position: positionAt(work, whole.slice(0, first)) });
    const players = folded.players.map((it, index) =>
      index + 1 === twigs[first].player ? it : { ...it, hand: [], seen: undefined },
    );
    return { ...folded, players, moves: twigs.slice(first, end).map((twig) => twig.text) };
  }

  movesPage(gradeOf) {
    const [{ store, position }, { work }] = [this, this.state];
    const review = async () => goTo("review", this.file ?? (await ask("files", { position })).name);
    const evaluates = (wanted) => (changeSettings({ evaluates: wanted }), store.draw(), this.judge());
    return [
      html(
        "div.row.tools",
        {},
        signButton("↶", _("Undo"), () => store.undo(), { disabled: !store.past.length }),
        signButton("↷", _("Redo"), () => store.redo(), { disabled: !store.future.length }),
        button(_("Delete"), () => store.edit(withoutCurrent(work)), {
          disabled: isInGame(work),
          title: isInGame(work) ? _("The game's own moves stay") : _("This move, and all after it"),
        }),
        button(_("Edit"), () => store.act(() => this.edit())),
        button(_("Download"), () => store.act(async () => download(await this.record(), this.file))),
        this.state.review === undefined &&
          button(_("Review"), () => store.act(review), {
            disabled: !(this.file ? work.played : position.moves.length),
          }),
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
      work.othersPass &&
        shown.scene.scores.length > 1 &&
        html(
          "p.note.passing",
          {},
          _("The others pass, so moves get no verdict."),
          button(_("Let them move"), () => store.set({ work: { ...work, othersPass: false } })),
        ),
      tabbed(all, tab, (name) => store.set({ tab: name })),
    );
  }

  onKey(event) {
    if (isTyped(event) || event.altKey) return;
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
    this.kept.onmerge = () => signal.aborted || this.takeUp();
    this.search = new Search(signal, (running) => this.store.set({ running }));
    this.background = new Search(signal);
    await this.arrive();
    this.store.show(root, view, signal);
    addEventListener("keydown", (event) => this.onKey(event), { signal });
  }
}
