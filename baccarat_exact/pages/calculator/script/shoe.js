import {
  ANY_TEN,
  BY_RANK,
  BY_SUIT,
  BY_VALUE,
  cardName,
  DETAIL_WORDS,
  inOneDeck,
  KINDS,
  kindsOf,
  RANKS,
  SUITS,
  TEN_RANKS,
} from "./cards.js";
import { plural, quoted, Refusal } from "./refusal.js";

/** @import { CardCounts } from "./cards.js" */

const MAX_DECKS = 1_000_000;
const MAX_CARDS = 1_000_000_000;

/**
 * A shoe counts the unseen cards by value, then by rank and by card as far as they are known.
 *
 * A removal is subtracted only at the levels that it is known at: a K leaves the counts by card
 * alone. Drawing the finer detail from those larger pools is exactly the average over what it was.
 */
export class Shoe {
  /**
   * @param {Map<string, number>[]} levels
   * @param {number | undefined} decks The shoe began as this many full decks, if it did.
   */
  constructor(levels, decks) {
    this.levels = levels;
    this.decks = decks;
    this.infinite = decks === Infinity;
  }

  /** @param {string} decks This is a number, or "inf" to deal with replacement. */
  static ofDecks(decks) {
    const count = decks === "inf" ? 1 : Number(decks.match(/^[1-9]\d*$/));
    if (count < 1 || count > MAX_DECKS) {
      throw new Refusal(`${quoted(decks)} is not a number of decks from 1 to 1,000,000.`);
    }
    const levels = KINDS.map(
      (kinds) => new Map(kinds.map((kind) => [kind, count * inOneDeck(kind)])),
    );
    return new Shoe(levels, decks === "inf" ? Infinity : count);
  }

  /** @param {CardCounts} counts */
  static ofCounts(counts) {
    const empty = KINDS.map((kinds) => new Map(kinds.map((kind) => [kind, 0])));
    const { levels, detail, size } = new Shoe(empty, undefined).add(counts);
    const decks = Math.floor(size / KINDS[BY_SUIT].length);
    const isFull = [...levels[detail]].every(([kind, count]) => count === decks * inOneDeck(kind));
    return new Shoe(levels, isFull ? decks : undefined);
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
   * Return a card's count, which includes any that were removed with no rank or suit noted.
   * @param {string} card
   */
  count(card) {
    return this.levels.find((level) => level.has(card))?.get(card);
  }

  /**
   * Return the most of a card that can be left, which cards of unknown rank or suit may limit.
   * @param {string} card
   */
  mostLeft(card) {
    if (this.count(card) === undefined) {
      const known = DETAIL_WORDS[this.detail];
      throw new Refusal(
        `The shoe is known only by ${known}, so give a count of ${cardName(card, 2)}.`,
      );
    }
    return Math.min(
      ...this.levels.map((level, detail) => level.get(kindsOf(card)[detail]) ?? Infinity),
    );
  }

  /**
   * Return the cards that were removed without being known down to this detail.
   * @returns {CardCounts}
   */
  unidentified(detail = this.detail) {
    /** @type {CardCounts} */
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
   * Return this shoe with more cards. One without its suit makes the shoe's suits unknown.
   * @param {CardCounts} counts
   */
  add(counts) {
    const known = Math.min(...counts.map(([card]) => kindsOf(card).length));
    const shoe = new Shoe(this.levels.slice(0, known), this.decks).changed(counts);
    if (shoe.size > MAX_CARDS) {
      throw new Refusal(`A shoe holds at most ${plural(MAX_CARDS, "card")}. Give a smaller count.`);
    }
    return shoe;
  }

  /** @param {CardCounts} counts */
  remove(counts) {
    return this.changed(counts.map(([card, count]) => [card, -count]));
  }

  /**
   * @private
   * @param {CardCounts} changes
   */
  changed(changes) {
    if (this.infinite && changes.length) {
      throw new Refusal("An infinite shoe has no cards taken out. Choose a number of decks.");
    }
    const levels = this.levels.map((level) => new Map(level));
    for (const [card, change] of changes) {
      for (const [detail, kind] of kindsOf(card).slice(0, levels.length).entries()) {
        const left = (levels[detail].get(kind) ?? 0) + change;
        if (left < 0) throw new Refusal(tooManyMessage(kind, this.total(detail, [kind])));
        levels[detail].set(kind, left);
      }
    }
    return new Shoe(levels, this.decks);
  }

  /**
   * Return the most detailed counts. If they are by value, T stands for all tens.
   * @returns {CardCounts}
   */
  counts() {
    return [...this.levels[this.detail]].map(([kind, count]) => [kind.replace("0", "T"), count]);
  }
}

/**
 * @param {string} card
 * @param {number} held
 */
function tooManyMessage(card, held) {
  const had = held ? `only ${held.toLocaleString("en")}` : "none";
  const fix =
    card === "T"
      ? "For any ten-valued card, tap “Any ten” or type 0."
      : "Check the cards and the decks.";
  return `That is too many ${cardName(card, 2)}: the shoe had ${had}. ${fix}`;
}
