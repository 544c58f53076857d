// A game against the engine, or at a real table.

import { Board, LATER, NO_CHOICE } from "../board.js";
import { button, link, paragraphs, primary, row, signButton, smallPrint, tabbed } from "../controls.js";
import { html } from "../dom.js";
import { openKept } from "../kept.js";
import { adviceList, adviceOnBoard } from "../parts/answers.js";
import { openForSetup, setUpTable } from "../parts/draft.js";
import { download } from "../parts/files.js";
import { beginGame } from "../parts/new-game.js";
import { Refusal, Search, ask, attempt, searchBar } from "../server.js";
import { Store } from "../store.js";
import { N_, _, around, capitalised, inWords, listing, nameOf, range, signed } from "../words.js";
import { addressOf, games, nameScreen, workspace } from "../workspace.js";
import { addressOfFile } from "./analyse.js";

/** @import { GameState } from "../replies.js" */
/** @import { PlayState } from "../types.js" */

const HINT_SECONDS = 0.7;
const PAUSE = matchMedia("(prefers-reduced-motion)").matches ? 0 : 900; // milliseconds to see a move before the next

/** @param {GameState} game */
function headline({ scene, seat, names, scores, is_users_turn, is_engines_turn }) {
  const name = (player) => nameOf(player, names, seat);
  if (!scene.ending) {
    if (is_users_turn) return _("Your turn");
    const mover = { name: name(scene.to_move) };
    return is_engines_turn ? _("{name} is thinking", mover) : _("{name}'s turn", mover);
  }
  const winners = range(1, scores.length).filter((player) => scores[player - 1] === Math.max(...scores));
  if (winners.length > 1) return _("{players} share the win", { players: listing(winners.map(name)) });
  return winners[0] === seat ? _("You win") : _("{name} wins", { name: name(winners[0]) });
}

/** @param {GameState} game */
function scoreSheet({ scene, seat, names }) {
  const line = (tag, ...cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html(tag, {}, cell)),
    );
  const sheet = (items, index) =>
    html(
      "table",
      {},
      line("th", nameOf(index + 1, names, seat), `${scene.scores[index]}`),
      Object.entries(items).map(([item, points]) => line("td", item, signed(points))),
    );
  return html("div.scores", {}, scene.items.map(sheet));
}

class Table {
  /**
   * @param {string} name
   * @param {GameState} game
   * @param {import("../kept.js").Kept} kept The postponed draws, and the undone moves with the game's `version` then.
   * @param {AbortSignal} signal
   */
  constructor(name, game, kept, signal) {
    this.kept = kept;
    this.name = name;
    this.signal = signal;
    this.path = `games/${encodeURIComponent(name)}`;
    this.isReal = !game.opponents.length;
    /** @type {Store<PlayState>} */
    this.store = new Store({ game, ...NO_CHOICE, advice: null, chosen: 0, running: null, undone: [], tab: "Advice" });
    this.search = new Search(signal, (running) => this.store.set({ running }));
  }

  get game() {
    return this.store.state.game;
  }

  /** If it is refused because the game has gone on elsewhere, the page catches up. */
  async send(verb, body = {}) {
    try {
      return await ask(
        `${this.path}/${verb}`,
        { after: this.game.moves, version: this.game.version, ...body },
        this.signal,
      );
    } catch (error) {
      const latest = error instanceof Refusal && (await ask(this.path, undefined, this.signal));
      if (latest && latest.version !== this.game.version) this.takeUp(latest);
      throw error;
    }
  }

  /** @param {GameState} game */
  takeUp(game, undone = []) {
    this.search.cancel();
    const postponed = this.postponed.filter((number) => game.unnamed_draws.includes(number));
    this.kept.change({ postponed, undone, version: game.version });
    this.store.set({ game, undone, ...NO_CHOICE, advice: null, correcting: null, naming: null, isAside: false });
    if (game.is_engines_turn) attempt(() => this.awaitReply());
    else if (this.isReal && game.is_users_turn && !this.owedDraw) attempt(() => this.hint());
  }

  async awaitReply() {
    this.store.set({ isStalled: false });
    try {
      const [next] = await Promise.all([this.send("reply"), new Promise((done) => setTimeout(done, PAUSE))]);
      this.takeUp(next);
    } catch (error) {
      this.store.set({ isStalled: true });
      throw error;
    }
  }

  async hint() {
    const advice = await this.search.run(`${this.path}/advise`, { seconds: HINT_SECONDS }, N_("Thinking."));
    this.store.set({ advice, chosen: 0 });
  }

