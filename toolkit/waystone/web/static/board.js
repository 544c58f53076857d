// What the games' boards have in common: the layout, choosing a card to move with, and questions about it.
// A game's `board.js` gives `table`, `tray`, `question` and `cardFace`. None of them knows a rule.

import { button, row } from "./controls.js";
import { focusNext, html } from "./dom.js";
import { draggable } from "./gestures.js";
import { _, nameOf } from "./words.js";
import { games } from "./workspace.js";

/** @import { Move } from "./replies.js" */
/** @import { BoardState, BoardView, Content } from "./types.js" */
/** @import { Store } from "./store.js" */

const MOST_TO_COME = 8;

/** What a screen's state is set to whenever its position changes. @type {BoardState} */
export const NO_CHOICE = { choice: null, picking: null };

/** In place of a drawn card that the user will name later. */
export const LATER = "?";

/** The board and the hand, and beside or under them the rest. The page itself never scrolls. */
export const stage = (classes, table, tray, ...side) =>
  html(
    "div.stage",
    { class: classes },
    html("div.table", {}, table),
    html("div.tray", {}, tray),
    html("div.side", {}, side),
  );

/** A `large` one takes the top of the side. Another stands beside the hand, where there is room. */
export const questionBox = (text, content, { large = false } = {}) =>
  html("div.question", { class: large && "large", role: "group" }, html("p", {}, text), content);

/** One drawing of a board: what it shows, and what can be done on it. */
export class Board {
  /**
   * @param {Store<any>} store Its state has a BoardState.
   * @param {BoardView} view
   */
  constructor(store, view) {
    this.store = store;
    this.view = view;
    this.scene = view.scene;
    this.game = games[view.scene.table.game];
    this.game.tellApart?.({ ...view.equipment, ...view.scene.table });
    /** @type {BoardState["choice"]} */
    this.choice = view.mover ? store.state.choice : null;
    this.names = view.names ?? view.scene.table.players.map((player) => player.name);
    this.handSeat = view.seat ?? view.scene.to_move;
    this.movesFromHand = Boolean(view.mover) && this.handSeat === view.scene.to_move;
  }

  nameOf(player) {
    return nameOf(player, this.names, this.view.seat);
  }

  /** `slot` tells two like cards of a hand apart. One that was `entered` keeps the way in which it was turned. */
  choose(card, about) {
    return this.store.act(async () => {
      const moves = await this.view.mover.choices(card);
      this.store.set({ picking: null, choice: { card, moves, ...about } });
      focusNext();
    });
  }

  decide(changes) {
    this.store.set({ choice: { ...this.store.state.choice, ...changes } });
  }

  /**
   * @param {Move} move
   * @param {string} [drawn]
   */
  play(move, drawn) {
    return this.store.act(() => this.view.mover.play(move, drawn));
  }

  cancelButton() {
    return button(_("Cancel"), () => this.store.set(NO_CHOICE));
  }

  ask(text, ...answers) {
    return questionBox(text, row(answers, this.cancelButton()));
  }

  /** A question to which any card of the game may be the answer. */
  askForCard(text, onpick, ...more) {
    const picker = {
      palette: this.game.palette,
      position: { ...this.view.equipment, ...this.scene.table },
      picking: this.store.state.picking,
      set: (picking) => this.store.set({ picking }),
      onpick,
    };
    return questionBox([text, more], this.game.cardPicker(picker), { large: true });
  }

  /** The attributes of a card in the hand. An unknown one asks which it is. */
  heldCard(card, slot) {
    if (!this.movesFromHand) return {};
    const handling =
      card === "?"
        ? { onclick: () => this.store.set({ choice: null, picking: {} }) }
        : draggable(() => this.choose(card, { slot }));
    return {
      ...handling,
      "aria-pressed": this.choice?.slot === slot,
      "data-next": true,
      "data-hinted": card === this.view.hinted,
    };
  }

  /** @param {Content} cards */
  hand(cards) {
    const isOwn = this.handSeat === this.view.seat;
    return html(
      "div.group.own",
      {},
      html("p.caption", {}, isOwn ? _("Your hand") : _("{name}'s hand", { name: this.nameOf(this.handSeat) })),
      html("div.hand", {}, cards),
    );
  }

  /** The known top of the pile, or else its back. */
  pile(attributes = {}) {
    const { draw_pile, draw_pile_size } = this.scene.table;
    const cards = draw_pile.length ? draw_pile.slice(0, MOST_TO_COME) : draw_pile_size ? ["?"] : [];
    return html(
      attributes.onclick ? "button.group.to-come" : "div.group.to-come",
      attributes,
      html(
        "p.caption",
        {},
        draw_pile.length
          ? _("To come, of {count}", { count: draw_pile_size })
          : _("Pile: {count}", { count: draw_pile_size }),
      ),
      html(
        "div.hand",
        {},
        cards.map((card) => this.game.cardFace(card)),
      ),
    );
  }

  question() {
    const { mover, asksForCard } = this.view;
    if (this.choice) return this.game.question(this);
    if (!mover || !(asksForCard || this.store.state.picking)) return null;
    const name = this.nameOf(this.scene.to_move);
    const text =
      this.scene.to_move === this.view.seat ? _("Which card do you use?") : _("Which card does {name} use?", { name });
    return this.askForCard(text, (card) => this.choose(card, { isEntered: true }), !asksForCard && this.cancelButton());
  }

  /**
   * @param {Content} question The screen's own, which comes before the board's.
   * @param {...Content} side Its bar, and then the rest.
   */
  staged(question, ...side) {
    const [asked, { game, draw_pile }] = [question || this.question(), this.scene.table];
    const isPicking = asked?.attributes.class === "large";
    const classes = [game, draw_pile.length < 2 && "roomy", isPicking && (this.view.isAside ? "aside" : "picking")];
    return stage(classes, this.game.table(this), this.game.tray(this), side[0], asked, side.slice(1));
  }
}
