// What the screens share: the games, and all that outlasts a reload and a restart.

import { button } from "./controls.js";
import { html } from "./dom.js";
import { adoptLook } from "./look.js";
import { ask } from "./server.js";
import { _, speak } from "./words.js";

/** @import { Game } from "./types.js" */

/** @type {Record<string, Game>} */
export const games = {};

/** `equipment` is the user's own by game, and `opened` what the command line gave. */
export const workspace = { folder: "", equipment: {}, opened: {}, isFirstVisit: true };

const KEY = location.pathname;
let parts = {};
const unsent = new Set();

export async function loadWorkspace() {
  const { games: all, kept, catalogue, ...rest } = await ask("start");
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
  const inThisTab = JSON.parse(sessionStorage.getItem(KEY));
  Object.assign(workspace, rest, { isFirstVisit: !inThisTab });
  parts = inThisTab ?? kept;
  sessionStorage.setItem(KEY, JSON.stringify(parts));
}

/** @param {string} part */
export const kept = (part) => parts[part];

/**
 * The tab has its own copy, and the server the latest of any tab. That is sent in order, one request at a time.
 * @param {string} part
 * @param {object} value
 */
export async function keep(part, value) {
  parts = { ...parts, [part]: value };
  sessionStorage.setItem(KEY, JSON.stringify(parts));
  const isSending = unsent.has(part);
  unsent.add(part);
  for (let sent; !isSending && sent !== parts[part];) {
    sent = parts[part];
    await ask(`kept/${part}`, sent).catch(() => {}); // the tab's copy serves meanwhile, and the next change tries again
  }
  if (!isSending) unsent.delete(part);
}

export const settings = () => ({ game: Object.keys(games)[0], name: "", postponed: {}, ...kept("settings") });

export const changeSettings = (changes) => keep("settings", { ...settings(), ...changes });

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
