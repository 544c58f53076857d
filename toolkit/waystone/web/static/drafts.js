// A file that is opened to be mended may hold anything. These give an editor the shapes that it counts on.

export const asTable = (value) => (value && typeof value === "object" && !Array.isArray(value) ? value : {});

/** A list may be written as one text. */
export const asWords = (value) =>
  (Array.isArray(value) ? value : `${value ?? ""}`.split(/[\s,;]+/)).map(String).filter(Boolean);

/** `own` gives the game's own keys of a player. A missing hand is an unknown one. */
export function withPlayers(draft, handSize, own) {
  const players = (Array.isArray(draft.players) && draft.players.length ? draft.players : [{}]).map(asTable);
  const hand = (player) =>
    asWords(player.hand ?? Array(Math.min(Number(asTable(draft.rules).hand_size) || handSize, 99)).fill("?"));
  return {
    ...draft,
    draw_pile: asWords(draft.draw_pile),
    players: players.map((it) => ({ ...it, hand: hand(it), ...own(it) })),
  };
}
