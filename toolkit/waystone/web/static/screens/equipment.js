// The user's own deck, to look at and to correct. The game's `editor.js` has its `equipmentPage`.

import { panel, signButton } from "../controls.js";
import { html } from "../dom.js";
import { ask } from "../server.js";
import { Store } from "../store.js";
import { _ } from "../words.js";
import { games, nameScreen, workspace } from "../workspace.js";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} name Of the game.
 */
export async function equipment(root, signal, name) {
  const game = games[name];
  workspace.equipment = await ask("equipment", undefined, signal);
  const store = new Store({ earlier: [], spot: null, picking: null });
  const own = () => workspace.equipment[name];
  const save = (table, earlier = own() ? [...store.state.earlier, own()] : []) =>
    store.act(async () => {
      workspace.equipment = await ask(`equipment/${name}`, { table, old: own() });
      store.set({ earlier, spot: null, picking: null });
    });
  const view = ({ earlier }) => {
    const undo = signButton("↶", _("Undo"), () => save(earlier.at(-1), earlier.slice(0, -1)), {
      disabled: !earlier.length,
    });
    const [whole, tools] = game.equipmentPage(own(), store, save, undo);
    return html("div.lobby", {}, panel(_(game.EQUIPMENT.title), whole), html("section.panel", {}, tools));
  };
  nameScreen({ game: name });
  store.show(root, view, signal);
}
