// The user's own deck: its cards, and adding, replacing and removing one.

import { button } from "../../controls.js";
import { html } from "../../dom.js";
import { looks } from "../../look.js";
import { _, ngettext } from "../../words.js";
import { cardFace, tellApart } from "./cards.js";
import { cardPicker } from "./picker.js";

/** @import { Store } from "../../store.js" */
/** @import { Content } from "../../types.js" */

/**
 * @param {{cards: string[]} | undefined} table
 * @param {Store<any>} store Its `spot` is the place of the selected card.
 * @param {(table: object) => void} save
 * @param {Content} undo
 */
export function equipmentPage(table, store, save, undo) {
  const [cards, { spot, picking }] = [table?.cards ?? [], store.state];
  const position = { players: [], deck: cards };
  tellApart(position);
  const one = (card, place) =>
    cardFace(card, {
      "aria-pressed": place === spot,
      onclick: () => store.set({ spot: place === spot ? null : place }),
    });
  const put = (...wanted) => save({ ...table, cards: cards.toSpliced(spot ?? cards.length, 1, ...wanted) });
  const count = ngettext("It has {n} card.", "It has {n} cards.", cards.length);
  const whole = [
    html("p", {}, count, " ", _("Once it is whole, advice uses it for the unknown cards.")),
    html("div.hand.small", {}, cards.map(one)),
  ];
  const tools = [
    html(
      "div.bar",
      {},
      html("p.finding", {}, spot === null ? _("Add a card, or select one to correct.") : _("Which card is it really?")),
      spot !== null && button(_("Remove"), () => put()),
      undo,
    ),
    cardPicker({
      palette: looks.labyrinth,
      position,
      picking: { ...picking, isComposed: true },
      set: (wanted) => store.set({ picking: wanted }),
      onpick: put,
    }),
  ];
  return [whole, tools];
}
