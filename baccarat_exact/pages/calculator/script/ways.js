// This evaluates the compiled polynomials in whole numbers, and knows no drawing rule.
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
 * @property {bigint[]} lines These weigh each line, and last the coups that meet none.
 * @property {bigint} total
 * @property {bigint} scale This is the weight of one deal.
 */

const STEMS = [0];
for (let term = 1; term < DATA.steps.length; term++) {
  STEMS.push(STEMS[term - 1] + DATA.steps[term]);
}

/**
 * Return a function that counts a bet's ways on this shoe. The bets share the work on their terms.
 * @param {Shoe} shoe It must know ranks or suits if a bet asks about them.
 * @returns {(bet: Bet) => Ways}
 */
export function waysCounter(shoe) {
  // Each level of detail has its own scale, so that bets on values keep to short numbers.
  /** @type {Counter[]} */
  const counters = [];
  return (bet) => {
    counters[bet.detail] ??= new Counter(shoe, scaleFor(shoe, bet.detail));
    return counters[bet.detail].waysOf(bet);
  };
}

/** A counter evaluates polynomials on one shoe, and caches each draw, term and polynomial. */
class Counter {
  /** @type {Fraction[]} */
  factors = Array(DATA.draws.length);
  /** @type {bigint[]} */
  weights = Array(STEMS.length);
  /** @type {bigint[]} */
  values = Array(DATA.polynomials.length);

  /**
   * @param {Shoe} shoe
   * @param {bigint} scale
   */
  constructor(shoe, scale) {
    this.shoe = shoe;
    this.scale = scale;
    /** These are the ways to draw the rest of a deal, by the number of cards already drawn. */
    this.completions = waysToFinish(shoe);
    this.weights[0] = scale;
  }

  /**
   * @param {Bet} bet
   * @returns {Ways}
   */
  waysOf(bet) {
    const lines = bet.lines.map(({ polynomial }) => {
      const groups = DATA.polynomials[polynomial];
      this.values[polynomial] ??= sum(groups.map((group) => this.groupWays(group)));
      return this.values[polynomial];
    });
    const total = this.scale * this.completions[0];
    return { lines: [...lines, total - sum(lines)], total, scale: this.scale };
  }

  /** @param {Group} group */
  groupWays({ cards, coefficient, gaps }) {
    let ways = 0n;
    let term = 0;
    for (const gap of gaps) {
      term += gap;
      ways += this.weights[term] ?? this.weigh(term);
    }
    return BigInt(coefficient) * ways * this.completions[cards];
  }

  /**
   * @param {number} term
   * @returns {bigint}
   */
  weigh(term) {
    const stem = STEMS[term];
    const draw = DATA.lastDraws[term];
    this.factors[draw] ??= factorOf(DATA.draws[draw], this.shoe);
    const { numerator, denominator } = this.factors[draw];
    const ways = (this.weights[stem] ?? this.weigh(stem)) * numerator;
    this.weights[term] = denominator === 1n ? ways : ways / denominator;
    return this.weights[term];
  }
}

/** @param {bigint[]} wholes */
function sum(wholes) {
  return wholes.reduce((total, each) => total + each, 0n);
}

/**
 * Return the ways to draw a card's value, times the chance of its rank and of its suit. Each chance
 * is taken in a pool that still holds the unidentified removals, which averages over them.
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
 * Return a multiple of every divisor of a term. Only pools with unidentified removals add to it.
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
 * Return the ways to draw the rest of a deal, by the number of cards that a term names.
 * @param {Shoe} shoe
 */
function waysToFinish(shoe) {
  const ways = [1n];
  for (let drawn = DATA.longestCoup - 1; drawn >= 0; drawn--) {
    ways.unshift(ways[0] * BigInt(shoe.size - (shoe.infinite ? 0 : drawn)));
  }
  return ways;
}
