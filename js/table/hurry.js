/**
 * While the table is moving, a tap or a key takes it to its next rest and does nothing else.
 * A tab that is hidden or shown again catches up too.
 * @param {HTMLElement} root
 * @param {() => boolean} busy
 * @param {() => void} hurry
 * @returns {() => void} The clean-up.
 */
export function hurryOnTap(root, busy, hurry) {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  // The click comes after the press, by when the table is at rest and would take it as a move.
  let pressedToHurry = false;

  /** @param {Event} event */
  const onTable = ({ target }) =>
    target instanceof Element && !target.closest(".cw-tools, .cw-veil, .cw-banner");

  root.addEventListener(
    "pointerdown",
    (event) => {
      pressedToHurry = busy() && onTable(event);
      if (pressedToHurry) hurry();
    },
    options,
  );
  root.addEventListener(
    "click",
    (event) => {
      const pressed = pressedToHurry && event.detail > 0;
      pressedToHurry = false;
      if (!pressed && !(busy() && onTable(event))) return;
      event.stopPropagation();
      hurry();
    },
    options,
  );
  root.addEventListener(
    "keydown",
    (event) => {
      const pressing = (event.key === " " || event.key === "Enter") && !event.shiftKey;
      if (!pressing || !busy() || !onTable(event)) return;
      event.preventDefault();
      hurry();
    },
    options,
  );
  document.addEventListener("visibilitychange", hurry, options);
  return () => listening.abort();
}
