// Starting a game, or going on with a saved one.

import { button, html, panel, paragraphs, plural, primary, range, redraw, row, select } from "../dom.js";
import { ask } from "../server.js";
import { folder, gameSwitch, games, goTo, keep, workspace } from "../workspace.js";

/** @import { SavedGame } from "../types.js" */

const STRENGTHS = {
  random: "Beginner",
  greedy: "Casual",
  heuristic: "Club player",
  expert: "Expert",
  advisor: "Master",
};

export function strengthMenu(game, chosen, onchange) {
  const options = games[game].policies.map((name) => [name, `${STRENGTHS[name] ?? "Other"} (${name})`]);
  return select("Opponents", options, chosen, onchange);
}

export async function beginGame(wishes) {
  const { name } = await ask("games", wishes);
  goTo(`play/${name}`);
}

/**
 * Each leads to `screen`.
 * @param {Record<string, SavedGame>} saved
 * @param {string} screen
 */
export function savedGames(saved, screen) {
  const item = ([name, game]) => {
    const others = game.opponents.length ? `against ${[...new Set(game.opponents)].join(", ")}` : "at a real table";
    const state = game.is_over ? `ended ${game.scores.join(" : ")}` : `after ${plural(game.moves, "move")}`;
    const words = html(
      "span",
      {},
      html("b", {}, name),
      html("small", {}, `${games[game.game].title} ${others}, ${state}`),
    );
    return html("li", {}, html("a.entry", { href: `#${screen}/${encodeURIComponent(name)}` }, words));
  };
  const items = Object.entries(saved).filter(([, game]) => game.game in games);
  return [
    items.length ? html("ul.entries", {}, items.map(item)) : html("p", {}, "There is none yet."),
    html("p.note", {}, "Games are saved after every move, in ", html("code", {}, folder), "."),
  ];
}

function damagedGames(problems) {
  const lines = Object.values(problems);
  return lines.length > 0 && [html("h3", {}, "Files that cannot be opened"), paragraphs(lines, "p.problem")];
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export async function lobby(screen, signal) {
  const saved = await ask("games", undefined, signal);
  const damaged = await ask("damaged-games", undefined, signal);
  const wishes = { game: workspace.game, players: 2, seat: 1, against: "expert" };

  function change(changes) {
    Object.assign(wishes, changes);
    wishes.players = Math.min(wishes.players, games[wishes.game].max_players);
    wishes.seat = Math.min(wishes.seat, wishes.players);
    keep({ game: wishes.game });
    draw();
  }

  function setUpTable() {
    keep({ position: games[wishes.game].blank(wishes.players) });
    goTo("setup");
  }

  function draw() {
    const newGame = panel(
      "A new game",
      gameSwitch(wishes.game, (game) => change({ game })),
      row(
        select("Players", range(2, games[wishes.game].max_players), wishes.players, (players) => change({ players })),
        select("Your seat", range(1, wishes.players), wishes.seat, (seat) => change({ seat })),
        strengthMenu(wishes.game, wishes.against, (against) => change({ against })),
      ),
      row(primary("Play against the engine", () => beginGame(wishes))),
      html("h3", {}, "At a real table"),
      html("p", {}, "Set up what lies on the table. Then enter everybody's moves, and get advice on your turns."),
      row(button("Set up a real table", setUpTable)),
    );
    redraw(
      screen,
      html("div.lobby", {}, newGame, panel("Your games", savedGames(saved, "play"), damagedGames(damaged))),
    );
  }

  draw();
}
