// What the games' boards have in common: showing a scene, and choosing a card to move with.
// A game's `board.js` extends this with `table()`, `tray()` and `startChoosing()`. None of them knows a rule.

import { button, html, redraw, row } from "./dom.js";

export class BoardBase {
  element = html("div.board");

  constructor(palette) {
    this.palette = palette;
  }

  /**
   * scene   from the server
   * seat    the user's player, if they have one
   * move    to draw as about to be made; `last` is the one that led here
   * advice  advised moves, best first, to shade
   * mover   {choices(card), play(move)}, if the user may move
   * stepping  buttons to go through a line, which stay in sight with the board
   */
  show({ scene, seat = null, move = null, last = null, advice = [], mover = null, stepping = null }) {
    if (scene !== this.scene || !mover || (move && move !== this.move)) this.chosen = null;
    Object.assign(this, { scene, seat, move, last, advice, mover, stepping });
    this.draw();
  }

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

  /** `slot` tells two like cards of a hand apart. */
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

  /** One move a scene, however often it is clicked. */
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
