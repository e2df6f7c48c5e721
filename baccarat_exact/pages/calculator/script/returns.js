// A bet opens to show its exact figures, and a return table in which its payouts can be changed.

import { cloneTemplate, html, query, queryAs, setTexts } from "./dom.js";
import { onEdit } from "./fields.js";
import { Fraction, ONE } from "./fraction.js";
import { percent, readable, refuseAmbiguous, signed } from "./quantities.js";
import { quoted, Refusal } from "./refusal.js";
import { withPayout } from "./state.js";
import { current, enter } from "./store.js";

/** @import { Bet, Line } from "./data.js" */
/** @import { Odds } from "./odds.js" */

/**
 * Build a bet's return table in this cell, and return the function that fills in its figures.
 * @param {Bet} bet
 * @param {HTMLElement} cell
 */
export function returnTable(bet, cell) {
  cell.append(cloneTemplate("#returns"));
  query("table", cell).setAttribute("aria-label", `Return table of ${bet.title}`);
  const rows = [...bet.lines, undefined].map((line) => lineRow(bet, line));
  query("tbody", cell).append(...rows);

  /** @param {Odds | undefined} odds */
  return (odds) => {
    query(".unknown", cell).hidden = Boolean(odds);
    query(".known", cell).hidden = !odds;
    if (!odds) return;
    const { shoe } = current;
    const { total, scale } = odds.ways;
    const hasCombinations = !shoe.infinite && !shoe.unidentified(bet.detail).length;
    /** @param {bigint} weight */
    const deals = (weight) => (hasCombinations ? (weight / scale).toLocaleString("en") : "–");

    query(".ev-exact", cell).replaceChildren(...breakable(odds.ev));
    query(".win-exact", cell).replaceChildren(...breakable(odds.win));
    setTexts(cell, {
      ".push": percent(odds.push),
      ".lose": percent(odds.lose),
      ".sd": odds.variance.root().rounded(4),
      "tfoot .deals": deals(total),
      "tfoot .return": signed(readable(odds.ev, 6)),
    });
    odds.rows.forEach(({ weight, words, less, gain }, index) => {
      const chance = new Fraction(weight, total);
      const input = rows[index].querySelector("input");
      if (input) Object.assign(input, { value: words, size: Math.max(7, words.length) });
      setTexts(rows[index], {
        ".less": less,
        ".deals": deals(weight),
        ".chance": percent(chance),
        ".return": signed(readable(chance.times(gain), 6)),
      });
    });
  };
}

/**
 * Return a fraction's text with a place to break the line after its slash.
 * @param {Fraction} fraction
 */
function breakable(fraction) {
  const [above, below] = String(fraction).split("/");
  return below ? [`${above}/`, html("wbr", {}), below] : [above];
}

/**
 * @param {Bet} bet
 * @param {Line | undefined} line This is undefined for the coups that meet no line.
 */
function lineRow(bet, line) {
  const row = query("tr", cloneTemplate("#line"));
  const input = queryAs("input", HTMLInputElement, row);
  query("th", row).textContent = line?.event ?? "Anything else";
  if (!line) {
    input.replaceWith("lose");
    return row;
  }
  input.setAttribute("aria-label", `Payout of ${bet.title}: ${line.event}`);
  onEdit(input, (text) => editPayout(bet, line, text));
  return row;
}

/**
 * @param {Bet} bet
 * @param {Line} line
 * @param {string} text
 */
export function editPayout(bet, line, text) {
  refuseAmbiguous(text);
  const pays = withPayout(current.state, line, text);
  const payout = pays.get(line)?.pays ?? ONE;
  const isUnderEvens = payout.sign > 0 && payout.minus(ONE).sign < 0;
  if (isUnderEvens && line.commission && current.state.commission.sign) {
    throw new Refusal(
      `${quoted(text)} could be the payout after the commission, or before it. ` +
        "Set the commission to 0 and write it again. Then set any commission that also comes off.",
    );
  }
  enter({ pays }, `${bet.title} pays ${(pays.get(line) ?? line).words}.`);
}
