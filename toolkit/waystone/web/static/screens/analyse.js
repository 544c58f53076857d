// Any position on the analysis board.

import { listKept } from "../kept.js";
import { Analysis } from "../parts/analysis.js";
import { ANALYSIS, newAnalysis, openGame, openTree } from "../parts/kept-trees.js";
import { Refusal, ask } from "../server.js";
import { _ } from "../words.js";
import { addressOf, goTo, nameScreen, settings } from "../workspace.js";

/** @import { PositionTable } from "../types.js" */

const FILE = "file"; // in the address, before the name of one of the folder's games

export const addressOfFile = (name) => addressOf("analyse", FILE, name);

/** @param {PositionTable} position */
export async function openForAnalysis(position) {
  goTo("analyse", await newAnalysis(position));
}

async function latest(signal) {
  const [last] = await listKept(ANALYSIS);
  return last?.identity ?? newAnalysis((await ask("deal", { game: settings().game }, signal)).position);
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} [identity]
 * @param {string} [name] Of a file.
 */
export async function analyse(root, signal, identity, name) {
  identity ??= await latest(signal);
  const kept = identity === FILE ? await openGame(name) : await openTree(identity);
  signal.throwIfAborted();
  if (!kept.value.work) throw new Refusal(_("waystone has kept nothing under this address."));
  if (!name) history.replaceState(null, "", addressOf("analyse", identity));
  nameScreen(kept.value.work.start, name ?? kept.label.title);
  await new Analysis(kept, name).show(root, signal);
}
