// The dialog that opens or pastes a file, and leads to the screen for it.

import { button, paragraphs, primary, row } from "../controls.js";
import { draw, html } from "../dom.js";
import { openForSetup } from "../parts/draft.js";
import { problemText } from "../parts/files.js";
import { ask } from "../server.js";
import { Store } from "../store.js";
import { _ } from "../words.js";
import { openForAnalysis } from "./analyse.js";
import { tryAsPuzzle } from "./puzzles.js";

/** @import { Replies } from "../replies.js" */

export function openDialog() {
  const root = document.getElementById("dialog");
  const closed = new AbortController();
  /** @type {Store<{text: string, file: Blob | null, answer: Replies["open"] | null}>} */
  const store = new Store({ text: "", file: null, answer: null });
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

  const choose = (file) => {
    store.set({ file, answer: null });
    if (file) open(file);
  };

  /** @param {Replies["open"]} answer */
  const verdict = ({ problems = [], notes = [], draft, position, is_puzzle }) => [
    paragraphs([...problems.map(problemText), ...notes], "p.problem"),
    row(
      draft && primary(_("Mend it in Set up"), () => leaveFor(openForSetup, draft)),
      is_puzzle && primary(_("Try it as a puzzle"), () => leaveFor(tryAsPuzzle, position)),
      position && button(_("Analyse it"), () => leaveFor(openForAnalysis, position)),
    ),
  ];

  const view = ({ text, file, answer }) =>
    html(
      "dialog",
      { "aria-label": _("Open a file"), onclose: close, drawn: (dialog) => dialog.open || dialog.showModal() },
      html("h2", {}, _("Open a position, a record or a puzzle")),
      html(
        "label.labelled",
        {},
        _("A TOML or JSON file"),
        html("input", { type: "file", onchange: ({ target }) => choose(target.files[0]) }),
      ),
      html(
        "label.labelled",
        {},
        _("Or paste its text"),
        html("textarea", {
          rows: 7,
          spellcheck: "false",
          value: text,
          oninput: ({ target }) => store.set({ text: target.value, file: null, answer: null }),
        }),
      ),
      html("div", { role: "status" }, answer && verdict(answer)),
      row(
        !answer?.position && !answer?.draft && primary(_("Open it"), () => open(file ?? new Blob([text]))),
        button(_("Cancel"), close),
      ),
    );
  store.show(root, view, closed.signal);
}
