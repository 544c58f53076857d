// The documents of the analysis board: a tree of moves, what can be undone, and the engine's answers.

import { mergedByKey, isSame, openKept } from "../kept.js";
import { ask } from "../server.js";
import { _ } from "../words.js";
import { games } from "../workspace.js";
import { gameLine, mergedTree, treeOf, withGame } from "./variations.js";

/** @import { Merge } from "../kept.js" */
/** @import { PositionTable, Tree } from "../types.js" */

export const ANALYSIS = "analysis"; // the kind of one that belongs to no game of the folder

const withoutInfo = ({ start }) => ({ ...start, info: undefined });

/** Undo must not take back what came from elsewhere, so each earlier tree is changed as the current one is. */
const withTrees = ({ work, past = [], future = [] }, change) => ({
  work: change(work),
  past: past.map(change),
  future: future.map(change),
});

/** @type {Merge} */
function merged(base, mine, theirs) {
  const plain = mergedByKey(base, mine, theirs);
  if (!mine.work || !theirs.work) return plain;
  if (!isSame(withoutInfo(mine.work), withoutInfo(theirs.work)))
    return isSame(mine.work.start, base.work?.start) ? theirs : mine;
  const own = new Set(mine.answers?.map((answer) => JSON.stringify(answer)));
  const others = (theirs.answers ?? []).filter((answer) => !own.has(JSON.stringify(answer)));
  return {
    ...plain,
    ...withTrees(/** @type {any} */ (mine), (tree) => mergedTree(base.work, tree, theirs.work)),
    answers: [...(mine.answers ?? []), ...others],
  };
}

/** @param {string} identity */
export const openTree = (identity) => openKept(identity, merged);

/** @param {PositionTable} position */
async function treeFor(position) {
  return treeOf(position, await ask("line", { position: { ...position, review: undefined } }));
}

async function keepApart(value, title) {
  const identity = `analysis-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(16)}`;
  await (await openTree(identity)).change(value, { kind: ANALYSIS, title });
  return identity;
}

/** @param {PositionTable} position @returns {Promise<string>} Its identity. */
export async function newAnalysis(position) {
  const work = await treeFor(position);
  return keepApart({ work }, `${position.info?.title ?? games[position.game].title}`);
}

/** @param {Tree} tree */
function hasVariations(tree) {
  const count = ({ next }) => next.reduce((sum, twig) => sum + 1 + count(twig), 0);
  return count(tree) > count(gameLine(tree));
}

/** The document of one of the folder's games, with the moves that the game has now. @param {string} name */
export async function openGame(name) {
  const { position, identity } = await ask(`files/${encodeURIComponent(name)}`);
  const [kept, tree] = await Promise.all([openTree(`game-${identity}`), treeFor(position)]);
  const [game, { work, answers = [] }] = [{ ...tree, played: tree.path.length }, kept.value];
  if (work && isSame(withoutInfo(work), withoutInfo(game))) {
    await kept.change(withTrees(/** @type {any} */ (kept.value), (own) => withGame(own, game)));
    return kept;
  }
  // The start was corrected, or its hidden cards are known now, so earlier variations may not fit it.
  if (work && (answers.length || hasVariations(work)))
    await keepApart({ work: { ...work, played: 0 }, answers }, _("{name}, as it was before", { name }));
  await kept.change({ work: game, past: [], future: [], answers: [] });
  return kept;
}
