// The state is everything that a visitor has entered.

import { DATA } from "./data.js";
import { Fraction } from "./fraction.js";
import { parsePayout } from "./quantities.js";
import { plural, Refusal } from "./refusal.js";
import { Shoe } from "./shoe.js";

/** @import { CardCounts } from "./cards.js" */
/** @import { Bet, Line } from "./data.js" */
/** @import { Payout } from "./quantities.js" */

/**
 * @typedef {object} State
 * @property {string} decks This is "" for a custom shoe.
 * @property {CardCounts} counts These are the counts of a custom shoe.
 * @property {CardCounts} unidentified These cards are gone from it, with no rank or suit noted.
 * @property {Map<string, number>} edits So many of each card were put in or, below 0, taken out.
 * @property {string[]} dealt
 * @property {Fraction} commission
 * @property {Map<Line, Payout>} pays These are the payouts that were changed.
 * @property {Bet[]} charted
 */

export const MAX_CHARTED = 6;
export const HAS_COMMISSION = DATA.bets.some((bet) => bet.lines.some((line) => line.commission));

/** These two edges are close enough to share a scale, which a third bet's would flatten. */
const BANKER_AND_PLAYER = DATA.bets.filter(({ name }) => name === "banker" || name === "player");

/** @type {State} */
export const DEFAULT_STATE = {
  decks: DATA.decks,
  counts: DATA.counts,
  unidentified: DATA.unidentified,
  edits: new Map(),
  dealt: [],
  commission: Fraction.of(DATA.commission),
  pays: new Map(),
  charted: BANKER_AND_PLAYER.length ? BANKER_AND_PLAYER : DATA.bets.slice(0, 1),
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
 * Return the changed payouts, with this text as one line's payout.
 * @param {State} state
 * @param {Line} line
 * @param {string} text
 */
export function withPayout(state, line, text) {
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

/** @param {string} decks */
export function decksName(decks) {
  if (!decks) return "Custom shoe";
  return decks === "inf" ? "Infinite decks" : plural(Number(decks), "deck");
}

/** @param {State} state */
export function shoeName(state) {
  return decksName(state.decks) + (isEdited(state) ? ", edited" : "");
}

/**
 * Return the cards that edits of the counts have put in or taken out.
 * @param {State} state
 * @param {number} sign This is 1 for the cards that were put in, and -1 for those taken out.
 * @returns {CardCounts}
 */
export function edited(state, sign) {
  const edits = [...state.edits].filter(([, change]) => Math.sign(change) === sign);
  return edits.map(([card, change]) => [card, Math.abs(change)]);
}

/**
 * Return the shoe as it was before any edit or card.
 * @param {State} state
 */
export function startingShoe(state) {
  return state.decks ? Shoe.ofDecks(state.decks) : Shoe.ofCounts(state.counts);
}

/**
 * Return all the cards that have left the starting shoe.
 * @param {State} state
 * @returns {CardCounts}
 */
export function removals(state) {
  /** @type {CardCounts} */
  const dealt = state.dealt.map((card) => [card, 1]);
  return [...(state.decks ? [] : state.unidentified), ...edited(state, -1), ...dealt];
}

/**
 * Return the shoe that is left after the cards dealt, or refuse an impossible one.
 * @param {State} state
 */
export function shoeOf(state) {
  const shoe = startingShoe(state).add(edited(state, 1)).remove(removals(state));
  if (shoe.size < DATA.longestCoup) {
    throw new Refusal(
      `That would leave ${plural(shoe.size, "card")}, but a coup can take ${DATA.longestCoup}. ` +
        "Start a new shoe.",
    );
  }
  return shoe;
}
