// What the server sends (see `web/scenes.py`), as types for `tsc --checkJs`. The browser never loads this file.

/** @typedef {Record<string, any>} PositionTable A position file's table. Most of its keys are the game's own. */

/** @typedef {Record<string, any>} Palette What a game's cards and board are made of. */

/**
 * @typedef {object} Scene All that a board draws of one position.
 * @property {PositionTable} table
 * @property {number} to_move
 * @property {number[]} scores
 * @property {string | null} ending Why the game is over, if it is.
 * @property {boolean} is_open Whether every card is known.
 * @property {Record<string, any>} facts What the game's rules say about it, so that the page needs no rules.
 */

/** @typedef {{text: string, card: string} & Record<string, any>} Move The other keys are the game's own. */

/** @typedef {{scene: Scene, move: Move | null, told: string[]}} Step A scene, and the move that is made from it. */

/** @typedef {{findings: string[], steps: Step[], notes: string[]}} Line A plan, or a line of best play. */

/** @typedef {{move: Move, win: number, chance: string, lead: string, reasons: string[]}} AdvisedMove */

/** @typedef {{moves: AdvisedMove[], threats: string[], notes: string[]}} Advice */

/**
 * @typedef {object} Judgement One move of a review. Only an error has the optional parts.
 * @property {number} number
 * @property {number} player
 * @property {string} grade
 * @property {number} win
 * @property {string} chance
 * @property {string} [cost]
 * @property {string[]} [reasons]
 * @property {Move} [best]
 * @property {string[]} [best_reasons]
 * @property {PositionTable} [retry]
 */

/** @typedef {Line & {judged: Judgement[]}} Review */

/** @typedef {{place?: string, cause: string}} Problem */

/**
 * @typedef {object} SavedGame
 * @property {string} game
 * @property {number} seat
 * @property {string[]} opponents None at a real table.
 * @property {number} moves
 * @property {number[]} scores
 * @property {boolean} is_over
 */

/**
 * @typedef {object} Turn What a game in progress adds to a SavedGame.
 * @property {string} version Sent back with a move, so that a stale page cannot make one.
 * @property {Scene} scene
 * @property {{number: number, player: number, move: Move, told: string[]}[]} log
 * @property {string[]} slips
 * @property {boolean} is_users_turn
 * @property {boolean} is_engines_turn
 * @property {boolean} can_undo
 * @property {number[]} unnamed_draws
 * @property {string[]} notes
 * @property {string} path
 */

/** @typedef {SavedGame & Turn} GameState */

/**
 * @typedef {object} Attempt How far a puzzle has come.
 * @property {"open" | "solved" | "failed"} state
 * @property {string | null} fault
 * @property {string[]} task
 * @property {number} turns
 * @property {boolean} is_solo
 * @property {string} praise
 * @property {string[]} rules
 * @property {Step[]} steps
 * @property {PositionTable} position
 */

/**
 * @typedef {object} Replies The answer to each request with a fixed address.
 * @property {{position: PositionTable}} deal
 * @property {{position: PositionTable}} apply
 * @property {{position?: PositionTable, notes?: string[], problems?: Problem[]}} open
 * @property {{problems: Problem[], notes?: string[], file?: string}} check
 * @property {{scene: Scene, turns: number, notes: string[], folded: PositionTable, file: string}} scene
 * @property {Move[]} choices
 */

/**
 * @typedef {object} BoardView What a board shows, and what the user may do on it.
 * @property {Scene} scene
 * @property {number} [seat] The user's player, if they have one.
 * @property {Move} [move] To draw as about to be made.
 * @property {Move} [last] The move that led here.
 * @property {AdvisedMove[]} [advice] Best first, to shade.
 * @property {Mover | false} [mover] If the user may move.
 * @property {Element} [stepping] Buttons to go through a line, which stay in sight with the board.
 */

/** @typedef {{choices: (card: string) => Promise<Move[]>, play: (move: Move) => Promise<void>}} Mover */

/** @typedef {any} Content Text, elements and nested lists of them. `null` and `false` show nothing. */

export {};
