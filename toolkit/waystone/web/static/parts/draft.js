// The position that is being set up. Other screens hand theirs over to it.

import { ask, attempt } from "../server.js";
import { Store } from "../store.js";
import { range } from "../words.js";
import { games, goTo, keep, kept, settings } from "../workspace.js";

/** @import { NewGame, PositionTable, SetupState } from "../types.js" */

const AFRESH = { spot: null, lastPut: null, picking: null, zoom: null, tab: "Cards" };
/** @type {Store<SetupState>} It outlasts the screen, with all that can be undone. */
export let store;

export const blank = (game, players) =>
  withFullHands(games[game].tidied({ game, players: range(1, players).map(() => ({})) }));

export function theStore() {
  const work = kept("setup") ?? { draft: blank(settings().game, 2), seat: 1, against: "expert" };
  return (store ??= new Store({ work, ...AFRESH, verdict: null }, (state, before) => {
    if (state.work !== before.work) keep("setup", state.work);
    if (state.work.draft !== before.work.draft) attempt(check);
  }));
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
  const work = { ...theStore().state.work, draft, ...more };
  store.edit({ ...work, seat: Math.min(work.seat, draft.players.length) }, AFRESH);
}

/** @param {PositionTable} position It may have problems. */
export async function openForSetup(position) {
  const { problems } = position.moves?.length ? await ask("check", { position }) : { problems: [{}] };
  startOver(games[position.game].tidied(problems.length ? position : (await ask("scene", { position })).folded));
  goTo("setup");
}

/** @param {NewGame & {equipment?: object}} wishes */
export function setUpTable({ game, players, seat, names, rules, equipment }) {
  const draft = blank(game, players);
  draft.players.forEach((player, index) => (player.name = names[index] || undefined));
  startOver(withFullHands({ ...draft, ...equipment, rules }), { seat });
  goTo("setup");
}
