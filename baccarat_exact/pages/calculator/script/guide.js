// This shows the verdict beside the keys, and sets up the buttons that lead to other sections.

import { rowsOf } from "./board.js";
import { query, setTexts } from "./dom.js";
import { MAX_CHARTED } from "./state.js";
import { announcement, attempt, current, setCharted } from "./store.js";
import { addQuickView, addSlowView } from "./views.js";

/** @import { Bet } from "./data.js" */

/** @type {Bet | undefined} This is the bet that the verdict last led to. */
let visitedBet;

export function setUpGuide() {
  query("#to-settings").addEventListener("click", () => goTo(query("#settings"), query("#decks")));
  query("#to-kept").addEventListener("click", () => goTo(query("#kept"), query("#kept button")));
  // Each tap leads to the next of the favourable bets.
  query("#verdict").addEventListener("click", () => {
    const { best } = current.verdict;
    const next = visitedBet ? best.indexOf(visitedBet) + 1 : 0;
    visitedBet = best.at(next) ?? best.at(0);
    if (!visitedBet) return;
    putInChart(visitedBet);
    goTo(rowsOf(visitedBet), query(".opener", rowsOf(visitedBet)));
  });
  query("#to-chart").addEventListener("click", () => {
    const bet = visitedBet ?? current.verdict.best.at(0);
    if (bet) putInChart(bet);
    goTo(query("#trend"), query("#trend"));
  });
  addQuickView(() => query("#verdict").setAttribute("aria-busy", "true"));
  addSlowView(showVerdict);
}

function* showVerdict() {
  const [{ words, isFavourable }, button] = [current.verdict, query("#verdict")];
  if (button.textContent !== words) visitedBet = undefined;
  setTexts(document, {
    "#verdict": words,
    "#announcement": announcement && `${announcement} ${current.cardsLeft}. ${words}`,
  });
  button.classList.toggle("favourable", isFavourable);
  button.removeAttribute("aria-busy");
  yield;
}

/**
 * Add a bet to the chart. In a full chart it replaces the bet that was ticked last.
 * @param {Bet} bet
 */
function putInChart(bet) {
  const { charted } = current.state;
  if (charted.includes(bet)) return;
  const kept = charted.slice(0, MAX_CHARTED - 1);
  attempt(() => setCharted([...kept, bet]));
}

/**
 * Scroll to a section, and give one of its controls the keyboard's focus.
 * @param {HTMLElement} place
 * @param {HTMLElement} control
 */
function goTo(place, control) {
  control.focus({ preventScroll: true });
  // Beside the board, the chart is already in sight or nearly so.
  const isBeside = getComputedStyle(place.parentElement ?? place).position === "sticky";
  place.scrollIntoView({ block: isBeside ? "nearest" : "start" });
}
