// Any position on the analysis board.

import { Analysis } from "../parts/analysis.js";
import { ask } from "../server.js";
import { goTo, settings } from "../workspace.js";

/** @import { PositionTable } from "../types.js" */

let analysis; // it outlasts the screen, with all that can be undone
const theAnalysis = () => (analysis ??= new Analysis("analyse"));

/** @param {PositionTable} position */
export async function openForAnalysis(position) {
  await theAnalysis().open(position);
  goTo("analyse");
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function analyse(root, signal) {
  if (!theAnalysis().state.work) await analysis.open((await ask("deal", { game: settings().game }, signal)).position);
  await analysis.show(root, signal);
}
