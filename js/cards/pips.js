import { svg } from "../common/dom.js";

/** Each suit in a box from -10 to 10. @type {Record<string, string>} */
const SHAPES = {
  C: "M0-10a4.7 4.7 0 0 1 3.5 7.8A4.7 4.7 0 1 1 1 4Q1.3 8 3.8 10h-7.6Q-1.3 8-1 4A4.7 4.7 0 1 1-3.5-2.2A4.7 4.7 0 0 1 0-10Z",
  D: "M0-10.5Q3.5-4.6 8.2 0Q3.5 4.6 0 10.5Q-3.5 4.6-8.2 0Q-3.5-4.6 0-10.5Z",
  H: "M0 10C-2.5 5.5-9.5 1-9.5-4.4C-9.5-10.6-1.6-11.2 0-4.8C1.6-11.2 9.5-10.6 9.5-4.4C9.5 1 2.5 5.5 0 10Z",
  S: "M0-10.5C2.5-6 9.2-2.5 9.2 2.4C9.2 7 3.4 8 1 4.4Q1.4 8.2 3.8 10h-7.6Q-1.4 8.2-1 4.4C-3.4 8-9.2 7-9.2 2.4C-9.2-2.5-2.5-6 0-10.5Z",
};

/** For ranks 2 to 10, the heights of the pips in the two side columns, and in the middle one. */
const COLUMNS = [
  [[], [-38, 38]],
  [[], [-38, 0, 38]],
  [[-38, 38], []],
  [[-38, 38], [0]],
  [[-38, 0, 38], []],
  [[-38, 0, 38], [-19]],
  [
    [-38, 0, 38],
    [-19, 19],
  ],
  [[-42, -14, 14, 42], [0]],
  [
    [-42, -14, 14, 42],
    [-28, 28],
  ],
];

/**
 * @param {string} suit
 * @param {number} x From the middle of the card.
 * @param {number} y
 * @param {number} size
 * @param {boolean} [upsideDown]
 */
export function pip(suit, x, y, size, upsideDown = false) {
  const scale = (size / 20) * (upsideDown ? -1 : 1);
  return svg("path", { d: SHAPES[suit], transform: `translate(${x} ${y}) scale(${scale})` });
}

/**
 * The pips of an ace to a ten.
 * @param {number} rank
 * @param {string} suit
 */
export function pips(rank, suit) {
  if (rank === 1) return [pip(suit, 0, 0, 46)];
  const [sides, middle] = COLUMNS[rank - 2];
  const size = rank > 8 ? 17.5 : rank > 6 ? 19 : rank > 3 ? 21 : 25;
  // The ten's index is wide, so its pips keep further from the corners.
  const squeeze = rank === 10 ? 0.8 : 1.04;
  return [
    ...sides.flatMap((y) => [-14, 14].map((x) => pip(suit, x, y * squeeze, size, y > 0))),
    ...middle.map((y) => pip(suit, 0, y * squeeze, size, y > 0)),
  ];
}
