// Choosing the opponents, and beginning a game.

import { select } from "../controls.js";
import { ask } from "../server.js";
import { N_, _ } from "../words.js";
import { games, goTo } from "../workspace.js";

/** @import { NewGame } from "../types.js" */

const STRENGTHS = {
  random: N_("Beginner"),
  greedy: N_("Casual"),
  heuristic: N_("Club player"),
  expert: N_("Expert"),
  advisor: N_("Master"),
};

export function strengthMenu(game, chosen, onchange) {
  const strength = (name) => (STRENGTHS[name] ? _(STRENGTHS[name]) : _("Other"));
  const options = games[game].policies.map((name) => [name, `${strength(name)} (${name})`]);
  return select(_("Opponents"), options, chosen, onchange);
}

/** @param {NewGame} wishes */
export async function beginGame(wishes) {
  goTo("play", (await ask("games", wishes)).name);
}
