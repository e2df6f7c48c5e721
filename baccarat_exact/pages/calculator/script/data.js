// What the page was made with. page.py and terms.py write it.

/** @import { Tally } from "./cards.js" */

/**
 * @typedef {object} Line
 * @property {string} event
 * @property {string} pays the gain on a stake of 1, before any commission
 * @property {string} words the payout as the command writes it
 * @property {string | null} listed what the command pays without --pays, if that is known
 * @property {string | null} usual what the built-in bet pays, if this is one
 * @property {boolean} commission
 * @property {number} polynomial its place in `polynomials`
 */

/**
 * @typedef {object} Bet
 * @property {string} name
 * @property {string} title
 * @property {number} detail how finely it tells cards apart
 * @property {Line[]} lines
 */

/**
 * One card of a term, and how many cards of each pool that it comes from were drawn before it.
 * @typedef {object} Draw
 * @property {string} card its rank, or "0" for any ten-valued card
 * @property {string} suits those that it may have, or "" for any
 * @property {number} sameValue
 * @property {number} sameRank
 * @property {number} rankedTens
 * @property {number} sameSuits
 * @property {number} suitedOfRank
 */

/**
 * The terms of a polynomial that have the same number of cards and the same coefficient.
 * @typedef {object} Group
 * @property {number} cards
 * @property {number} coefficient
 * @property {number[]} gaps from each term's number to the next one's, starting at 0
 */

/**
 * @typedef {object} Data
 * @property {string} version
 * @property {string} rules their name
 * @property {number} longestCoup
 * @property {string} decks "" unless the shoe is full decks
 * @property {Tally} counts
 * @property {Tally} unidentified
 * @property {string} commission
 * @property {string} meter "" unless a bet is progressive
 * @property {Bet[]} bets
 * @property {string[]} leftOut the bets that were too large
 * @property {[flag: string, file: string][]} files those that the command needs
 * @property {string[]} listed the bets that `--bet all` stands for
 * @property {Draw[]} draws
 * @property {number[]} steps for each term, how far past the previous term's stem its own lies
 * @property {number[]} lastDraws for each term, the draw that follows its stem
 * @property {Group[][]} polynomials
 */

/** @type {Data} */
export const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
