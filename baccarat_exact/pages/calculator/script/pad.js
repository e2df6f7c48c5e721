// This sets up the keys, and the box for typed cards.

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
import { activeCorrection } from "./correction.js";
import { DATA } from "./data.js";
import { dealTyped, rankJustDealt, tapRank, tapSuit } from "./dealing.js";
import { html, onPress, query, queryAs, setTexts } from "./dom.js";
import { attempt, canRedo, canUndo, current, enter, notify, redo, undo } from "./store.js";
import { addQuickView } from "./views.js";

/** @import { Shoe } from "./shoe.js" */

const LONGEST_COUNT = 4;
const MAX_BOX_LINES = 3;

export function setUpPad() {
  const rankKeys = new Map([...RANKS, ANY_TEN].map((card) => [card, rankKey(card)]));
  const suitKeys = SUITS.map(suitKey);
  query("#ranks").append(...rankKeys.values());
  query("#suits").append(...suitKeys);
  onPress(query("#undo"), () => attempt(takeBack));
  onPress(query("#redo"), () => attempt(redo));
  onPress(query("#new-shoe"), () => attempt(newShoe));
  setUpBox();
  // On a phone the pad lies over the foot of the page, which must make room for it.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--pad-height", `${query("#pad").offsetHeight}px`);
  }).observe(query("#pad"));

  addQuickView(({ shoe }) => {
    for (const [card, key] of rankKeys) {
      const left = countLeft(shoe, card);
      key.dataset.left = left.length > LONGEST_COUNT ? "" : left;
      key.setAttribute("aria-description", left && `${left.replace("≤", "at most ")} left`);
    }
    const needsSuits = shoe.detail === BY_SUIT && DATA.bets.some((bet) => bet.detail === BY_SUIT);
    const correction = activeCorrection();
    const rank = correction ? correction.draft?.rank : rankJustDealt();
    query("#suits").hidden = !needsSuits;
    const prompt = rank && rank !== ANY_TEN ? `Suit of the ${cardFace(rank)}` : "Then its suit";
    setTexts(document, { "#suit-prompt": prompt });
    for (const key of suitKeys) key.setAttribute("aria-disabled", String(!rank));
    query("#undo").setAttribute("aria-disabled", String(!correction && !canUndo()));
    query("#redo").setAttribute("aria-disabled", String(Boolean(correction) || !canRedo()));
  });
}

/** The box is a textarea, since an input would join pasted lines and hide their row numbers. */
function setUpBox() {
  const typed = queryAs("#typed", HTMLTextAreaElement);
  const fitLines = () => {
    typed.rows = Math.min(MAX_BOX_LINES, typed.value.split("\n").length);
  };
  const clear = () => {
    typed.value = "";
    fitLines();
  };
  typed.addEventListener("input", fitLines);
  query("#entry").addEventListener("submit", (event) => {
    event.preventDefault();
    if (attempt(() => dealTyped(typed.value))) clear();
  });
  typed.addEventListener("keydown", (event) => {
    if (event.key === "Escape") clear();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    typed.form?.requestSubmit();
  });
  // A card typed with no field in focus goes to the box.
  addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
    const isInField =
      target instanceof Element && target.matches("input:not([type]), select, textarea");
    if (/^[\dATJQK]$/i.test(key) && !(isInField || altKey || ctrlKey || metaKey)) typed.focus();
  });
}

function takeBack() {
  const correction = activeCorrection();
  if (correction) correction.cancel();
  else undo();
}

function newShoe() {
  const old = current.fragment;
  enter({ dealt: [], edits: new Map() }, "New shoe.", { isOtherShoe: true });
  if (current.fragment !== old) notify("This is a new shoe. Undo brings the old one back.");
}

/**
 * Return the count to show on a key. Once tens have gone without their ranks, it is an upper limit.
 * @param {Shoe} shoe
 * @param {string} card
 */
function countLeft(shoe, card) {
  const count = shoe.infinite ? undefined : shoe.count(card);
  if (count === undefined) return "";
  if (!TEN_RANKS.includes(card) || !shoe.unidentified(BY_RANK).length) return String(count);
  const most = shoe.mostLeft(card);
  return most ? `≤${most}` : "0";
}

/** @param {string} card */
function rankKey(card) {
  const name = card.match(/[AJQK]/) ? cardName(card) : cardFace(card);
  const look = card === ANY_TEN ? "key any" : "key";
  const attributes = { type: "button", "aria-label": name, class: look };
  const key = html("button", attributes, html("span", {}, cardFace(card)));
  onPress(key, () => attempt(() => tapRank(card)));
  return key;
}

/** @param {string} suit */
function suitKey(suit) {
  const look = isRed(suit) ? "key red" : "key";
  const attributes = { type: "button", "aria-label": suitName(suit), class: look };
  const key = html("button", attributes, suitSign(suit));
  onPress(key, () => attempt(() => tapSuit(suit)));
  return key;
}
