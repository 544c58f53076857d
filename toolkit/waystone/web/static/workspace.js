// What the screens share: the games, the settings, and the address and title of the page.

import { button } from "./controls.js";
import { html } from "./dom.js";
import { keepIn, openKept } from "./kept.js";
import { adoptLook } from "./look.js";
import { ask } from "./server.js";
import { _, speak } from "./words.js";

/** @import { Game } from "./types.js" */

/** @type {Record<string, Game>} */
export const games = {};

/** `equipment` is the user's own by game, and `opened` what the command line gave. */
export const workspace = { folder: "", equipment: {}, opened: {}, isFirstVisit: true };

const VISITED = location.pathname;
/** @type {import("./kept.js").Kept} */
let keptSettings;

export async function loadWorkspace() {
  const { games: all, catalogue, ...rest } = await ask("start");
  speak(catalogue);
  for (const [name, game] of Object.entries(all)) {
    adoptLook(name, game.palette);
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: `games/${name}/board.css` }),
    );
    games[name] = {
      ...game,
      ...(await import(`./games/${name}/board.js`)),
      ...(await import(`./games/${name}/editor.js`)),
    };
  }
  Object.assign(workspace, rest, { isFirstVisit: !sessionStorage.getItem(VISITED) });
  sessionStorage.setItem(VISITED, "yes");
  keepIn(workspace.folder);
  keptSettings = await openKept("settings");
}

/** @returns {Record<string, any>} */
export const settings = () => ({ game: Object.keys(games)[0], name: "", ...keptSettings?.value });

export const changeSettings = (changes) => keptSettings.change(changes);

/**
 * Says above the screen, and on its tab, what it shows.
 * @param {Record<string, any>} [position]
 * @param {string} [name]
 */
export function nameScreen(position, name) {
  const parts = new Set([games[position?.game]?.title, name, position?.info?.title]);
  const title = [...parts].filter(Boolean).join(" · ");
  document.getElementById("title").textContent = title;
  document.title = title ? `${title} · waystone` : "waystone";
}

/** Also if the address is the same. */
export function goTo(...parts) {
  const hash = addressOf(...parts);
  if (location.hash === hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
}

export const addressOf = (...parts) => `#${parts.map(encodeURIComponent).join("/")}`;

export function gameSwitch(current, onchange) {
  const one = ([name, { title }]) => button(title, () => onchange(name), { "aria-pressed": name === current });
  return html("div.switch", { role: "group", "aria-label": _("Game") }, Object.entries(games).map(one));
}
