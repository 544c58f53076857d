// The files that the command line uses: their problems in words, and downloading one.

import { ask } from "../server.js";

/** @import { Problem } from "../replies.js" */
/** @import { PositionTable } from "../types.js" */

/** @param {Problem} problem */
export const problemText = ({ where, cause }) => (where ? `${where}: ${cause}` : cause);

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
