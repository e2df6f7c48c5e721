// The decks, the counts and the commission.

import {
  ANY_TEN,
  BY_SUIT,
  cardFace,
  cardName,
  isRed,
  RANKS,
  SUITS,
  suitName,
  suitSign,
} from "./cards.js";
import { DATA } from "./data.js";
import { find, html, part } from "./dom.js";
import { HUNDRED } from "./fraction.js";
import { parseCommission, parseCount, plain, rateText } from "./quantities.js";
import { some } from "./refusal.js";
import { AS_MADE } from "./state.js";
import { attempt, enter, scene, watch } from "./store.js";

const USUAL_DECKS = [..."123456789", "10", "11", "12", "inf"];

export function setUpSettings() {
  setUpDecks();
  setUpPayouts();
  part("#counts").append(
    ...[...RANKS, ANY_TEN].map((card) =>
      html("label", {}, card === ANY_TEN ? "Tens" : cardFace(card), countInput(card)),
    ),
  );
  if (DATA.bets.some((bet) => bet.detail === BY_SUIT)) setUpSuitCounts();
}

/** @param {string} decks */
function decksName(decks) {
  if (!decks) return "The page’s own shoe";
  return decks === "inf" ? "Infinite decks" : some(Number(decks), "deck");
}

function setUpDecks() {
  const select = find("#decks", HTMLSelectElement);
  select.addEventListener("change", () =>
    attempt(() => enter({ decks: select.value, edits: new Map() }, `${decksName(select.value)}.`)),
  );
  watch(({ state }) => {
    for (const decks of [...USUAL_DECKS, DATA.decks, state.decks]) {
      const isOffered = [...select.options].some((option) => option.value === decks);
      if (!isOffered) select.add(new Option(decksName(decks), decks));
    }
    select.value = state.decks;
    const isEdited = [...state.edits.values()].some(Boolean);
    const shoe = decksName(state.decks) + (isEdited ? ", edited" : "");
    const meter = DATA.meter && `meter at ${DATA.meter}`;
    part("#game").textContent = [shoe, DATA.rules, meter].filter(Boolean).join(" · ");
  });
}

function setUpPayouts() {
  const input = find("#commission", HTMLInputElement);
  const isPaid = DATA.bets.some((bet) => bet.lines.some((line) => line.commission));
  part("#commission-field").hidden = !isPaid;
  input.addEventListener("change", () =>
    attempt(() => {
      const commission = parseCommission(input.value);
      enter({ commission }, `Commission ${rateText(commission)}.`);
    }),
  );
  part("#restore").addEventListener("click", () =>
    attempt(() => enter({ commission: AS_MADE.commission, pays: new Map() }, "Payouts restored.")),
  );
  watch(({ state }) => {
    const isAsMade = !state.pays.size && state.commission.equals(AS_MADE.commission);
    input.value = plain(state.commission.times(HUNDRED));
    part("#restore").setAttribute("aria-disabled", String(isAsMade));
  });
}

function setUpSuitCounts() {
  part("#by-suit").hidden = false;
  for (const suit of SUITS) {
    const attributes = { scope: "col", "aria-label": suitName(suit) };
    const heading = html("th", attributes, suitSign(suit));
    heading.classList.toggle("red", isRed(suit));
    part("#by-suit thead tr").append(heading);
  }
  for (const rank of RANKS) {
    const cells = SUITS.map((suit) => html("td", {}, countInput(rank + suit)));
    const heading = html("th", { scope: "row" }, cardFace(rank));
    part("#by-suit tbody").append(html("tr", {}, heading, ...cells));
  }
}

/**
 * An edit changes the shoe as it was before the cards dealt, so that they can still be undone.
 * @param {string} card
 */
function countInput(card) {
  const name = cardName(card, 2);
  const input = html("input", { inputmode: "numeric", "aria-label": `${name} left` });
  input.addEventListener("change", () =>
    attempt(() => {
      const count = parseCount(input.value);
      const edits = new Map(scene.state.edits);
      edits.set(card, (edits.get(card) ?? 0) + count - (scene.shoe.count(card) ?? 0));
      enter({ edits }, `${count} ${cardName(card, count)}.`);
    }),
  );
  watch(({ shoe }) => {
    const count = shoe.infinite ? undefined : shoe.count(card);
    input.disabled = count === undefined;
    input.value = String(count ?? "");
  });
  return input;
}
