// What the keys do to the cards dealt: add one at the end, or mend one that was picked.

import { ANY_TEN, cardName, oneByOne, requireFew } from "./cards.js";
import { parseTyped } from "./doubts.js";
import { some } from "./refusal.js";
import { enter, scene } from "./store.js";

/** @import { Scene } from "./store.js" */

/**
 * The card in hand, and how it came there. Once the scene has moved on, it is the last card.
 * @type {{ scene: Scene, place: number, how: "picked" | "tapped" | "typed" } | undefined}
 */
let held;

function inHand() {
  return held?.scene === scene ? held : { place: scene.state.dealt.length - 1, how: "typed" };
}

/** @param {number | undefined} place that of a card to mend, or none to go on dealing */
export function pick(place) {
  held = place === undefined ? undefined : { scene, place, how: "picked" };
}

/** The place of the card that is picked. */
export function picked() {
  const { place, how } = inHand();
  return how === "picked" ? place : undefined;
}

/** The rank of the card that a suit key would change, if there is one. */
export function rankInHand() {
  const card = scene.state.dealt[inHand().place];
  return card === ANY_TEN ? undefined : card?.[0];
}

/** @param {string} card */
export function dealTapped(card) {
  deal([card], "tapped");
}

/** @param {string} text */
export function dealTyped(text) {
  const tally = parseTyped(text);
  if (tally.length) deal(oneByOne(tally), "typed");
}

/**
 * @param {string[]} cards
 * @param {"tapped" | "typed"} how
 */
function deal(cards, how) {
  const what = cards.length > 1 ? some(cards.length, "card") : cardName(cards[0]);
  const place = picked() ?? scene.state.dealt.length;
  const news = picked() === undefined ? `Dealt ${what}.` : `Card ${place + 1} is now ${what}.`;
  const before = scene.fragment;
  enter({ dealt: dealtWith(place, cards) }, news);
  // A tap that changed nothing left no entry for its suit to join.
  held = { scene, place: place + cards.length - 1, how: scene.fragment === before ? "typed" : how };
}

/** @param {string} suit */
export function giveSuit(suit) {
  const [rank, { place, how }] = [rankInHand(), inHand()];
  if (!rank) return;
  const news = `Card ${place + 1} is ${cardName(rank + suit)}.`;
  // A tapped card and its suit are one entry to undo.
  enter({ dealt: dealtWith(place, [rank + suit]) }, news, { undoable: how !== "tapped" });
  held = { scene, place, how: how === "tapped" ? how : "typed" };
}

export function deletePicked() {
  const place = picked();
  if (place !== undefined) enter({ dealt: dealtWith(place, []) }, `Card ${place + 1} is deleted.`);
}

/**
 * The cards dealt, with these instead of the one in this place.
 * @param {number} place
 * @param {string[]} cards
 */
function dealtWith(place, cards) {
  const { dealt } = scene.state;
  const changed = [...dealt.slice(0, place), ...cards, ...dealt.slice(place + 1)];
  requireFew(changed.length);
  return changed;
}
