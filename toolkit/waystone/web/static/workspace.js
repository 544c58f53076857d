// What the screens share: the games, the settings, and the address and title of the page.

import { button, select } from "./controls.js";
import { html } from "./dom.js";
import { keepIn, openKept } from "./kept.js";
import { adoptLook } from "./look.js";
import { ask, askIn } from "./server.js";
import { _, capitalised, speak } from "./words.js";

/** @import { Game } from "./types.js" */

/** @type {Record<string, Game>} */
export const games = {};

/** `equipment` is the user's own by game, and `opened` what the command line gave. */
export const workspace = { folder: "", equipment: {}, opened: {}, languages: [], isFirstVisit: true };

const VISITED = location.pathname;
/** @type {import("./kept.js").Kept} */
let keptSettings;

/** The menu's choice comes first, then that of the command line, and then the browser's. */
function wantedLanguage({ languages, catalogue }) {
  const browsers = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  const commanded = catalogue.language !== "en" && catalogue.language;
  return [settings().language, commanded, ...browsers, "en"].find((code) => languages.includes(code));
}

export async function loadWorkspace() {
  const first = await ask("start");
  keepIn(first.folder);
  keptSettings = await openKept("settings");
  const language = wantedLanguage(first);
  askIn(language);
  const { games: all, catalogue, ...rest } = language === first.catalogue.language ? first : await ask("start");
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
  const parts = new Set([games[position?.game]?.title, name, _(String(position?.info?.title ?? ""))]);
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

export function languageMenu() {
  const ownName = (code) => capitalised(new Intl.DisplayNames(code, { type: "language" }).of(code));
  const choose = async (language) => {
    await changeSettings({ language });
    location.reload();
  };
  const options = workspace.languages.map((code) => [code, ownName(code)]);
  return select(_("Language"), options, document.documentElement.lang, choose);
}
