// Opening, pasting and downloading the files that the command line uses.

import { button, paragraphs, primary, row } from "../controls.js";
import { draw, html } from "../dom.js";
import { openForAnalysis } from "../screens/analyse.js";
import { tryAsPuzzle } from "../screens/puzzles.js";
import { openForSetup } from "../screens/setup.js";
import { Store } from "../store.js";
import { ask } from "../server.js";

/** @import { PositionTable, Problem, Replies } from "../types.js" */

/** @param {Problem} problem */
export const problemText = ({ place, cause }) => (place ? `${place}: ${cause}` : cause);

export function openDialog() {
  const root = document.getElementById("dialog");
  const closed = new AbortController();
  /** @type {Store<{text: string, answer: Replies["open"] | null}>} */
  const store = new Store({ text: "", answer: null });
  const close = () => (closed.abort(), draw(root));
  // A notice would lie behind the dialog, so a failure is told in it.
  const act = (action) =>
    store.act(() => action().catch(({ message }) => store.set({ answer: { problems: [{ cause: message }] } })));
  const leaveFor = (screen, position) => act(async () => (await screen(position), close()));

  const open = (file) =>
    act(async () => {
      const answer = await ask("open", file);
      if (answer.problems || answer.notes.length || answer.is_puzzle) return store.set({ answer });
      await openForAnalysis(answer.position);
      close();
    });

  /** @param {Replies["open"]} answer */
  const verdict = ({ problems = [], notes = [], draft, position, is_puzzle }) => [
    paragraphs([...problems.map(problemText), ...notes], "p.problem"),
    row(
      draft && primary("Mend it in Set up", () => leaveFor(openForSetup, draft)),
      is_puzzle && primary("Try it as a puzzle", () => leaveFor(tryAsPuzzle, position)),
      position && button("Analyse it", () => leaveFor(openForAnalysis, position)),
    ),
  ];

  const view = ({ text, answer }) =>
    html(
      "dialog",
      { "aria-label": "Open a file", onclose: close, drawn: (dialog) => dialog.open || dialog.showModal() },
      html("h2", {}, "Open a position, a record or a puzzle"),
      html(
        "label.labelled",
        {},
        "A TOML or JSON file",
        html("input", { type: "file", onchange: ({ target }) => target.files[0] && open(target.files[0]) }),
      ),
      html(
        "label.labelled",
        {},
        "Or paste its text",
        html("textarea", {
          rows: 7,
          spellcheck: "false",
          value: text,
          oninput: ({ target }) => store.set({ text: target.value, answer: null }),
        }),
      ),
      html("div", { role: "status" }, answer && verdict(answer)),
      row(
        !answer?.position && !answer?.draft && primary("Open it", () => open(new Blob([text]))),
        button("Cancel", close),
      ),
    );
  store.show(root, view, closed.signal);
}

/**
 * @param {PositionTable} position
 * @param {string} [name]
 */
export async function download(position, name = position.game) {
  const { file } = await ask("scene", { position });
  const href = URL.createObjectURL(new Blob([file], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari reads it after the click has returned
}
