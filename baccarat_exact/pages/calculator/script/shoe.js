import {
  ANY_TEN,
  BY_RANK,
  BY_SUIT,
  BY_VALUE,
  cardName,
  DETAIL_WORDS,
  KINDS,
  kindsOf,
  RANKS,
  SUITS,
  TEN_RANKS,
} from "./cards.js";
import { quoted, Refusal, some } from "./refusal.js";

/** @import { Tally } from "./cards.js" */

const MAX_DECKS = 1_000_000;
const MAX_CARDS = 1_000_000_000;

/**
 * The unseen cards, counted by value, then by rank and by card as far as they are known.
 *
 * A removal is subtracted only at the levels that it is known at: a K leaves the counts by card
 * alone. Drawing the finer detail from those larger pools is exactly the average over what it was.
 */
export class Shoe {
  /** @param {Map<string, number>[]} levels */
  constructor(levels, infinite = false) {
    this.levels = levels;
    this.infinite = infinite;
  }

  /** @param {string} decks a number, or "inf" to deal with replacement */
  static ofDecks(decks) {
    const count = decks === "inf" ? 1 : Number(decks.match(/^[1-9]\d*$/));
    if (count < 1 || count > MAX_DECKS) {
      throw new Refusal(`${quoted(decks)} is not a number of decks from 1 to 1,000,000.`);
    }
    const { levels } = Shoe.ofCounts(KINDS[BY_SUIT].map((card) => [card, count]));
    return new Shoe(levels, decks === "inf");
  }

  /** @param {Tally} counts */
  static ofCounts(counts) {
    const empty = KINDS.map((kinds) => new Map(kinds.map((kind) => [kind, 0])));
    return new Shoe(empty).add(counts);
  }

  get detail() {
    return this.levels.length - 1;
  }

  get size() {
    return this.total(BY_VALUE, KINDS[BY_VALUE]);
  }

  /**
   * @param {number} detail
   * @param {string[]} kinds
   */
  total(detail, kinds) {
    return kinds.reduce((sum, kind) => sum + (this.levels[detail].get(kind) ?? 0), 0);
  }

  /**
   * The count of a card, with any that may have been removed without being known so well.
   * @param {string} card
   */
  count(card) {
    return this.levels.find((level) => level.has(card))?.get(card);
  }

  /**
   * The cards that were removed without being known down to this detail.
   * @returns {Tally}
   */
  unidentified(detail = this.detail) {
    /** @type {Tally} */
    const hidden = [];
    for (const rank of detail >= BY_SUIT ? RANKS : []) {
      const cards = SUITS.map((suit) => rank + suit);
      hidden.push([rank, this.total(BY_SUIT, cards) - this.total(BY_RANK, [rank])]);
    }
    if (detail >= BY_RANK) {
      hidden.push([ANY_TEN, this.total(BY_RANK, TEN_RANKS) - this.total(BY_VALUE, [ANY_TEN])]);
    }
    return hidden.filter(([, count]) => count);
  }

  /**
   * A card that is put in without its suit makes the shoe's suits unknown.
   * @param {Tally} tally
   */
  add(tally) {
    const known = Math.min(...tally.map(([card]) => kindsOf(card).length));
    const shoe = new Shoe(this.levels.slice(0, known), this.infinite).changed(tally);
    if (shoe.size > MAX_CARDS) {
      throw new Refusal(`A shoe holds at most ${some(MAX_CARDS, "card")}. Give a smaller count.`);
    }
    return shoe;
  }

  /** @param {Tally} tally */
  remove(tally) {
    return this.changed(tally.map(([card, count]) => [card, -count]));
  }

  /**
   * @private
   * @param {Tally} changes
   */
  changed(changes) {
    if (this.infinite && changes.length) {
      throw new Refusal("An infinite shoe has no cards taken out. Choose a number of decks.");
    }
    const levels = this.levels.map((level) => new Map(level));
    for (const [card, change] of changes) {
      for (const [detail, kind] of kindsOf(card).slice(0, levels.length).entries()) {
        const left = (levels[detail].get(kind) ?? 0) + change;
        if (left < 0) throw new Refusal(shortage(kind, this.total(detail, [kind])));
        levels[detail].set(kind, left);
      }
    }
    return new Shoe(levels, this.infinite);
  }

  /**
   * The finest counts. By value, T stands for all tens.
   * @returns {Tally}
   */
  counts() {
    return [...this.levels[this.detail]].map(([kind, count]) => [kind.replace("0", "T"), count]);
  }

  /** The fewest full decks that hold these cards, and what is gone from them. */
  asDecks() {
    const deck = new Shoe(Shoe.ofDecks("1").levels.slice(0, this.levels.length)).counts();
    const counts = this.counts().map(([, count]) => count);
    const decks = Math.max(...deck.map(([, each], index) => Math.ceil(counts[index] / each)));
    /** @type {Tally} */
    const gone = deck.map(([kind, each], index) => [kind, decks * each - counts[index]]);
    const isShorter = listed(gone).length < Math.floor((counted(this.counts()).length * 2) / 3);
    return isShorter && decks <= MAX_DECKS ? { decks, gone } : null;
  }

  /** In the command's words. */
  toString() {
    if (this.infinite) return "infinite decks (dealt with replacement)";
    const full = this.asDecks();
    const name = full ? some(full.decks, "deck") : counted(this.counts());
    const less = listed([...(full?.gone ?? []), ...this.unidentified()]);
    const known = this.detail < BY_SUIT ? `, by ${DETAIL_WORDS[this.detail]}` : "";
    return `${name}${less && ` less ${less}`} (${some(this.size, "card")}${known})`;
  }
}

/** @param {Tally} tally */
export function listed(tally) {
  return tally
    .filter(([, count]) => count)
    .map(([card, count]) => (count > 1 ? `${card}=${count}` : card))
    .join(" ");
}

/** @param {Tally} tally */
function counted(tally) {
  return tally
    .filter(([, count]) => count)
    .map(([card, count]) => `${card}=${count}`)
    .join(" ");
}

/**
 * @param {string} card
 * @param {number} held
 */
function shortage(card, held) {
  const had = held ? `only ${held.toLocaleString("en")}` : "none";
  const fix =
    card === "T"
      ? "For any ten-valued card, tap “Any ten” or type 0."
      : "Check the cards and the decks.";
  return `That is too many ${cardName(card, 2)}: the shoe had ${had}. ${fix}`;
}
