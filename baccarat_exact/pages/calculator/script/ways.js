// The compiled polynomials, evaluated in whole numbers. Nothing here knows how a coup is played.
//
// A term is some cards, stored as a shorter term, its stem, and one more draw. Its weight is the
// number of ways to draw those cards in that order. Term 0 has no cards.

import { ANY_TEN, BY_RANK, BY_SUIT, BY_VALUE, kindsOf, SUITS, TEN_RANKS } from "./cards.js";
import { DATA } from "./data.js";
import { Fraction, ZERO } from "./fraction.js";

/** @import { Bet, Draw, Group } from "./data.js" */
/** @import { Shoe } from "./shoe.js" */

/**
 * @typedef {object} Ways
 * @property {bigint[]} lines the weight of each line, and last of the coups that meet none
 * @property {bigint} total
 * @property {bigint} scale the weight of one deal
 */

const STEMS = [0];
for (let term = 1; term < DATA.steps.length; term++) {
  STEMS.push(STEMS[term - 1] + DATA.steps[term]);
}

/**
 * The ways of each of these bets, which the shoe must know enough about.
 * @param {Shoe} shoe
 * @param {Bet[]} bets
 * @returns {Map<Bet, Ways>}
 */
export function countWays(shoe, bets) {
  // Each detail has a scale of its own, so that bets on values keep to short numbers.
  const counters = shoe.levels.map((_, detail) => counter(shoe, scaleFor(shoe, detail)));
  return new Map(bets.map((bet) => [bet, counters[bet.detail](bet)]));
}

/**
 * @param {Shoe} shoe
 * @param {bigint} scale
 * @returns {(bet: Bet) => Ways}
 */
function counter(shoe, scale) {
  const rests = waysToFinish(shoe);
  const total = scale * rests[0];
  /** @type {Fraction[]} */
  const factors = Array(DATA.draws.length);
  /** @type {bigint[]} */
  const weights = Array(STEMS.length);
  /** @type {bigint[]} */
  const values = Array(DATA.polynomials.length);
  weights[0] = scale;

  /** @type {(term: number) => bigint} */
  const weigh = (term) => {
    const [stem, draw] = [STEMS[term], DATA.lastDraws[term]];
    factors[draw] ??= factorOf(DATA.draws[draw], shoe);
    const { numerator, denominator } = factors[draw];
    const ways = (weights[stem] ?? weigh(stem)) * numerator;
    weights[term] = denominator === 1n ? ways : ways / denominator;
    return weights[term];
  };

  /** @param {Group} group */
  const groupWays = ({ cards, coefficient, gaps }) => {
    let [ways, term] = [0n, 0];
    for (const gap of gaps) {
      term += gap;
      ways += weights[term] ?? weigh(term);
    }
    return BigInt(coefficient) * ways * rests[cards];
  };

  return (bet) => {
    const lines = bet.lines.map(({ polynomial }) => {
      values[polynomial] ??= sum(DATA.polynomials[polynomial].map(groupWays));
      return values[polynomial];
    });
    return { lines: [...lines, total - sum(lines)], total, scale };
  };
}

/** @param {bigint[]} wholes */
function sum(wholes) {
  return wholes.reduce((total, each) => total + each, 0n);
}

/**
 * The ways to draw a card's value, times the chance of its rank and of its suit. Each chance is
 * taken in a pool that still holds the unidentified removals, which averages over them.
 * @param {Draw} draw
 * @param {Shoe} shoe
 */
function factorOf({ card, suits, ...before }, shoe) {
  /** @type {(detail: number, kinds: string[], drawn: number) => bigint} */
  const left = (detail, kinds, drawn) =>
    BigInt(shoe.total(detail, kinds) - (shoe.infinite ? 0 : drawn));
  /** @param {string[]} letters */
  const inSuits = (letters) => letters.map((suit) => card + suit);

  let times = left(BY_VALUE, [kindsOf(card)[BY_VALUE]], before.sameValue);
  let over = 1n;
  if (TEN_RANKS.includes(card)) {
    times *= left(BY_RANK, [card], before.sameRank);
    over *= left(BY_RANK, TEN_RANKS, before.rankedTens);
  }
  if (suits) {
    times *= left(BY_SUIT, inSuits([...suits]), before.sameSuits);
    over *= left(BY_SUIT, inSuits(SUITS), before.suitedOfRank);
  }
  // Nothing is drawn from a pool that the term has emptied.
  return over > 0n ? new Fraction(times, over) : ZERO;
}

/**
 * A multiple of all that a term is divided by. A pool that hides nothing cancels by itself.
 * @param {Shoe} shoe
 * @param {number} detail
 */
function scaleFor(shoe, detail) {
  let scale = 1n;
  for (const [card, hidden] of shoe.unidentified(detail)) {
    const pool = hidden + shoe.total(card === ANY_TEN ? BY_VALUE : BY_RANK, [card]);
    for (let drawn = 0; drawn < Math.min(DATA.longestCoup, pool); drawn++) {
      scale *= BigInt(pool - drawn);
    }
  }
  return scale;
}

/**
 * The ways to draw the rest of a deal, by the number of cards that a term names.
 * @param {Shoe} shoe
 */
function waysToFinish(shoe) {
  const ways = [1n];
  for (let drawn = DATA.longestCoup - 1; drawn >= 0; drawn--) {
    ways.unshift(ways[0] * BigInt(shoe.size - (shoe.infinite ? 0 : drawn)));
  }
  return ways;
}
