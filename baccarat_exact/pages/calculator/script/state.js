// All that a visitor has entered, and the link that holds it.

import { parseDealt, parseTally } from "./cards.js";
import { DATA } from "./data.js";
import { Fraction, HUNDRED } from "./fraction.js";
import { parseCommission, parsePayout, plain } from "./quantities.js";
import { quoted, Refusal, some } from "./refusal.js";
import { Shoe } from "./shoe.js";

/** @import { Tally } from "./cards.js" */
/** @import { Bet, Line } from "./data.js" */
/** @import { Payout } from "./quantities.js" */

/**
 * @typedef {object} State
 * @property {string} decks "" for a shoe of other counts that the page was made with
 * @property {Map<string, number>} edits how many of each card were put in or, below 0, taken out
 * @property {string[]} dealt
 * @property {Fraction} commission
 * @property {Map<Line, Payout>} pays the payouts that were changed
 * @property {Bet[]} charted
 */

export const MAX_CHARTED = 6;

/** @type {State} */
export const AS_MADE = {
  decks: DATA.decks,
  edits: new Map(),
  dealt: [],
  commission: Fraction.of(DATA.commission),
  pays: new Map(),
  charted: DATA.bets.slice(0, 3),
};

/** Each line under the name that `--pays` knows it by. */
const LINES = new Map(
  DATA.bets.flatMap((bet) => bet.lines.map((line, index) => [`${bet.name}:${index + 1}`, line])),
);

/**
 * @param {Line} line
 * @param {State} state
 * @returns {Payout}
 */
export function payoutOf(line, state) {
  return state.pays.get(line) ?? { pays: Fraction.of(line.pays), words: line.words };
}

/**
 * @param {State} state
 * @param {number} sign 1 for the cards that were put in, and -1 for those taken out
 * @returns {Tally}
 */
function edited(state, sign) {
  const edits = [...state.edits].filter(([, change]) => Math.sign(change) === sign);
  return edits.map(([card, change]) => [card, Math.abs(change)]);
}

/**
 * The shoe after the first so many of the cards dealt. An impossible one is refused.
 * @param {State} state
 */
export function shoeOf(state, cards = state.dealt.length) {
  const start = state.decks ? Shoe.ofDecks(state.decks) : Shoe.ofCounts(DATA.counts);
  const shoe = start
    .add(edited(state, 1))
    .remove([...(state.decks ? [] : DATA.unidentified), ...edited(state, -1)])
    .remove(state.dealt.slice(0, cards).map((card) => [card, 1]));
  if (shoe.size < DATA.longestCoup) {
    throw new Refusal(
      `That would leave ${some(shoe.size, "card")}, but a coup can take ${DATA.longestCoup}. ` +
        "Start a new shoe.",
    );
  }
  return shoe;
}

/**
 * The part of the address from its #, which holds what differs from the page as it was made.
 * @param {State} state
 */
export function fragmentOf(state) {
  const made = partsOf(AS_MADE);
  const parts = Object.entries(partsOf(state)).filter(
    ([key, items]) => key === "dealt" || String(items) !== String(made[key]),
  );
  /** @param {string} item */
  const escaped = (item) => encodeURIComponent(item).replaceAll("%3A", ":");
  return `#${parts.map(([key, items]) => `${key}=${items.map(escaped).join(",")}`).join("&")}`;
}

/**
 * @param {State} state
 * @returns {Record<string, string[]>}
 */
function partsOf(state) {
  return {
    decks: [state.decks],
    add: edited(state, 1).map((pair) => pair.join(":")),
    remove: edited(state, -1).map((pair) => pair.join(":")),
    commission: [plain(state.commission.times(HUNDRED))],
    pays: [...LINES].flatMap(([name, line]) =>
      state.pays.has(line) ? [`${name}:${payoutOf(line, state).words}`] : [],
    ),
    chart: state.charted.map((bet) => bet.name),
    dealt: state.dealt,
  };
}

/**
 * The state that a link holds. Unless all of it can be read, none of it is taken.
 * @param {string} fragment
 */
export function stateOf(fragment) {
  const state = { ...AS_MADE, edits: new Map(), pays: new Map() };
  const seen = new Set();
  try {
    for (const part of fragment.replace(/^#/, "").split("&").filter(Boolean)) {
      const [, key, items] = part.match(/^(\w+)=(.*)$/) ?? [];
      if (!key) throw new Refusal(`${quoted(part)} means nothing here.`);
      if (seen.has(key)) throw new Refusal(`It gives ${quoted(key)} twice.`);
      seen.add(key);
      readPart(state, key, items.split(",").filter(Boolean).map(decodeURIComponent));
    }
    shoeOf(state);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof URIError)) throw error;
    const cause = error instanceof Refusal ? error.message : "It may have been cut short.";
    throw new Refusal(`The link is damaged, so it was not used. ${cause}`);
  }
  return state;
}

/**
 * @param {State} state
 * @param {string} key
 * @param {string[]} items
 */
function readPart(state, key, items) {
  const text = items.join(",");
  switch (key) {
    case "dealt":
      state.dealt = parseDealt(text.replaceAll("+", " "));
      break;
    case "decks":
      Shoe.ofDecks(text);
      state.decks = text;
      break;
    case "add":
    case "remove":
      for (const [card, count] of parseTally(text)) {
        state.edits.set(card, (state.edits.get(card) ?? 0) + (key === "add" ? count : -count));
      }
      break;
    case "commission":
      state.commission = parseCommission(text);
      break;
    case "pays":
      for (const item of items) {
        const colon = item.lastIndexOf(":");
        const line = LINES.get(item.slice(0, colon));
        if (!line) throw new Refusal(`${quoted(item)} is no payout of a bet on this page.`);
        state.pays.set(line, parsePayout(item.slice(colon + 1)));
      }
      break;
    case "chart":
      state.charted = [...new Set(items)].map(betNamed);
      if (state.charted.length > MAX_CHARTED) throw new Refusal("It charts too many bets.");
      break;
    default:
      throw new Refusal(`${quoted(key)} means nothing here.`);
  }
}

/** @param {string} name */
function betNamed(name) {
  const bet = DATA.bets.find((each) => each.name === name);
  if (!bet) throw new Refusal(`This page has no bet ${quoted(name)}.`);
  return bet;
}
