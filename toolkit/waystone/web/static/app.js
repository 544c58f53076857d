// Shows the screen that the address names, and whatever waystone refuses.

import { button, html, redraw } from "./dom.js";
import { openDialog } from "./files.js";
import { analyse } from "./screens/analyse.js";
import { lobby } from "./screens/lobby.js";
import { play } from "./screens/play.js";
import { puzzles } from "./screens/puzzles.js";
import { review } from "./screens/review.js";
import { setup } from "./screens/setup.js";
import { Refusal } from "./server.js";
import { isFirstVisit, keep, opened } from "./workspace.js";

const playOrLobby = (screen, signal, name) => (name === undefined ? lobby(screen, signal) : play(screen, signal, name));

// Each gets its element, a signal that it has been left, and the rest of the address.
const SCREENS = new Map(Object.entries({ play: playOrLobby, setup, analyse, review, puzzles }));
const alertBox = document.getElementById("alert");
let leaving;

function showScreen() {
  const [wanted, ...details] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const name = SCREENS.has(wanted) ? wanted : "play";
  leaving?.abort();
  leaving = new AbortController();
  for (const tab of document.querySelector("nav").querySelectorAll("a"))
    tab.ariaCurrent = String(tab.hash === `#${name}`);
  const screen = html("div");
  redraw(alertBox);
  redraw(document.querySelector("main"), screen);
  scrollTo(0, 0);
  SCREENS.get(name)(screen, leaving.signal, ...details);
}

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refusal)
    redraw(
      alertBox,
      html("p", {}, reason.message),
      button("Close", () => redraw(alertBox)),
    );
  if (reason instanceof Refusal || reason.name === "AbortError") event.preventDefault();
});
addEventListener("click", () => redraw(alertBox), { capture: true });
addEventListener("hashchange", showScreen);
Object.assign(document.getElementById("open"), { onclick: openDialog, disabled: false });

if (isFirstVisit && !location.hash && (opened.name || opened.position)) {
  history.replaceState(null, "", opened.name ? `#play/${opened.name}` : "#analyse");
}
keep({});
showScreen();
