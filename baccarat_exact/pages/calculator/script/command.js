// This writes the command line that gives the figures on the page.

import { BY_SUIT, merged } from "./cards.js";
import { DATA } from "./data.js";
import { rateText } from "./quantities.js";
import { edited, payoutOf, removals, startingShoe } from "./state.js";

/** @import { CardCounts } from "./cards.js" */
/** @import { Bet } from "./data.js" */
/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @param {Bet[]} bets
 */
export function commandOf(state, bets) {
  const words = [...shoeOptions(state), ...DATA.files.flat(), ...betOptions(bets)];
  const rate = rateText(state.commission);
  const commissioned = bets.flatMap((bet) => bet.lines.filter((line) => line.commission));
  // A bet file may set a commission of its own, and a payout under 1 needs the commission stated.
  const isImplied =
    rate === "5%" &&
    !DATA.files.some(([flag]) => flag === "--bet-file") &&
    commissioned.every((line) => payoutOf(line, state).words === line.listed);
  if (commissioned.length && !isImplied) words.push("--commission", rate);
  if (DATA.meter) words.push("--meter", DATA.meter);
  for (const bet of bets) {
    for (const [index, line] of bet.lines.entries()) {
      const payout = payoutOf(line, state).words;
      if (payout !== line.listed) words.push("--pays", `${bet.name}:${index + 1}=${payout}`);
    }
  }
  return ["baccarat-exact", "odds", ...words.map(forShell)].join(" ");
}

/** @param {State} state */
function shoeOptions(state) {
  const start = startingShoe(state);
  const isDecks = start.decks && start.detail === BY_SUIT;
  const options = {
    "--decks": isDecks ? state.decks || String(start.decks) : "",
    "--counts": isDecks ? "" : withCounts(start.counts()),
    "--add": withCounts(merged(edited(state, 1))),
    "--remove": withCounts(merged(removals(state))),
  };
  return Object.entries(options).flatMap(([flag, value]) => (value ? [flag, value] : []));
}

/**
 * Write every card with its count, since a bare number could be taken for the total of a hand.
 * @param {CardCounts} counts
 */
function withCounts(counts) {
  return counts.map((pair) => pair.join("=")).join(" ");
}

/** @param {Bet[]} bets */
function betOptions(bets) {
  const names = bets.map((bet) => bet.name);
  if (names.join("\n") === DATA.listed.join("\n")) return ["--bet", "all"];
  const hasCommas = names.some((name) => name.includes(","));
  return (hasCommas ? names : [names.join(",")]).flatMap((name) => ["--bet", name]);
}

/**
 * Quote a word. Double quotes work in every shell, but only single ones are safe for any text.
 * @param {string} word
 */
function forShell(word) {
  if (/^[\w%./:=-]+$/.test(word) && !word.startsWith("=")) return word;
  if (/^[\w%./:=, -]+$/.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", `'"'"'`)}'`;
}
