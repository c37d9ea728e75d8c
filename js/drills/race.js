/** @import { Intent, Settings } from "../common/types.js" */
/** @import { DrillState, RaceState } from "./types.js" */
import { createBoard } from "../board/board.js";
import { createChoices } from "../common/choices.js";
import { h, setText } from "../common/dom.js";
import { move, paceOf } from "../common/motion.js";

const PEGGING = 450;

/**
 * What a race adds to a drill: the board, the scores and the computer's clock.
 * @param {(intent: Intent) => Promise<void>} send
 */
export function createRaceHead(send) {
  let step = "";
  let running = "";
  let timer = 0;
  /** @type {RaceState | undefined} */
  let race;

  const board = createBoard();
  const scores = [0, 1].map((lane) => h("b", { class: `cw-race-score cw-race-score-${lane}` }));
  const countdown = h("span", { class: "cw-race-countdown" });
  const clock = createChoices(
    "Timing",
    [
      ["on", "Clock"],
      ["off", "No clock"],
    ],
    (value) => send({ type: "drill", step, do: "clock", on: value === "on" }),
  );
  const side = h(
    "div",
    { class: "cw-race-side" },
    h("div", { class: "cw-race-scores" }, ...scores),
    clock.node,
    countdown,
  );
  const node = h("div", { class: "cw-race-head" }, board.node, side);

  /** The clock stands still in a hidden tab, and starts its run afresh when the tab returns. */
  function wind() {
    const wanted = race?.seconds && !document.hidden ? `${step} ${race.turn}` : "";
    if (wanted === running) return;
    running = wanted;
    clearInterval(timer);
    setText(countdown, "");
    if (!race?.seconds || !wanted) return;
    const { turn, names } = race;
    let left = race.seconds;
    const show = () => setText(countdown, `${names[1]} calls in ${left}`);
    show();
    timer = setInterval(() => {
      left -= 1;
      if (left > 0) {
        if (left <= 3) move(countdown, [{ opacity: 0.4 }, { opacity: 1 }], 400);
        return show();
      }
      clearInterval(timer);
      send({ type: "drill", step, do: "tick", turn });
    }, 1000);
  }

  document.addEventListener("visibilitychange", wind);

  return {
    node,
    /**
     * @param {DrillState} state
     * @param {Settings | undefined} settings
     */
    update(state, settings) {
      const first = !race;
      ({ race, step } = state);
      if (!race) return;
      board.setTarget(race.target, []);
      board.show(race.scores, race.behind, first ? 0 : PEGGING * paceOf(settings));
      for (const lane of [0, 1]) setText(scores[lane], `${race.names[lane]} ${race.scores[lane]}`);
      clock.choose(race.clock ? "on" : "off");
      wind();
    },
    destroy() {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", wind);
    },
  };
}
