// Starting a game, or going on with a saved one.

import { button, panel, primary, row, select, textField } from "../controls.js";
import { html } from "../dom.js";
import { library } from "../parts/library.js";
import { ask } from "../server.js";
import { Store } from "../store.js";
import { range } from "../words.js";
import { addressOf, changeSettings, gameSwitch, games, goTo, settings } from "../workspace.js";
import { openForAnalysis } from "./analyse.js";
import { setUpTable } from "./setup.js";

/** @import { LibraryState, NewGame } from "../types.js" */

const STRENGTHS = {
  random: "Beginner",
  greedy: "Casual",
  heuristic: "Club player",
  expert: "Expert",
  advisor: "Master",
};
const FILE = "file"; // in the address of a record or a position, which opens on the analysis board

export function strengthMenu(game, chosen, onchange) {
  const options = games[game].policies.map((name) => [name, `${STRENGTHS[name] ?? "Other"} (${name})`]);
  return select("Opponents", options, chosen, onchange);
}

/** @param {NewGame} wishes */
export async function beginGame(wishes) {
  goTo("play", (await ask("games", wishes)).name);
}

export async function openFile(name) {
  const { position } = await ask(`files/${encodeURIComponent(name)}`);
  history.replaceState(null, "", "#analyse"); // so that Back does not open it again
  await openForAnalysis(position);
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function lobby(root, signal) {
  const { game, name, table = { players: 2, seat: 1, against: "expert" } } = settings();
  /** @type {Store<LibraryState & {work: {game: string, name: string, players: number, seat: number, against: string}}>} */
  const store = new Store({
    folder: await ask("files", undefined, signal),
    renaming: null,
    work: { ...table, game, name },
  });

  function change(changes) {
    const { game, name, against, ...wanted } = { ...store.state.work, ...changes };
    const players = Math.min(wanted.players, games[game].max_players);
    const table = { players, seat: Math.min(wanted.seat, players), against };
    changeSettings({ game, name, table });
    store.set({ work: { ...table, game, name } });
  }

  function view({ work }) {
    const names = range(1, work.players).map((seat) => (seat === work.seat ? work.name : ""));
    const newGame = panel(
      "A new game",
      gameSwitch(work.game, (game) => change({ game })),
      row(
        select("Players", range(2, games[work.game].max_players), work.players, (players) => change({ players })),
        select("Your seat", range(1, work.players), work.seat, (seat) => change({ seat })),
        textField("Your name", work.name, (name) => change({ name }), { placeholder: "if you like", maxlength: 60 }),
      ),
      row(
        strengthMenu(work.game, work.against, (against) => change({ against })),
        primary("Play against the engine", () => store.act(() => beginGame({ ...work, names }))),
      ),
      html("h3", {}, "At a real table"),
      html("p", {}, "Set up what lies on the table. Then enter everybody's moves, and get advice on your turns."),
      row(button("Set up a real table", () => setUpTable({ ...work, names }))),
    );
    const leadsTo = (entry) => (entry.seat ? addressOf("play", entry.name) : addressOf(FILE, entry.name));
    return html("div.lobby", {}, newGame, panel("Your games", library(store, leadsTo)));
  }

  store.show(root, view, signal);
  change({});
}
