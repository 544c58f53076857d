// Setting a position up by pointing. The game's `editor.js` edits the file's table, and waystone checks it.

import { stage } from "../board.js";
import {
  button,
  checkbox,
  isTyped,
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
import { UNSELECTED, blank, check, loadDraft, startOver, store, withFullHands } from "../parts/draft.js";
import { download, problemText } from "../parts/files.js";
import { beginGame, strengthMenu } from "../parts/new-game.js";
import { Refusal, ask } from "../server.js";
import { N_, _, capitalised, ngettext, range } from "../words.js";
import { gameSwitch, games, goTo, nameScreen, workspace } from "../workspace.js";
import { openForAnalysis } from "./analyse.js";

/** @import { Problem } from "../replies.js" */
/** @import { SetupState } from "../types.js" */

const ALWAYS_KEPT = ["game", "players", "maze"];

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
    this.game.tellApart?.(work.draft);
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
    const isNamed = (it) => [it.about, ...(it.cells ?? [])].some((name) => names.includes(name));
    const problem = this.problems.find((it) => (place && isAt(it)) || isNamed(it));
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
  return html("details", {}, html("summary", {}, _("House rules")), row(editor.game.rules.map(field)));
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
      _("Player {player}'s name", { player: seat }),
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
      select(_("Players"), range(1, game.max_players), count, seatPlayers),
      select(_("To move"), seats, draft.to_move ?? 1, (seat) => editor.edit((it) => void (it.to_move = seat))),
      numberField(
        _("Cards in the pile"),
        draft.draw_pile_size,
        editor.typing("pile", (it, size) => void (it.draw_pile_size = size)),
        { placeholder: _("the rest"), ...editor.marked("draw_pile_size") },
      ),
    ),
    row(
      button(_("Deal at random"), () => store.act(deal)),
      button(_("Clear"), () => startOver(withFullHands(sameTable(blank(draft.game, count))))),
    ),
    game.EQUIPMENT &&
      (own || draft[game.EQUIPMENT.key]) &&
      checkbox(_(game.EQUIPMENT.use), Boolean(draft[game.EQUIPMENT.key]), (wanted) =>
        editor.edit((it) => void (it[game.EQUIPMENT.key] = wanted ? own : undefined)),
      ),
    html("details", {}, html("summary", {}, _("Names")), row(seats.map(name))),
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

/** @param {SetupState["work"]} work */
async function correctStart({ corrects: { name, identity }, draft }) {
  const path = `games/${encodeURIComponent(name)}`;
  const game = await ask(path);
  if (game.identity !== identity) throw new Refusal(_("“{name}” is another game now.", { name }));
  await ask(`${path}/start`, { position: draft, after: game.moves, version: game.version });
  store.set({ work: { ...store.state.work, corrects: undefined } });
  goTo("play", name);
}

/** @param {SetupState} state */
function usePage({ work, verdict }) {
  const { draft, seat, against } = work;
  const disabled = !verdict || verdict.problems.length > 0;
  const use = (action) => () => store.act(action);
  const begin = (opponents) => use(() => beginGame({ game: draft.game, position: draft, seat, against: opponents }));
  return [
    work.corrects &&
      row(
        primary(
          _("Correct the start of {name}", work.corrects),
          use(() => correctStart(work)),
          { disabled },
        ),
      ),
    draft.players.length > 1 &&
      !work.corrects && [
        row(
          select(_("Your seat"), range(1, draft.players.length), seat, takeSeat),
          strengthMenu(draft.game, against, (wanted) => store.set({ work: { ...work, against: wanted } })),
        ),
        row(
          primary(_("Follow this table"), begin(null), { disabled }),
          button(_("Play from here"), begin(against), { disabled }),
        ),
      ],
    row(
      button(
        _("Analyse it"),
        use(() => openForAnalysis(draft)),
        { disabled },
      ),
      button(
        _("Download"),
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
  return html("p.problem", {}, problemText(problem), canRemove && button(_("Remove it"), () => editor.edit(remove)));
}

/** @param {SetupState} state */
function view(state) {
  const editor = new Editor(state);
  nameScreen(editor.draft, state.work.corrects?.name);
  const { table, tray, tools } = editor.game.editorParts(editor);
  const { problems } = editor;
  const status = problems.length
    ? ngettext("{n} problem", "{n} problems", problems.length)
    : state.verdict?.problems.length === 0
      ? _("The position is valid")
      : _("Set up");
  const pages = [
    { name: N_("Cards"), content: tools },
    { name: N_("Game"), content: gamePage(editor), wide: true },
    { name: N_("Use it"), content: usePage(state), wide: true },
  ];
  return html(
    "div.setting-up",
    {},
    stage(
      [],
      table,
      tray,
      html(
        "div.bar",
        {},
        html("h2", { role: "status" }, status),
        signButton("↶", _("Undo"), () => store.undo(UNSELECTED), { disabled: !store.past.length }),
        signButton("↷", _("Redo"), () => store.redo(UNSELECTED), { disabled: !store.future.length }),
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
  await loadDraft();
  signal.throwIfAborted();
  store.show(root, view, signal);
  const onKey = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isTyped(event)) return;
    event.preventDefault();
    event.shiftKey ? store.redo(UNSELECTED) : store.undo(UNSELECTED);
  };
  addEventListener("keydown", onKey, { signal });
  await check();
}
