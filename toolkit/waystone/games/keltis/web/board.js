// Keltis's table: choose a card, and then what it does, each bonus, and the draw. Each can be tapped on the board too.

import { LATER } from "../../board.js";
import { button } from "../../controls.js";
import { focusNext, groupBy, html } from "../../dom.js";
import { N_, _, inWords, ngettext, percent } from "../../words.js";
import { COLOURS, cardFace, cardOf, figure, initialOf, named, paths, sortedHand, tile } from "./pieces.js";

/** @import { Board } from "../../board.js" */

export { cardFace };

export const OUTLOOK_KEY = N_(
  "On the board: how likely your figures are to end on each step, and you to get each stone.",
);
const LEAST_CHANCE = 0.03;

/** The moves that are still in question, by their next decision. */
const answersOf = ({ moves, made = 0 }) => groupBy(moves, (move) => move.decisions[made]);

/** A decision with one answer is not asked. @param {Board} board */
function decide(board, moves, made = (board.choice.made ?? 0) + 1) {
  if (moves.length === 1) return board.play(moves[0]);
  if (answersOf({ moves, made }).size === 1) return decide(board, moves, made + 1);
  board.decide({ moves, made });
  focusNext();
}

/** The attributes of a path or a pile, if tapping it answers the question. Of two answers it gives the last, the small figure. */
function tappable(board, spot, name) {
  const answers = board.choice ? [...answersOf(board.choice)] : [];
  const [label, moves] =
    answers
      .filter(([, [move]]) => move.spots[board.choice.made ?? 0] === spot)
      .sort((a, b) => b[0].length - a[0].length)
      .at(-1) ?? [];
  return moves
    ? {
        onclick: () => decide(board, moves),
        "aria-label": `${name}: ${label}`,
        title: label,
        "data-drop": true,
        class: "offered",
      }
    : {};
}

/** Those that all the moves in question share. @param {Board} board */
function markedSteps({ choice, view }) {
  if (!choice) return (view.move ?? view.last)?.steps ?? [];
  const moves = choice.moves.filter((move) => move.played);
  const isShared = (step, index) => moves.every((move) => move.steps[index]?.colour === step.colour);
  return moves[0]?.steps.filter(isShared) ?? [];
}

/** Each player's score, stones and rows. Where there is little room, a row shows only its last card. @param {Board} board */
function players(board) {
  const { table, scores, to_move, ending, facts } = board.scene;
  const known = table.players.map(({ hand }, index) =>
    index + 1 === board.handSeat ? [] : sortedHand(hand).filter((text) => text !== "?"),
  );
  const item = ({ stones, points }, index) => {
    const rowOf = (colour) => {
      const [text, values] = [facts.rows[index][colour], table.players[index].rows[colour] ?? []];
      const last = values.length ? `${values.at(-1)}${facts.arrows?.[index][colour] ?? ""}` : initialOf(colour);
      const shown = text || _("not opened");
      const about = {
        class: [colour, !values.length && "unopened"],
        title: _("The {colour} row: {values}", { colour: named(colour), values: shown }),
      };
      return html(
        "span.row-of",
        about,
        html("small", {}, values.slice(0, -1).join(" ")),
        html("b", { key: text }, last),
      );
    };
    return html(
      "li",
      { "aria-current": !ending && index + 1 === to_move },
      figure(index + 1, false),
      html("span.name", {}, board.nameOf(index + 1)),
      html(
        "b.score",
        { title: ngettext("With {n} point from tiles", "With {n} points from tiles", points) },
        scores[index],
      ),
      html(
        "span.stones",
        {
          title: ngettext("{n} wishing stone. They score {table}.", "{n} wishing stones. They score {table}.", stones, {
            table: facts.stone_table,
          }),
        },
        tile("stone"),
        stones,
      ),
      COLOURS.map(rowOf),
      known.flat().length > 0 &&
        html(
          "span.hand.tiny",
          { title: _("Known cards in this hand") },
          known[index].map((text) => cardFace(text)),
        ),
    );
  };
  return html("ul.players.with-rows", {}, table.players.map(item));
}

/** How likely the mover's figure is to end on that step, and the mover to get a stone there. */
function outlookOn({ board, player }, colour, step) {
  const [chance, stone] = [
    board.steps[player - 1][colour][step],
    board.stones.find((it) => it.colour === colour && it.step === step),
  ];
  return [
    chance >= LEAST_CHANCE &&
      html("span.reach", {
        style: { height: `${100 * chance}%` },
        title: _("Ends here: {chance}", { chance: percent(chance) }),
      }),
    stone && html("span.chance", { title: _("The chance to get this stone") }, percent(stone.taken_by[player - 1])),
  ];
}

