// A link holds a state in its fragment, which is the part of the address from the #.
//
// A link is written with every setting, so that it gives the same figures on any page. One that
// leaves a setting out takes it from the page.

import { oneByOne, parseCard, splitTokens } from "./cards.js";
import { DATA } from "./data.js";
import { HUNDRED } from "./fraction.js";
import { parseCommission, parseCount, plain } from "./quantities.js";
import { quoted, Refusal } from "./refusal.js";
import {
  DEFAULT_STATE,
  edited,
  HAS_COMMISSION,
  MAX_CHARTED,
  payoutOf,
  shoeOf,
  withPayout,
} from "./state.js";

/** @import { CardCounts } from "./cards.js" */
/** @import { Bet } from "./data.js" */
/** @import { State } from "./state.js" */

/** Among a link's payouts, this word stands for those of the built-in bets. */
const USUAL = "usual";

/** This holds each line under the name that `--pays` knows it by. */
const LINES = new Map(
  DATA.bets.flatMap((bet) => bet.lines.map((line, index) => [`${bet.name}:${index + 1}`, line])),
);

/** @param {State} state */
export function fragmentOf(state) {
  /** @param {CardCounts} counts */
  const pairs = (counts) => counts.map((pair) => pair.join(":"));
  const changed = [...LINES].flatMap(([name, line]) => {
    const { words } = payoutOf(line, state);
    return words === line.builtIn ? [] : [`${name}:${words}`];
  });
  const names = state.charted.map((bet) => bet.name);
  const isDefaultChart = String(names) === String(DEFAULT_STATE.charted.map((bet) => bet.name));
  const parts = {
    rules: [DATA.rules],
    meter: DATA.meter ? [DATA.meter] : [],
    decks: state.decks ? [state.decks] : [],
    counts: state.decks ? [] : pairs(state.counts),
    unidentified: state.decks ? [] : pairs(state.unidentified),
    add: pairs(edited(state, 1)),
    remove: pairs(edited(state, -1)),
    commission: HAS_COMMISSION ? [plain(state.commission.times(HUNDRED))] : [],
    own: DATA.bets.filter((bet) => bet.checksum).map((bet) => `${bet.name}:${bet.checksum}`),
    pays: [USUAL, ...changed],
    chart: isDefaultChart ? [] : orBlank(names),
    dealt: orBlank(state.dealt),
  };
  /** @param {string} item */
  const escaped = (item) => encodeURIComponent(item).replaceAll("%3A", ":");
  const given = Object.entries(parts).filter(([, items]) => items.length);
  return `#${given.map(([key, items]) => `${key}=${items.map(escaped).join(",")}`).join("&")}`;
}

/**
 * Return the items of a part that must be written even when it has none.
 * @param {string[]} items
 */
function orBlank(items) {
  return items.length ? items : [""];
}

/** This parses a link. Unless all of it can be read, none of it is used. */
export class Link {
  /** @type {State} */
  state = { ...DEFAULT_STATE, edits: new Map() };
  /** @type {Set<string>} Each sentence names something in the link that this page cannot follow. */
  remarks = new Set();
  /** @type {Set<Bet>} The link's page defined these differently, so its payouts do not apply. */
  redefined = new Set();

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
      const pays = parts.get("pays") ?? [];
      if (parts.has("own")) this.compareBets(parts.get("own") ?? []);
      else if (pays.includes(USUAL)) this.warnOfRedefinedBets(pays);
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
      case "own":
        break;
      case "decks":
        if (!text) throw new Refusal("It gives no number of decks.");
        state.decks = text;
        break;
      case "counts":
      case "unidentified":
        state[key] = parseCounts(text);
        break;
      case "add":
      case "remove":
        for (const [card, count] of parseCounts(text)) {
          state.edits.set(card, (state.edits.get(card) ?? 0) + (key === "add" ? count : -count));
        }
        break;
      case "commission":
        state.commission = parseCommission(text.replace(/%?\s*$/, "%"));
        break;
      case "pays":
        if (items.includes(USUAL)) this.useBuiltInPayouts();
        for (const item of items) if (item !== USUAL) this.pay(item);
        break;
      case "chart":
        state.charted = [...new Set(items)].flatMap((name) => this.betNamed(name) ?? []);
        if (state.charted.length > MAX_CHARTED) throw new Refusal("It charts too many bets.");
        break;
      case "dealt":
        state.dealt = oneByOne(parseCounts(text.replaceAll("+", " ")));
        break;
      default:
        throw new Refusal(`${quoted(key)} means nothing here.`);
    }
  }

  /**
   * Find the bets that have the same name on the link's page, but other lines.
   * @private
   * @param {string[]} items Each is the name and checksum of a bet that is not built in.
   */
  compareBets(items) {
    const checksums = new Map(
      items.map((item) => [item.replace(/:\w*$/, ""), item.split(":").pop()]),
    );
    for (const bet of DATA.bets) {
      const checksum = checksums.get(bet.name) ?? (bet.hasBuiltInName ? "" : bet.checksum);
      if (checksum === bet.checksum) continue;
      this.redefined.add(bet);
      this.remarks.add(
        `The link's page defines ${quoted(bet.name)} differently, so its figures differ here.`,
      );
    }
  }

  /**
   * Warn where a link with no `own` part may mean another bet by a built-in name. Version 1 wrote
   * no such part, but it listed a bet's usual payout only if its page had redefined that bet.
   * @private
   * @param {string[]} pays
   */
  warnOfRedefinedBets(pays) {
    for (const { name, lines, checksum } of DATA.bets.filter((bet) => bet.hasBuiltInName)) {
      const builtIn = lines.map((line, index) => `${name}:${index + 1}:${line.builtIn}`);
      if (checksum || builtIn.some((item) => pays.includes(item))) {
        this.remarks.add(
          `The link's page may define ${quoted(name)} differently, so its figures may differ here.`,
        );
      }
    }
  }

  /** @private */
  useBuiltInPayouts() {
    for (const line of LINES.values()) {
      if (line.builtIn) this.state.pays = withPayout(this.state, line, line.builtIn);
    }
  }

  /**
   * @private
   * @param {string} item This is like tie:1:9.
   */
  pay(item) {
    const [, name, number, payout] = item.match(/^(.+):(\d+):([^:]+)$/s) ?? [];
    const bet = name && this.betNamed(name);
    if (name && (!bet || this.redefined.has(bet))) return;
    const line = LINES.get(`${name}:${number}`);
    if (!line) throw new Refusal(`${quoted(item)} is no payout of a bet on this page.`);
    this.state.pays = withPayout(this.state, line, payout);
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
 * Parse cards such as `5,K,9h`, in which `5:12` is twelve fives. A link holds nothing but cards,
 * so it needs none of the checks for totals and row numbers that typed text does.
 * @param {string} text
 * @returns {CardCounts}
 */
function parseCounts(text) {
  const tokens = splitTokens(text.normalize("NFKC"));
  return tokens.map(([label, count = "1"]) => [parseCard(label), parseCount(count)]);
}

/**
 * Return the items under each key.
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
