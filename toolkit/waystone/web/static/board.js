// What the games' boards have in common: showing a scene, and choosing a card to move with.
// A game's `board.js` extends this with `table()`, `tray()` and `startChoosing()`. None of them knows a rule.

import { button, html, redraw, row } from "./dom.js";

/** @import { BoardView, Content, Move, Palette } from "./types.js" */

export class BoardBase {
  element = html("div.board");
  /** @type {Record<string, any> | null} The card that was clicked, its moves, and the answers given so far. */
  chosen = null;

  /** @param {Palette} palette */
  constructor(palette) {
    this.palette = palette;
  }

  /** @param {BoardView} view */
  show({ scene, seat = null, move = null, last = null, advice = [], mover = null, stepping = null }) {
    if (scene !== this.scene || !mover || (move && move !== this.move)) this.chosen = null;
    this.scene = scene;
    this.seat = seat;
    this.move = move;
    this.last = last;
    this.advice = advice;
    this.mover = mover || null;
    this.stepping = stepping;
    this.draw();
  }

  /** @returns {Content} All that lies on the table. */
  table() {}

  /** @returns {Content} The hand, and any question about the chosen card. */
  tray() {}

  /** Prepares `chosen` for the game's own questions, after a card has been clicked. */
  startChoosing() {}

  draw() {
    redraw(this.element, this.table(), html("div.tray", {}, this.tray(), this.stepping));
  }

  /** The hand to draw as cards: the user's, or else the mover's. */
  get handSeat() {
    return this.seat ?? this.scene.to_move;
  }

  get movesFromHand() {
    return Boolean(this.mover) && this.handSeat === this.scene.to_move;
  }

  get moverHasUnknownCard() {
    return Boolean(this.mover) && this.scene.table.players[this.scene.to_move - 1].hand.includes("?");
  }

  playerName(seat) {
    return seat === this.seat ? "You" : `Player ${seat}`;
  }

  /**
   * `slot` tells two like cards of a hand apart.
   * @param {string} card
   * @param {number} [slot]
   */
  async choose(card, slot = null) {
    const { scene } = this;
    const moves = await this.mover.choices(card);
    if (scene !== this.scene) return;
    this.chosen = { card, slot, moves };
    this.startChoosing();
    this.drawNextQuestion();
  }

  /** The focus moves on to its first answer. */
  drawNextQuestion() {
    this.draw();
    this.element.querySelector("[data-next]")?.focus({ preventScroll: true });
  }

  cancelButton() {
    return button("Cancel", () => {
      this.chosen = null;
      this.draw();
    });
  }

  /**
   * One move a scene, however often it is clicked.
   * @param {Move} move
   */
  async play(move) {
    const { mover, scene } = this;
    this.chosen = this.mover = null;
    this.draw();
    await mover.play(move).catch((error) => {
      if (scene === this.scene) this.show({ ...this, mover });
      throw error;
    });
  }

  question(text, ...answers) {
    return html("div.question", {}, html("span", {}, text), row(answers, this.cancelButton()));
  }
}
