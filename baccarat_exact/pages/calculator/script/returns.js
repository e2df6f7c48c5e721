// What opens under a bet: its exact figures, and its return table with payouts to change.

import { copyOf, find, html, part, write } from "./dom.js";
import { onEdit } from "./fields.js";
import { Fraction } from "./fraction.js";
import { percent, readable, signed } from "./quantities.js";
import { paying } from "./state.js";
import { enter, scene } from "./store.js";

/** @import { Bet, Line } from "./data.js" */
/** @import { Odds } from "./odds.js" */

/**
 * Build it in this cell, and return the function that fills in its figures.
 * @param {Bet} bet
 * @param {HTMLElement} cell
 */
export function returnTable(bet, cell) {
  cell.append(copyOf("#returns"));
  part("table", cell).setAttribute("aria-label", `Return table of ${bet.title}`);
  const rows = [...bet.lines, undefined].map((line) => lineRow(bet, line));
  part("tbody", cell).append(...rows);

  /** @param {Odds | undefined} odds */
  return (odds) => {
    part(".unknown", cell).hidden = Boolean(odds);
    part(".known", cell).hidden = !odds;
    if (!odds) return;
    const { shoe } = scene;
    const { total, scale } = odds.ways;
    const areDeals = !shoe.infinite && !shoe.unidentified(bet.detail).length;
    /** @param {bigint} weight */
    const deals = (weight) => (areDeals ? (weight / scale).toLocaleString("en") : "–");

    part(".ev-exact", cell).replaceChildren(...breakable(odds.ev));
    part(".win-exact", cell).replaceChildren(...breakable(odds.win));
    write(cell, {
      ".push": percent(odds.push),
      ".lose": percent(odds.lose),
      ".sd": odds.variance.root().rounded(4),
      "tfoot .deals": deals(total),
      "tfoot .return": signed(readable(odds.ev, 6)),
    });
    odds.rows.forEach(({ weight, words, less, gain }, index) => {
      const chance = new Fraction(weight, total);
      const input = rows[index].querySelector("input");
      if (input) input.value = words;
      write(rows[index], {
        ".less": less,
        ".deals": deals(weight),
        ".chance": percent(chance),
        ".return": signed(readable(chance.times(gain), 6)),
      });
    });
  };
}

/**
 * A long fraction breaks after its stroke, if that is enough.
 * @param {Fraction} fraction
 */
function breakable(fraction) {
  const [above, below] = String(fraction).split("/");
  return below ? [`${above}/`, html("wbr", {}), below] : [above];
}

/**
 * @param {Bet} bet
 * @param {Line | undefined} line none for the coups that meet no line
 */
function lineRow(bet, line) {
  const row = part("tr", copyOf("#line"));
  const input = find("input", HTMLInputElement, row);
  part("th", row).textContent = line?.event ?? "Anything else";
  if (!line) {
    input.replaceWith("lose");
    return row;
  }
  input.setAttribute("aria-label", `Payout of ${bet.title}: ${line.event}`);
  onEdit(input, (text) => {
    const pays = paying(scene.state, line, text);
    enter({ pays }, `${bet.title} pays ${(pays.get(line) ?? line).words}.`);
  });
  return row;
}
