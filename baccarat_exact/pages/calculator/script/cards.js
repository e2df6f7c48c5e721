// A card is held as its label, as far as it is known: "9H", "K", or "0" for any ten-valued card.

import { plural, quoted, Refusal } from "./refusal.js";

/** @typedef {[card: string, count: number][]} CardCounts */

/** A level of detail says whether cards are told apart by value, by rank or by suit. */
export const [BY_VALUE, BY_RANK, BY_SUIT] = [0, 1, 2];
export const DETAIL_WORDS = ["value", "rank", "suit"];

export const ANY_TEN = "0";
export const RANKS = [..."A23456789TJQK"];
export const TEN_RANKS = RANKS.slice(9);
export const SUITS = [..."SHDC"];

/** These are the kinds of card at each level of detail. */
export const KINDS = [
  [...RANKS.slice(0, 9), ANY_TEN],
  RANKS,
  RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit)),
];

const MAX_DEALT = 10_000;

const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SUIT_NAMES = ["spades", "hearts", "diamonds", "clubs"];
const SUIT_SIGNS = ["♠", "♥", "♦", "♣"];
const HOLLOW_SIGNS = ["♤", "♡", "♢", "♧"];

/** This gives the card for every way to write one, in lower case and with no "of". */
const SPELLINGS = new Map(
  [ANY_TEN, "zero", "zeros", "10/j/q/k", "t/j/q/k"].map((word) => [word, ANY_TEN]),
);
RANKS.forEach((rank, index) => {
  const [letter, number, name] = [rank.toLowerCase(), String(index + 1), RANK_NAMES[index]];
  const singulars = [letter, number, number.padStart(2, "0"), name];
  const plurals = [`${letter}’s`, `${number}’s`, `${name}s`, `${name}es`];
  for (const word of [...singulars, ...plurals, ...(rank === "2" ? ["deuce", "deuces"] : [])]) {
    SPELLINGS.set(word, rank);
    SUITS.forEach((suit, place) => {
      const names = [SUIT_NAMES[place], SUIT_NAMES[place].slice(0, -1)];
      for (const sign of [suit.toLowerCase(), SUIT_SIGNS[place], HOLLOW_SIGNS[place], ...names]) {
        SPELLINGS.set(word + sign, rank + suit).set(sign + word, rank + suit);
      }
    });
  }
});

/**
 * Return the text with plain letters, spaces and hyphens, and with each card's name as one word.
 * @param {string} text
 */
export function tidied(text) {
  return text
    .replace(/[\p{L}\p{Nd}]/gu, (character) => character.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .trim()
    .replaceAll("–", "-")
    .replace(/(?<=\w)'s\b/gi, "’s")
    .replace(/ of /gi, "_of_");
}

/**
 * Split `5 K 9h=2` into labels, each with the text after its `=` or `:` if it has one.
 * @param {string} text
 * @returns {[label: string, count?: string][]}
 */
export function splitTokens(text) {
  const token = /([^=\s,;|[\](){}"'-]+|(?==))(?:=(-?[^\s,;|[\](){}"'-]*))?/g;
  const matches = [
    ...tidied(text)
      .replace(/ ?[=:] ?/g, "=")
      .matchAll(token),
  ];
  return matches.map(([whole, label, count]) =>
    count === undefined ? [label] : [label || whole, count],
  );
}

/**
 * Return the card that a single word names, if it names one.
 * @param {string} word
 */
export function cardNamed(word) {
  return SPELLINGS.get(word.toLowerCase().replace(/\ufe0e|\ufe0f|_of_|\.0+$/g, ""));
}

/** @param {string} word */
export function parseCard(word) {
  const card = cardNamed(word);
  if (card) return card;
  throw new Refusal(
    `${quoted(word)} is an unknown card. Write cards like A, 7, 10, K or 9h, with spaces between.`,
  );
}

/** @param {CardCounts} counts */
export function totalOf(counts) {
  return counts.reduce((total, [, count]) => total + count, 0);
}

/**
 * Add up the counts of each card, and sort the cards from the ace to "any ten".
 * @param {CardCounts} counts
 * @returns {CardCounts}
 */
export function merged(counts) {
  const totals = new Map();
  for (const [card, count] of counts) totals.set(card, (totals.get(card) ?? 0) + count);
  const order = [...RANKS, ANY_TEN];
  return [...totals].sort(
    ([one], [other]) =>
      order.indexOf(one[0]) - order.indexOf(other[0]) || one.localeCompare(other, "en"),
  );
}

/**
 * Return each card as many times as its count.
 * @param {CardCounts} counts
 * @returns {string[]}
 */
export function oneByOne(counts) {
  checkDealtLimit(totalOf(counts));
  return counts.flatMap(([card, count]) => Array(count).fill(card));
}

/** @param {number} cards This many are dealt. */
export function checkDealtLimit(cards) {
  if (cards > MAX_DEALT) {
    throw new Refusal(`The page follows up to ${plural(MAX_DEALT, "card")} a shoe. Deal fewer.`);
  }
}

/**
 * Return the kinds that a card belongs to: its value, and its rank and suit if they are known.
 * @param {string} card
 */
export function kindsOf(card) {
  if (card === ANY_TEN) return [card];
  const rank = card[0];
  const value = TEN_RANKS.includes(rank) ? ANY_TEN : rank;
  return card === rank ? [value, rank] : [value, rank, card];
}

/**
 * Return how many cards of a kind one deck holds.
 * @param {string} kind
 */
export function inOneDeck(kind) {
  if (kind === ANY_TEN) return TEN_RANKS.length * SUITS.length;
  return kind[1] ? 1 : SUITS.length;
}

/**
 * Return a card as it is printed, such as "10♥".
 * @param {string} card
 */
export function cardFace(card) {
  if (card === ANY_TEN) return "Any ten";
  return card[0].replace("T", "10") + (card[1] ? suitSign(card[1]) : "");
}

/** @param {string} suit */
export function suitSign(suit) {
  // The variation selector keeps a phone from drawing an emoji.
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
 * Return a card's name, such as "six", "sixes" or "ten of hearts".
 * @param {string} card
 */
export function cardName(card, count = 1) {
  const name = card === ANY_TEN ? "ten-valued card" : RANK_NAMES[RANKS.indexOf(card[0])];
  const names = name === "six" ? "sixes" : `${name}s`;
  return (count === 1 ? name : names) + (card[1] ? ` of ${suitName(card[1])}` : "");
}
