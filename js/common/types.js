/**
 * @typedef {object} Settings
 * @property {"relaxed" | "normal" | "fast"} pace
 * @property {boolean} sound
 * @property {"auto" | "light" | "dark"} theme
 * @property {boolean} flat
 * @property {boolean} four_colour
 * @property {boolean} tutor
 * @property {boolean} count_yourself
 */

/**
 * What every widget's state has. A `notice` answers the last intent; a `warning` lasts.
 * @typedef {{ settings?: Settings, notice?: string | null, warning?: string | null }} BaseState
 */

/** @typedef {{ type: string, [key: string]: unknown }} Intent */

/**
 * Where state comes from and intents go: a Jupyter comm or a WebSocket.
 * @template State
 * @typedef {object} Host
 * @property {() => State} state
 * @property {() => string | null} trouble What to tell the player while nothing answers.
 * @property {(listener: () => void) => () => void} subscribe Returns its own undoing.
 * @property {(intent: Intent) => Promise<void>} send Settles once the answering state is in.
 */

/**
 * Draws a widget inside an element, and returns its clean-up.
 * @template State
 * @typedef {(parent: HTMLElement, host: Host<State>) => () => void} Mount
 */

export {};
