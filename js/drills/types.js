/** @import { Tally } from "../panel/score-panel.js" */

/**
 * The shapes of `course/session.py` and `course/race.py`.
 * @typedef {{ label: string, cards: string[], notes: string[],
 *   role: "choose" | "show" | "spent" }} Row
 * @typedef {{ kind: "count", kinds: string[] } | { kind: "cards", size: number }
 *   | { kind: "choice", choices: string[], chosen: string | null }} Form
 * @typedef {{ tone: "right" | "wrong" | "found" | "hint" | "note", headline: string,
 *   text: string }} Said
 * @typedef {{ cards: string[], value: string, tag: string }} Option
 * @typedef {{ tally?: Tally, tags?: string[], measure?: string, options?: Option[] }} Working
 *
 * @typedef {object} RaceState
 * @property {string[]} names
 * @property {number[]} scores
 * @property {number[]} behind
 * @property {number} target
 * @property {boolean} clock
 * @property {number | null} seconds Until the computer's next call, while its clock runs.
 * @property {string} turn Names this run of the clock.
 *
 * @typedef {object} DrillState
 * @property {string} step Goes back with an intent.
 * @property {string} question Changes when the cards do.
 * @property {string} title
 * @property {string} status
 * @property {string} prompt
 * @property {string[]} facts
 * @property {Row[]} rows
 * @property {Form} form
 * @property {boolean} marked No more answers are taken.
 * @property {Said | null} said
 * @property {number} replies Counts what has been said, since the same words can come twice.
 * @property {Working} working
 * @property {string} next The main button, once the question is marked.
 * @property {boolean} skip Whether it can be passed over.
 * @property {RaceState} [race]
 */

export {};
