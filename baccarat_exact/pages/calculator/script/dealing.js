// The keys deal a card at the end of the list, unless an earlier card is being corrected.

import { ANY_TEN, cardName, checkDealtLimit, kindsOf, oneByOne } from "./cards.js";
import { activeCorrection } from "./correction.js";
import { plural } from "./refusal.js";
import { current, enter } from "./store.js";
import { parseTyped } from "./typed.js";

/** @import { CardCounts } from "./cards.js" */
/** @import { TypedCards } from "./typed.js" */

/**
 * A suit key changes only a card that has just been dealt. This holds the list as that card left
 * it, so after a refused card, or any other change to the list, a suit key changes nothing.
 * @type {{ dealt: string[], group: symbol } | undefined}
 */
let justDealt;

/** Return the rank of the card that has just been dealt, if it can take a suit. */
export function rankJustDealt() {
  const card = justDealt?.dealt === current.state.dealt ? justDealt.dealt.at(-1) : undefined;
  return card === ANY_TEN ? undefined : card?.[0];
}

/** @param {string} rank */
export function tapRank(rank) {
  justDealt = undefined;
  const correction = activeCorrection();
  if (correction) return correction.setRank(rank);
  // A tapped card and its suit are undone together.
  const group = Symbol();
  append([rank], group);
  justDealt = { dealt: current.state.dealt, group };
}

/** @param {string} suit */
export function tapSuit(suit) {
  const correction = activeCorrection();
  if (correction) return correction.setSuit(suit);
  if (!justDealt) return;
  const card = rankJustDealt() + suit;
  const dealt = [...justDealt.dealt.slice(0, -1), card];
  enter({ dealt }, `Card ${dealt.length} is ${cardName(card)}.`, { group: justDealt.group });
  justDealt.dealt = dealt;
}

/** @param {string} text */
export function dealTyped(text) {
  justDealt = undefined;
  const [cards, correction] = [cardsOf(parseTyped(text)), activeCorrection()];
  if (correction) return correction.finish(cards);
  if (!cards.length) return;
  append(cards);
  justDealt = { dealt: current.state.dealt, group: Symbol() };
}

/**
 * List typed cards one by one. As in the command, `5=all` takes the fives that the others leave.
 * @param {TypedCards} typed
 */
function cardsOf(typed) {
  const counts = /** @type {CardCounts} */ (typed.filter(([, count]) => count !== "all"));
  const emptied = typed.filter(([, count]) => count === "all").map(([card]) => card);
  for (const card of emptied.sort((one, other) => kindsOf(other).length - kindsOf(one).length)) {
    counts.push([card, current.shoe.remove(counts).mostLeft(card)]);
  }
  return oneByOne(counts);
}

/**
 * @param {string[]} cards
 * @param {symbol} [group]
 */
function append(cards, group) {
  const dealt = [...current.state.dealt, ...cards];
  checkDealtLimit(dealt.length);
  const what = cards.length > 1 ? plural(cards.length, "card") : cardName(cards[0]);
  enter({ dealt }, `Dealt ${what}.`, { group });
}
