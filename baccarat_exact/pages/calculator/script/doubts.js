// What people type or paste may hold more than cards: labels, scores, totals and counts in words.
// Wherever the command would be in doubt, the page refuses, and in some more places for simplicity.

import {
  BY_VALUE,
  cardName,
  cardNamed,
  kindsOf,
  parseTally,
  RANK_NAMES,
  tidied,
  tokensIn,
} from "./cards.js";
import { quoted, Refusal } from "./refusal.js";

const NAME = RANK_NAMES.join("|");
const COUNTS_IN_WORDS = [
  new RegExp(`(?<=^|[ ,;])(\\d+|a|${NAME}) (${NAME})\\w*`, "i"), // 1 king
  new RegExp(`\\b(${RANK_NAMES.slice(1, 9).join("|")}) (?!of )\\w+`, "i"), // two K
  /^([ ,;]*\d+ (\d\d?|[ATJQK])s)+[ ,;]*$/, // 2 Ks
];

/**
 * The cards of a typed list, unless some of it could mean something else.
 * @param {string} text
 */
export function parseTyped(text) {
  const list = tidied(text);
  const label =
    text.match(/[①-⓿，；]/)?.[0] ?? list.match(/(?: of |[^ ,;])+/gi)?.find(isNoPlainCard);
  if (label) {
    throw new Refusal(
      `${quoted(label)} could be a label, a score or a range. ` +
        "Give only cards, like 5 K 9h, or 5=12 for twelve fives.",
    );
  }
  const many = COUNTS_IN_WORDS.map((pattern) => list.match(pattern)?.[0]).find(Boolean);
  if (many) {
    throw new Refusal(
      `${quoted(many)} could be a count or two cards. Write a count like K=2, or use a comma.`,
    );
  }
  const tally = parseTally(list);
  const [none] = tally.find(([, count]) => !count) ?? [];
  if (none) {
    throw new Refusal(
      `A count of 0 deals no ${cardName(none, 2)}. If none are left, write 0 under “Cards left”.`,
    );
  }
  const total = totalIn(tokensIn(list));
  if (total) {
    throw new Refusal(
      `${quoted(total)} could be a card, or the total of the hand before it. ` +
        "Leave out a total, and deal such a card by itself.",
    );
  }
  return tally;
}

/**
 * No label or score has a suit, so brackets and hyphens are safe among cards that all have one.
 * @param {string} word
 */
function isNoPlainCard(word) {
  const tokens = tokensIn(word);
  if (tokens[0] === word) return /:|^=|=$/.test(word);
  const suits = tokens.map((token) => cardNamed(token)?.[1]);
  const isRange = /^[–-]|[–-]$/.test(word) || (suits.length === 2 && suits[0] === suits[1]);
  return isRange || !suits.length || !suits.every(Boolean);
}

/**
 * A bare digit that totals a hand in the suited cards before it, if most bare cards do so.
 * @param {string[]} tokens
 */
function totalIn(tokens) {
  const [bare, totals] = /** @type {string[][]} */ ([[], []]);
  /** @type {number[]} The values of the latest cards with suits that stand together. */
  let run = [];
  let wasSuited = false;
  for (const token of tokens) {
    const card = cardNamed(token.split("=")[0]) ?? "";
    if (card[1]) {
      if (!wasSuited) run = [];
      run.push(Number(kindsOf(card)[BY_VALUE].replace("A", "1")));
    } else {
      bare.push(token);
      if (totalsOf(run).includes(token)) totals.push(token);
    }
    wasSuited = Boolean(card[1]);
  }
  return 2 * totals.length > bare.length ? totals[0] : undefined;
}

/**
 * Those of the first and the last hand that these cards could hold.
 * @param {number[]} values
 */
function totalsOf(values) {
  if (values.length < 2) return [];
  const hands = [values.slice(0, 2), values.slice(0, 3), values.slice(-2), values.slice(-3)];
  return hands.map((hand) => String(hand.reduce((sum, value) => sum + value) % 10));
}
