// The table of bets.

import { DETAIL_WORDS } from "./cards.js";
import { DATA } from "./data.js";
import { copyOf, find, part, write } from "./dom.js";
import { percent, signed } from "./quantities.js";
import { Refusal } from "./refusal.js";
import { returnTable } from "./returns.js";
import { MAX_CHARTED } from "./state.js";
import { attempt, scene, setCharted, watch } from "./store.js";

/** @import { Bet } from "./data.js" */

/** Each bet's part of the table. */
const ROWS = new Map();

export function setUpBoard() {
  for (const bet of DATA.bets) ROWS.set(bet, betRows(bet));
  part("#bets").append(...ROWS.values());
  part("#left-out").hidden = !DATA.leftOut.length;
  part("#left-out").append(`${DATA.leftOut.join(", ")}.`);
}

/**
 * @param {Bet} bet
 * @returns {HTMLElement}
 */
export function rowsOf(bet) {
  return ROWS.get(bet);
}

/** @param {Bet} bet */
function betRows(bet) {
  const rows = part("tbody", copyOf("#bet"));
  const [opener, more, edge] = [".opener", ".more", ".edge"].map((each) => part(each, rows));
  const charted = find(".charted input", HTMLInputElement, rows);
  part(".title", rows).textContent = bet.title;
  edge.dataset.bet = bet.name;
  charted.setAttribute("aria-label", `Chart ${bet.title}`);
  charted.addEventListener("change", () => attempt(() => chart(bet, charted.checked)));

  /** @type {ReturnType<typeof returnTable> | undefined} */
  let fillReturns;
  const fill = () => {
    const odds = scene.found.get(bet);
    const isFavourable = odds?.ev.sign === 1;
    rows.classList.toggle("favourable", isFavourable);
    part(".mark", rows).hidden = !isFavourable;
    write(rows, {
      ".pays": odds?.payouts ?? `Needs ${DETAIL_WORDS[bet.detail]}s`,
      ".win": odds ? percent(odds.win) : "–",
      ".edge": odds ? signed(percent(odds.ev)) : "–",
    });
    edge.dataset.evExact = String(odds?.ev ?? "");
    charted.checked = scene.state.charted.includes(bet);
    charted.dataset.series = String(scene.state.charted.indexOf(bet));
    if (!more.hidden) {
      fillReturns ??= returnTable(bet, part("td", more));
      fillReturns(odds);
    }
  };
  opener.addEventListener("click", () => {
    more.hidden = !more.hidden;
    opener.setAttribute("aria-expanded", String(!more.hidden));
    fill();
  });
  watch(fill);
  return rows;
}

/**
 * @param {Bet} bet
 * @param {boolean} isWanted
 */
function chart(bet, isWanted) {
  const others = scene.state.charted.filter((each) => each !== bet);
  if (isWanted && others.length >= MAX_CHARTED) {
    throw new Refusal(`The chart holds ${MAX_CHARTED} bets. Untick another first.`);
  }
  setCharted(isWanted ? [...others, bet] : others);
}
