/** @import { Feature, TableParts, TableState } from "../table/types.js" */
/** @import { Kind, Saved, Standing } from "./types.js" */
import { button, h, setText } from "../common/dom.js";
import { base64Of, saveFile } from "./files.js";
import { createLibrary } from "./library.js";
import { counted } from "./parts.js";
import { createRecord } from "./record.js";
import { createRows } from "./rows.js";

/** @typedef {TableState & Standing & { saved?: Saved }} SavedState */

const ON_START_SCREEN = 3;

/**
 * Saved matches and your record on the start screen, and Download at the result.
 * @param {TableParts} table
 * @returns {Feature}
 */
export function savedMatches({ surface, slots, send, state, choices }) {
  const saved = () => /** @type {SavedState} */ (state()).saved;
  // Every view hears the answer to a download, and only the one that asked should save it.
  let ticket = "";
  /** @type {((state: SavedState) => void) | null} */
  let drawSheet = null;

  /** @param {string} what @param {object} details */
  const ask = (what, details) => void send({ type: "saved", do: what, ...details });
  /** @type {Parameters<typeof createLibrary>[0]} */
  const actions = {
    list: (kind, page) => ask("list", { kind, page }),
    open: (kind, name) => ask("open", { kind, name }),
    remove: (kind, name) => ask("delete", { kind, name }),
    download,
    async file(file) {
      const base64 = await base64Of(file, saved()?.max_size ?? 0);
      ask("file", { name: file.name, base64, level: choices().level });
    },
  };

  /** @param {string} [name] A finished match's; without one, the match on the table. */
  function download(name) {
    ticket = Math.random().toString(36).slice(2);
    send({ type: "download", name, ticket });
  }

  /**
   * @param {string} title
   * @param {Node} content
   * @param {(state: SavedState) => void} draw
   * @param {boolean} wide
   */
  function openSheet(title, content, draw, wide) {
    surface.sheets.open(title, content, { wide, onClose });
    drawSheet = draw;
    draw(state());
  }

  function onClose() {
    drawSheet = null;
  }

  function openLibrary() {
    const latest = saved()?.latest;
    /** @type {Kind} */
    const first = latest?.total || latest?.problems.length ? "unfinished" : "finished";
    const library = createLibrary(actions, first);
    openSheet("Saved matches", library.node, (now) => library.draw(now.saved?.list), false);
  }

  function openRecord() {
    const record = createRecord(send, () => /** @type {SavedState} */ (state()));
    openSheet("Your record", record.node, record.draw, true);
    record.read();
  }

  const node = h("div", { class: "cw-saved cw-box", tabindex: -1, hidden: "" });
  const title = h("div", { class: "cw-heading" });
  const rows = createRows(actions, node);
  const note = h("div", { class: "cw-problem" });
  const all = button("Saved matches", openLibrary, "cw-quiet");
  const doors = h(
    "div",
    { class: "cw-actions" },
    all,
    button("Your record", openRecord, "cw-quiet"),
  );
  node.append(title, rows.node, note, doors);
  slots.aside.append(node);

  const take = button("Download", () => download());
  slots.result.append(take);

  return {
    update(/** @type {SavedState} */ now) {
      const { latest, download: file } = now.saved ?? {};
      take.hidden = !now.saved || Boolean(now.practice);
      if (file && file.ticket === ticket) {
        ticket = "";
        saveFile(file.name, file.text);
      }
      node.hidden = !latest;
      rows.draw(latest?.entries.slice(0, ON_START_SCREEN) ?? []);
      if (!latest) return void (drawSheet && surface.sheets.close());
      const { total, problems } = latest;
      node.dataset.waiting = String(total > 0);
      setText(title, total ? "Resume a match" : "Your matches");
      note.hidden = !problems.length;
      setText(note, `${counted(problems.length, "file")} could not be read: see Saved matches.`);
      drawSheet?.(now);
    },
  };
}
