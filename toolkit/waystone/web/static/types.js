// What the screens hold, as types for `tsc --checkJs`. What the server sends is in `replies.js`.
// The browser loads neither file.

/** @import { Advice, Attempt, Condition, Entry, GameState, Judgement, Move, Outlook, Replies, Review, Scene, Step } from "./replies.js" */

/** @typedef {Record<string, any>} PositionTable A position file's table. Most of its keys are the game's own. */

/** @typedef {Record<string, any>} Palette What a game's cards and board are made of. */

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
 * @property {string} [hinted] A card to mark in the hand.
 * @property {boolean} [isAside] Whether a phone shows the pages in place of a card picker.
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
 * @property {number} [played] So many moves of the main line are those of a game in the folder.
 */

/** @typedef {{seconds: number, where: string, all: boolean, why: boolean, turns?: number, target?: number}} Wishes */

/** @typedef {{key: string, title: string, result: any, isSolo?: boolean}} Answer `key` is the `lineKey` of its position. */

/**
 * @typedef {object} Analysing
 * @property {Tree | null} work
 * @property {{key: string, line: string, scene: Scene, last?: Move, turns: number, notes: string[]} | null} shown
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
 * @property {boolean} [isStalled] Whether the request for the engine's move has failed.
 * @property {boolean} [isAside]
 */

/** @typedef {BoardState & Playing} PlayState */

/**
 * @typedef {object} Puzzling
 * @property {string[]} moves
 * @property {string[]} undone
 * @property {Attempt} attempt
 * @property {import("./replies.js").Hint[]} hints
 * @property {{heading: string, steps: Step[], index: number, lesson: string} | null} line
 */

/** @typedef {BoardState & Puzzling} PuzzleState */

/**
 * @typedef {object} SetupState
 * @property {{draft: PositionTable, seat: number, against: string, corrects?: {name: string, identity: string}}} work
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
