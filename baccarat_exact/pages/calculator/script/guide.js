// The verdict beside the keys, and the buttons that lead to what is out of sight.

import { rowsOf } from "./board.js";
import { part, write } from "./dom.js";
import { MAX_CHARTED } from "./state.js";
import { attempt, scene, setCharted, watch } from "./store.js";

/** @import { Bet } from "./data.js" */

/** @type {Bet | undefined} The one that the verdict last led to. */
let ledTo;

export function setUpGuide() {
  part("#to-settings").addEventListener("click", () => goTo(part("#settings"), part("#decks")));
  // Each tap leads to the next of the favourable bets.
  part("#verdict").addEventListener("click", () => {
    const { best } = scene.verdict;
    const next = ledTo ? best.indexOf(ledTo) + 1 : 0;
    ledTo = best.at(next) ?? best.at(0);
    if (!ledTo) return;
    putInChart(ledTo);
    goTo(rowsOf(ledTo), part(".opener", rowsOf(ledTo)));
  });
  part("#to-chart").addEventListener("click", () => {
    const bet = ledTo ?? scene.verdict.best.at(0);
    if (bet) putInChart(bet);
    goTo(part("#trend"), part("#trend"));
  });
  watch(({ verdict }) => {
    if (part("#verdict").textContent !== verdict.words) ledTo = undefined;
    write(document, { "#verdict": verdict.words });
    part("#verdict").classList.toggle("favourable", verdict.isFavourable);
  });
}

/**
 * In a full chart it takes the place of the bet that was ticked last.
 * @param {Bet} bet
 */
function putInChart(bet) {
  const { charted } = scene.state;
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