  async undo() {
    const [before, game] = [this.game, await this.send("undo")];
    const { move } = before.log.find(({ number }) => number === game.moves + 1);
    const { got } = before.story[game.moves];
    this.takeUp(game, [...this.store.state.undone, this.isReal && got ? `${move.text} got ${got}` : move.text]);
  }

  async redo() {
    const { undone } = this.store.state;
    this.takeUp(await this.send("move", { text: undone.at(-1) }), undone.slice(0, -1));
  }

  /** The numbers of the moves whose drawn card the user will name later. */
  get postponed() {
    return this.kept.value.postponed ?? [];
  }

  get owedDraw() {
    return this.store.state.naming ?? this.game.unnamed_draws.find((number) => !this.postponed.includes(number));
  }

  postpone(number) {
    this.kept.change({ postponed: [...this.postponed, number] });
    this.store.set({ naming: null, picking: null });
    if (this.game.is_users_turn) attempt(() => this.hint());
  }

  /** With a `number`, it takes the place of that earlier move. */
  async move({ text }, drawn = undefined, number = undefined) {
    const game = await this.send("move", { text: drawn && drawn !== LATER ? `${text} got ${drawn}` : text, number });
    if (drawn === LATER) this.kept.change({ postponed: [...this.postponed, game.moves] });
    this.takeUp(game);
  }

  /** @param {Board} board */
  drawnCardQuestion(board) {
    const number = this.owedDraw;
    const name = (text) => this.store.act(async () => this.takeUp(await this.send("drawn", { text, number })));
    const text =
      number === this.game.moves
        ? _("Which card did you draw?")
        : _("Which card did you draw in move {number}?", { number });
    return (
      number &&
      board.askForCard(
        text,
        name,
        button(_("Later"), () => this.postpone(number)),
      )
    );
  }

  /** The board goes back to that move, to enter it anew. */
  async correct(number) {
    const scene = await this.send("scene", { number });
    this.store.set({ correcting: { number, scene }, isAside: false, ...NO_CHOICE });
  }

  log() {
    const [{ store, isReal }, { story, names, seat, unnamed_draws }] = [this, this.game];
    const item = ({ player, words, got }, index) => {
      const [number, drew] = [index + 1, got || unnamed_draws.includes(index + 1)];
      const naming = () => store.set({ naming: number, correcting: null, isAside: false, ...NO_CHOICE });
      return html(
        "li.line",
        { key: number },
        html("span.entry", {}, html("small", {}, number), `${inWords(words, nameOf(player, names, seat))}.`),
        isReal &&
          drew &&
          html(
            "button.drawn",
            { "aria-label": _("Change the card drawn in move {number}", { number }), onclick: naming },
            games[this.game.game].cardFace(got ?? "?"),
          ),
        isReal && signButton("✎", _("Change move {number}", { number }), () => store.act(() => this.correct(number))),
      );
    };
    return story.length
      ? html("ol.entries.log", {}, story.map(item).reverse())
      : html("p.note", {}, _("There is no move yet."));
  }

  async rematch() {
    const { game, seat, names, opponents, scores, scene, equipment } = this.game;
    const wishes = { game, seat, names, players: scores.length, rules: scene.table.rules ?? {} };
    await (this.isReal ? setUpTable({ ...wishes, equipment }) : beginGame({ ...wishes, against: opponents[0] }));
  }

  async keepEquipment() {
    const { findings, equipment } = await this.send("keep-equipment");
    workspace.equipment = equipment;
    this.store.set({ keptEquipment: findings });
  }

  result() {
    const [{ store, game }, { keptEquipment }] = [this, this.store.state];
    const offer = this.isReal && !keptEquipment && games[game.game].EQUIPMENT?.keep;
    return [
      row(
        primary(_("Rematch"), () => store.act(() => this.rematch())),
        link(_("Review the game"), addressOf("review", this.name)),
        offer &&
          button(_(offer), () => store.act(() => this.keepEquipment()), {
            title: _("Then a card takes two taps to enter"),
          }),
      ),
      keptEquipment && html("p.fine", { role: "status" }, keptEquipment.join(" ")),
      scoreSheet(game),
      html("p.note", {}, `${capitalised(game.scene.ending)}.`),
    ];
  }

  board() {
    const [{ store, game }, { advice, chosen, correcting }] = [this, this.store.state];
    const [{ seat, names, equipment }, number, scene] = [game, correcting?.number, correcting?.scene ?? game.scene];
    const mover = {
      choices: (text) => this.send("choices", { text, number }),
      play: (move, drawn) => this.move(move, drawn, number),
    };
    const view = { scene, seat, names, equipment, asksForCard: scene.to_move !== seat, isAside: store.state.isAside };
    if (correcting) return new Board(store, { ...view, mover });
    const mayMove = !game.is_over && !game.is_engines_turn && !this.owedDraw;
    const asksForDraw = this.isReal && game.is_users_turn;
    return new Board(store, {
      ...view,
      asksForDraw,
      last: game.log.at(-1)?.move,
      mover: mayMove ? mover : null,
      ...(advice && adviceOnBoard(advice, chosen)),
    });
  }

