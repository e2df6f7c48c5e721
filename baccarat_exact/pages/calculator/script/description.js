// A shoe is described in the same words as game/shoe_names.py uses, for the CSV file.

import {
  ANY_TEN,
  BY_SUIT,
  cardName,
  DETAIL_WORDS,
  inOneDeck,
  merged,
  RANKS,
  SUITS,
  TEN_RANKS,
  totalOf,
} from "./cards.js";
import { plural } from "./refusal.js";

/** @import { CardCounts } from "./cards.js" */
/** @import { Shoe } from "./shoe.js" */

/** At most this many kinds of card are named in words. More are listed as they would be typed. */
const MAX_NAMED = 4;

/**
 * Return words such as "8 decks less 2 fives and 1 king (413 cards)".
 * @param {Shoe} shoe
 */
export function describe(shoe) {
  if (shoe.infinite) return "infinite decks (dealt with replacement)";
  const held = [...shoe.levels[shoe.detail]];
  const fewestDecks = Math.max(...held.map(([card, count]) => count / inOneDeck(card)));
  const decks = shoe.decks ?? Math.ceil(fewestDecks);
  /** @param {number} sign This is 1 for the cards beyond full decks, and -1 for those missing. */
  const difference = (sign) =>
    grouped(held.map(([card, count]) => [card, sign * (count - decks * inOneDeck(card))]));
  const [gone, added] = [difference(-1), difference(1)];

  const isDecks = shoe.decks || (gone.length <= MAX_NAMED && gone.length < grouped(held).length);
  const missing = merged([...(isDecks ? gone : []), ...shoe.unidentified()]);
  const changes = [
    ...(missing.length ? [`less ${inWords(missing)}`] : []),
    ...(added.length ? [`plus ${inWords(added)}`] : []),
  ];
  const name = `${isDecks ? plural(decks, "deck") : contents(shoe)} ${changes.join(", ")}`.trim();
  const known = shoe.detail < BY_SUIT ? `, by ${DETAIL_WORDS[shoe.detail]}` : "";
  return `${name} (${plural(shoe.size, "card")}${known})`;
}

/** @param {Shoe} shoe */
function contents(shoe) {
  const groups = grouped([...shoe.levels[shoe.detail]]);
  if (groups.length <= MAX_NAMED) return inWords(groups);
  const held = shoe.counts().filter(([, count]) => count);
  return held.map((pair) => pair.join("=")).join(" ");
}

/**
 * Join equal counts of the four suits into their rank, and likewise the four ranks worth ten.
 * @param {CardCounts} counts Any below 1 are left out.
 * @returns {CardCounts}
 */
function grouped(counts) {
  const left = new Map(counts.filter(([, count]) => count > 0));
  for (const whole of [...RANKS, ANY_TEN]) {
    const parts = whole === ANY_TEN ? TEN_RANKS : SUITS.map((suit) => whole + suit);
    const each = left.get(parts[0]);
    if (each && parts.every((part) => left.get(part) === each)) {
      for (const part of parts) left.delete(part);
      left.set(whole, each * parts.length);
    }
  }
  return [...left];
}

/** @param {CardCounts} counts */
function inWords(counts) {
  if (counts.length > MAX_NAMED) {
    const typed = merged(counts).map(([card, count]) => (count > 1 ? `${card}=${count}` : card));
    return `${plural(totalOf(counts), "card")}: ${typed.join(" ")}`;
  }
  const named = merged(counts).map(
    ([card, count]) => `${count.toLocaleString("en")} ${cardName(card, count)}`,
  );
  const last = named.pop();
  return named.length ? `${named.join(", ")} and ${last}` : last;
}
