// A card is its label, as far as it is known: "9H", "K", or "0" for any ten-valued card.

import { parseCount } from "./quantities.js";
import { quoted, Refusal, some } from "./refusal.js";

/** @typedef {[card: string, count: number][]} Tally */

/** How finely cards are told apart. */
export const [BY_VALUE, BY_RANK, BY_SUIT] = [0, 1, 2];
export const DETAIL_WORDS = ["value", "rank", "suit"];

export const ANY_TEN = "0";
export const RANKS = [..."A23456789TJQK"];
export const TEN_RANKS = RANKS.slice(9);
export const SUITS = [..."SHDC"];

/** The kinds of card at each level of detail. */
export const KINDS = [
  [...RANKS.slice(0, 9), ANY_TEN],
  RANKS,
  RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit)),
];

const MAX_DEALT = 10_000;

export const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(
  " ",
);
const SUIT_NAMES = ["spades", "hearts", "diamonds", "clubs"];
const SUIT_SIGNS = ["♠", "♥", "♦", "♣"];
const HOLLOW_SIGNS = ["♤", "♡", "♢", "♧"];

/** Every way to write a card, in lower case. */
const SPELLINGS = new Map([[ANY_TEN, ANY_TEN]]);
RANKS.forEach((rank, index) => {
  for (const short of [rank.toLowerCase(), String(index + 1)]) {
    SPELLINGS.set(short, rank);
    SUITS.forEach((suit, place) => {
      for (const sign of [suit.toLowerCase(), SUIT_SIGNS[place], HOLLOW_SIGNS[place]]) {
        SPELLINGS.set(short + sign, rank + suit).set(sign + short, rank + suit);
      }
      for (const word of [short, RANK_NAMES[index]]) {
        SPELLINGS.set(`${word} of ${SUIT_NAMES[place]}`, rank + suit);
      }
    });
  }
  SPELLINGS.set(RANK_NAMES[index], rank);
});

/**
 * Read a list such as `5, K 9h 0`, where `5=12` or `5:12` is twelve fives.
 * @param {string} text
 * @returns {Tally}
 */
export function parseTally(text) {
  const list = tidied(text).replace(/ ?[=:] ?/g, "=");
  return tokensIn(list).map(parseCounted);
}

/** @param {string} text */
export function tidied(text) {
  return text
    .normalize("NFKC")
    .replace(/\ufe0e|\ufe0f/g, "")
    .replace(/\s+/g, " ");
}

/**
 * A card such as "ace of clubs" is one token.
 * @param {string} list
 * @returns {string[]}
 */
export function tokensIn(list) {
  return list.match(/(?: of |[^ ,;|[\](){}"'–-])+/gi) ?? [];
}

/** @param {string} token */
export function cardNamed(token) {
  return SPELLINGS.get(token.toLowerCase());
}

/**
 * @param {string} token such as 9h or 5=12
 * @returns {Tally[number]}
 */
function parseCounted(token) {
  const [word, ...count] = token.split("=");
  const card = cardNamed(word);
  if (!card) {
    throw new Refusal(
      `${quoted(token)} is not a card. Write cards like A, 7, 10, K or 9h, with spaces between.`,
    );
  }
  return [card, count.length ? parseCount(count.join("=")) : 1];
}

/**
 * @param {Tally} tally
 * @returns {string[]}
 */
export function oneByOne(tally) {
  requireFew(tally.reduce((total, [, count]) => total + count, 0));
  return tally.flatMap(([card, count]) => Array(count).fill(card));
}

/** @param {number} cards how many are dealt */
export function requireFew(cards) {
  if (cards > MAX_DEALT) {
    throw new Refusal(`The page follows up to ${some(MAX_DEALT, "card")} a shoe.`);
  }
}

/**
 * The kinds that a card counts among: its value, then its rank and itself as far as known.
 * @param {string} card
 */
export function kindsOf(card) {
  if (card === ANY_TEN) return [card];
  const rank = card[0];
  const value = TEN_RANKS.includes(rank) ? ANY_TEN : rank;
  return card === rank ? [value, rank] : [value, rank, card];
}

/**
 * As printed on a card, such as "10♥".
 * @param {string} card
 */
export function cardFace(card) {
  if (card === ANY_TEN) return "Any ten";
  return card[0].replace("T", "10") + (card[1] ? suitSign(card[1]) : "");
}

/** @param {string} suit */
export function suitSign(suit) {
  // The selector keeps a phone from drawing an emoji.
  return `${SUIT_SIGNS[SUITS.indexOf(suit)]}\ufe0e`;
}

/** @param {string} suit */
export function suitName(suit) {
  return SUIT_NAMES[SUITS.indexOf(suit)];
}

/** @param {string} suit */
export function isRed(suit) {
  return suit === "H" || suit === "D";
}

/**
 * As spoken, such as "six", "sixes" or "ten of hearts".
 * @param {string} card
 */
export function cardName(card, count = 1) {
  const name = card === ANY_TEN ? "ten-valued card" : RANK_NAMES[RANKS.indexOf(card[0])];
  const plural = name === "six" ? "sixes" : `${name}s`;
  return (count === 1 ? name : plural) + (card[1] ? ` of ${suitName(card[1])}` : "");
}