  controls() {
    const [{ store, game }, { undone, correcting, running, isStalled, isAside }] = [this, this.store.state];
    if (correcting) {
      const cancel = button(_("Leave it"), () => store.set({ correcting: null, ...NO_CHOICE }));
      return html("div.bar", {}, html("h2", {}, _("Enter move {number} again", { number: correcting.number })), cancel);
    }
    const once = (isPossible) => ({ disabled: !isPossible || game.is_engines_turn, "data-repeats": null });
    return html(
      "div.bar",
      {},
      html(
        "h2",
        { "aria-live": "polite" },
        isStalled && game.is_engines_turn ? _("The game has stopped") : headline(game),
      ),
      isStalled && game.is_engines_turn && primary(_("Go on"), () => attempt(() => this.awaitReply())),
      button(
        isAside ? _("Enter the card") : _("See the moves"),
        () => store.set({ isAside: !isAside, tab: isAside ? "Advice" : "Moves" }),
        {
          class: "in-place-of-picker",
          key: "aside",
        },
      ),
      !game.is_over &&
        button(_("Hint"), () => (store.set({ tab: "Advice" }), attempt(() => this.hint())), {
          disabled: !game.is_users_turn || Boolean(running),
          class: "hint",
        }),
      signButton("↶", _("Undo"), () => store.act(() => this.undo()), once(game.can_undo)),
      signButton("↷", _("Redo"), () => store.act(() => this.redo()), once(undone.length)),
    );
  }

  view() {
    const [{ store, game }, { chosen, running, tab, correcting }, board] = [this, this.store.state, this.board()];
    const record = async () => (await ask(`files/${encodeURIComponent(this.name)}`)).position;
    const sinceLastTurn = game.story.slice(game.story.findLastIndex(({ player }) => player === game.seat) + 1);
    const advice = !correcting && store.state.advice;
    const make = (move) => store.act(() => this.move(move));
    const correctStart = async () =>
      openForSetup(
        { ...(await record()), moves: undefined },
        { seat: game.seat, corrects: { name: this.name, identity: game.identity } },
      );
    const now = [
      !this.owedDraw &&
        game.unnamed_draws.map((number) =>
          row(
            button(_("Name the card drawn in move {number}", { number }), () =>
              store.set({ naming: number, correcting: null, isAside: false, ...NO_CHOICE }),
            ),
          ),
        ),
      game.is_over
        ? this.result()
        : !advice &&
          sinceLastTurn.map(({ words, player }) => html("p", {}, `${inWords(words, board.nameOf(player))}.`)),
      searchBar(running),
      advice && adviceList(game.game, advice, chosen, (index) => store.set({ chosen: index }), make),
    ];
    const moves = [
      html(
        "div.row.tools",
        {},
        game.moves > 0 && link(_("Review"), addressOf("review", this.name)),
        link(_("Analyse"), addressOfFile(this.name)),
        button(_("Download"), () => store.act(async () => download(await record(), this.name))),
        this.isReal && button(_("Correct the start"), () => store.act(correctStart)),
      ),
      this.log(),
      html("p.note", {}, around(_("Saved in {file}."), html("code", {}, game.path))),
      smallPrint(game.notes),
    ];
    const first = game.is_over ? N_("Result") : N_("Advice");
    const pages = [
      { name: first, content: now },
      { name: N_("Moves"), content: moves, wide: true },
    ];
    const question = !correcting && this.drawnCardQuestion(board);
    return board.staged(
      question,
      [this.controls(), !correcting && paragraphs(game.slips, "p.threat.slip")],
      tabbed(pages, tab === "Moves" ? tab : first, (name) => store.set({ tab: name })),
    );
  }
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} name
 */
export async function play(root, signal, name) {
  const game = await ask(`games/${encodeURIComponent(name)}`, undefined, signal);
  const kept = await openKept(`table-${game.identity}`);
  signal.throwIfAborted();
  const table = new Table(name, game, kept, signal);
  nameScreen(game, name);
  table.store.show(root, () => table.view(), signal);
  table.takeUp(game, kept.value.version === game.version ? kept.value.undone : []);
  addEventListener("keydown", ({ key }) => key === "Escape" && table.store.set(NO_CHOICE), { signal });
}
