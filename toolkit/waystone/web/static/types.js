// What the server sends (see `web/scenes.py` and `web/answers.py`) and what the screens hold, as types
// for `tsc --checkJs`. The browser never loads this file.

/** @typedef {Record<string, any>} PositionTable A position file's table. Most of its keys are the game's own. */

/** @typedef {Record<string, any>} Palette What a game's cards and board are made of. */

/**
 * @typedef {object} Scene All that a board draws of one position.
 * @property {PositionTable} table
 * @property {number} to_move
 * @property {number[]} scores
 * @property {Record<string, number>[]} items Of each score.
 * @property {string | null} ending Why the game is over, if it is.
 * @property {boolean} is_open Whether every card is known.
 * @property {Record<string, any>} facts What the game's rules say about it, so that the page needs no rules.
 */

/** @typedef {{text: string, card: string, words: string[]} & Record<string, any>} Move The rest is the game's own. */

/** @typedef {{scene: Scene, move: Move | null}} Step A scene, and the move that is made from it. */

/** @typedef {{text: string, kind: string, subject: string, least: number}} Condition */

/**
 * @typedef {object} Line A plan, a strategy, or a line of best play.
 * @property {string[]} findings
 * @property {Step[]} steps
 * @property {string[]} notes
 * @property {Step[][]} [others] All solutions.
 * @property {string[]} [left] Sentences on what the plan leaves.
 * @property {Condition[]} [conditions]
 * @property {{cards: string, chance: string, then: string, worth: string}[]} [draws] Of a strategy, as are the next two.
 * @property {string[]} [hoped]
 * @property {Record<string, number>} [scores]
 */

/** @typedef {{board: Record<string, any>, player: number, scores: Record<string, number>, parts: object[]}} Outlook */

/**
 * @typedef {object} AdvisedMove
 * @property {Move} move
 * @property {number} win
 * @property {string} chance
 * @property {string} lead
 * @property {string[]} reasons
 * @property {string[]} [compared]
 * @property {Outlook} [outlook]
 */

/** @typedef {{moves: AdvisedMove[], threats: string[], notes: string[]}} Advice */

/**
 * @typedef {object} Judgement One move of a review. Only an error has the optional parts.
 * @property {number} number
 * @property {number} player
 * @property {string} grade
 * @property {number} win
 * @property {string} chance
 * @property {string} [headline]
 * @property {string[]} [explanation]
 * @property {Move} [best]
 * @property {string[]} [best_reasons]
 * @property {PositionTable} [retry]
 */

/** @typedef {Line & {judged: Judgement[], unfinished: number}} Review */

/** @typedef {{place?: string, cause: string, about?: string}} Problem */

/**
 * @typedef {object} Summary Of a file in the folder.
 * @property {string} game
 * @property {number | null} seat The user's, if it is a saved game.
 * @property {string[]} opponents None at a real table.
 * @property {string[]} names
 * @property {number} moves
 * @property {number[]} scores
 * @property {boolean} is_over
 */

/** @typedef {Summary & {name: string, time: number, is_reviewed: boolean}} Entry */

/**
 * @typedef {object} Turn What a game in progress adds to its Summary.
 * @property {string} version Sent back with a move, so that a stale page cannot make one.
 * @property {Scene} scene
 * @property {{number: number, move: Move}[]} log The last few moves.
 * @property {{player: number, words: string[], got: string | null}[]} story All moves.
 * @property {PositionTable} equipment
 * @property {string[]} slips
 * @property {boolean} is_users_turn
 * @property {boolean} is_engines_turn
 * @property {boolean} can_undo
 * @property {number[]} unnamed_draws
 * @property {string[]} notes
 * @property {string} path
 */

/** @typedef {Summary & Turn} GameState */

/**
 * @typedef {object} NewGame
 * @property {string} game
 * @property {number} seat
 * @property {number} [players]
 * @property {string} [against]
 * @property {string[]} [names]
 * @property {object} [rules]
 * @property {PositionTable} [position]
 */

/**
 * @typedef {object} Attempt How far a puzzle has come.
 * @property {"open" | "solved" | "failed"} state
 * @property {string | null} fault
 * @property {string[]} task
 * @property {Condition[]} conditions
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
 * @property {{position?: PositionTable, draft?: PositionTable, is_puzzle?: boolean, notes?: string[], problems?: Problem[]}} open
 * @property {{problems: Problem[], notes?: string[]}} check
 * @property {{folded: PositionTable, file: string}} scene
 * @property {{steps: Step[], texts: string[], turns: number, notes: string[]}} line
 * @property {Move[]} choices
 */

/** @typedef {{choices: (card: string) => Promise<Move[]>, play: (move: Move, drawn?: string) => Promise<void>}} Mover */