/** @param {Board} board */
export function table(board) {
  const { choice, view, scene } = board;
  const [steps, isAhead] = [markedSteps(board), Boolean(choice || view.move)];
  const field = (colour, step) => {
    const order = steps.findIndex((it) => it.colour === colour && it.step === step) + 1;
    const condition = view.conditions?.find(({ kind, least }) => kind === colour && least === step);
    return [
      { class: order > 0 && (isAhead ? "ahead" : "behind") },
      !choice && view.outlook && outlookOn(view.outlook, colour, step),
      order > 0 && isAhead && html("span.order", {}, `→${steps.length > 1 ? order : ""}`),
      condition && html("span.flag", { title: condition.text }, "⚑"),
    ];
  };
  const discards = (colour) => {
    const [values, tapping] = [
      scene.table.discards[colour] ?? [],
      tappable(board, `discards ${colour}`, _("discards {colour}", { colour: named(colour) })),
    ];
    const fromTheTop = values.toReversed().join(" ") || _("none");
    const isMeant =
      !choice &&
      (view.move?.draw === colour || (view.move?.played === false && cardOf(view.move.card).colour === colour));
    const about = {
      title: _("Discards, from the top: {values}", { values: fromTheTop }),
      ...tapping,
      key: `${colour} ${values}`,
      class: [tapping.class, isMeant && "raised"],
    };
    if (values.length)
      return cardFace(
        colour + values.at(-1),
        about,
        values.length > 1 && html("span.advised", {}, _("of {count}", { count: values.length })),
      );
    return html(tapping.onclick ? "button.playing-card.empty" : "span.playing-card.empty", {
      ...about,
      class: [...about.class, colour],
    });
  };
  const lane = (colour) => {
    const tapping = tappable(board, `path ${colour}`, _("path {colour}", { colour: named(colour) }));
    return html(tapping.onclick ? "button" : "span", { ...tapping, key: colour });
  };
  const key = html(
    "p.note.key",
    {},
    _("In the goal area: {count}. A square figure is the big one.", { count: scene.facts.goal_count }),
    html("span", {}, " ", _("Stones score {table}.", { table: scene.facts.stone_table })),
  );
  return [players(board), paths(scene.table, scene.facts, { field, beside: discards, over: lane }), key];
}

/** @param {Board} board */
export function tray(board) {
  const { choice, view, scene } = board;
  const hand = sortedHand(scene.table.players[board.handSeat - 1].hand);
  const held = (text, slot) => {
    const isFirstCopy = hand.indexOf(text) === slot && board.handSeat === scene.to_move;
    const rank = isFirstCopy && !choice ? (view.candidates ?? []).findIndex((it) => it.move.card === text) + 1 : 0;
    const isMarked = choice ? choice.slot === slot : isFirstCopy && view.move?.card === text;
    const label = rank ? `#${rank}` : isFirstCopy && view.conditions?.find(({ subject }) => subject === text)?.kind;
    const about = {
      key: `${text} ${slot - hand.indexOf(text)}`,
      ...board.heldCard(text, slot),
      class: isMarked && "raised",
    };
    return cardFace(text, about, label && html("span.advised", {}, label));
  };
  return [board.hand(hand.map(held)), board.pile(tappable(board, "pile", _("pile")))];
}

/** At a real table, naming the drawn card says that it came from the pile. @param {Board} board */
export function question(board) {
  const { card, moves, made = 0 } = board.choice;
  const answers = [...answersOf(board.choice)];
  const answer = ([label, own], index) =>
    button(label, () => decide(board, own), { "data-next": !index, class: !index && "primary" });
  const faceDown = answers.find(([, [move]]) => move.spots[made] === "pile");
  if (faceDown && board.view.asksForDraw) {
    const others = answers.map(([label, own]) =>
      own === faceDown[1]
        ? button(_("Later"), () => board.play(own[0], LATER))
        : button(label, () => decide(board, own)),
    );
    return board.askForCard(
      _("Which card did you draw?"),
      (drawn) => board.play(faceDown[1][0], drawn),
      others,
      board.cancelButton(),
    );
  }
  if (!made) return board.ask(_("The {card}:", { card: cardOf(card).words }), answers.map(answer));
  return board.ask(_("{move}. And then?", { move: inWords(moves[0].words.slice(0, made)) }), answers.map(answer));
}
