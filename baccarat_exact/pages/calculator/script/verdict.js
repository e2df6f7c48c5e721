// The verdict says in a sentence or two which bets are best.

import { DETAIL_WORDS } from "./cards.js";
import { DATA } from "./data.js";
import { percent, signed } from "./quantities.js";
import { plural } from "./refusal.js";

/** @import { Bet } from "./data.js" */
/** @import { Odds } from "./odds.js" */

const BETS_NAMED = 2;

/**
 * Return the verdict. Its `best` holds the bets that favour the bettor, best first, or else the one
 * that costs least.
 * @param {Map<Bet, Odds>} oddsByBet
 */
export function verdictOn(oddsByBet) {
  const ranked = [...oddsByBet].sort(([, one], [, other]) => other.ev.minus(one.ev).sign);
  const favourable = ranked.filter(([, odds]) => odds.ev.sign > 0);
  const isFavourable = favourable.length > 0;
  const best = isFavourable ? favourable : ranked.slice(0, 1);
  const named = best
    .slice(0, BETS_NAMED)
    .map(([bet, { ev }]) => `${bet.title} ${signed(percent(ev, 2))}`)
    .join(", ");
  const more = best.length > BETS_NAMED ? ` and ${best.length - BETS_NAMED} more` : "";

  const lacking = DATA.bets.filter((bet) => !oddsByBet.has(bet));
  const sentences = lacking.length ? [withoutOdds(lacking)] : [];
  if (isFavourable) {
    sentences.unshift(`Favours the bettor: ${named}${more}.`);
  } else if (best.length) {
    sentences.push(`No ${lacking.length ? "other " : ""}bet favours the bettor. Best: ${named}.`);
  }
  return { words: sentences.join(" "), isFavourable, best: best.map(([bet]) => bet) };
}

/** @param {Bet[]} bets */
function withoutOdds(bets) {
  const detail = DETAIL_WORDS[Math.min(...bets.map((bet) => bet.detail))];
  const have = bets.length === 1 ? "has" : "have";
  return `${plural(bets.length, "bet")} now ${have} no odds, as ${detail}s are unknown.`;
}
