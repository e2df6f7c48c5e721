// Dealing: the keys, the box for typed cards, and the last cards dealt.

import {
  ANY_TEN,
  BY_SUIT,
  cardFace,
  cardName,
  isRed,
  parseDealt,
  RANKS,
  SUITS,
  suitName,
  suitSign,
} from "./cards.js";
import { DATA } from "./data.js";
import { find, html, part } from "./dom.js";
import { some } from "./refusal.js";
import { attempt, canUndo, cardsLeft, enter, scene, undo, watch } from "./store.js";

const CARDS_SHOWN = 12;

export function setUpPad() {
  const rankKeys = new Map([...RANKS, ANY_TEN].map((card) => [card, rankKey(card)]));
  const suitKeys = SUITS.map(suitKey);
  part("#ranks").append(...rankKeys.values());
  part("#suits").append(...suitKeys);
  part("#undo").addEventListener("click", () => attempt(undo));
  part("#new-shoe").addEventListener("click", () =>
    attempt(() => enter({ dealt: [], edits: new Map() }, "New shoe.")),
  );
  const typed = find("#typed", HTMLInputElement);
  part("#entry").addEventListener("submit", (event) => {
    event.preventDefault();
    if (attempt(() => deal(typed.value))) typed.value = "";
  });
  // A card typed with no field in focus goes to the box.
  addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
    const isInField = target instanceof Element && target.matches("input, select");
    if (/^[\dATJQK]$/i.test(key) && !(isInField || altKey || ctrlKey || metaKey)) typed.focus();
  });
  // On a phone the pad lies over the foot of the page, which must make room for it.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--pad-height", `${part("#pad").offsetHeight}px`);
  }).observe(part("#pad"));

  watch(({ state, shoe }) => {
    for (const [card, key] of rankKeys) {
      const count = shoe.infinite ? undefined : shoe.count(card);
      key.dataset.left = count === undefined || count > 9999 ? "" : String(count);
      key.setAttribute("aria-description", count === undefined ? "" : `${count} left`);
    }
    const needsSuits = shoe.detail === BY_SUIT && DATA.bets.some((bet) => bet.detail === BY_SUIT);
    const open = unsuited();
    part("#suits").hidden = !needsSuits;
    part("#suit-prompt").textContent = open ? `Suit of the ${cardFace(open)}` : "Then its suit";
    // Not `disabled`, which would drop the keyboard's focus from the key just pressed.
    for (const key of suitKeys) key.setAttribute("aria-disabled", String(!open));
    part("#undo").setAttribute("aria-disabled", String(!canUndo()));
    part("#left").textContent = cardsLeft(scene);
    part("#dealt").replaceChildren(...state.dealt.slice(-CARDS_SHOWN).reverse().map(smallCard));
  });
}

/** @param {string} text */
function deal(text) {
  const dealt = parseDealt(text, scene.state.dealt);
  const [first, ...more] = dealt.slice(scene.state.dealt.length);
  if (!first) return;
  enter({ dealt }, `Dealt ${more.length ? some(more.length + 1, "card") : cardName(first)}.`);
}

/** The last card dealt, if it could still be given a suit. */
function unsuited() {
  return RANKS.find((rank) => rank === scene.state.dealt.at(-1));
}

/** @param {string} card */
function rankKey(card) {
  const isAny = card === ANY_TEN;
  const name = isAny ? "Any ten" : card.match(/[AJQK]/) ? cardName(card) : cardFace(card);
  const attributes = { type: "button", "aria-label": name, class: isAny ? "key any" : "key" };
  const key = html("button", attributes, html("span", {}, isAny ? name : cardFace(card)));
  key.addEventListener("click", () => attempt(() => deal(card)));
  return key;
}

/** @param {string} suit */
function suitKey(suit) {
  const look = isRed(suit) ? "key red" : "key";
  const attributes = { type: "button", "aria-label": suitName(suit), class: look };
  const key = html("button", attributes, suitSign(suit));
  key.addEventListener("click", () => {
    const rank = unsuited();
    if (!rank) return;
    const dealt = [...scene.state.dealt.slice(0, -1), rank + suit];
    // A card and its suit are one entry to undo.
    attempt(() => enter({ dealt }, `Dealt ${cardName(rank + suit)}.`, { undoable: false }));
  });
  return key;
}

/** @param {string} card */
function smallCard(card) {
  const face = html("span", { role: "img", "aria-label": cardName(card) }, cardFace(card));
  return html("li", isRed(card[1]) ? { class: "red" } : {}, face);
}
