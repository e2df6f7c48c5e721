// All that a visitor has entered.

import { DATA } from "./data.js";
import { Fraction } from "./fraction.js";
import { parsePayout } from "./quantities.js";
import { Refusal, some } from "./refusal.js";
import { Shoe } from "./shoe.js";

/** @import { Tally } from "./cards.js" */
/** @import { Bet, Line } from "./data.js" */
/** @import { Payout } from "./quantities.js" */

/**
 * @typedef {object} State
 * @property {string} decks "" for a shoe of other counts
 * @property {Tally} counts those other counts
 * @property {Tally} unidentified the cards that are gone from them, with no rank or suit noted
 * @property {Map<string, number>} edits how many of each card were put in or, below 0, taken out
 * @property {string[]} dealt
 * @property {Fraction} commission
 * @property {Map<Line, Payout>} pays the payouts that were changed
 * @property {Bet[]} charted
 */

export const MAX_CHARTED = 6;
export const HAS_COMMISSION = DATA.bets.some((bet) => bet.lines.some((line) => line.commission));

/** @type {State} */
export const AS_MADE = {
  decks: DATA.decks,
  counts: DATA.counts,
  unidentified: DATA.unidentified,
  edits: new Map(),
  dealt: [],
  commission: Fraction.of(DATA.commission),
  pays: new Map(),
  charted: DATA.bets.slice(0, 3),
};

/**
 * @param {Line} line
 * @param {State} state
 * @returns {Payout}
 */
export function payoutOf(line, state) {
  return state.pays.get(line) ?? { pays: Fraction.of(line.pays), words: line.words };
}

/**
 * The changed payouts once a line pays this.
 * @param {State} state
 * @param {Line} line
 * @param {string} text
 */
export function paying(state, line, text) {
  const pays = new Map(state.pays);
  // The line's own words may name a meter, which the page cannot read.
  const payout = text.trim() === line.words ? undefined : parsePayout(text);
  if (payout && payout.words !== line.words) pays.set(line, payout);
  else pays.delete(line);
  return pays;
}

/** @param {State} state */
export function isEdited(state) {
  return [...state.edits.values()].some(Boolean);
}

/**
 * @param {State} state
 * @param {number} sign 1 for the cards that were put in, and -1 for those taken out
 * @returns {Tally}
 */
export function edited(state, sign) {
  const edits = [...state.edits].filter(([, change]) => Math.sign(change) === sign);
  return edits.map(([card, change]) => [card, Math.abs(change)]);
}

/**
 * The shoe after the first so many of the cards dealt. An impossible one is refused.
 * @param {State} state
 */
export function shoeOf(state, cards = state.dealt.length) {
  const start = state.decks ? Shoe.ofDecks(state.decks) : Shoe.ofCounts(state.counts);
  const shoe = start
    .add(edited(state, 1))
    .remove([...(state.decks ? [] : state.unidentified), ...edited(state, -1)])
    .remove(state.dealt.slice(0, cards).map((card) => [card, 1]));
  if (shoe.size < DATA.longestCoup) {
    throw new Refusal(
      `That would leave ${some(shoe.size, "card")}, but a coup can take ${DATA.longestCoup}. ` +
        "Start a new shoe.",
    );
  }
  return shoe;
}
