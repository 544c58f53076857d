// The list of the folder's games.

import { button, entryWords, paragraphs, primary, signButton, textField } from "../controls.js";
import { html } from "../dom.js";
import { openKept } from "../kept.js";
import { ask, notify } from "../server.js";
import { _, around, dateAndTime, listing, ngettext } from "../words.js";
import { addressOf, games, workspace } from "../workspace.js";

/** @import { Entry } from "../replies.js" */
/** @import { LibraryState } from "../types.js" */
/** @import { Store } from "../store.js" */

/** @param {Entry} entry */
function about({ game, seat, opponents, names, moves, is_over, scores, time, is_reviewed }) {
  const { title } = games[game];
  let heading = title;
  if (seat && opponents.length)
    heading = _("{title} against {opponents}", { title, opponents: listing([...new Set(opponents)]) });
  else if (seat) heading = _("{title} at a real table", { title });
  let state = _("a position");
  if (is_over) state = _("ended {scores}", { scores: scores.join(" : ") });
  else if (moves || seat) state = ngettext("after {n} move", "after {n} moves", moves);
  const parts = [heading, listing(names.filter(Boolean)), state, is_reviewed && _("reviewed")];
  return `${parts.filter(Boolean).join(", ")} · ${dateAndTime(time)}`;
}

/**
 * @param {Store<any>} store Its state has a LibraryState.
 * @param {(entry: Entry) => string | false} leadsTo Where each leads, if it is to be listed.
 */
export function library(store, leadsTo) {
  /** @type {LibraryState} */
  const { folder, renaming } = store.state;
  const change = (path, name, verb, body = {}, then = null) =>
    store.act(async () => {
      const answer = await ask(`${path}/${encodeURIComponent(name)}/${verb}`, body);
      store.set({ folder: await ask("files"), renaming: null });
      then?.(answer.name);
    });
  const restore = (name) => change("bin", name, "restore");
  const bin = (name) =>
    change("files", name, "bin", {}, (binned) =>
      notify(_("“{name}” is in the bin.", { name }), [_("Undo"), () => restore(binned)]),
    );
  const rename = () => change("files", renaming.name, "rename", { name: renaming.text });

  const item = (entry) => {
    const { name } = entry;
    if (renaming?.name === name) {
      const typing = { "data-next": true, onkeydown: ({ key }) => void (key === "Enter" && rename()) };
      const field = textField(_("New name"), renaming.text, (text) => store.set({ renaming: { name, text } }), typing);
      return html(
        "li.line",
        { key: name },
        field,
        primary(_("Rename"), rename),
        button(_("Cancel"), () => store.set({ renaming: null })),
      );
    }
    const once = { "data-repeats": null };
    return html(
      "li.line",
      { key: name },
      html("a.entry", { href: leadsTo(entry) }, entryWords(null, name, about(entry))),
      name !== "opened" && [
        signButton("✎", _("Rename {name}", { name }), () => store.set({ renaming: { name, text: name } }), once),
        signButton("✕", _("Move {name} to the bin", { name }), () => bin(name), once),
      ],
    );
  };
  const binned = (name) =>
    html(
      "li.line",
      { key: name },
      html("span.entry", {}, name),
      button(_("Restore"), () => restore(name)),
    );
  const [entries, damaged] = [
    folder.files.filter((it) => it.game in games && leadsTo(it)),
    Object.values(folder.damaged),
  ];
  return [
    entries.length ? html("ul.entries.files", {}, entries.map(item)) : html("p", {}, _("There is none yet.")),
    damaged.length > 0 && [html("h3", {}, _("Files that cannot be opened")), paragraphs(damaged, "p.problem")],
    folder.bin.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, _("The bin ({count})", { count: folder.bin.length })),
        html("ul.entries", {}, folder.bin.map(binned)),
      ),
    html("p.note", {}, around(_("Games are saved after every move, in {folder}."), html("code", {}, workspace.folder))),
  ];
}

/**
 * Work that has no file. Removing it only takes it off the list.
 * @param {Store<any>} store Its state has the list as `kept`.
 * @param {string} heading
 * @param {string} screen
 */
export function keptList(store, heading, screen, open = (identity) => openKept(identity)) {
  const { kept } = store.state;
  const relist = async ({ identity }, kind, list) => {
    await (await open(identity)).change({}, { kind });
    store.set({ kept: list });
  };
  const item = (entry) => {
    const { identity, time, title } = entry;
    const name = title || _("A position");
    const remove = async () => {
      await relist(
        entry,
        "",
        kept.filter((it) => it !== entry),
      );
      notify(_("“{name}” is removed.", { name }), [_("Undo"), () => store.act(() => relist(entry, entry.kind, kept))]);
    };
    return html(
      "li.line",
      { key: identity },
      html("a.entry", { href: addressOf(screen, identity) }, entryWords(null, name, dateAndTime(time))),
      signButton("✕", _("Remove {name}", { name }), () => store.act(remove), { "data-repeats": null }),
    );
  };
  return kept.length > 0 && [html("h3", {}, heading), html("ul.entries", {}, kept.map(item))];
}
