// This applies a bet's payouts to the number of ways that each of its lines can occur.

import { DATA } from "./data.js";
import { Fraction, ONE, ZERO } from "./fraction.js";
import { parsePayout, rateText } from "./quantities.js";
import { payoutOf } from "./state.js";

/** @import { Bet } from "./data.js" */
/** @import { State } from "./state.js" */
/** @import { Ways } from "./ways.js" */

/** These are the chances and the expected value of a stake of 1 on one bet. */
export class Odds {
  /**
   * @param {Bet} bet
   * @param {Ways} ways
   * @param {State} state
   */
  constructor(bet, ways, state) {
    this.ways = ways;
    this.commission = state.commission;
    /** This is the return table. Its last row is for the coups that meet no line. */
    this.rows = ways.lines.map((weight, index) => {
      const line = bet.lines.at(index);
      const { pays, words } = line ? payoutOf(line, state) : parsePayout("lose");
      const paysCommission = Boolean(line?.commission) && pays.sign > 0;
      const gain = paysCommission ? pays.times(ONE.minus(state.commission)) : pays;
      const less =
        paysCommission && state.commission.sign ? ` less ${rateText(state.commission)}` : "";
      return { weight, pays, words, less, paysCommission, gain };
    });
    this.ev = this.mean(({ gain }) => gain);
  }

  /**
   * Return the average of a value over the rows, each weighted by its chance.
   * @param {(row: Odds["rows"][number]) => Fraction} worth
   */
  mean(worth) {
    const parts = this.rows.map((row) => worth(row).times(new Fraction(row.weight)));
    return Fraction.sum(parts).over(new Fraction(this.ways.total));
  }

  /** @param {number} sign This is 1 for a win, 0 for a push and -1 for a loss. */
  chance(sign) {
    return this.mean(({ gain }) => (gain.sign === sign ? ONE : ZERO));
  }

  get win() {
    return this.chance(1);
  }

  get push() {
    return this.chance(0);
  }

  get lose() {
    return this.chance(-1);
  }

  get houseEdgeResolved() {
    const resolved = ONE.minus(this.push);
    return resolved.sign ? this.ev.negated().over(resolved) : null;
  }

  get variance() {
    return this.mean(({ gain }) => gain.times(gain)).minus(this.ev.times(this.ev));
  }

  /** Return the payout, free of commission, that would leave no edge if every win paid it. */
  get fairPays() {
    const lost = this.mean(({ gain }) => (gain.sign < 0 ? gain.negated() : ZERO));
    return this.win.sign ? lost.over(this.win) : null;
  }

  get fairCommission() {
    const commissioned = this.mean(({ paysCommission, pays }) => (paysCommission ? pays : ZERO));
    return commissioned.sign ? this.commission.plus(this.ev.over(commissioned)) : null;
  }

  /** Return the paytable in a few words. */
  get payouts() {
    const paid = this.rows.filter(({ words }) => words !== "push" && words !== "lose");
    const meter = paid.some(({ words }) => words.endsWith("meter")) && ` (meter at ${DATA.meter})`;
    return paid.map(({ words, less }) => words + less).join(", ") + (meter || "");
  }
}
