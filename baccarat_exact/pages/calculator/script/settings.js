// The settings are the decks, the counts of cards left, the commission and the payout of Tie.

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
import { html, query, queryAs } from "./dom.js";
import { onEdit } from "./fields.js";
import {
  commissionText,
  parseCommission,
  parseCount,
  rateText,
  refuseAmbiguous,
} from "./quantities.js";
import { editPayout } from "./returns.js";
import { DEFAULT_STATE, decksName, HAS_COMMISSION, isEdited, payoutOf, shoeName } from "./state.js";
import { attempt, current, enter, notify } from "./store.js";
import { addQuickView } from "./views.js";

const COMMON_DECKS = [..."123456789", "10", "11", "12", "inf"];

export function setUpSettings() {
  setUpDecks();
  setUpPayouts();
  setUpTiePayout();
  query("#counts").append(
    ...[...RANKS, ANY_TEN].map((card) =>
      html("label", {}, card === ANY_TEN ? "Tens" : cardFace(card), countInput(card)),
    ),
  );
  if (DATA.bets.some((bet) => bet.detail === BY_SUIT)) setUpSuitCounts();
}

function setUpDecks() {
  const select = queryAs("#decks", HTMLSelectElement);
  select.addEventListener("change", () => attempt(() => chooseDecks(select.value)));
  addQuickView(({ state }) => {
    const offered = [...new Set([...COMMON_DECKS, DATA.decks, state.decks])];
    if (String(offered) !== String([...select.options].map((option) => option.value))) {
      select.replaceChildren(...offered.map((decks) => new Option(decksName(decks), decks)));
    }
    select.value = state.decks;
    const meter = DATA.meter && `meter at ${DATA.meter}`;
    query("#game").textContent = [shoeName(state), DATA.rules, meter].filter(Boolean).join(" · ");
  });
}

/**
 * Change the decks, and clear the edited counts, which would mean something else for other decks.
 * @param {string} decks
 */
function chooseDecks(decks) {
  const wasEdited = isEdited(current.state);
  const { counts, unidentified } = DEFAULT_STATE;
  // The arrow keys pass through several choices, and one Undo takes them all back.
  const options = { group: "decks", isOtherShoe: wasEdited };
  enter({ decks, counts, unidentified, edits: new Map() }, `${decksName(decks)}.`, options);
  if (wasEdited) {
    notify("Changing the decks cleared the counts that you edited. Undo brings them back.");
  }
}

function setUpTiePayout() {
  const tie = DATA.bets.find((bet) => bet.name === "tie" && bet.lines.length === 1);
  if (!tie) return;
  const input = queryAs("#tie-pays", HTMLInputElement);
  query("#tie-field").hidden = false;
  onEdit(input, (text) => editPayout(tie, tie.lines[0], text));
  addQuickView(({ state }) => {
    input.value = payoutOf(tie.lines[0], state).words;
  });
}

function setUpPayouts() {
  const input = queryAs("#commission", HTMLInputElement);
  query("#commission-field").hidden = !HAS_COMMISSION;
  onEdit(input, (text) => {
    refuseAmbiguous(text);
    const commission = parseCommission(text);
    enter({ commission }, `Commission ${rateText(commission)}.`);
  });
  query("#restore").addEventListener("click", () =>
    attempt(() =>
      enter({ commission: DEFAULT_STATE.commission, pays: new Map() }, "Payouts restored."),
    ),
  );
  addQuickView(({ state }) => {
    const isDefault = !state.pays.size && state.commission.equals(DEFAULT_STATE.commission);
    input.value = commissionText(state.commission);
    query("#restore").setAttribute("aria-disabled", String(isDefault));
  });
}

function setUpSuitCounts() {
  query("#by-suit").hidden = false;
  for (const suit of SUITS) {
    const attributes = { scope: "col", "aria-label": suitName(suit) };
    const heading = html("th", attributes, suitSign(suit));
    heading.classList.toggle("red", isRed(suit));
    query("#by-suit thead tr").append(heading);
  }
  for (const rank of RANKS) {
    const cells = SUITS.map((suit) => html("td", {}, countInput(rank + suit)));
    const heading = html("th", { scope: "row" }, cardFace(rank));
    query("#by-suit tbody").append(html("tr", {}, heading, ...cells));
  }
}

/**
 * Return the field for a count. It edits the shoe from before the deal, so Undo still works.
 * @param {string} card
 */
function countInput(card) {
  const name = cardName(card, 2);
  const input = html("input", { inputmode: "numeric", "aria-label": `${name} left` });
  onEdit(input, (text) => {
    const count = parseCount(text);
    const edits = new Map(current.state.edits);
    edits.set(card, (edits.get(card) ?? 0) + count - (current.shoe.count(card) ?? 0));
    enter({ edits }, `${count} ${cardName(card, count)}.`);
  });
  addQuickView(({ shoe }) => {
    const count = shoe.infinite ? undefined : shoe.count(card);
    input.disabled = count === undefined;
    input.value = String(count ?? "");
  });
  return input;
}
