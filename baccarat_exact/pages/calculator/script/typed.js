// This is the grammar of typed cards, which is the same as that of game/typed_cards.py. Both are
// tested against tests/game/typed-cards.json. Whatever could also be a total, a score, a range or a
// row's number is refused for how it is written, and the cards are never added up to decide.

import { cardName, cardNamed, parseCard, RANKS, splitTokens, tidied } from "./cards.js";
import { parseCount } from "./quantities.js";
import { quoted, Refusal } from "./refusal.js";

/** @typedef {[card: string, count: number | "all"][]} TypedCards */

const LINE_NUMBER = /^((hand|coup|round|game) ?#?\d+\b[.:)]?|\d+(\)|\.(?!\d)\)?)) ?/i;
const BARE_NUMBER = /^\d{1,9}(\.0+)?$/;
const SCORE_OR_DATE = /^(\d-\d|(\d\d?|\d{4})-\d\d?-\d\d)$/;
const PLURAL_OR_SPADE = /^(\d\d?|[ATJQKatjqk])s(=|$)/;
const NUMBER_WORDS = "one two three four five six seven eight nine ten".split(" ");
const PLURAL = new RegExp(
  `^((${NUMBER_WORDS.join("|")}|ace|deuce|jack|queen|king|zero)e?|\\w\\w?’)s($|_of_)`,
  "i",
);

/**
 * Parse a list such as `5 K 9h`, in which `5=12` is twelve fives and `5=all` is every five.
 * @param {string} text
 * @returns {TypedCards}
 */
export function parseTyped(text) {
  const lines = text.split(/[\n\r\v\f\u0085\u2028\u2029]/).map(tidied);
  const rows = lines.map(wordsOf).filter((words) => words.length);
  if (rows.length > 1) refuseTable(rows);
  refusePlurals(rows.flat());
  return lines.flatMap((line) => parseLine(line.replace(LINE_NUMBER, "")));
}

/** @param {string} line */
function wordsOf(line) {
  const words = splitTokens(line).map((token) => token.join("="));
  // A number like `1)` is not bare, so it must not be taken for one.
  return LINE_NUMBER.test(line) ? ["1)", ...words.slice(1)] : words;
}

/**
 * Return the value of a word that is only a number, or else NaN.
 * @param {string} word
 */
function numberOf(word) {
  return BARE_NUMBER.test(word) ? Number(word) : Number.NaN;
}

/**
 * Refuse lines that look like a table with numbered rows or columns, or with a column of counts.
 * @param {string[][]} rows
 */
function refuseTable(rows) {
  const numbers = rows.map((words) => words.map(numberOf));
  const [top, ...below] = numbers;
  const firsts = numbers.map((row) => (row.length > 1 ? row[0] : Number.NaN));
  const steps = firsts.slice(1).map((first, index) => first - firsts[index]);
  const alwaysRises = steps.length > 1 && steps.every((step) => step > 0);
  if (alwaysRises || 2 * steps.filter((step) => step === 1).length >= rows.length) {
    throw new Refusal(
      "The numbers that begin the lines could be cards, or number the lines. " +
        "Delete a line's number or write it like 1), and write a card like 5=1.",
    );
  }
  const countsUp = top[0] <= 1 && top.every((number, index) => number === top[0] + index);
  if (countsUp && (top.length > 1 || (top[0] === 0 && !below.flat().includes(0)))) {
    throw new Refusal(
      "The first line could be cards, or number the columns. Delete it, or write a card like 5=1.",
    );
  }
  const hasNumberColumn = [0, 1].some((column) => numbers.every((row) => row[column] >= 0));
  if (hasNumberColumn && rows.every((words) => words.length === 2)) {
    throw new Refusal(
      "Each line could be two cards, or a card and its count. " +
        "Write counts like K=3, or put the cards on one line.",
    );
  }
}

/**
 * Refuse `5s` if no other suit is named, and it has a count or all the cards look like it.
 * @param {string[]} words
 */
function refusePlurals(words) {
  const suited = words.filter((word) => cardNamed(word.split("=")[0])?.[1]);
  const areAllDoubtful = suited.length && suited.every((word) => PLURAL_OR_SPADE.test(word));
  const hasCount = suited.some((word) => word.includes("="));
  if (areAllDoubtful && (hasCount || suited.length === words.length)) {
    const [rank] = suited[0].split("s");
    throw new Refusal(
      `“${rank}s” could be a plural or a spade. ` +
        `Write ${rank}=all or ${rank}=3 for the rank, or ${rank}S for the spade.`,
    );
  }
}

/**
 * @param {string} line
 * @returns {TypedCards}
 */
function parseLine(line) {
  const tokens = splitTokens(line);
  refusePunctuation(line);
  refuseCountsInWords(line);
  refuseHyphens(line);
  const bare = tokens.find(([label, count]) => count === undefined && numberOf(label))?.[0];
  const suited = tokens.filter(([label]) => cardNamed(label)?.[1]);
  if (bare && 2 * suited.length > tokens.length) {
    throw new Refusal(
      `${quoted(bare)} stands among cards with suits, so it could be a row's number or the ` +
        `total of a hand. Delete it, or write ${bare}=1 if it is a card.`,
    );
  }
  return tokens.map(([label, count]) => parseToken(label, count));
}

/**
 * @param {string} label
 * @param {string | undefined} count
 * @returns {TypedCards[number]}
 */
function parseToken(label, count) {
  const card = parseCard(label);
  if (count === undefined && PLURAL.test(label)) {
    throw new Refusal(
      `${quoted(label.replace("_of_", " of "))} does not say how many. ` +
        `Write ${card}=all for all of them, ${card}=3 for three, or ${card} for one.`,
    );
  }
  if (count?.toLowerCase() === "all") return [card, "all"];
  const number = parseCount(count?.replace(/\.00?$/, "") ?? "1");
  if (!number) {
    throw new Refusal(
      `A count of 0 deals no ${cardName(card, 2)}. If none are left, write ${card}=all.`,
    );
  }
  return [card, number];
}

/** @param {string} line */
function refusePunctuation(line) {
  const bracketed = line.match(/[([{] ?\d+ ?[)\]}]/)?.[0];
  if (bracketed && !(bracketed === line && line.startsWith("["))) {
    throw new Refusal(
      `${quoted(bracketed)} could be a card, or else a total or a count. ` +
        "Drop the brackets of a card, delete a total, and write a count like 5=12.",
    );
  }
  if (line.split(")").length > line.split("(").length) {
    throw new Refusal("A number like 2) must begin its line. Put each on a line of its own.");
  }
  // Among plain counts, as in `A: 4, K = 3`, these signs can mean nothing else.
  const sign = line.match(/\w{0,20}( ?: ?| = ?|= )\w{0,20}/)?.[0];
  const isTimeOrScore = /\b\d+:\d/.test(line);
  if (sign && (isTimeOrScore || splitTokens(line).some(([, count]) => count === undefined))) {
    throw new Refusal(
      `${quoted(sign)} could be a count, or else a total, a time or a line's number. ` +
        "Write a count like 5=12 with no spaces, and number a line like 1).",
    );
  }
}

/**
 * Refuse a number and a card's name, such as `1 king`, `2 Ks` or `two K`.
 * @param {string} line
 */
function refuseCountsInWords(line) {
  for (const [, count, name] of line.matchAll(/(?<![\w=.])(\w+) (?=(\w+)\b(?! ?=))/g)) {
    const isName = /^[a-z_]{3,}$/i.test(name) || /^(\d\d?|[ATJQK])s$/.test(name);
    const isCount =
      NUMBER_WORDS.includes(count.toLowerCase()) || (isName && /^(\d+|an?)$/i.test(count));
    if (isCount && cardNamed(name)) {
      throw new Refusal(
        `${quoted(`${count} ${name.replace("_of_", " of ")}`)} could be a count or two cards. ` +
          "Write a count like K=2, or put a comma between two cards.",
      );
    }
  }
}

/** @param {string} line */
function refuseHyphens(line) {
  const words = line.replace(/ ?- ?/g, "-").match(/[^\s,;|[\](){}"'=]+/g) ?? [];
  const chains = words.filter((word) => word.split("-").filter(Boolean).length > 1);
  const score = chains.find((chain) => SCORE_OR_DATE.test(chain));
  if (score) {
    throw new Refusal(
      `${quoted(score)} could be cards, or else a range, a score or a date. ` +
        "Write out each card, with spaces between.",
    );
  }
  if (chains.length && chains.every(couldBeRange)) {
    throw new Refusal(
      `${quoted(chains[0])} could be a range or two cards. ` +
        "Write out each card, with spaces between, or 0 for any ten.",
    );
  }
}

/** @param {string} chain */
function couldBeRange(chain) {
  const [low, high, ...others] = chain.split("-").filter(Boolean).map(cardNamed);
  if (others.length || !low || !high || low[1] !== high[1]) return false;
  return high[0] === "A" || RANKS.indexOf(low[0]) < RANKS.indexOf(high[0]);
}
