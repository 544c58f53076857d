// Setting a position up by pointing. The game's `editor.js` edits the file's table, and waystone checks it.

import { stage } from "../board.js";
import {
  button,
  checkbox,
  numberField,
  primary,
  row,
  select,
  signButton,
  smallPrint,
  tabbed,
  textField,
} from "../controls.js";
import { html } from "../dom.js";
import { download, problemText } from "../parts/files.js";
import { ask, attempt } from "../server.js";
import { Store } from "../store.js";
import { capitalised, plural, range } from "../words.js";
import { gameSwitch, games, goTo, keep, kept, settings, workspace } from "../workspace.js";
import { openForAnalysis } from "./analyse.js";
import { beginGame, strengthMenu } from "./lobby.js";

/** @import { NewGame, PositionTable, Problem, SetupState } from "../types.js" */

const AFRESH = { spot: null, lastPut: null, picking: null, zoom: null, tab: "Cards" };
const ALWAYS_KEPT = ["game", "players", "maze"];
/** @type {Store<SetupState>} It outlasts the screen, with all that can be undone. */
let store;

const blank = (game, players) =>
  withFullHands(games[game].tidied({ game, players: range(1, players).map(() => ({})) }));

function theStore() {
  const work = kept("setup") ?? { draft: blank(settings().game, 2), seat: 1, against: "expert" };
  return (store ??= new Store({ work, ...AFRESH, verdict: null }, (state, before) => {
    if (state.work !== before.work) keep("setup", state.work);
    if (state.work.draft !== before.work.draft) attempt(check);
  }));
}

async function check() {
  const { draft } = store.state.work;
  const verdict = await ask("check", { position: draft });
  if (draft === store.state.work.draft) store.set({ verdict });
}

/** Unknown cards are added or dropped until each hand has the size that the rules give. */
function withFullHands(draft) {
  const size = Number(draft.rules?.hand_size) || games[draft.game].rules.find(({ name }) => name === "hand_size").usual;
  const filled = (known) => [...known, ...Array(Math.max(0, Math.min(size, 99) - known.length)).fill("?")];
  return {
    ...draft,
    players: draft.players.map((it) => ({ ...it, hand: filled(it.hand.filter((card) => card !== "?")) })),
  };
}

function startOver(draft, more = {}) {
  const work = { ...theStore().state.work, draft, ...more };
  store.edit({ ...work, seat: Math.min(work.seat, draft.players.length) }, AFRESH);
}

/** @param {PositionTable} position It may have problems. */
export async function openForSetup(position) {
  const { problems } = position.moves?.length ? await ask("check", { position }) : { problems: [{}] };
  startOver(games[position.game].tidied(problems.length ? position : (await ask("scene", { position })).folded));
  goTo("setup");
}

/** @param {NewGame & {equipment?: object}} wishes */
export function setUpTable({ game, players, seat, names, rules, equipment }) {
  const draft = blank(game, players);
  draft.players.forEach((player, index) => (player.name = names[index] || undefined));
  startOver(withFullHands({ ...draft, ...equipment, rules }), { seat });
  goTo("setup");
}

/** What a game's editor works with. */
export class Editor {
  /** @param {SetupState} state */
  constructor({ work, spot, lastPut, zoom, verdict }) {
    this.spot = spot;
    this.lastPut = lastPut;
    this.zoom = zoom;
    this.draft = work.draft;
    this.seat = work.seat;
    this.game = games[work.draft.game];
    /** @type {Problem[]} An empty board is no fault. */
    this.problems = (verdict?.problems ?? []).filter((problem) => !this.game.isOnlyUnfinished?.(this.draft, problem));
  }

  /** `change` gets a copy of the draft to work on. */
  edit(change, changes = {}, kind = null) {
    const draft = structuredClone(store.state.work.draft);
    store.edit({ ...store.state.work, draft: change(draft) ?? draft }, changes, kind);
  }

  set(changes) {
    store.set(changes);
  }

  /** The attributes of a part that a problem may lie in: by its place in the file, or by a name that it bears. */
  marked(place, ...names) {
    const isAt = (problem) => problem.place.startsWith(place) && !/^\w/.test(problem.place.slice(place.length));
    const problem = this.problems.find((it) => (place && isAt(it)) || names.includes(it.about));
    return problem ? { "aria-invalid": true, title: problem.cause } : {};
  }

  cardPicker(onpick) {
    const { palette } = this.game;
    return this.game.cardPicker({
      palette,
      position: this.draft,
      picking: store.state.picking,
      set: (picking) => store.set({ picking }),
      onpick,
    });
  }

  /** A field of the draft that is typed in. */
  typing(kind, change) {
    return (value) => this.edit((draft) => change(draft, value), {}, kind);
  }
}

/** @param {Editor} editor */
function ruleFields(editor) {
  const field = ({ name, meaning, usual }) => {
    const [label, value] = [capitalised(meaning), editor.draft.rules?.[name]];
    const set = editor.typing(name, (draft, wanted) => {
      draft.rules = { ...draft.rules, [name]: wanted === "" ? undefined : wanted };
      return name === "hand_size" ? withFullHands(draft) : draft;
    });
    if (typeof usual === "boolean") return checkbox(label, Boolean(value ?? usual), set);
    return textField(label, `${value ?? ""}`, set, {
      placeholder: `${usual ?? ""}`,
      ...editor.marked(`rules.${name}`),
    });
  };
  return html("details", {}, html("summary", {}, "House rules"), row(editor.game.rules.map(field)));
}

