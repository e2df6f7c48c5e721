// The command line that gives the figures on the page.

import { BY_SUIT } from "./cards.js";
import { DATA } from "./data.js";
import { rateText } from "./quantities.js";
import { listed } from "./shoe.js";
import { payoutOf } from "./state.js";

/** @import { Bet } from "./data.js" */
/** @import { Shoe } from "./shoe.js" */
/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @param {Shoe} shoe
 * @param {Bet[]} bets
 */
export function commandOf(state, shoe, bets) {
  const words = [...shoeOptions(shoe), ...DATA.files.flat(), ...betOptions(bets)];
  const rate = rateText(state.commission);
  const isTaxed = bets.some((bet) => bet.lines.some((line) => line.commission));
  // A bet file may set a commission of its own.
  const isImplied = rate === "5%" && !DATA.files.some(([flag]) => flag === "--bet-file");
  if (isTaxed && !isImplied) words.push("--commission", rate);
  if (DATA.meter) words.push("--meter", DATA.meter);
  for (const bet of bets) {
    for (const [index, line] of bet.lines.entries()) {
      const payout = payoutOf(line, state).words;
      if (payout !== line.listed) words.push("--pays", `${bet.name}:${index + 1}=${payout}`);
    }
  }
  return ["baccarat-exact", "odds", ...words.map(forShell)].join(" ");
}

/** @param {Shoe} shoe */
function shoeOptions(shoe) {
  if (shoe.infinite) return ["--decks", "inf"];
  const full = shoe.detail === BY_SUIT ? shoe.asDecks() : null;
  const counts = shoe.counts().map((pair) => pair.join("="));
  const start = full ? ["--decks", String(full.decks)] : ["--counts", counts.join(" ")];
  // After cards with suits, a bare number could be taken for their total.
  const gone = listed([...shoe.unidentified(), ...(full?.gone ?? [])]);
  return gone ? [...start, "--remove", gone] : start;
}

/** @param {Bet[]} bets */
function betOptions(bets) {
  const names = bets.map((bet) => bet.name);
  if (names.join("\n") === DATA.listed.join("\n")) return ["--bet", "all"];
  const hasCommas = names.some((name) => name.includes(","));
  return (hasCommas ? names : [names.join(",")]).flatMap((name) => ["--bet", name]);
}

/**
 * Double quotes serve in every shell, but only single ones keep a POSIX shell from running text.
 * @param {string} word
 */
function forShell(word) {
  if (/^[\w%./:=-]+$/.test(word) && !word.startsWith("=")) return word;
  if (/^[\w%./:=, -]+$/.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", `'"'"'`)}'`;
}
