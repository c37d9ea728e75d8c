/**
 * The shapes of `storage/matches.py`, `storage/ledger.py` and `widgets/standing.py`. Times are
 * in seconds since 1970, and each pair is yours, then the computer's.
 *
 * @typedef {"unfinished" | "finished"} Kind
 * @typedef {{ name: string, when: number, level: string, scores: number[], target: number,
 *   winner: number | null }} Entry
 * @typedef {{ kind: Kind, page: number, pages: number, total: number, entries: Entry[],
 *   problems: string[] }} Page
 * @typedef {{ latest?: Page, list?: Page, max_size?: number,
 *   download?: { ticket: string, name: string, text: string } }} Saved
 *
 * @typedef {{ when: number, level: string, cost: number }} Cost
 * @typedef {object} Ledger
 * @property {number} matches
 * @property {{ level: string, wins: number[], skunks: number[] }[]} levels
 * @property {{ source: string, counted: number[], mean: (number | null)[],
 *   margin: (number | null)[] }[]} means
 * @property {Cost[]} costs Oldest first.
 * @property {number} unread
 * @property {number} unreviewed
 * @property {string[]} problems
 *
 * @typedef {{ name: string, title: string, lesson: number, answers: number, recent: boolean[],
 *   standing: "new" | "weak" | "begun" | "sound" }} Topic
 * @typedef {{ topics: Topic[], problems: string[] }} Course
 * @typedef {{ record?: Ledger | null, course?: Course | null }} Standing
 */

export {};
