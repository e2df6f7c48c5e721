// This lists the cards dealt. They are radio buttons, so that they take one stop of the Tab key.

import { ANY_TEN, cardFace, cardName, isRed } from "./cards.js";
import { activeCorrection, startCorrection } from "./correction.js";
import { html, query, setTexts } from "./dom.js";
import { attempt, current } from "./store.js";
import { addQuickView } from "./views.js";

const CARDS_IN_ROW = 12;

let isExpanded = false;
/** @type {string[] | undefined} These are the cards that the list was last drawn for. */
let drawn;

export function setUpDealt() {
  query("#whole-list").addEventListener("click", () => {
    isExpanded = !isExpanded;
    query("#whole-list").setAttribute("aria-expanded", String(isExpanded));
    drawn = undefined;
    showDealt();
  });
  const actions = {
    "#insert": () => activeCorrection()?.startInserting(),
    "#delete": () => activeCorrection()?.deleteCard(),
    "#cancel": () => activeCorrection()?.cancel(),
    "#done": () => activeCorrection()?.finish(),
  };
  for (const [button, action] of Object.entries(actions)) {
    query(button).addEventListener("click", () => {
      // The button is now hidden, and the keyboard's focus must not be lost with it.
      if (attempt(action)) query("#whole-list").focus({ preventScroll: true });
    });
  }
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && activeCorrection()) attempt(actions["#cancel"]);
  });
  addQuickView(showDealt);
  addQuickView(showCorrection);
}

function showDealt() {
  const { dealt } = current.state;
  const correction = activeCorrection();
  if (drawn !== dealt) {
    const first = Math.min(dealt.length - CARDS_IN_ROW, correction?.place ?? dealt.length);
    drawCards(isExpanded ? 0 : Math.max(0, first));
  }
  for (const radio of query("#dealt").querySelectorAll("input")) {
    radio.checked = Number(radio.value) === correction?.markedPlace;
    if (radio.checked && drawn !== dealt) radio.scrollIntoView({ block: "nearest" });
  }
  // The list is laid out in reverse, so it is at its newest card when it is not scrolled.
  if (!correction && drawn !== dealt) query("#dealt").scrollTo(0, 0);
  drawn = dealt;
  setTexts(document, {
    "#left": current.cardsLeft,
    "#gone": `${dealt.length.toLocaleString("en")} dealt`,
  });
}

function showCorrection() {
  const correction = activeCorrection();
  query("#correction").hidden = !correction;
  for (const button of ["#insert", "#delete"]) query(button).hidden = !!correction?.isInserting;
  setTexts(document, { "#correction p": correction?.prompt ?? "" });
}

/**
 * Draw the cards from this place on. Those that are already right stay, as a long list is slow.
 * @param {number} first
 */
function drawCards(first) {
  const list = query("#dealt ol");
  const [items, cards] = [[...list.querySelectorAll("li")], current.state.dealt.slice(first)];
  const firstWrong = items.findIndex(
    ({ dataset }, index) =>
      dataset.card !== cards[index] || Number(dataset.number) !== first + index + 1,
  );
  const right = firstWrong < 0 ? items.length : firstWrong;
  for (const item of items.slice(right)) item.remove();
  list.append(...cards.slice(right).map((card, index) => cardItem(card, first + right + index)));
}

/**
 * @param {string} card
 * @param {number} place
 */
function cardItem(card, place) {
  const name = `Card ${place + 1}, ${cardName(card)}`;
  const radio = html("input", {
    type: "radio",
    name: "card",
    value: `${place}`,
    "aria-label": name,
  });
  radio.addEventListener("change", () => attempt(() => startCorrection(place)));
  const look = card === ANY_TEN ? "any" : isRed(card[1]) ? "red" : "";
  const face = html("span", { class: look, "aria-hidden": "true" }, cardFace(card));
  return html("li", { "data-card": card, "data-number": String(place + 1) }, face, radio);
}
