/** @import { Feature, TableParts } from "../table/types.js" */
import { hints } from "./hints.js";
import { reviewButton } from "./review-button.js";
import { rulesButton } from "./rules-card.js";

/**
 * Hints and the tutor, the rules card, and the review.
 * @param {TableParts} table
 * @returns {Feature}
 */
export function coach(table) {
  const parts = [hints(table), rulesButton(table), reviewButton(table)];
  return {
    update(state, settled) {
      for (const part of parts) part.update(state, settled);
    },
    destroy() {
      for (const part of parts) part.destroy?.();
    },
  };
}
