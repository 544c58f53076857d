// A game with its variations, as a tree. A path has the place of each move among its siblings; 0 is the main line.

import { keptInSight } from "../controls.js";
import { html } from "../dom.js";
import { _, inWords, nameOf } from "../words.js";
import { gradeMark } from "./charts.js";

/** @import { Step } from "../replies.js" */
/** @import { PositionTable, Tree, Twig } from "../types.js" */

/** @param {Tree} tree @returns {Twig[]} The moves along that path. */
export function movesOn(tree, path = tree.path) {
  let { next } = tree;
  return path.map((place) => {
    const twig = next[place];
    next = twig.next;
    return twig;
  });
}

const keyOf = (twig) => (twig.position ? `solo ${twig.text}` : twig.text);
const twin = (parent, twig) => parent?.next.find((it) => keyOf(it) === keyOf(twig));

/** Stands for a position, whatever variations come and go beside the moves to it. @param {Tree} tree */
export const lineKey = (tree) => movesOn(tree).map(keyOf).join("\n");

/** The path to that position, as far as the tree still has its moves. */
export function pathTo(tree, line) {
  const path = [];
  let { next } = tree;
  for (const key of line.split("\n")) {
    const place = next.findIndex((twig) => keyOf(twig) === key);
    if (place < 0) break;
    path.push(place);
    next = next[place].next;
  }
  return path;
}

/** A move that one side has deleted goes, unless the other has added to it. */
function mergedTwigs(base, mine, theirs) {
  const isNew = (twig, old) => !old || twig.next.some((it) => isNew(it, twin(old, it)));
  const next = [
    ...mine.next.flatMap((twig) => {
      const [old, other] = [twin(base, twig), twin(theirs, twig)];
      if (other) return [{ ...other, ...mergedTwigs(old, twig, other) }];
      return isNew(twig, old) ? [twig] : [];
    }),
    ...theirs.next.filter((twig) => !twin(mine, twig) && isNew(twig, twin(base, twig))),
  ];
  return { ...mine, next };
}

/** The game's own moves alone. @param {Tree} tree */
export function gameLine(tree) {
  const main = (twig, count) => ({ ...twig, next: twig.next.slice(0, count && 1).map((it) => main(it, count - 1)) });
  return main(tree, tree.played ?? 0);
}

const withFirst = (twig, { next: [main] }) => {
  const own = main && twin(twig, main);
  return own ? { ...twig, next: [withFirst(own, main), ...twig.next.filter((it) => it !== own)] } : twig;
};

/**
 * `mine`, with what has changed from `base` to `theirs`.
 * @type {(base: Tree | undefined, mine: Tree, theirs: Tree) => Tree}
 */
export function mergedTree(base, mine, theirs) {
  const game = gameLine(base?.played === mine.played ? theirs : mine);
  const tree = { ...withFirst(mergedTwigs(base, mine, theirs), game), start: game.start, played: game.played };
  return { ...tree, path: pathTo(tree, lineKey(mine)) };
}

/** With the moves that its game has now as the main line. @type {(tree: Tree, game: Tree) => Tree} */
export const withGame = (tree, game) => mergedTree(gameLine(tree), tree, game);

/** @param {Tree} tree */
export const isInGame = (tree, path = tree.path) => path.length <= (tree.played ?? 0) && !path.some(Boolean);

const nextAt = (tree, path) => (movesOn(tree, path).at(-1) ?? tree).next;

/** A record cannot say that the others pass, so a move after which they do has a position of its own. */
export function positionAt(tree, path = tree.path) {
  const moves = movesOn(tree, path);
  const last = moves.findLastIndex((twig) => twig.position);
  return { ...(moves[last]?.position ?? tree.start), moves: moves.slice(last + 1).map((twig) => twig.text) };
}

/**
 * A copy in which the twig at that path is what `change` makes of it.
 * @type {(twig: any, path: number[], change: (twig: any) => any) => any}
 */
export const changedAt = (twig, [place, ...rest], change) =>
  place === undefined
    ? change(twig)
    : { ...twig, next: twig.next.map((it, index) => (index === place ? changedAt(it, rest, change) : it)) };

/** With these moves made from its position, and its path at the last. Those that it has already are not added again. */
export function withMoves(tree, twigs) {
  for (const twig of twigs) {
    const siblings = nextAt(tree, tree.path);
    const known = siblings.findIndex((it) => keyOf(it) === keyOf(twig));
    if (known < 0) tree = changedAt(tree, tree.path, (it) => ({ ...it, next: [...it.next, { ...twig, next: [] }] }));
    tree = { ...tree, path: [...tree.path, known < 0 ? siblings.length : known] };
  }
  return tree;
}

/** @param {Step[]} steps @param {string[]} [texts] The moves as a record has them. */
export const twigsOf = (steps, texts) =>
  steps
    .slice(0, -1)
    .map(({ scene, move }, index) => ({ text: texts?.[index] ?? move.text, move, player: scene.to_move }));

/** @param {PositionTable} position @returns {Tree} */
export function treeOf(position, { steps, texts }) {
  const start = { ...position, moves: undefined, review: undefined };
  return withMoves({ start, next: [], path: [], othersPass: false }, twigsOf(steps, texts));
}

/** @param {Tree} tree */
export function withoutCurrent(tree) {
  const path = tree.path.slice(0, -1);
  const pruned = changedAt(tree, path, (it) => ({
    ...it,
    next: it.next.filter((_twig, place) => place !== tree.path.at(-1)),
  }));
  return { ...pruned, path };
}

/** The paths that the arrow keys lead to. Forward follows `towards`, where the user was before going back. */
export function neighbours(tree, towards) {
  const { path } = tree;
  const onward = (from) => {
    const wanted = from.every((place, depth) => towards[depth] === place) ? (towards[from.length] ?? 0) : 0;
    return nextAt(tree, from).length ? [...from, Math.min(wanted, nextAt(tree, from).length - 1)] : null;
  };
  const sibling = (way) => {
    const [before, place] = [path.slice(0, -1), path.at(-1) + way];
    return nextAt(tree, before)[place] ? [...before, place] : null;
  };
  let last = null;
  for (let further = onward(path); further; further = onward(further)) last = further;
  const [first, back] = path.length ? [[], path.slice(0, -1)] : [null, null];
  return { first, back, forward: onward(path), last, up: sibling(-1), down: sibling(1) };
}

/**
 * @param {Tree} tree
 * @param {(twig: Twig, path: number[]) => string | undefined} gradeOf
 * @param {(path: number[]) => void} go
 */
export function moveList(tree, gradeOf, go) {
  const names = tree.start.players.map((player) => player.name);
  const item = (twig, path) =>
    html(
      "button.move",
      {
        key: `${path}`,
        title: twig.text,
        "aria-current": `${path}` === `${tree.path}`,
        onclick: () => go(path),
        drawn: keptInSight,
      },
      html("small", {}, path.length),
      html("span", {}, inWords(twig.move.words, nameOf(twig.player, names))),
      gradeMark(gradeOf(twig, path)),
    );
  const line = (twig, path) => {
    const items = [];
    for (; twig.next.length; [twig, path] = [twig.next[0], [...path, 0]]) {
      const variation = (other, place) =>
        place > 0 &&
        html(
          "div.variation",
          { key: `${path},${place}` },
          item(other, [...path, place]),
          line(other, [...path, place]),
        );
      items.push(item(twig.next[0], [...path, 0]), twig.next.map(variation));
    }
    return items;
  };
  return html(
    "div.moves",
    {},
    tree.next.length ? line(tree, []) : html("p.note", {}, _("Moves that you try are listed here.")),
  );
}
