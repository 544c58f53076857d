// The position that is being set up. Other screens hand theirs over to it.

import { isSame, mergedByKey, openKept } from "../kept.js";
import { ask, attempt } from "../server.js";
import { Store } from "../store.js";
import { range } from "../words.js";
import { games, goTo, settings } from "../workspace.js";

/** @import { NewGame, PositionTable, SetupState } from "../types.js" */

/** A selection may point at nothing once the draft is another. */
export const UNSELECTED = { spot: null, lastPut: null, picking: null };
const AFRESH = { ...UNSELECTED, zoom: null, tab: "Cards" };
/** @type {Store<SetupState>} It outlasts the screen, with all that can be undone. */
export let store;

export const blank = (game, players) =>
  withFullHands(games[game].tidied({ game, players: range(1, players).map(() => ({ hand: [] })) }));

/** Two drafts cannot be one, so Undo leads to the other tab's. @type {import("../kept.js").Merge} */
function merged(base, mine, theirs) {
  if (!theirs.work || isSame(theirs.work, base.work)) return mergedByKey(base, mine, theirs);
  const others = [...(theirs.past ?? []), theirs.work].filter((work) => !isSame(work, mine.work));
  const own = (mine.past ?? []).filter((work) => !others.some((it) => isSame(it, work)));
  return { ...mine, past: [...others, ...own] };
}

export async function loadDraft() {
  const kept = await openKept("setup", merged);
  if (store) return;
  const work = { draft: blank(settings().game, 2), seat: 1, against: "expert" };
  store = new Store({ work, ...AFRESH, verdict: null });
  kept.onmerge = () => {
    const history = { work, ...kept.value };
    store.restore(history, isSame(history.work, store.state.work) ? {} : UNSELECTED);
  };
  kept.onmerge();
  store.onchange = (state, before) => {
    if (state.work !== before.work) kept.change(store.history);
    if (state.work.draft !== before.work.draft) attempt(check);
  };
}

export async function check() {
  const { draft } = store.state.work;
  const verdict = await ask("check", { position: draft });
  if (draft === store.state.work.draft) store.set({ verdict });
}

/** Unknown cards are added or dropped until each hand has the size that the rules give. */
export function withFullHands(draft) {
  const size = Number(draft.rules?.hand_size) || games[draft.game].rules.find(({ name }) => name === "hand_size").usual;
  const filled = (known) => [...known, ...Array(Math.max(0, Math.min(size, 99) - known.length)).fill("?")];
  return {
    ...draft,
    players: draft.players.map((it) => ({ ...it, hand: filled(it.hand.filter((card) => card !== "?")) })),
  };
}

export function startOver(draft, more = {}) {
  const work = { ...store.state.work, draft, ...more };
  store.edit({ ...work, seat: Math.min(work.seat, draft.players.length) }, AFRESH);
}

/**
 * @param {PositionTable} position It may have problems.
 * @param {Partial<SetupState["work"]>} [more]
 */
export async function openForSetup(position, more = {}) {
  await loadDraft();
  const { problems } = position.moves?.length ? await ask("check", { position }) : { problems: [{}] };
  const draft = games[position.game].tidied(problems.length ? position : (await ask("scene", { position })).folded);
  const [unknown] = withFullHands({ ...draft, players: [{ hand: [] }] }).players; // as a missing hand is
  const players = draft.players.map((player) => ({ hand: [...unknown.hand], ...player }));
  startOver({ ...draft, players }, { corrects: undefined, ...more });
  goTo("setup");
}

/** @param {NewGame & {equipment?: object}} wishes */
export async function setUpTable({ game, players, seat, names, rules, equipment }) {
  await loadDraft();
  const draft = blank(game, players);
  draft.players.forEach((player, index) => (player.name = names[index] || undefined));
  startOver(withFullHands({ ...draft, ...equipment, rules }), { seat, corrects: undefined });
  goTo("setup");
}
