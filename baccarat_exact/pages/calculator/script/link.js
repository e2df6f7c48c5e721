// A state as the part of an address from its #.
//
// A link is written with every setting, so that it gives the same figures on any page. One that
// leaves a setting out takes it from the page.

import { oneByOne, parseTally } from "./cards.js";
import { DATA } from "./data.js";
import { HUNDRED } from "./fraction.js";
import { parseCommission, plain } from "./quantities.js";
import { quoted, Refusal } from "./refusal.js";
import { AS_MADE, edited, HAS_COMMISSION, MAX_CHARTED, paying, payoutOf, shoeOf } from "./state.js";

/** @import { Tally } from "./cards.js" */
/** @import { State } from "./state.js" */

/** Among the payouts, it stands for those of the built-in bets. */
const USUAL = "usual";

/** Each line under the name that `--pays` knows it by. */
const LINES = new Map(
  DATA.bets.flatMap((bet) => bet.lines.map((line, index) => [`${bet.name}:${index + 1}`, line])),
);

/** @param {State} state */
export function fragmentOf(state) {
  /** @param {Tally} tally */
  const pairs = (tally) => tally.map((pair) => pair.join(":"));
  const unusual = [...LINES].flatMap(([name, line]) => {
    const { words } = payoutOf(line, state);
    return words === line.usual ? [] : [`${name}:${words}`];
  });
  const names = state.charted.map((bet) => bet.name);
  const isChartAsMade = String(names) === String(AS_MADE.charted.map((bet) => bet.name));
  const parts = {
    rules: [DATA.rules],
    meter: DATA.meter ? [DATA.meter] : [],
    decks: state.decks ? [state.decks] : [],
    counts: state.decks ? [] : pairs(state.counts),
    unidentified: state.decks ? [] : pairs(state.unidentified),
    add: pairs(edited(state, 1)),
    remove: pairs(edited(state, -1)),
    commission: HAS_COMMISSION ? [plain(state.commission.times(HUNDRED))] : [],
    pays: [USUAL, ...unusual],
    chart: isChartAsMade ? [] : orBlank(names),
    dealt: orBlank(state.dealt),
  };
  /** @param {string} item */
  const escaped = (item) => encodeURIComponent(item).replaceAll("%3A", ":");
  const given = Object.entries(parts).filter(([, items]) => items.length);
  return `#${given.map(([key, items]) => `${key}=${items.map(escaped).join(",")}`).join("&")}`;
}

/**
 * The items of a part that is written even when it has none.
 * @param {string[]} items
 */
function orBlank(items) {
  return items.length ? items : [""];
}

/** What a link holds. Unless all of it can be read, none of it is taken. */
export class Link {
  /** @type {State} */
  state = { ...AS_MADE, edits: new Map() };
  /** @type {Set<string>} A sentence for each thing in it that this page cannot follow. */
  remarks = new Set();

  /** @param {string} fragment */
  constructor(fragment) {
    try {
      const parts = partsIn(fragment);
      if (parts.has("counts")) {
        if (parts.has("decks")) throw new Refusal("It gives both decks and counts.");
        Object.assign(this.state, { decks: "", unidentified: [] });
      } else if (parts.has("unidentified")) {
        throw new Refusal("It gives unidentified cards, but no counts.");
      }
      for (const [key, items] of parts) this.read(key, items);
      shoeOf(this.state);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof URIError)) throw error;
      const cause = error instanceof Refusal ? error.message : "It may have been cut short.";
      throw new Refusal(`The link is damaged, so it was not used. ${cause}`);
    }
  }

  /**
   * @private
   * @param {string} key
   * @param {string[]} items
   */
  read(key, items) {
    const [state, text] = [this.state, items.join(",")];
    switch (key) {
      case "rules":
      case "meter":
        if (DATA[key] && DATA[key] !== text) {
          this.remarks.add(`This page differs from the link in its ${key}, so its figures do too.`);
        }
        break;
      case "decks":
        if (!text) throw new Refusal("It gives no number of decks.");
        state.decks = text;
        break;
      case "counts":
      case "unidentified":
        state[key] = parseTally(text);
        break;
      case "add":
      case "remove":
        for (const [card, count] of parseTally(text)) {
          state.edits.set(card, (state.edits.get(card) ?? 0) + (key === "add" ? count : -count));
        }
        break;
      case "commission":
        state.commission = parseCommission(text.replace(/%?\s*$/, "%"));
        break;
      case "pays":
        if (items.includes(USUAL)) this.payUsual();
        for (const item of items) if (item !== USUAL) this.pay(item);
        break;
      case "chart":
        state.charted = [...new Set(items)].flatMap((name) => this.betNamed(name) ?? []);
        if (state.charted.length > MAX_CHARTED) throw new Refusal("It charts too many bets.");
        break;
      case "dealt":
        state.dealt = oneByOne(parseTally(text.replaceAll("+", " ")));
        break;
      default:
        throw new Refusal(`${quoted(key)} means nothing here.`);
    }
  }

  /** @private */
  payUsual() {
    for (const line of LINES.values()) {
      if (line.usual) this.state.pays = paying(this.state, line, line.usual);
    }
  }

  /**
   * @private
   * @param {string} item such as tie:1:9
   */
  pay(item) {
    const [, name, number, payout] = item.match(/^(.+):(\d+):([^:]+)$/s) ?? [];
    if (name && !this.betNamed(name)) return;
    const line = LINES.get(`${name}:${number}`);
    if (!line) throw new Refusal(`${quoted(item)} is no payout of a bet on this page.`);
    this.state.pays = paying(this.state, line, payout);
  }

  /**
   * @private
   * @param {string} name
   */
  betNamed(name) {
    const bet = DATA.bets.find((each) => each.name === name);
    if (!bet) this.remarks.add(`The link names ${quoted(name)}, a bet that this page lacks.`);
    return bet;
  }
}

/**
 * The items under each key.
 * @param {string} fragment
 */
function partsIn(fragment) {
  /** @type {Map<string, string[]>} */
  const parts = new Map();
  for (const part of fragment.replace(/^#/, "").split("&").filter(Boolean)) {
    const [, key, items] = part.match(/^(\w+)=(.*)$/) ?? [];
    if (!key) throw new Refusal(`${quoted(part)} means nothing here.`);
    if (parts.has(key)) throw new Refusal(`It gives ${quoted(key)} twice.`);
    parts.set(key, items.split(",").filter(Boolean).map(decodeURIComponent));
  }
  return parts;
}
