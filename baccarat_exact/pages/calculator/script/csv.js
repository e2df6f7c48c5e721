// This writes the table as `baccarat-exact odds --format csv` writes it.

import { describe } from "./description.js";
import { ONE } from "./fraction.js";

/** @import { Bet } from "./data.js" */
/** @import { Fraction } from "./fraction.js" */
/** @import { Odds } from "./odds.js" */
/** @import { Shoe } from "./shoe.js" */

/** A spreadsheet that splits the file on semicolons or tabs can start a cell at any of these. */
const BREAKS = ";\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029";
const FORMULA_START = new RegExp(`(^|[${BREAKS}])(?=(?:"|[^\\S${BREAKS}])*[-=+@－＝＋＠])`, "g");

/**
 * @param {Map<Bet, Odds>} oddsByBet It holds at least one bet.
 * @param {Shoe} shoe
 */
export function csvOf(oddsByBet, shoe) {
  const rows = [...oddsByBet].map(([bet, odds]) => cellsOf(bet, odds, shoe));
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  return lines.map((cells) => `${cells.join(",")}\n`).join("");
}

/**
 * Return a bet's cells by field, in the command's order.
 * @param {Bet} bet
 * @param {Odds} odds
 * @param {Shoe} shoe
 */
function cellsOf(bet, odds, shoe) {
  return {
    bet: labelCell(bet.name),
    ...exactCells("win", odds.win),
    ...exactCells("push", odds.push),
    ...exactCells("lose", odds.lose),
    ...exactCells("ev", odds.ev),
    ...exactCells("house_edge", odds.ev.negated()),
    ...exactCells("house_edge_resolved", odds.houseEdgeResolved),
    ...exactCells("variance", odds.variance),
    sd: decimalCell(odds.variance.root()),
    ...exactCells("fair_pays", odds.fairPays),
    ...exactCells("fair_commission", odds.fairCommission),
    ...exactCells("rtp", ONE.plus(odds.ev)),
    payouts: labelCell(odds.payouts),
    decks: shoe.infinite ? "inf" : (shoe.decks ?? ""),
    cards: shoe.infinite ? "" : shoe.size,
    shoe: labelCell(describe(shoe)),
  };
}

/**
 * @param {string} field
 * @param {Fraction | null} figure
 */
function exactCells(field, figure) {
  return { [field]: figure ? decimalCell(figure) : "", [`${field}_exact`]: String(figure ?? "") };
}

/**
 * Format a figure with all the digits that a float holds, with an exponent only below 0.0001.
 * @param {Fraction} figure
 */
function decimalCell(figure) {
  const number = figure.toNumber();
  if (number && Math.abs(number) < 1e-4) return number.toExponential().replace(/e-(\d)$/, "e-0$1");
  const digits = number.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 21 });
  return Number.isInteger(number) && Math.abs(number) < 1e16 ? `${digits}.0` : digits;
}

/**
 * Format a label, with an apostrophe wherever a spreadsheet could take it to begin a formula.
 * @param {string} text
 */
function labelCell(text) {
  const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?%?$/i.test(text.trim());
  const inert = isNumber ? text : text.replace(FORMULA_START, "$1'");
  return /[,;"\p{Cc}\u2028\u2029]/u.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
