/**
 * The contract between a board and the page around it. This module holds only types.
 *
 * A board is `games/<slug>/board/board.js`, which exports `mount(root, host)`, with `board.css`
 * beside it and `icon.svg` for the lobby. It knows no rules and no sockets: it draws frames and
 * picks from `prompt.moves`. Several boards may be mounted in one page, so it keeps no state in
 * its module, uses no element ids, and listens for keys through `Board.key`. A game without
 * a board is drawn from its layout by `layout/board.js`, or else by the generic `board.js` here.
 *
 * For each new frame the page calls `transition`, `animate` for one event after another, and then
 * `draw`. It calls `draw` alone for a first frame, for a takeback, when the viewer skips, and when
 * a replay jumps.
 *
 * Frames are untrusted: their text goes into the page as text, never as markup, a style or an
 * address. The page bounds their size, but not their numbers: never loop up to one.
 */

/**
 * @typedef {{kind: string} & Record<string, any>} GameEvent
 * @typedef {"won" | "drawn" | "lost"} Result
 * @typedef {{ranks: number[], reason: string, results?: Result[]}} Outcome To tell who won, use
 *   `resultsOf` or `seatsThat` from `results.js`.
 * @typedef {{name: string, bot: string | null, bot_account?: boolean}} Player
 * @typedef {"roll" | "place" | "score" | "hit" | "fail"} Sound
 */

/**
 * @typedef {{type: "text", min_length?: number, max_length?: number}
 *   | {type: "number", min?: number, max?: number}
 *   | {type: "selection", choices: unknown[], min?: number, max: number}
 *   | {type: "fixed", value: unknown}} Input
 */

/**
 * @template [Move=any]
 * @typedef {object} Prompt
 * @property {string} id
 * @property {string} kind
 * @property {Move[]} moves Every legal move or, with a form, at least one.
 * @property {Record<string, Input>} [form] What may be entered, by the move's field.
 */

/**
 * @template [View=any], [Move=any]
 * @typedef {object} Frame
 * @property {number} seq
 * @property {View} view
 * @property {GameEvent[]} events
 * @property {Prompt<Move> | null} prompt The viewer's own. It is null while the viewer cannot act,
 *   also between sending a move and its answer.
 * @property {boolean} [isAnswered] Whether the prompt is null because a move for it is on its way.
 *   If that move is refused, the prompt comes back.
 * @property {Move} [pending] The viewer's move, from when it is sent until it is stored or refused.
 *   Show it at once, and give what shows it the attribute `data-pending`, which the page marks.
 * @property {boolean} [isTakeback] Whether the view is an earlier one, to which a takeback has
 *   returned. Such a frame has no events.
 * @property {Outcome | null} outcome
 * @property {string | null} [standstill] Why nobody may move, such as "Paused", in the viewer's
 *   language. A board shows it in place of whose turn it is.
 */

/**
 * @typedef {object} Host
 * @property {number | null} seat The viewer's seat; null for a spectator.
 * @property {Player[]} players By seat.
 * @property {Record<string, any>} options
 * @property {number[] | null} teams Each seat's team, from 0. All are 0 when everyone plays against
 *   the game, and it is null when every seat plays for itself.
 * @property {(move: any, how?: {isConfirmed?: boolean}) => void} play Sends one of the prompt's
 *   moves, or one made from its form. The page may first ask the player to confirm it, unless the
 *   board has done so itself.
 * @property {(seat: number) => HTMLElement} badge The seat's name, presence and countdown, which
 *   the page keeps up to date. The board places it; each call returns the same element.
 * @property {(ms: number) => Promise<void>} wait Paces an animation. It is shorter when frames are
 *   queued, and ends at once when the viewer skips.
 * @property {(sound: Sound) => void} sound
 * @property {(seat: number) => void} showTurn For a board that names the player whose turn it is
 *   while it animates. The page's headline then names the same one, until the next `draw`.
 */

/**
 * @template [View=any], [Move=any]
 * @typedef {object} Board
 * @property {(frame: Frame<View, Move>) => void} draw Shows the frame at once, whatever was shown
 *   before. It may be called again with the same frame, with or without its prompt.
 * @property {(frame: Frame<View, Move>) => Promise<void>} [transition] Moves from what is showing
 *   to this frame's view, for a board that animates views and not events. Its prompt is not to
 *   be offered before `draw`.
 * @property {(event: GameEvent, frame: Frame<View, Move>) => Promise<void>} animate Shows one event
 *   happening. Unknown kinds are ignored.
 * @property {(event: GameEvent) => string | null} describe The event as a line for the log, which
 *   is also what a screen reader hears. The page words `timeout` and `forfeit` itself.
 * @property {(move: Move, frame: Frame<View, Move>) => string} [describeMove] One of the prompt's
 *   moves in a few words, for the player to confirm. Without it, the page lists the move's fields.
 * @property {(reason: string) => boolean} [refused] The rules refused the move that was sent.
 *   Returns whether the board shows the reason; otherwise the page does.
 * @property {(event: KeyboardEvent) => boolean} [key] A key pressed while this board is showing and
 *   no text field has the focus. Returns whether it was used. Read letters and digits with
 *   `shortcut` from keys.js, so that they work on every keyboard layout.
 * @property {() => Node} [help] How to play, which the page shows on request.
 * @property {(frame: Frame<View, Move>) => Node | undefined} [summary] The final score, shown with the result.
 */

/**
 * @typedef {{kind: string, k: number, inputs: any, result: any}} Draw
 * @typedef {object} GameRecord
 * @property {string} server_seed
 * @property {string} commitment
 * @property {string[]} seeds
 * @property {(string | null)[]} loadouts
 * @property {{seat: number | null, move: unknown, cause: string, stand_in?: boolean}[]} steps From step 1.
 * @property {Draw[]} draws
 * @property {Outcome | null} outcome
 */

/**
 * A board may also export `witness`, so that Verify can hold a record's draws against what the
 * player was shown.
 * @template [Sight=any]
 * @typedef {object} Witness
 * @property {(frame: Frame, seat: number) => Sight} see What chance showed in this frame, as a
 *   small JSON value other than null. The page keeps it.
 * @property {(record: GameRecord, sights: Map<number, Sight>, seat: number) => boolean} agrees
 *   The sights are by step, in order. Steps may be missing.
 * @property {(record: GameRecord) => boolean} [fits] Whether the right decks were shuffled.
 */

export {};
