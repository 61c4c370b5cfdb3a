/** What the modules of a layout's board hand to each other. `games/engine/layout/` has the rest. */

/**
 * @typedef {{type: string} & Record<string, any>} Spec One part, as the layout describes it.
 * @typedef {{text: string, colour?: string, symbol?: string}} OwnCard
 * @typedef {{shape: string, colour: string, symbol?: string, label?: string, seat?: number, crowned?: boolean}} Piece
 * @typedef {{text: string, when?: object, sound?: Sound, announce?: boolean, recap?: boolean}} Line
 * @typedef {{draw: "roll" | "shuffle", field: string, view?: string, sides?: number, count?: number, deck?: unknown[]}} ShowsDraw
 * @typedef {import("../contract.js").Sound} Sound
 */

/**
 * @typedef {object} Layout
 * @property {Spec[]} parts
 * @property {Record<string, OwnCard>} [cards]
 * @property {Record<string, string>} [prompts]
 * @property {Record<string, string | Line | (string | Line)[]>} [log]
 * @property {Record<string, string>} [endings]
 * @property {Record<string, string>} [names]
 * @property {string[]} [teams]
 * @property {(string | {heading: string})[]} [help]
 * @property {Record<string, Record<string, string>>} [translations]
 * @property {Record<string, ShowsDraw>} [draws]
 */

/**
 * @typedef {object} Table What every part is given.
 * @property {import("../contract.js").Host} host
 * @property {import("./words.js").Words} words
 * @property {import("./players.js").Players} players
 */

/**
 * A part marks each thing that can be picked with `data-key`, which names it within a move. The
 * board does the lighting up, tapping and dragging.
 * @typedef {object} Part
 * @property {Spec} spec
 * @property {HTMLElement} [element]
 * @property {"hand" | "controls" | "recap" | "below"} [area] Where it goes, if not in the middle.
 * @property {(view: any, follows: boolean) => void} [show] `follows` tells whether this view comes
 *   straight after the one that was showing.
 * @property {(moves: any[]) => void} [offer] Shows the controls for a prompt's moves.
 * @property {(keys: string[], isWhole: boolean) => void} [showPicks] Is told what has been picked
 *   so far, in order, and whether that is a whole move.
 * @property {(value: unknown) => string | undefined} [keyOf] The key of the thing that a move's
 *   value names, if the part is showing it.
 * @property {(sounds: Sound[]) => Animation[]} [animate] Animates what the last `show` changed.
 *   The sounds are those of the step's log lines, and a part may add its own.
 * @property {() => Node[]} [legend] For the help page.
 */

export {};
