// A snapshot holds a state, its shoe and its odds. A bet's odds are computed when first needed.

import { DATA } from "./data.js";
import { fragmentOf } from "./link.js";
import { Odds } from "./odds.js";
import { plural } from "./refusal.js";
import { shoeOf } from "./state.js";
import { verdictOn } from "./verdict.js";
import { waysCounter } from "./ways.js";

/** @import { Bet } from "./data.js" */
/** @import { State } from "./state.js" */

export class Snapshot {
  /** @type {Map<Bet, Odds>} */
  #odds = new Map();
  #countWays;

  /** @param {State} state It is refused if its shoe is impossible. */
  constructor(state) {
    this.state = state;
    this.shoe = shoeOf(state);
    this.fragment = fragmentOf(state);
    /** These bets have odds. The others need ranks or suits that the shoe does not know. */
    this.bets = DATA.bets.filter((bet) => bet.detail <= this.shoe.detail);
    this.#countWays = waysCounter(this.shoe);
  }

  /** @param {Bet} bet This must be one of `bets`. */
  oddsOf(bet) {
    const odds = this.#odds.get(bet) ?? new Odds(bet, this.#countWays(bet), this.state);
    this.#odds.set(bet, odds);
    return odds;
  }

  get allOdds() {
    return new Map(this.bets.map((bet) => [bet, this.oddsOf(bet)]));
  }

  get verdict() {
    return verdictOn(this.allOdds);
  }

  get cardsLeft() {
    return this.shoe.infinite ? "Infinite shoe" : `${plural(this.shoe.size, "card")} left`;
  }
}
