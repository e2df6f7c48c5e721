// The keys, and the box for typed cards.

import {
  ANY_TEN,
  BY_RANK,
  BY_SUIT,
  cardFace,
  cardName,
  isRed,
  RANKS,
  SUITS,
  suitName,
  suitSign,
  TEN_RANKS,
} from "./cards.js";
import { DATA } from "./data.js";
import { dealTapped, dealTyped, giveSuit, rankInHand } from "./dealing.js";
import { find, html, part, write } from "./dom.js";
import { attempt, canRedo, canUndo, enter, redo, scene, tell, undo, watch } from "./store.js";

/** @import { Shoe } from "./shoe.js" */

const LONGEST_COUNT = 4;

export function setUpPad() {
  const rankKeys = new Map([...RANKS, ANY_TEN].map((card) => [card, rankKey(card)]));
  const suitKeys = SUITS.map(suitKey);
  part("#ranks").append(...rankKeys.values());
  part("#suits").append(...suitKeys);
  part("#undo").addEventListener("click", () => attempt(undo));
  part("#redo").addEventListener("click", () => attempt(redo));
  part("#new-shoe").addEventListener("click", () => attempt(newShoe));
  setUpBox();
  // On a phone the pad lies over the foot of the page, which must make room for it.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--pad-height", `${part("#pad").offsetHeight}px`);
  }).observe(part("#pad"));

  watch(({ shoe }) => {
    for (const [card, key] of rankKeys) {
      const left = countLeft(shoe, card);
      key.dataset.left = left.length > LONGEST_COUNT ? "" : left;
      key.setAttribute("aria-description", left && `${left.replace("≤", "at most ")} left`);
    }
    const needsSuits = shoe.detail === BY_SUIT && DATA.bets.some((bet) => bet.detail === BY_SUIT);
    const rank = rankInHand();
    part("#suits").hidden = !needsSuits;
    write(document, { "#suit-prompt": rank ? `Suit of the ${cardFace(rank)}` : "Then its suit" });
    // Not `disabled`, which would drop the keyboard's focus from the key just pressed.
    for (const key of suitKeys) key.setAttribute("aria-disabled", String(!rank));
    part("#undo").setAttribute("aria-disabled", String(!canUndo()));
    part("#redo").setAttribute("aria-disabled", String(!canRedo()));
  });
}

function setUpBox() {
  const typed = find("#typed", HTMLInputElement);
  part("#entry").addEventListener("submit", (event) => {
    event.preventDefault();
    if (attempt(() => dealTyped(typed.value))) typed.value = "";
  });
  typed.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") typed.value = "";
  });
  // A card typed with no field in focus goes to the box.
  addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
    const isInField = target instanceof Element && target.matches("input:not([type]), select");
    if (/^[\dATJQK]$/i.test(key) && !(isInField || altKey || ctrlKey || metaKey)) typed.focus();
  });
}

function newShoe() {
  const old = scene.fragment;
  enter({ dealt: [], edits: new Map() }, "New shoe.");
  if (scene.fragment !== old) tell("This is a new shoe. Undo brings the old one back.");
}

/**
 * Once tens are gone without their ranks, a rank's count is only a limit.
 * @param {Shoe} shoe
 * @param {string} card
 */
function countLeft(shoe, card) {
  const count = shoe.infinite ? undefined : shoe.count(card);
  if (count === undefined) return "";
  if (!TEN_RANKS.includes(card) || !shoe.unidentified(BY_RANK).length) return String(count);
  const most = Math.min(count, shoe.count(ANY_TEN) ?? 0);
  return most ? `≤${most}` : "0";
}

/** @param {string} card */
function rankKey(card) {
  const name = card.match(/[AJQK]/) ? cardName(card) : cardFace(card);
  const look = card === ANY_TEN ? "key any" : "key";
  const attributes = { type: "button", "aria-label": name, class: look };
  const key = html("button", attributes, html("span", {}, cardFace(card)));
  key.addEventListener("click", () => attempt(() => dealTapped(card)));
  return key;
}

/** @param {string} suit */
function suitKey(suit) {
  const look = isRed(suit) ? "key red" : "key";
  const attributes = { type: "button", "aria-label": suitName(suit), class: look };
  const key = html("button", attributes, suitSign(suit));
  key.addEventListener("click", () => attempt(() => giveSuit(suit)));
  return key;
}
