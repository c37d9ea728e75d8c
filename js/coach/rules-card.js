/** @import { Feature, Rules, TableParts, TableState } from "../table/types.js" */
/** @import { Line } from "./wording.js" */
import { createChoices } from "../common/choices.js";
import { button, h } from "../common/dom.js";
import { glossary, pegging, show, steps } from "./wording.js";

/**
 * @param {string} title
 * @param {Line[]} lines
 * @param {string} className
 */
function section(title, lines, className) {
  const items = lines.map(([what, says, house]) =>
    h(
      "div",
      {},
      h("dt", {}, what, house && h("span", { class: "cw-house" }, "house")),
      h("dd", {}, says),
    ),
  );
  return h(
    "div",
    {},
    title && h("div", { class: "cw-subtitle" }, title),
    h("dl", { class: className }, ...items),
  );
}

/**
 * @param {Rules} rules
 * @param {number[]} skunkLines
 */
function rulesCard(rules, skunkLines) {
  const card = h(
    "div",
    { class: "cw-rules-card" },
    section("A deal", steps(rules), "cw-terms cw-steps"),
    section("Points in pegging", pegging(rules), "cw-prices"),
    section("Points in the show", show(rules), "cw-prices"),
  );
  const words = section("", glossary(rules, skunkLines), "cw-terms cw-glossary");
  const turnTo = (/** @type {string} */ page) => {
    card.hidden = page !== "rules";
    words.hidden = page === "rules";
  };
  const pages = createChoices(
    "Show",
    [
      ["rules", "Rules"],
      ["words", "Glossary"],
    ],
    turnTo,
  );
  pages.node.classList.add("cw-pages");
  pages.node.firstElementChild?.classList.add("cw-unseen");
  pages.choose("rules");
  turnTo("rules");
  return h("div", { class: "cw-stack" }, pages.node, card, words);
}

/**
 * The rules in force, at any table that knows them.
 * @param {TableParts} table
 * @returns {Feature}
 */
export function rulesButton({ surface, slots, state }) {
  function open() {
    const { rules, skunk_lines = [] } = state();
    if (rules) surface.sheets.open("Rules", rulesCard(rules, skunk_lines), { wide: true });
  }
  const node = button("Rules", open, "cw-quiet");
  slots.tools.append(node);
  return {
    update(/** @type {TableState} */ { rules }) {
      node.hidden = !rules?.nobs;
    },
  };
}