/** @param {Editor} editor */
function gamePage(editor) {
  const { draft, game } = editor;
  const [count, seats] = [draft.players.length, range(1, draft.players.length)];
  const seatPlayers = (wanted) => {
    const players = withFullHands({ ...blank(draft.game, wanted), rules: draft.rules }).players.map(
      (it, index) => draft.players[index] ?? it,
    );
    startOver({ ...draft, players, to_move: Math.min(draft.to_move ?? 1, wanted) });
    store.set({ tab: "Game" });
  };
  const sameTable = (other) => ({
    ...other,
    rules: draft.rules,
    players: other.players.map((it, index) => ({ ...it, name: draft.players[index].name })),
  });
  const deal = async () =>
    startOver(
      game.tidied(
        sameTable((await ask("deal", { game: draft.game, players: count, rules: draft.rules ?? {} })).position),
      ),
    );
  const name = (seat) =>
    textField(
      `Player ${seat}'s name`,
      draft.players[seat - 1].name,
      editor.typing(`name ${seat}`, (it, text) => void (it.players[seat - 1].name = text)),
      { maxlength: 60 },
    );
  const own = workspace.equipment[draft.game];
  return [
    gameSwitch(
      draft.game,
      (other) => other !== draft.game && startOver(blank(other, Math.min(count, games[other].max_players))),
    ),
    row(
      select("Players", range(1, game.max_players), count, seatPlayers),
      select("To move", seats, draft.to_move ?? 1, (seat) => editor.edit((it) => void (it.to_move = seat))),
      numberField(
        "Cards in the pile",
        draft.draw_pile_size,
        editor.typing("pile", (it, size) => void (it.draw_pile_size = size)),
        { placeholder: "the rest", ...editor.marked("draw_pile_size") },
      ),
    ),
    row(
      button("Deal at random", () => store.act(deal)),
      button("Clear", () => startOver(withFullHands(sameTable(blank(draft.game, count))))),
    ),
    game.EQUIPMENT &&
      (own || draft[game.EQUIPMENT]) &&
      checkbox(`Unknown cards come from my ${game.EQUIPMENT}`, Boolean(draft[game.EQUIPMENT]), (wanted) =>
        editor.edit((it) => void (it[game.EQUIPMENT] = wanted ? own : undefined)),
      ),
    html("details", {}, html("summary", {}, "Names"), row(seats.map(name))),
    ruleFields(editor),
  ];
}

/** A hand that was entered moves with its player to a seat that has none. */
function takeSeat(seat) {
  const { work } = store.state;
  const draft = structuredClone(work.draft);
  const [old, wanted] = [draft.players[work.seat - 1], draft.players[seat - 1]];
  if (wanted.hand.every((card) => card === "?")) [old.hand, wanted.hand] = [wanted.hand, old.hand];
  store.edit({ ...work, seat, draft });
}

/** @param {SetupState} state */
function usePage({ work, verdict }) {
  const { draft, seat, against } = work;
  const disabled = !verdict || verdict.problems.length > 0;
  const use = (action) => () => store.act(action);
  const begin = (opponents) => use(() => beginGame({ game: draft.game, position: draft, seat, against: opponents }));
  return [
    draft.players.length > 1 && [
      row(
        select("Your seat", range(1, draft.players.length), seat, takeSeat),
        strengthMenu(draft.game, against, (wanted) => store.set({ work: { ...work, against: wanted } })),
      ),
      row(
        primary("Follow this table", begin(null), { disabled }),
        button("Play from here", begin(against), { disabled }),
      ),
    ],
    row(
      button(
        "Analyse it",
        use(() => openForAnalysis(draft)),
        { disabled },
      ),
      button(
        "Download",
        use(() => download(draft)),
        { disabled },
      ),
    ),
    smallPrint(verdict?.notes ?? []),
  ];
}

/** A key that has no field here can still be taken out, and so can a move that does not fit. */
function problemLine(editor, problem) {
  const [key] = problem.place.split(/[.[,]/);
  const isInMoves = key.startsWith("move ") && editor.draft.moves;
  const remove = (draft) =>
    void (isInMoves ? (draft.moves = draft.moves.slice(0, Number(key.slice(5)) - 1)) : delete draft[key]);
  const canRemove = isInMoves || (key === problem.place && key in editor.draft && !ALWAYS_KEPT.includes(key));
  return html("p.problem", {}, problemText(problem), canRemove && button("Remove it", () => editor.edit(remove)));
}

/** @param {SetupState} state */
function view(state) {
  const editor = new Editor(state);
  const { table, tray, tools } = editor.game.editorParts(editor);
  const { problems } = editor;
  const status = problems.length
    ? plural(problems.length, "problem")
    : state.verdict?.problems.length === 0
      ? "The position is valid"
      : "Set up";
  const pages = [
    { name: "Cards", content: tools },
    { name: "Game", content: gamePage(editor), wide: true },
    { name: "Use it", content: usePage(state), wide: true },
  ];
  return html(
    "div.setting-up",
    {},
    stage(
      table,
      tray,
      html(
        "div.bar",
        {},
        html("h2", { role: "status" }, status),
        signButton("↶", "Undo", () => store.undo(), { disabled: !store.past.length }),
        signButton("↷", "Redo", () => store.redo(), { disabled: !store.future.length }),
      ),
      tabbed(pages, state.tab, (tab) => store.set({ tab })),
      problems.length > 0 &&
        html(
          "div.problems",
          {},
          problems.map((problem) => problemLine(editor, problem)),
        ),
    ),
  );
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function setup(root, signal) {
  theStore().show(root, view, signal);
  const onKey = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.closest("dialog")) return;
    event.preventDefault();
    event.shiftKey ? store.redo() : store.undo();
  };
  addEventListener("keydown", onKey, { signal });
  await check();
}
