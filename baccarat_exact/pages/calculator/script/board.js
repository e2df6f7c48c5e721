// This draws the table of bets.

import { DETAIL_WORDS } from "./cards.js";
import { DATA } from "./data.js";
import { cloneTemplate, query, queryAs, setTexts } from "./dom.js";
import { percent, signed } from "./quantities.js";
import { Refusal } from "./refusal.js";
import { returnTable } from "./returns.js";
import { MAX_CHARTED } from "./state.js";
import { attempt, current, setCharted } from "./store.js";
import { addQuickView, addSlowView } from "./views.js";

/** @import { Bet } from "./data.js" */

/** @type {Map<Element, BetRows>} Each key is a bet's `tbody`. */
const ROWS = new Map();

export function setUpBoard() {
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      const rows = ROWS.get(target);
      if (rows) rows.isOnScreen = isIntersecting;
    }
  });
  for (const bet of DATA.bets) {
    const rows = new BetRows(bet);
    ROWS.set(rows.body, rows);
    observer.observe(rows.body);
  }
  query("#bets").append(...ROWS.keys());
  query("#left-out").hidden = !DATA.leftOut.length;
  query("#left-out").append(`${DATA.leftOut.join(", ")}.`);
  addQuickView(() => {
    for (const rows of ROWS.values()) rows.markOutOfDate();
  });
  addSlowView(fillBoard);
}

/** Fill in the bets that are on the screen, and then the others. */
function* fillBoard() {
  const all = [...ROWS.values()];
  for (const rows of all.sort((one, other) => Number(other.isOnScreen) - Number(one.isOnScreen))) {
    rows.fill();
    yield;
  }
}

/** Fill in every bet with no pause, so that a script which opens a link can read them at once. */
export function fillBoardNow() {
  for (const rows of ROWS.values()) rows.fill();
}

/** @param {Bet} bet */
export function rowsOf(bet) {
  return queryAs("#bets", HTMLTableElement).tBodies[DATA.bets.indexOf(bet)];
}

/** A bet has two rows: its main figures, and the return table that opens below them. */
class BetRows {
  isOnScreen = false;
  body = query("tbody", cloneTemplate("#bet"));
  edge = query(".edge", this.body);
  more = query(".more", this.body);
  checkbox = queryAs(".charted input", HTMLInputElement, this.body);
  /** @type {ReturnType<typeof returnTable> | undefined} */
  fillReturns;

  /** @param {Bet} bet */
  constructor(bet) {
    this.bet = bet;
    const { checkbox, more } = this;
    query(".title", this.body).textContent = bet.title;
    this.edge.dataset.bet = bet.name;
    checkbox.setAttribute("aria-label", `Chart ${bet.title}`);
    checkbox.addEventListener("change", () => attempt(() => chart(bet, checkbox.checked)));
    const opener = query(".opener", this.body);
    opener.addEventListener("click", () => {
      more.hidden = !more.hidden;
      opener.setAttribute("aria-expanded", String(!more.hidden));
      this.fill();
    });
  }

  /** Keep other scripts from reading the previous shoe's figure until `fill` replaces it. */
  markOutOfDate() {
    this.body.setAttribute("aria-busy", "true");
    this.edge.dataset.evExact = "";
  }

  fill() {
    const { bet, body, checkbox } = this;
    const odds = current.bets.includes(bet) ? current.oddsOf(bet) : undefined;
    const isFavourable = odds?.ev.sign === 1;
    body.classList.toggle("favourable", isFavourable);
    query(".mark", body).hidden = !isFavourable;
    setTexts(body, {
      ".pays":
        odds?.payouts.replace(/ (to|for) /g, "\u00a0$1\u00a0") ??
        `Needs ${DETAIL_WORDS[bet.detail]}s`,
      ".win": odds ? percent(odds.win) : "–",
      ".edge": odds ? signed(percent(odds.ev)) : "–",
    });
    this.edge.dataset.evExact = String(odds?.ev ?? "");
    checkbox.checked = current.state.charted.includes(bet);
    checkbox.dataset.series = String(current.state.charted.indexOf(bet));
    if (!this.more.hidden) {
      this.fillReturns ??= returnTable(bet, query("td", this.more));
      this.fillReturns(odds);
    }
    body.removeAttribute("aria-busy");
  }
}

/**
 * @param {Bet} bet
 * @param {boolean} isWanted
 */
function chart(bet, isWanted) {
  const others = current.state.charted.filter((each) => each !== bet);
  if (isWanted && others.length >= MAX_CHARTED) {
    throw new Refusal(`The chart holds ${MAX_CHARTED} bets. Untick another first.`);
  }
  setCharted(isWanted ? [...others, bet] : others);
}
