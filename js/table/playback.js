/** @import { MatchState, Scene } from "./types.js" */

/** How long each kind of scene stays up at the normal pace, in milliseconds. */
const DWELL = {
  cut: 1900,
  deal: 950,
  card: 650,
  score: 1350,
  say: 1300,
  count: 0,
  rest: 0,
  end: 0,
};
const LANDING = 240;
const COMBO = 620;
const LONGEST_COUNT = 3400;

/**
 * One drawing. While a hand is being counted, `counted` says how many combinations are called.
 * @typedef {{ state: MatchState, scene: Scene, counted: number | null, dwell: number }} Shot
 */

/**
 * @param {MatchState} state
 * @param {Scene} scene
 * @returns {Shot[]}
 */
function shotsOf(state, scene) {
  const whole = { state, scene, counted: null, dwell: DWELL[scene.beat] };
  if (scene.beat !== "count" || !scene.panel) return [whole];
  const { combos } = scene.panel.tally;
  const dwell = Math.min(COMBO, LONGEST_COUNT / combos.length);
  return [...combos.map((_, at) => ({ state, scene, counted: at + 1, dwell })), whole];
}

/**
 * Shows the scenes that the page has not yet shown, one after another.
 * @param {object} stage
 * @param {(shot: Shot, pace: number) => void} stage.draw A pace of 0 means at once.
 * @param {(shot: Shot) => void} stage.tell Called for every shot, even those hurried past.
 * @param {() => void} stage.settled
 * @param {() => number} stage.pace
 */
export function createPlayback({ draw, tell, settled, pace }) {
  /** @type {Shot[]} */
  let queue = [];
  /** @type {MatchState | null} */
  let latest = null;
  let timer = 0;

  function next() {
    const shot = queue.shift();
    if (!shot) {
      timer = 0;
      return settled();
    }
    timer = setTimeout(next, (queue.length ? shot.dwell : LANDING) * pace());
    tell(shot);
    draw(shot, pace());
  }

  function stop() {
    clearTimeout(timer);
    timer = 0;
    queue = [];
  }

  function hurry() {
    if (!timer && !queue.length) return;
    const rest = queue;
    stop();
    rest.forEach(tell);
    if (rest.length) draw(rest[rest.length - 1], 0);
    settled();
  }

  return {
    hurry,
    busy: () => timer !== 0,
    /**
     * @param {MatchState | null} state
     * @param {boolean} animate
     */
    follow(state, animate) {
      const last = latest;
      latest = state;
      if (!state) return stop();
      const continues = last?.match === state.match && last.scene.n <= state.scene.n;
      const seen = continues ? last.scene.n : 0;
      const fresh = [...state.before, state.scene].filter((scene) => scene.n > seen);
      if (!fresh.length) return;
      // Someone has moved from Python or another view, so what was queued is old news.
      const moved = state.before.every((scene) => scene.n > seen);
      if (!continues || moved) stop();
      // A match that is opened part-way shows its position, not how it got there.
      const opened = !continues && fresh[0].n > 1;
      if (!animate || opened) {
        queue = shotsOf(state, state.scene).slice(-1);
        return hurry();
      }
      queue.push(...fresh.flatMap((scene) => shotsOf(state, scene)));
      if (document.hidden) hurry();
      else if (!timer) next();
    },
  };
}
