// The bar at the top, and the screen that the address names.

import { button, signButton } from "./controls.js";
import { draw, html } from "./dom.js";
import { dropStrayClick } from "./gestures.js";
import { analyse, openForAnalysis } from "./screens/analyse.js";
import { equipment } from "./screens/equipment.js";
import { lobby } from "./screens/lobby.js";
import { openDialog } from "./screens/open.js";
import { play } from "./screens/play.js";
import { puzzles } from "./screens/puzzles.js";
import { review } from "./screens/review.js";
import { setup } from "./screens/setup.js";
import { attempt, notify, report } from "./server.js";
import { N_, _ } from "./words.js";
import { changeSettings, goTo, loadWorkspace, nameScreen, settings, workspace } from "./workspace.js";

// Each gets its element, a signal that it has been left, and the rest of the address.
const SCREENS = {
  play: { title: N_("Play"), show: (root, signal, name) => (name ? play(root, signal, name) : lobby(root, signal)) },
  setup: { title: N_("Set up"), show: setup },
  analyse: { title: N_("Analyse"), show: analyse },
  review: { title: N_("Review"), show: review },
  puzzles: { title: N_("Puzzles"), show: puzzles },
  equipment: { title: null, show: equipment },
};
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let leaving;

function address() {
  const [name, ...details] = location.hash.slice(1).split("/").map(decodeURIComponent);
  return Object.hasOwn(SCREENS, name) ? [name, ...details] : ["play"];
}

function drawHeader() {
  const isDark = settings().isDark ?? prefersDark.matches;
  const tab = ([name, { title }]) =>
    title && html("a", { href: `#${name}`, "aria-current": name === address()[0] }, _(title));
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  draw(
    document.querySelector("header"),
    html("span.brand", {}, html("img", { src: "icon.svg", alt: "" }), "waystone"),
    html("nav", { "aria-label": _("Jobs") }, Object.entries(SCREENS).map(tab)),
    button(_("Open"), openDialog, { title: _("Open or paste a file") }),
    signButton("◐", _("Dark theme"), () => (changeSettings({ isDark: !isDark }), drawHeader()), {
      "aria-pressed": isDark,
    }),
  );
}

function showScreen() {
  const [[name, ...details], root] = [address(), document.createElement("div")];
  leaving?.abort();
  leaving = new AbortController();
  root.setAttribute("aria-busy", "true");
  document.querySelector("main").replaceChildren(root);
  drawHeader();
  notify();
  nameScreen();
  attempt(() => SCREENS[name].show(root, leaving.signal, ...details), showScreen).then(() =>
    root.setAttribute("aria-busy", "false"),
  );
}

async function start() {
  await loadWorkspace();
  addEventListener("hashchange", showScreen);
  const { name, position } = workspace.isFirstVisit && !location.hash ? /** @type {any} */ (workspace.opened) : {};
  if (name) goTo("play", name);
  else if (position) await openForAnalysis(position);
  else showScreen();
}

addEventListener("error", (event) => event.error && report(event.error));
addEventListener("unhandledrejection", (event) => (event.preventDefault(), report(event.reason)));
addEventListener("click", dropStrayClick, { capture: true });
prefersDark.addEventListener("change", drawHeader);
if (document.getElementById("too-old").hidden) attempt(start);
