// This shows the verdict beside the keys, and sets up the buttons that lead to other sections.

import { rowsOf } from "./board.js";
import { part, write } from "./dom.js";
import { MAX_CHARTED } from "./state.js";
import { announcement, attempt, current, setCharted } from "./store.js";
import { watch, watchSlowly } from "./views.js";

/** @import { Bet } from "./data.js" */

/** @type {Bet | undefined} This is the bet that the verdict last led to. */
let ledTo;

export function setUpGuide() {
  part("#to-settings").addEventListener("click", () => goTo(part("#settings"), part("#decks")));
  part("#to-kept").addEventListener("click", () => goTo(part("#kept"), part("#kept button")));
  // Each tap leads to the next of the favourable bets.
  part("#verdict").addEventListener("click", () => {
    const { best } = current.verdict;
    const next = ledTo ? best.indexOf(ledTo) + 1 : 0;
    ledTo = best.at(next) ?? best.at(0);
    if (!ledTo) return;
    putInChart(ledTo);
    goTo(rowsOf(ledTo), part(".opener", rowsOf(ledTo)));
  });
  part("#to-chart").addEventListener("click", () => {
    const bet = ledTo ?? current.verdict.best.at(0);
    if (bet) putInChart(bet);
    goTo(part("#trend"), part("#trend"));
  });
  watch(() => part("#verdict").setAttribute("aria-busy", "true"));
  watchSlowly(showVerdict);
}

function* showVerdict() {
  const [{ words, isFavourable }, button] = [current.verdict, part("#verdict")];
  if (button.textContent !== words) ledTo = undefined;
  write(document, {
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
 * @param {HTMLElement} place
 * @param {HTMLElement} control
 */
function goTo(place, control) {
  control.focus({ preventScroll: true });
  // Beside the board, the chart is already in sight or nearly so.
  const isBeside = getComputedStyle(place.parentElement ?? place).position === "sticky";
  place.scrollIntoView({ block: isBeside ? "nearest" : "start" });
}
