// What the analysis board can ask the engine, and the controls for that.

import { button, checkbox, numberField, row, select, textField } from "../controls.js";
import { html } from "../dom.js";
import { N_, _ } from "../words.js";

/** @import { Scene } from "../replies.js" */
/** @import { AnalysisState, Wishes } from "../types.js" */
/** @import { Store } from "../store.js" */

const TIMES = [2, 10, 60].map((seconds) => [seconds, `${seconds} s`]);
const [ADVICE_SHARE, COMPARING_SHARE] = [0.2, 0.5]; // of the time, since advice never ends early

/** @type {Wishes} */
export const USUAL_WISHES = { seconds: 10, where: "", all: false, why: false };

const hasOpponent = (scene) => scene.scores.length > 1;
const conditions = (where) => where.split(";").filter((text) => text.trim());

/** @type {Record<string, {route: string, about: string, body: (wishes: Wishes) => object, isSolo?: boolean, needs?: (scene: Scene) => boolean}>} */
export const QUESTIONS = {
  [N_("Advice")]: {
    route: "advise",
    about: N_("The moves with the best chance to win"),
    body: ({ seconds }) => ({ seconds: ADVICE_SHARE * seconds }),
    needs: hasOpponent,
  },
  [N_("Compare")]: {
    route: "advise",
    about: N_("Why the best move is better than the next, and where the game is going"),
    body: ({ seconds }) => ({ seconds: COMPARING_SHARE * seconds, explain: true, top: 3 }),
    needs: hasOpponent,
  },
  [N_("Plan")]: {
    route: "solve",
    about: N_("The best score with the known cards, while the others pass"),
    body: (wishes) => ({ ...wishes, where: conditions(wishes.where) }),
    isSolo: true,
  },
  [N_("Average")]: {
    route: "solve",
    about: N_("The best plan on average over the unknown draws"),
    body: ({ seconds, turns = 3, target, where }) => ({
      seconds,
      turns,
      target,
      where: conditions(where),
      average: true,
    }),
    isSolo: true,
  },
  [N_("Endgame")]: {
    route: "endgame",
    about: N_("Who wins with best play. It needs all hands and the whole pile."),
    body: ({ seconds }) => ({ seconds }),
    needs: (scene) => hasOpponent(scene) && scene.is_open,
  },
};

/**
 * @param {Store<AnalysisState>} store
 * @param {(title: string) => void} onask
 */
export function questionControls(store, onask) {
  const { wishes, shown, running, showsOptions } = store.state;
  const wish = (name) => (value) => store.set({ wishes: { ...wishes, [name]: value } });
  const one = ([title, { about, needs = null }]) => {
    const disabled = Boolean(shown.scene.ending) || needs?.(shown.scene) === false || running?.doing === title;
    return button(_(title), () => onask(title), { title: _(about), disabled });
  };
  const isUnusual = Boolean(wishes.where || wishes.all || wishes.why || wishes.turns || wishes.target !== undefined);
  const options = button("⚙", () => store.set({ showsOptions: !showsOptions }), {
    class: ["sign", isUnusual && "primary"],
    title: _("Options"),
    "aria-label": _("Options"),
    "aria-expanded": Boolean(showsOptions),
  });
  return [
    html("div.asking", {}, Object.entries(QUESTIONS).map(one), options),
    showsOptions &&
      row(
        numberField(_("Turns"), wishes.turns, wish("turns"), { min: 1, placeholder: shown.turns }),
        numberField(_("Target score"), wishes.target, wish("target"), { min: null }),
        select(_("Time limit"), TIMES, wishes.seconds, wish("seconds")),
        textField(_("Conditions of a plan, with ; between"), wishes.where, wish("where"), {
          placeholder: shown.scene.facts.example_condition,
        }),
        checkbox(_("All solutions"), wishes.all, wish("all")),
        checkbox(_("What it leaves"), wishes.why, wish("why")),
      ),
  ];
}
