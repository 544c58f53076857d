// Setting a position up by pointing. The game's `editor.js` edits the file's table, and waystone checks it.

import {
  button,
  html,
  link,
  numberField,
  panel,
  primary,
  range,
  redraw,
  row,
  select,
  smallPrint,
  twoColumns,
} from "../dom.js";
import { download, problemText } from "../files.js";
import { ask } from "../server.js";
import { gameSwitch, games, goTo, keep, workspace } from "../workspace.js";
import { beginGame, strengthMenu } from "./lobby.js";

/** @import { Problem, Replies } from "../types.js" */

const isWithin = (place, part) => place.startsWith(part) && !/^\w/.test(place.slice(part.length));

/**
 * Each problem goes to the element whose `data-place` says most of its place, and is told in that one's field.
 * @param {any} screen
 * @param {Problem[]} problems
 * @param {Element} elsewhere
 */
function showProblems(screen, problems, elsewhere) {
  for (const old of screen.querySelectorAll(".problem")) old.remove();
  for (const old of screen.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  const parts = [...screen.querySelectorAll("[data-place]")].sort(
    (a, b) => b.dataset.place.length - a.dataset.place.length,
  );
  for (const problem of problems) {
    const part = parts.find((it) => isWithin(problem.place, it.dataset.place));
    part?.setAttribute("aria-invalid", "true");
    (part?.closest(".field") ?? elsewhere).append(html("p.problem", {}, part ? problem.cause : problemText(problem)));
  }
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export async function setup(screen, signal) {
  let draft = structuredClone(workspace.position ?? games[workspace.game].blank(2));
  if (draft.moves) draft = (await ask("scene", { position: draft }, signal)).folded;
  const game = games[draft.game];
  const editor = new game.Editor(draft, game.palette, changed);
  const [settings, uses, loose] = [html("div"), html("div"), html("div")];
  const wishes = { seat: 1, against: "expert" };
  /** @type {[number, Replies["check"]]} */
  let [checks, verdict] = [0, null];

  function startOver(position) {
    keep({ position });
    goTo("setup");
  }

  async function check() {
    const mine = ++checks;
    const answer = await ask("check", { position: draft }, signal);
    if (mine !== checks) return;
    verdict = answer;
    showProblems(screen, verdict.problems, loose);
    drawUses();
  }

  function changed() {
    keep({ position: draft });
    check();
  }

  function set(key, value) {
    draft[key] = value;
    changed();
  }

  function seatPlayers(count) {
    draft.players = game.blank(count).players.map((newcomer, index) => draft.players[index] ?? newcomer);
    draft.to_move = Math.min(draft.to_move ?? 1, count);
    wishes.seat = Math.min(wishes.seat, count);
    drawSettings();
    editor.draw();
    changed();
  }

  function drawSettings() {
    const count = draft.players.length;
    const pileSize = (size) => set("draw_pile_size", size);
    redraw(
      settings,
      gameSwitch(draft.game, (name) => name !== draft.game && startOver(games[name].blank(2))),
      row(
        button("Deal at random", async () =>
          startOver((await ask("deal", { game: draft.game, players: count })).position),
        ),
        button("Clear", () => startOver(game.blank(count))),
      ),
      html(
        "div.field",
        { "data-place": "players" },
        row(
          select("Players", range(1, game.max_players), count, seatPlayers),
          select("To move", range(1, count), draft.to_move ?? 1, (seat) => set("to_move", seat)),
          numberField("Cards in the pile", draft.draw_pile_size, pileSize, {
            "data-place": "draw_pile_size",
            placeholder: "all",
          }),
        ),
      ),
    );
  }

  function drawUses() {
    const count = verdict.problems.length;
    if (count)
      return redraw(uses, html("p.threat", {}, `Mend ${count > 1 ? `the ${count} problems` : "the problem"} first.`));
    const begin = (against) => beginGame({ game: draft.game, position: draft, seat: wishes.seat, against });
    redraw(
      uses,
      html("p.fine", {}, "The position is valid."),
      row(
        link("Analyse it", "#analyse"),
        button("Download", () => download(draft)),
      ),
      draft.players.length > 1 && [
        row(
          select("Your seat", range(1, draft.players.length), wishes.seat, (seat) => (wishes.seat = seat)),
          strengthMenu(draft.game, wishes.against, (against) => (wishes.against = against)),
        ),
        row(
          primary("Play from here", () => begin(wishes.against)),
          button("Follow this table", () => begin(null)),
        ),
      ],
      smallPrint(verdict.notes),
    );
  }

  editor.ondraw = () => verdict && showProblems(screen, verdict.problems, loose);
  redraw(screen, twoColumns(editor.element, panel("The game", settings), panel("Use it", loose, uses)));
  drawSettings();
  editor.draw();
  await check();
}
