// Keltis's table: click a card, and then decide what it does, each bonus, and the draw.

import { BoardBase } from "../../board.js";
import { button, html, plural } from "../../dom.js";
import { cardPicker } from "./editor.js";
import { COLOURS, card, paths, sortedHand } from "./pieces.js";

export class Board extends BoardBase {
  startChoosing() {
    this.chosen.made = 0;
  }

  /** The moves that are still in question, by their next decision. */
  get answers() {
    return Map.groupBy(this.chosen.moves, (move) => move.decisions[this.chosen.made]);
  }

  /** A decision with one answer is not asked. */
  decide(moves) {
    Object.assign(this.chosen, { moves, made: this.chosen.made + 1 });
    if (moves.length === 1) this.play(moves[0]);
    else if (this.answers.size === 1) this.decide(moves);
    else this.drawNextQuestion();
  }

  /** Those that all the moves in question share. */
  get markedSteps() {
    if (!this.chosen) return (this.move ?? this.last)?.steps ?? [];
    const moves = this.chosen.moves.filter((move) => move.played);
    const isShared = (step, index) => moves.every((move) => move.steps[index]?.colour === step.colour);
    return moves[0]?.steps.filter(isShared) ?? [];
  }

  players() {
    const { table, scores, to_move, ending, facts } = this.scene;
    const item = ({ hand, stones, points }, index) => {
      const rows = COLOURS.filter((colour) => facts.rows[index][colour]);
      const known = index + 1 === this.handSeat ? [] : sortedHand(hand).filter((text) => text !== "?");
      return html(
        "li",
        { "aria-current": !ending && index + 1 === to_move },
        html("b.score", {}, scores[index]),
        html(
          "b.name",
          {},
          html("span.figure", { class: `seat-${index + 1}` }, index + 1),
          ` ${this.playerName(index + 1)}`,
        ),
        html("small", {}, `${plural(stones, "stone")}, ${plural(points, "point")} from tiles`),
        rows.map((colour) => html("div.row-of", { class: colour }, html("b", {}, colour), facts.rows[index][colour])),
        known.length > 0 && html("small", {}, `holds ${known.join(", ")}`),
      );
    };
    return html("ul.players", {}, table.players.map(item));
  }

  piles() {
    const { discards, draw_pile, draw_pile_size } = this.scene.table;
    const source = this.chosen ? null : this.move?.draw;
    const pile = (name, top, caption, title) =>
      html(
        "div.pile",
        { title, class: source === name && "drawn" },
        top,
        html("small", {}, source === name ? "draw" : caption),
      );
    const discard = (colour) => {
      const values = discards[colour] ?? [];
      const top = values.length
        ? card(colour + values.at(-1))
        : html("span.playing-card.empty", { class: colour }, html("small", {}, colour));
      return pile(
        colour,
        top,
        values.length > 1 ? `of ${values.length}` : "",
        `From the top: ${values.toReversed().join(" ")}`,
      );
    };
    const facedown = pile("pile", card(draw_pile[0] ?? "?"), `${draw_pile_size} left`, draw_pile.slice(0, 8).join(" "));
    return html(
      "div.piles",
      { role: "group", "aria-label": "The discards and the pile" },
      COLOURS.map(discard),
      facedown,
    );
  }

  table() {
    const { table, facts } = this.scene;
    const [steps, isAhead] = [this.markedSteps, Boolean(this.chosen || this.move)];
    const decorate = (colour, step) => {
      const order = steps.findIndex((it) => it.colour === colour && it.step === step) + 1;
      return order
        ? [
            { class: isAhead ? "ahead" : "behind" },
            isAhead && html("span.order", {}, `→${steps.length > 1 ? order : ""}`),
          ]
        : [{}];
    };
    const key = html(
      "p.note",
      {},
      `In the goal area: ${facts.goal_count}. A square figure is the big one. Stones score ${facts.stone_table}.`,
    );
    return [paths(table, facts, decorate), key, html("div.below", {}, this.players(), this.piles())];
  }

  deciding() {
    const answer = ([label, moves], index) =>
      button(label, () => this.decide(moves), { "data-next": !index, class: !index && "primary" });
    const made = this.chosen.moves[0].decisions.slice(0, this.chosen.made).map((label) => label.toLowerCase());
    return this.question(
      `${[this.chosen.card, ...made].join(", ")}. ${made.length ? "And then?" : "What do you do with it?"}`,
      [...this.answers].map(answer),
    );
  }

  tray() {
    const { table, to_move } = this.scene;
    const hand = sortedHand(table.players[this.handSeat - 1].hand);
    const held = (text, slot) => {
      const isFirstCopy = hand.indexOf(text) === slot && this.handSeat === to_move;
      const rank = isFirstCopy ? this.advice.findIndex((it) => it.move.card === text) + 1 : 0;
      const isMarked = this.chosen ? this.chosen.slot === slot : isFirstCopy && this.move?.card === text;
      const pointing = this.movesFromHand &&
        text !== "?" && {
          onclick: () => this.choose(text, slot),
          "data-key": `card ${slot}`,
          "data-next": !this.chosen,
        };
      return card(text, { ...pointing, class: isMarked && "raised" }, rank > 0 && html("span.advised", {}, `#${rank}`));
    };
    const whose = this.handSeat === this.seat ? "Your hand" : `Player ${this.handSeat}'s hand`;
    const unknown = this.moverHasUnknownCard && [
      html("p.question", {}, `Which card does player ${to_move} use?`),
      cardPicker(this.palette, table, "Use", (text) => this.choose(text)),
    ];
    const prompt = this.movesFromHand && !this.chosen ? `${whose}: choose a card` : whose;
    const cards = html("div.hand.of-eight", {}, hand.map(held));
    return [
      html(
        "div.beside",
        {},
        html("div.own-cards", {}, html("p.caption", {}, prompt), cards),
        this.chosen && this.deciding(),
      ),
      !this.chosen && unknown,
    ];
  }
}
