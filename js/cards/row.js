import { arrange, focused, h } from "../common/dom.js";

/** @type {Record<string, (at: number, size: number) => number>} */
const MOVES = {
  ArrowLeft: (at, size) => (at + size - 1) % size,
  ArrowRight: (at, size) => (at + 1) % size,
  Home: () => 0,
  End: (_, size) => size - 1,
};

/**
 * A row of cards that overlap only as much as they must. Arrow keys move along its buttons.
 * @param {string} label
 * @param {string} [className]
 */
export function createRow(label, className = "") {
  const node = h("div", { class: `cw-row ${className}`, role: "group", "aria-label": label });
  node.addEventListener("keydown", (event) => {
    const buttons = [...node.querySelectorAll("button")];
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (focused(node)));
    if (at < 0 || !(event.key in MOVES)) return;
    event.preventDefault();
    buttons[MOVES[event.key](at, buttons.length)].focus({ preventScroll: true });
  });
  return {
    node,
    /** @param {HTMLElement[]} cards */
    hold(cards) {
      node.style.setProperty("--cw-cards", String(Math.max(2, cards.length)));
      arrange(node, cards);
    },
  };
}
