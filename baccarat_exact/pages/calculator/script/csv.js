// The table as `baccarat-exact odds --format csv` writes it.

import { DATA } from "./data.js";
import { ONE } from "./fraction.js";

/** @import { Bet } from "./data.js" */
/** @import { Fraction } from "./fraction.js" */
/** @import { Odds } from "./odds.js" */
/** @import { Shoe } from "./shoe.js" */

/**
 * @param {Map<Bet, Odds>} found
 * @param {Shoe} shoe
 */
export function csvOf(found, shoe) {
  const rows = [...found].map(([bet, odds]) => {
    const cells = cellsOf(bet, odds, shoe);
    return DATA.fields.map((field) => cells[field]);
  });
  return [DATA.fields, ...rows].map((row) => `${row.join(",")}\n`).join("");
}

/**
 * @param {Bet} bet
 * @param {Odds} odds
 * @param {Shoe} shoe
 */
function cellsOf(bet, odds, shoe) {
  const figures = {
    win: odds.win,
    push: odds.push,
    lose: odds.lose,
    ev: odds.ev,
    rtp: ONE.plus(odds.ev),
    house_edge: odds.ev.negated(),
    house_edge_resolved: odds.houseEdgeResolved,
    variance: odds.variance,
    fair_pays: odds.fairPays,
    fair_commission: odds.fairCommission,
  };
  /** @type {Record<string, string>} */
  const cells = {
    bet: labelCell(bet.name),
    sd: decimalCell(figures.variance.root()),
    payouts: labelCell(odds.payouts),
    shoe: labelCell(String(shoe)),
  };
  for (const [field, figure] of Object.entries(figures)) {
    cells[field] = figure ? decimalCell(figure) : "";
    cells[`${field}_exact`] = figure ? String(figure) : "";
  }
  return cells;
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