/**
 * @typedef {object} BoardView What a board shows, and what the user may do on it.
 * @property {Scene} scene
 * @property {number} [seat] The user's player, if they have one.
 * @property {string[]} [names] If the scene has none.
 * @property {PositionTable} [equipment] The keys that a scene leaves out.
 * @property {Move} [move] To draw as about to be made.
 * @property {Move} [last] The move that led here.
 * @property {{move: Move, label: string}[]} [candidates] Best first, to shade.
 * @property {Outlook} [outlook]
 * @property {Condition[]} [conditions]
 * @property {Mover | null} [mover] If the user may move.
 * @property {boolean} [asksForCard] Whether the mover's card is entered, since the hand is not known.
 * @property {boolean} [asksForDraw] Whether the user may name the drawn card with the move.
 * @property {boolean} [isPuzzle] Then the board gives nothing away.
 */

/**
 * @typedef {object} Picker What a game's `cardPicker` works with.
 * @property {Palette} palette
 * @property {PositionTable} position
 * @property {Record<string, any> | null} picking The card so far.
 * @property {(picking: Record<string, any>) => void} set
 * @property {(card: string) => void} onpick
 */

/**
 * @typedef {object} About What the server says of a game.
 * @property {string} title
 * @property {number} max_players
 * @property {string[]} policies
 * @property {Palette} palette
 * @property {{name: string, meaning: string, usual: any}[]} rules
 */

/** @typedef {About & Record<string, any>} Game With all that its `board.js` and `editor.js` export. */

/** @typedef {{doing: string, progress: string, name?: string}} Running A search. */

/**
 * @typedef {object} BoardState
 * @property {({card: string, moves: Move[]} & Record<string, any>) | null} choice The move so far.
 * @property {Record<string, any> | null} picking
 * @property {number[] | null} [zoom]
 */

/**
 * @typedef {object} Twig A move in a Tree.
 * @property {string} text
 * @property {Move} move
 * @property {number} player
 * @property {Twig[]} [next]
 * @property {PositionTable} [position] After it, if the others pass.
 * @property {boolean} [isTried] Then it gets a verdict.
 * @property {Judgement | null} [verdict]
 */

/**
 * @typedef {object} Tree
 * @property {PositionTable} start
 * @property {Twig[]} next
 * @property {number[]} path
 * @property {boolean} othersPass
 * @property {string} [file] Of a review, with the `version` of it that was read.
 * @property {string} [version]
 */

/** @typedef {{seconds: number, where: string, all: boolean, why: boolean, turns?: number, target?: number}} Wishes */

/** @typedef {{key: string, title: string, result: any, isSolo?: boolean}} Answer `key` stands for its position. */

/**
 * @typedef {object} Analysing
 * @property {Tree | null} work
 * @property {{key: string, scene: Scene, last?: Move, turns: number, notes: string[]} | null} shown
 * @property {Answer[]} answers
 * @property {{answer: Answer, plan: number, step: number} | null} opened
 * @property {BoardView | null} preview
 * @property {Wishes} wishes
 * @property {boolean} [showsOptions]
 * @property {Running | null} running
 * @property {string} tab
 * @property {Review | null} [review]
 * @property {Running | null} [reviewing]
 */

/** @typedef {BoardState & Analysing} AnalysisState */

/**
 * @typedef {object} Playing The game itself is the server's, so undoing asks that.
 * @property {GameState} game
 * @property {string[]} undone
 * @property {Advice | null} advice
 * @property {number} chosen
 * @property {Running | null} running
 * @property {string} tab
 * @property {{number: number, scene: Scene} | null} [correcting]
 * @property {number | null} [naming] The move whose drawn card the user has asked to name.
 * @property {string[]} [keptEquipment]
 */

/** @typedef {BoardState & Playing} PlayState */

/**
 * @typedef {object} Puzzling
 * @property {string[]} moves
 * @property {string[]} undone
 * @property {Attempt} attempt
 * @property {string[]} hints
 * @property {{heading: string, steps: Step[], index: number, lesson: string} | null} line
 */

/** @typedef {BoardState & Puzzling} PuzzleState */

/**
 * @typedef {object} SetupState
 * @property {{draft: PositionTable, seat: number, against: string}} work
 * @property {Replies["check"] | null} verdict
 * @property {any} spot What is selected, as the game's editor has it.
 * @property {any} lastPut Where the last card went.
 * @property {Record<string, any> | null} picking
 * @property {number[] | null} zoom
 * @property {string} tab
 */

/**
 * @typedef {object} LibraryState
 * @property {{files: Entry[], bin: string[], damaged: Record<string, string>}} folder
 * @property {{name: string, text: string} | null} renaming
 */

/** @typedef {{selector: string, attributes: Record<string, any>, children: any[], isSvg?: boolean}} Description */

/** @typedef {any} Content Text, descriptions of elements, and nested lists of them. `null` and `false` show nothing. */

export {};
