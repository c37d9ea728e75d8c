/** @import { Rules } from "../table/types.js" */
// The words of the rules card and the glossary, for the rules in force. The engine applies them.

/**
 * @typedef {[what: string, worth: string, house?: boolean]} Line `house`: not the standard rule
 */

/**
 * The steps of a deal, in order.
 * @param {Rules} rules
 * @returns {Line[]}
 */
export function steps(rules) {
  const early = rules.starter_before_discard;
  const heels = rules.heels
    ? ` A jack gives the dealer ${rules.heels}.`
    : " A jack scores nothing.";
  /** @type {Line} */
  const starter = [
    "Starter",
    `One card is turned up${early ? " before you throw" : ""}.${heels}`,
    early || rules.heels !== 2,
  ];
  /** @type {Line} */
  const discard = ["Throw", "Keep four of your six cards. The other two go in the dealer’s crib."];
  return [
    ...(early ? [starter, discard] : [discard, starter]),
    ["Pegging", "The pone leads. Take turns to lay a card, never taking the count past 31."],
    ["Show", "With the starter, count the pone’s hand, the dealer’s hand, then the crib."],
    ["Win", `The first to reach ${rules.target} wins at once.`],
  ];
}

/**
 * @param {Rules} rules
 * @returns {Line[]}
 */
export function pegging(rules) {
  return [
    ["Making the count 15", "2"],
    ["Making the count 31", "2"],
    ["Pair, three or four of a kind", "2, 6, 12"],
    ["Run of three or more, in any order", "1 a card"],
    ["Go or last card, short of 31", String(rules.go_point), rules.go_point !== 1],
  ];
}

/**
 * @param {Rules} rules
 * @returns {Line[]}
 */
export function show(rules) {
  const loose = rules.four_card_crib_flush;
  const dealt = rules.nobs === "dealer_dealt";
  return [
    ["Each fifteen", "2"],
    ["Each pair", "2"],
    ["Each run of three or more", "1 a card"],
    ["Flush in a hand; with the starter", "4; 5"],
    loose ? ["Flush in the crib; with the starter", "4; 5", true] : ["Crib flush, all five", "5"],
    [dealt ? "Nobs, if dealt to the dealer" : "Nobs: jack of the starter’s suit", "1", dealt],
  ];
}

/**
 * @param {Rules} rules
 * @param {number[]} skunkLines
 * @returns {Line[]}
 */
export function glossary(rules, skunkLines) {
  const [skunk, double] = skunkLines;
  const nobs =
    rules.nobs === "dealer_dealt"
      ? "Also “nibs”. The jack of the starter’s suit among the dealer’s six cards, kept or thrown."
      : "The jack of the starter’s suit, in a hand or the crib.";
  const go = rules.go_point ? "The last card laid then scores 1." : "It scores nothing here.";
  return [
    ["Balk", "To throw cards that are unlikely to score in the opponent’s crib."],
    ["Count", "The running total in pegging. An ace adds 1; a jack, queen or king adds 10."],
    ["Crib", "Four cards, two from each player, that the dealer scores as a second hand."],
    ["Dealer", "The player who owns the crib. The players take turns."],
    ["Fifteen", "Cards that add up to exactly 15."],
    ["Flush", "A hand all of one suit. Suits never matter in pegging."],
    ["Go", `What you say when every card you hold would pass 31. ${go}`],
    ["Heels", `A jack turned up as the starter: ${rules.heels || "nothing"} for the dealer.`],
    ["Lead", "The first card of a count."],
    ["Nobs", nobs],
    ["Pair", "Two cards of one rank. A jack and a queen are not a pair."],
    ["Peg", "To score, by moving a peg. Pegging is the part of a deal in which cards are laid."],
    ["Pone", "The player who did not deal. The pone leads, and counts first."],
    ["Run", "Three or more ranks in a row, of any suits. The ace is always low."],
    ["Show", "The counting of both hands and the crib, after the pegging."],
    [
      "Skunk",
      skunk
        ? `Losing with ${skunk} or less. With ${double} or less it is a double skunk.`
        : "A heavy loss, counted only in a game to 121.",
    ],
    ["Starter", "The card turned up from the deck. It belongs to both hands and the crib."],
    ["Ten-card", "A 10, jack, queen or king."],
    ["Throw", "The two cards that you give to the crib. Also called the discard."],
  ];
}
