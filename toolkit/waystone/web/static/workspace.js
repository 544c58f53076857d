// What the screens share: the games, and the position in hand. That outlasts a reload.

import { button, html } from "./dom.js";
import { adoptLook } from "./look.js";
import { ask } from "./server.js";

export const { games, folder, opened } = await ask("start");

for (const [name, game] of Object.entries(games)) {
  adoptLook(name, game.palette);
  document.head.append(html("link", { rel: "stylesheet", href: `games/${name}/board.css` }));
  Object.assign(game, await import(`./games/${name}/board.js`), await import(`./games/${name}/editor.js`));
}

const kept = JSON.parse(sessionStorage.getItem(location.pathname)) ?? {};
export const isFirstVisit = !kept.game;

/** `game` is the one that menus start with, `position` a position file's table, and `retry` a mistake to try again. */
export const workspace = { game: opened.position?.game ?? Object.keys(games)[0], position: opened.position, ...kept };

export function keep(changes) {
  Object.assign(workspace, changes, changes.position && { game: changes.position.game });
  sessionStorage.setItem(location.pathname, JSON.stringify(workspace));
}

/** Also if the address is the same. */
export function goTo(screen) {
  if (location.hash === `#${screen}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = screen;
}

export const boardFor = (name) => new games[name].Board(games[name].palette);

export function gameSwitch(current, onchange) {
  const one = ([name, { title }]) => button(title, () => onchange(name), { "aria-pressed": name === current });
  return html("div.switch", { role: "group", "aria-label": "Game" }, Object.entries(games).map(one));
}
