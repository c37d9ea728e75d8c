/** @import { Feature, TableParts } from "../table/types.js" */
import { door } from "./door.js";
import { entry } from "./entry.js";
import { invitation } from "./invitation.js";
import { presence } from "./presence.js";
import { searching } from "./searching.js";
import { seating } from "./seating.js";

/**
 * All that a table shows of rooms. The first part with a prompt has its way.
 * @param {TableParts} table
 * @returns {Feature}
 */
export function lobby(table) {
  const parts = [presence, entry, door, searching, seating, invitation].map((part) => part(table));
  return {
    update(state, settled) {
      for (const part of parts) part.update(state, settled);
    },
    prompt: (state) => parts.map((part) => part.prompt?.(state)).find(Boolean) ?? null,
  };
}
