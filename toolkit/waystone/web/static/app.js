// The bar at the top, and the screen that the address names.

import { button, signButton } from "./controls.js";
import { draw, html } from "./dom.js";
import { dropStrayClick } from "./gestures.js";
import { openDialog } from "./parts/files.js";
import { analyse, openForAnalysis } from "./screens/analyse.js";
import { lobby, openFile } from "./screens/lobby.js";
import { play } from "./screens/play.js";
import { puzzles } from "./screens/puzzles.js";
import { review } from "./screens/review.js";
import { setup } from "./screens/setup.js";
import { attempt, notify, report } from "./server.js";
import { changeSettings, goTo, loadWorkspace, settings, workspace } from "./workspace.js";

// Each gets its element, a signal that it has been left, and the rest of the address.
const SCREENS = {
  play: { title: "Play", show: (root, signal, name) => (name ? play(root, signal, name) : lobby(root, signal)) },
  setup: { title: "Set up", show: setup },
  analyse: { title: "Analyse", show: analyse },
  review: { title: "Review", show: review },
  puzzles: { title: "Puzzles", show: puzzles },
  file: { title: null, show: (root, signal, name) => openFile(name) },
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
    title && html("a", { href: `#${name}`, "aria-current": name === address()[0] }, title);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  draw(
    document.querySelector("header"),
    html("span.brand", {}, html("img", { src: "icon.svg", alt: "" }), "waystone"),
    html("nav", { "aria-label": "Jobs" }, Object.entries(SCREENS).map(tab)),
    button("Open", openDialog, { title: "Open or paste a file" }),
    signButton("◐", "Dark theme", () => (changeSettings({ isDark: !isDark }), drawHeader()), {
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
