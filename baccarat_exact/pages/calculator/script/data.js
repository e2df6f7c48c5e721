// This describes the data that the page was made with. page.py and terms.py write it.

/** @import { CardCounts } from "./cards.js" */

/**
 * @typedef {object} Line
 * @property {string} event
 * @property {string} pays This is the gain on a stake of 1, before any commission.
 * @property {string} words This is the payout as the command writes it.
 * @property {string | null} listed The command pays this without --pays, if it knows the bet.
 * @property {string | null} builtIn The built-in bet pays this, if the bet is one.
 * @property {boolean} commission
 * @property {number} polynomial This is an index into `polynomials`.
 */

/**
 * @typedef {object} Bet
 * @property {string} name
 * @property {string} title
 * @property {string} checksum This identifies its lines, and is "" if they are the built-in ones.
 * @property {boolean} hasBuiltInName
 * @property {number} detail This says whether it needs values, ranks or suits.
 * @property {Line[]} lines
 */

/**
 * A draw is one card of a term, with how many cards of each of its pools were drawn before it.
 * @typedef {object} Draw
 * @property {string} card This is its rank, or "0" for any ten-valued card.
 * @property {string} suits It may have any of these suits, or any at all if this is "".
 * @property {number} sameValue
 * @property {number} sameRank
 * @property {number} rankedTens
 * @property {number} sameSuits
 * @property {number} suitedOfRank
 */

/**
 * A group holds a polynomial's terms that have the same number of cards and the same coefficient.
 * @typedef {object} Group
 * @property {number} cards
 * @property {number} coefficient
 * @property {number[]} gaps Each leads from one term's index to the next, starting at 0.
 */

/**
 * @typedef {object} Data
 * @property {string} version
 * @property {string} rules This is the name of the drawing rules.
 * @property {number} longestCoup
 * @property {string} decks This is "" unless the shoe is full decks.
 * @property {CardCounts} counts
 * @property {CardCounts} unidentified
 * @property {string} commission
 * @property {string} meter This is "" unless a bet is progressive.
 * @property {Bet[]} bets
 * @property {string[]} leftOut These bets were too large for the page.
 * @property {[flag: string, file: string][]} files The copied command must name these.
 * @property {string[]} listed These are the bets that `--bet all` stands for.
 * @property {Draw[]} draws
 * @property {number[]} steps Each says how far a term's stem lies past that of the term before.
 * @property {number[]} lastDraws Each is the draw that a term adds to its stem.
 * @property {Group[][]} polynomials
 */

/** @type {Data} */
export const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
