// The table as `baccarat-exact odds --format csv` writes it.

import { ONE } from "./fraction.js";

/** @import { Bet } from "./data.js" */
/** @import { Fraction } from "./fraction.js" */
/** @import { Odds } from "./odds.js" */
/** @import { Shoe } from "./shoe.js" */

/**
 * @param {Map<Bet, Odds>} found at least one
 * @param {Shoe} shoe
 */
export function csvOf(found, shoe) {
  const rows = [...found].map(([bet, odds]) => cellsOf(bet, odds, shoe));
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  return lines.map((cells) => `${cells.join(",")}\n`).join("");
}

/**
 * By field, in the command's order.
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
    payouts: labelCell(odds.payouts),
    ...exactCells("rtp", ONE.plus(odds.ev)),
    shoe: labelCell(String(shoe)),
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
 * All the digits that a float holds, with an exponent only below 0.0001.
 * @param {Fraction} figure
 */
function decimalCell(figure) {
  const number = figure.toNumber();
  if (number && Math.abs(number) < 1e-4) return number.toExponential().replace(/e-(\d)$/, "e-0$1");
  const digits = number.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 21 });
  return Number.isInteger(number) && Math.abs(number) < 1e16 ? `${digits}.0` : digits;
}

/**
 * A leading apostrophe keeps a spreadsheet from running a label as a formula.
 * @param {string} text
 */
function labelCell(text) {
  const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?%?$/i.test(text.trim());
  const inert = /^\s*[=+\-@]/.test(text) && !isNumber ? `'${text}` : text;
  return /[,;"\p{Cc}\u2028\u2029]/u.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
