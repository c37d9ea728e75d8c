/** @import { Tally } from "../panel/score-panel.js" */
/** @import { Surface } from "../common/surface.js" */
/** @import { BaseState, Intent } from "../common/types.js" */

/**
 * The shapes of `table/scene.py`.
 * @typedef {"hand" | "theirs" | "pile" | "spent" | "crib" | "show" | "starter" | "cut"} Place
 * @typedef {{ id: string, card: string | null, place: Place, seat: number | null }} Placed
 * @typedef {{ seat: number | null, text: string, points: number }} LogEntry
 * @typedef {{ winner: number | null, headline: string, detail: string,
 *   sources: Record<string, number[]> }} Result
 *
 * @typedef {object} Scene
 * @property {number} n
 * @property {"cut" | "deal" | "card" | "score" | "say" | "count" | "rest" | "end"} beat
 * @property {string} phase
 * @property {number} deal
 * @property {number | null} dealer
 * @property {number[]} scores
 * @property {number[]} behind
 * @property {number | null} count
 * @property {Placed[]} cards
 * @property {string} line
 * @property {{ seat: number, text: string, points: number } | null} callout
 * @property {{ title: string, n: number, tally: Tally } | null} panel `n`: the scene that scored it.
 * @property {number} logged
 * @property {Result | null} result
 */

/**
 * @typedef {{ target: number, starter_before_discard: boolean, heels: number, go_point: number,
 *   four_card_crib_flush: boolean, nobs: string }} Rules
 *
 * @typedef {object} Ask
 * @property {"discard" | "play" | "advance" | "again" | "wait"} kind The intent that answers it.
 * @property {string} button
 * @property {string} line
 * @property {string[]} cards Those that may be chosen.
 *
 * @typedef {object} MatchState
 * @property {string} match
 * @property {string} step Goes back with an intent, to name the decision that it answers.
 * @property {number} seat
 * @property {{ name: string, computer: boolean }[]} players
 * @property {Rules} rules
 * @property {number[]} skunk_lines
 * @property {string | null} fault
 * @property {Scene[]} before What led up to `scene` since the player last acted.
 * @property {Scene} scene
 * @property {LogEntry[]} log
 * @property {Ask} ask
 * @property {boolean} [solo]
 * @property {"pegging" | "show" | null} [practice]
 *
 * @typedef {{ levels: string[], level: string, rule_sets: string[], rules: string,
 *   target: number, max_target: number, rules_fixed: boolean }} StartState
 *
 * Features keep keys of their own here too, and cast to reach them.
 * @typedef {BaseState & Partial<MatchState> & { phase: string, start?: StartState }} TableState
 */

/**
 * The line and the main button under the felt. Without `press`, the button is disabled. If
 * `press` returns a promise, the table is busy until it resolves.
 * @typedef {{ line: string, button: string, press?: () => Promise<void> | void }} Prompt
 */

/**
 * Places for a feature's nodes. A feature hides its own when they have nothing to show.
 * @typedef {object} Slots
 * @property {HTMLElement} tools Small buttons, in every phase.
 * @property {HTMLElement} aside Beside the felt, whenever no match is shown.
 * @property {HTMLElement} stage Over the felt. A child with class "cw-cover" covers it whole.
 * @property {HTMLElement} result Buttons under the result.
 */

/**
 * What a feature is given.
 * @typedef {object} TableParts
 * @property {Surface} surface
 * @property {Slots} slots
 * @property {() => TableState} state
 * @property {(intent: Intent) => Promise<void>} send Adds the current `step`.
 * @property {() => { level: string, rules: string, target: number | string }} choices
 *   What the start screen now says.
 * @property {(cards: string[]) => void} mark Stars cards in the hand, until the step changes.
 * @property {(cards: string[]) => void} select Sets which cards are raised for the crib.
 * @property {() => void} redraw Asks the features again for their prompt.
 */

/**
 * @typedef {object} Feature
 * @property {(state: TableState, settled: boolean) => void} update `settled` is false while
 *   the picture is still catching up with the state.
 * @property {(state: TableState) => Prompt | null} [prompt] Replaces the table's, once settled.
 * @property {() => void} [destroy]
 */

export {};
