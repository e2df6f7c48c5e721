// A correction changes a card that was dealt earlier, or inserts missed cards before it. It lasts
// until it is finished or cancelled, and is undone as one entry.

import { ANY_TEN, cardFace, cardName, checkDealtLimit } from "./cards.js";
import { current, enter } from "./store.js";

/** @typedef {{ rank: string, suit: string }} Draft This is a card as the keys have given it. */

/** @type {Correction | undefined} */
let latest;

/** Return the correction in progress. Another shoe ends it, but a setting or the chart does not. */
export function activeCorrection() {
  return latest?.dealt === current.state.dealt ? latest : undefined;
}

/** @param {number} place This is the card's place in the list, from 0. */
export function startCorrection(place) {
  latest = new Correction(place);
}

class Correction {
  /** @param {number} place */
  constructor(place) {
    this.place = place;
    this.original = current.state.dealt;
    /** This is the list as the correction has left it so far. */
    this.dealt = this.original;
    this.isInserting = false;
    const [rank, suit = ""] = this.original[place];
    /**
     * This is the card that the keys are changing. It remembers a key that was refused, since the
     * way from J♥ to 9♦ may lead through a card that the shoe no longer holds.
     * @type {Draft | undefined}
     */
    this.draft = { rank, suit };
    /** @type {string[]} These are the cards that were inserted before the draft. */
    this.inserted = [];
  }

  /** Return the cards that the keys have given. */
  get cards() {
    const { rank, suit } = this.draft ?? {};
    return rank ? [...this.inserted, rank === ANY_TEN ? rank : rank + suit] : this.inserted;
  }

  /** Return the place in the list of the card that is changing, or that the new ones go before. */
  get markedPlace() {
    return this.place + this.dealt.length - this.original.length;
  }

  get prompt() {
    const card = cardFace(this.original[this.place]);
    const [which, faces] = [`card ${this.place + 1}, ${card}`, this.cards.map(cardFace).join(", ")];
    if (this.isInserting) {
      return faces ? `Insert ${faces} before ${which}.` : `Tap what was missed before ${which}.`;
    }
    return faces === card
      ? `Tap the right rank or suit for ${which}.`
      : `Change ${which}, to ${faces}.`;
  }

  /** @param {string} rank */
  setRank(rank) {
    if (this.isInserting) {
      // Each rank begins another card, and one that is refused leaves nothing for a suit to change.
      this.inserted = this.dealt.slice(this.place, this.markedPlace);
      this.draft = undefined;
      this.#apply([...this.inserted, rank]);
      this.draft = { rank, suit: "" };
    } else {
      this.draft = { rank, suit: this.draft?.suit ?? "" };
      this.#apply(this.cards);
    }
  }

  /** @param {string} suit */
  setSuit(suit) {
    if (this.draft) this.draft.suit = suit;
    this.#apply(this.cards);
  }

  /** Put back the picked card, and let the keys insert cards before it. */
  startInserting() {
    this.#setDealt(this.original, "");
    this.isInserting = true;
    this.draft = undefined;
  }

  /** @param {string[]} typed These follow any inserted cards, or else replace the picked card. */
  finish(typed = []) {
    this.#apply(typed.length && !this.isInserting ? typed : [...this.cards, ...typed]);
    latest = undefined;
  }

  deleteCard() {
    this.#apply([]);
    latest = undefined;
  }

  cancel() {
    this.#setDealt(this.original, "Cancelled.");
    latest = undefined;
  }

  /**
   * Put these cards in place of the picked one, or before it while inserting.
   * @param {string[]} cards
   */
  #apply(cards) {
    const { original, place } = this;
    const rest = original.slice(this.isInserting ? place : place + 1);
    const names = cards.map((card) => cardName(card)).join(", ");
    const words = this.isInserting
      ? `Inserted ${names || "nothing"}.`
      : `Card ${place + 1} is now ${names || "deleted"}.`;
    this.#setDealt([...original.slice(0, place), ...cards, ...rest], words);
  }

  /**
   * @param {string[]} dealt
   * @param {string} words
   */
  #setDealt(dealt, words) {
    checkDealtLimit(dealt.length);
    enter({ dealt }, words, { group: this });
    this.dealt = dealt;
  }
}
