// Opening, pasting and downloading the files that the command line uses.

import { button, html, paragraphs, primary, redraw, row } from "./dom.js";
import { ask } from "./server.js";
import { goTo, keep } from "./workspace.js";

/** @import { PositionTable, Problem, Replies } from "./types.js" */

/** @param {Problem} problem */
export const problemText = ({ place, cause }) => (place ? `${place}: ${cause}` : cause);

export function openDialog() {
  const [problems, text] = [html("div", { role: "status" }), html("textarea", { rows: 10, spellcheck: "false" })];
  const open = async (file) => {
    /** @type {Replies["open"]} */
    const answer = await ask("open", file).catch((error) => ({ problems: [{ cause: error.message }] }));
    if (answer.problems) return redraw(problems, paragraphs(answer.problems.map(problemText), "p.problem"));
    const analyse = () => {
      dialog.close();
      keep({ position: answer.position });
      goTo("analyse");
    };
    if (!answer.notes.length) return analyse();
    redraw(problems, paragraphs(answer.notes, "p.problem"), row(button("Open it like that", analyse)));
  };
  const chooser = html("input", { type: "file", onchange: () => chooser.files[0] && open(chooser.files[0]) });
  const dialog = html(
    "dialog",
    { "aria-label": "Open a position or a record", onclose: () => dialog.remove() },
    html("h2", {}, "Open a position or a record"),
    html("label.labelled", {}, "A TOML or JSON file", chooser),
    html("label.labelled", {}, "Or paste its text", text),
    problems,
    row(
      primary("Open", () => open(new Blob([text.value]))),
      button("Cancel", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {PositionTable} position
 * @param {string} [name]
 */
export async function download(position, name = position.game) {
  const { file } = await ask("scene", { position });
  const href = URL.createObjectURL(new Blob([file], { type: "application/toml" }));
  html("a", { href, download: `${name}.toml` }).click();
  URL.revokeObjectURL(href);
}
