// What the server sends. `make generated` writes this file from `web/replies.py`.

/**
 * All that a board draws of one position. Its `facts` are the rules' word on it, so the page needs no rules.
 * @typedef {{
 *   table: Record<string, any>,
 *   to_move: number,
 *   scores: number[],
 *   items: Record<string, number>[],
 *   ending: string | null,
 *   is_open: boolean,
 *   facts: Record<string, any>,
 * }} Scene
 */

/**
 * A game adds keys of its own.
 * @typedef {{
 *   text: string,
 *   card: string,
 *   words: string[],
 *   [own: string]: any,
 * }} Move
 */

/**
 * A scene, and the move that is made from it.
 * @typedef {{
 *   scene: Scene,
 *   move: Move | null,
 *   told: string[],
 * }} Step
 */

/**
 * @typedef {{
 *   text: string,
 *   kind: string,
 *   subject: string,
 *   least: number,
 * }} Condition
 */

/**
 * @typedef {{
 *   cards: string,
 *   chance: string,
 *   then: string,
 *   worth: string,
 * }} Draw
 */

/**
 * A plan, a strategy, or a line of best play. `others` are all solutions, and `left` tells what a plan leaves.
 * @typedef {{
 *   findings: string[],
 *   steps: Step[],
 *   notes: string[],
 *   others?: Step[][],
 *   left?: string[],
 *   conditions?: Condition[],
 *   draws?: Draw[],
 *   hoped?: string[],
 *   scores?: Record<string, number> | null,
 * }} Line
 */

/**
 * @typedef {{
 *   source: string,
 *   points: number,
 *   is_clear: boolean,
 * }} GapPart
 */

/**
 * @typedef {{
 *   board: Record<string, any>,
 *   player: number,
 *   scores: Record<string, number>,
 *   parts: GapPart[],
 * }} Outlook
 */

/**
 * @typedef {{
 *   move: Move,
 *   win: number,
 *   chance: string,
 *   lead: string,
 *   reasons: string[],
 *   compared?: string[],
 *   outlook?: Outlook,
 * }} AdvisedMove
 */

/**
 * @typedef {{
 *   moves: AdvisedMove[],
 *   threats: string[],
 *   notes: string[],
 * }} Advice
 */

/**
 * One move of a review. Only an error has the optional parts.
 * @typedef {{
 *   number: number,
 *   player: number,
 *   grade: string,
 *   win: number,
 *   chance: string,
 *   headline?: string,
 *   cost?: string,
 *   kind?: string | null,
 *   explanation?: string[],
 *   best?: Move,
 *   retry?: Record<string, any>,
 * }} Judgement
 */

/**
 * `seat` is the user's, if they have one.
 * @typedef {{
 *   findings: string[],
 *   steps: Step[],
 *   notes: string[],
 *   others?: Step[][],
 *   left?: string[],
 *   conditions?: Condition[],
 *   draws?: Draw[],
 *   hoped?: string[],
 *   scores?: Record<string, number> | null,
 *   seat: number | null,
 *   judged: Judgement[],
 *   unfinished: number,
 * }} Review
 */

/**
 * @typedef {{
 *   kind: string,
 *   cost: string,
 *   moves: number,
 *   file: string,
 *   number: number,
 * }} Habit
 */

/**
 * @typedef {{
 *   name: string,
 *   summary: string[],
 *   by_game: number[],
 *   habits: Habit[],
 * }} Career
 */

/**
 * `where` is the `place` in words. `about` is a card or a treasure, if it is at fault wherever it lies.
 * @typedef {{
 *   cause: string,
 *   place?: string,
 *   where?: string,
 *   about?: string | null,
 *   cells?: string[],
 * }} Problem
 */

/**
 * What a list says of a game. `seat` is the user's, if it is a saved game. A real table has no `opponents`.
 * @typedef {{
 *   game: string,
 *   seat: number | null,
 *   opponents: string[],
 *   names: string[],
 *   moves: number,
 *   scores: number[],
 *   is_over: boolean,
 * }} Summary
 */

/**
 * @typedef {{
 *   game: string,
 *   seat: number | null,
 *   opponents: string[],
 *   names: string[],
 *   moves: number,
 *   scores: number[],
 *   is_over: boolean,
 *   name: string,
 *   time: number,
 *   is_reviewed: boolean,
 * }} Entry
 */

/**
 * @typedef {{
 *   number: number,
 *   player: number,
 *   move: Move,
 *   told: string[],
 * }} LoggedMove
 */

/**
 * @typedef {{
 *   player: number,
 *   words: string[],
 *   got: string | null,
 * }} ToldMove
 */

/**
 * The page sends the `version` back with a move, so a stale page cannot make one. `log` has the last few moves.
 * @typedef {{
 *   game: string,
 *   seat: number | null,
 *   opponents: string[],
 *   names: string[],
 *   moves: number,
 *   scores: number[],
 *   is_over: boolean,
 *   version: string,
 *   identity: string,
 *   scene: Scene,
 *   log: LoggedMove[],
 *   story: ToldMove[],
 *   equipment: Record<string, any>,
 *   slips: string[],
 *   is_users_turn: boolean,
 *   is_engines_turn: boolean,
 *   can_undo: boolean,
 *   unnamed_draws: number[],
 *   notes: string[],
 *   path: string,
 * }} GameState
 */

/**
 * How far a puzzle has come.
 * @typedef {{
 *   state: "open" | "solved" | "failed",
 *   fault: string | null,
 *   task: string[],
 *   conditions: Condition[],
 *   turns: number,
 *   is_solo: boolean,
 *   praise: string,
 *   rules: string[],
 *   steps: Step[],
 *   position: Record<string, any>,
 * }} Attempt
 */

/**
 * The `card` to use, or the whole `move`; neither if it cannot be done any more.
 * @typedef {{
 *   hint: string,
 *   card?: string,
 *   move?: Move,
 * }} Hint
 */

/**
 * What a list says of a document.
 * @typedef {{
 *   identity: string,
 *   kind: string,
 *   title: string,
 *   time: number,
 * }} KeptWork
 */

/**
 * @typedef {{
 *   position: Record<string, any>,
 * }} WithPosition
 */

/**
 * A sound file has a `position`. A faulty one has `problems`, and a `draft` if an editor can show it.
 * @typedef {{
 *   position?: Record<string, any>,
 *   is_puzzle?: boolean,
 *   notes?: string[],
 *   problems?: Problem[],
 *   draft?: Record<string, any> | null,
 * }} Opened
 */

/**
 * @typedef {{
 *   problems: Problem[],
 *   notes?: string[],
 *   file?: string,
 * }} Checked
 */

/**
 * `folded` is the position at a record's end, without the moves that led to it.
 * @typedef {{
 *   scene: Scene,
 *   turns: number,
 *   notes: string[],
 *   folded: Record<string, any>,
 *   file: string,
 * }} LastScene
 */

/**
 * `texts` are a record's moves as it spells them, with any drawn card.
 * @typedef {{
 *   steps: Step[],
 *   texts: string[],
 *   turns: number,
 *   notes: string[],
 * }} AllScenes
 */

/**
 * The answer to each request with a fixed address.
 * @typedef {{
 *   deal: WithPosition,
 *   apply: WithPosition,
 *   open: Opened,
 *   check: Checked,
 *   scene: LastScene,
 *   line: AllScenes,
 *   choices: Move[],
 * }} Replies
 */

export {};
