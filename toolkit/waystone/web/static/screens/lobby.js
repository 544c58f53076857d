// Starting a game, or going on with a saved one.

import { button, link, panel, primary, row, select, textField } from "../controls.js";
import { html } from "../dom.js";
import { listKept } from "../kept.js";
import { setUpTable } from "../parts/draft.js";
import { ANALYSIS, openTree } from "../parts/kept-trees.js";
import { keptList, library } from "../parts/library.js";
import { beginGame, strengthMenu } from "../parts/new-game.js";
import { ask } from "../server.js";
import { Store } from "../store.js";
import { _, range } from "../words.js";
import { addressOf, changeSettings, gameSwitch, games, languageMenu, settings } from "../workspace.js";
import { addressOfFile } from "./analyse.js";

/** @import { KeptWork } from "../replies.js" */
/** @import { LibraryState } from "../types.js" */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function lobby(root, signal) {
  const { game, name, table = { players: 2, seat: 1, against: "expert" } } = settings();
  /** @type {Store<LibraryState & {kept: KeptWork[], work: {game: string, name: string, players: number, seat: number, against: string}}>} */
  const store = new Store({
    folder: await ask("files", undefined, signal),
    kept: await listKept(ANALYSIS),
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
      _("A new game"),
      gameSwitch(work.game, (game) => change({ game })),
      row(
        select(_("Players"), range(2, games[work.game].max_players), work.players, (players) => change({ players })),
        select(_("Your seat"), range(1, work.players), work.seat, (seat) => change({ seat })),
        textField(_("Your name"), work.name, (name) => change({ name }), {
          placeholder: _("if you like"),
          maxlength: 60,
        }),
      ),
      row(
        strengthMenu(work.game, work.against, (against) => change({ against })),
        primary(_("Play against the engine"), () => store.act(() => beginGame({ ...work, names }))),
      ),
      html("h3", {}, _("At a real table")),
      html("p", {}, _("Set up what lies on the table. Then enter everybody's moves, and get advice on your turns.")),
      row(
        button(_("Set up a real table"), () => store.act(() => setUpTable({ ...work, names }))),
        games[work.game].EQUIPMENT && link(_(games[work.game].EQUIPMENT.title), addressOf("equipment", work.game)),
      ),
      row(languageMenu()),
    );
    const leadsTo = (entry) => (entry.seat ? addressOf("play", entry.name) : addressOfFile(entry.name));
    const analyses = keptList(store, _("Your analyses"), "analyse", openTree);
    return html("div.lobby", {}, newGame, panel(_("Your games"), library(store, leadsTo), analyses));
  }

  store.show(root, view, signal);
}
