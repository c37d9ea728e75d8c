/** @import { Settings } from "../common/types.js" */

/**
 * @typedef {{ code: string, name: string, token: string, at: number }} HeldSeat
 * @typedef {{ settings: Partial<Settings>, name: string, seats: HeldSeat[] }} Kept
 */

const VERSION = 1;
const MOST_SEATS = 20;
// Several servers may share a host, each under its own prefix.
const KEY = `cribwidget ${location.pathname}`;

/** @type {Kept} */
let kept = { settings: {}, name: "", seats: [] };

/** What this browser remembers. Where it may store nothing, that lasts as long as the page. */
export function recall() {
  try {
    const { version, settings, name, seats } = JSON.parse(localStorage.getItem(KEY) ?? "");
    const whole = seats.every((/** @type {HeldSeat} */ seat) => seat.code && seat.token);
    if (version === VERSION && whole) kept = { settings, name: String(name), seats };
  } catch {}
  return kept;
}

/** @param {Partial<Kept>} changes */
export function remember(changes) {
  kept = { ...recall(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...kept }));
  } catch {}
}

/** @param {HeldSeat} seat */
export function keepSeat(seat) {
  const others = recall().seats.filter(({ token }) => token !== seat.token);
  remember({ seats: [seat, ...others].slice(0, MOST_SEATS) });
}

/** @param {string} token */
export function forgetSeat(token) {
  remember({ seats: recall().seats.filter((seat) => seat.token !== token) });
}
