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
import { onEdit } from "./fields.js";
import { commissionText, parseCommission, parseCount, rateText } from "./quantities.js";
import { some } from "./refusal.js";
import { AS_MADE, HAS_COMMISSION, isEdited } from "./state.js";
import { attempt, enter, scene, tell, watch } from "./store.js";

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
  if (!decks) return "Custom shoe";
  return decks === "inf" ? "Infinite decks" : some(Number(decks), "deck");
}

function setUpDecks() {
  const select = find("#decks", HTMLSelectElement);
  select.addEventListener("change", () => attempt(() => chooseDecks(select.value)));
  watch(({ state }) => {
    const offered = [...new Set([...USUAL_DECKS, DATA.decks, state.decks])];
    if (String(offered) !== String([...select.options].map((option) => option.value))) {
      select.replaceChildren(...offered.map((decks) => new Option(decksName(decks), decks)));
    }
    select.value = state.decks;
    const shoe = decksName(state.decks) + (isEdited(state) ? ", edited" : "");
    const meter = DATA.meter && `meter at ${DATA.meter}`;
    part("#game").textContent = [shoe, DATA.rules, meter].filter(Boolean).join(" · ");
  });
}

/**
 * The counts were edited for the old decks, and would mean something else for the new.
 * @param {string} decks
 */
function chooseDecks(decks) {
  const wasEdited = isEdited(scene.state);
  const { counts, unidentified } = AS_MADE;
  enter({ decks, counts, unidentified, edits: new Map() }, `${decksName(decks)}.`);
  if (wasEdited)
    tell("Changing the decks cleared the counts that you edited. Undo brings them back.");
}

function setUpPayouts() {
  const input = find("#commission", HTMLInputElement);
  part("#commission-field").hidden = !HAS_COMMISSION;
  onEdit(input, (text) => {
    const commission = parseCommission(text);
    enter({ commission }, `Commission ${rateText(commission)}.`);
  });
  part("#restore").addEventListener("click", () =>
    attempt(() => enter({ commission: AS_MADE.commission, pays: new Map() }, "Payouts restored.")),
  );
  watch(({ state }) => {
    const isAsMade = !state.pays.size && state.commission.equals(AS_MADE.commission);
    input.value = commissionText(state.commission);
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
  onEdit(input, (text) => {
    const count = parseCount(text);
    const edits = new Map(scene.state.edits);
    edits.set(card, (edits.get(card) ?? 0) + count - (scene.shoe.count(card) ?? 0));
    enter({ edits }, `${count} ${cardName(card, count)}.`);
  });
  watch(({ shoe }) => {
    const count = shoe.infinite ? undefined : shoe.count(card);
    input.disabled = count === undefined;
    input.value = String(count ?? "");
  });
  return input;
}
