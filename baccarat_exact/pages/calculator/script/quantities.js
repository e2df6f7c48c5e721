// Counts, commissions and payouts are parsed and formatted here, as the command does it.

import { Fraction, HUNDRED, ONE, ZERO } from "./fraction.js";
import { quoted, Refusal } from "./refusal.js";

/**
 * @typedef {object} Payout
 * @property {Fraction} pays This is the gain on a stake of 1, before any commission.
 * @property {string} words
 */

const PAYOUT_WORDS = new Map([
  ["push", ZERO],
  ["lose", ONE.negated()],
  ["even", ONE],
  ["evens", ONE],
  ["even money", ONE],
]);

/**
 * Parse 3, 0.05, 2,5 or 1/20. Return null for anything else, and for 1,000, which is ambiguous.
 * @param {string} text
 */
function numberIn(text) {
  const word = text.trim();
  if (word.length > 60 || /^[1-9]\d{0,2},\d{3}$/.test(word)) return null;
  if (/^\d+\/0*[1-9]\d*$/.test(word)) return Fraction.of(word);
  const [, whole, places = ""] = word.match(/^(\d*)(?:[.,](\d*))?$/) ?? [];
  if (!whole && !places) return null;
  return new Fraction(BigInt(whole + places), 10n ** BigInt(places.length));
}

/** @param {string} text */
export function parseCount(text) {
  if (/^[-−]\d/.test(text.trim())) {
    throw new Refusal(`${quoted(text)} is negative. Write a whole number, or 0 for none.`);
  }
  if (!/^\d{1,10}$/.test(text.trim())) {
    throw new Refusal(`${quoted(text)} is not a count. Write a whole number, or 0 for none.`);
  }
  return Number(text);
}

/**
 * Refuse a typed number that the command would find ambiguous. Links are spared this check, since
 * version 1 accepted these spellings in them.
 * @param {string} text
 */
export function refuseAmbiguous(text) {
  const [, low, high] = text.match(/^\s*([\d.,/]+)-\s*([\d.,/]+)\s*$/) ?? [];
  const [prize, stake] = [numberIn(low ?? ""), numberIn(high ?? "")];
  if (prize && stake && stake.minus(prize).sign > 0 && !stake.equals(ONE)) {
    throw new Refusal(`${quoted(text)} could be a range. For one payout, write ${low} to ${high}.`);
  }
  const [thousands] = text.match(/(?<![\d.,])[1-9]\d{0,2}(,\d{3}|\.\d\d0)(?![\d.,]|\s*%)/) ?? [];
  if (thousands) {
    throw new Refusal(
      `${quoted(thousands)} could hold thousands or decimals. Write it like 1000 or 1.5.`,
    );
  }
  const [list] = text.match(/(?<![\d.])[1-9]\d*,\d*/) ?? [];
  if (list) {
    throw new Refusal(
      `${quoted(list)} could be a decimal or a list. Write ${list.replace(",", ".")}.`,
    );
  }
}

/**
 * Parse a percentage. Below 1 it needs its sign, since the command takes a bare 0.04 for 4%.
 * @param {string} text
 */
export function parseCommission(text) {
  const digits = text.trim().replace(/%$/, "");
  const number = numberIn(digits);
  if (!number || number.minus(HUNDRED).sign > 0) {
    throw new Refusal(`${quoted(text)} is not a commission. Give a percentage from 0 to 100.`);
  }
  if (digits === text.trim() && needsSign(number)) {
    throw new Refusal(
      `Is ${quoted(digits)} ${plain(number.times(HUNDRED))}% or ${plain(number)}%? ` +
        "Write it with its % sign.",
    );
  }
  return number.over(HUNDRED);
}

/**
 * Format a commission so that `parseCommission` reads it back.
 * @param {Fraction} rate
 */
export function commissionText(rate) {
  const percentage = rate.times(HUNDRED);
  return plain(percentage) + (needsSign(percentage) ? "%" : "");
}

/** @param {Fraction} percentage */
function needsSign(percentage) {
  return percentage.sign > 0 && percentage.minus(ONE).sign < 0;
}

/**
 * Parse a payout such as 9, 9:1, 9-1, 9 to 1, 10 for 1, push or lose.
 * @param {string} text
 * @returns {Payout}
 */
export function parsePayout(text) {
  const words = text.trim().toLowerCase();
  const named = PAYOUT_WORDS.get(words);
  if (named) return payoutWithWords(named, false);
  const [won, link = "to", staked = "1", ...more] = words.split(/(:|-?to-?|-?for-?|(?<=\d)-)/);
  const [prize, stake] = [numberIn(won), numberIn(staked)];
  if (!prize || !stake?.sign || more.length) {
    throw new Refusal(`${quoted(text)} is not a payout. Write it like 9 to 1, 10 for 1 or push.`);
  }
  const forOne = link.includes("for");
  return payoutWithWords(prize.over(stake).minus(forOne ? ONE : ZERO), forOne);
}

/**
 * Return a payout with the words that the command would use for it.
 * @param {Fraction} pays
 * @param {boolean} forOne The words count the stake in, as in "10 for 1".
 * @returns {Payout}
 */
function payoutWithWords(pays, forOne) {
  if (!pays.sign) return { pays, words: "push" };
  if (!pays.plus(ONE).sign) return { pays, words: "lose" };
  const [prize, link] = forOne ? [pays.plus(ONE), "for"] : [pays, "to"];
  const isDecimal = prize.denominator > 20n && !plain(prize).includes("/");
  const [won, staked] = isDecimal ? [plain(prize), 1] : [prize.numerator, prize.denominator];
  return { pays, words: `${won} ${link} ${staked}` };
}

/**
 * Format a number exactly: as a decimal if eight places are enough, and otherwise as a fraction.
 * @param {Fraction} number
 */
export function plain(number) {
  for (let places = 0; places < 9; places++) {
    if (10n ** BigInt(places) % number.denominator === 0n) return number.rounded(places);
  }
  return String(number);
}

/** @param {Fraction} rate */
export function rateText(rate) {
  const text = plain(rate.times(HUNDRED));
  return text.includes("/") ? String(rate) : `${text}%`;
}

/**
 * Round a number. One that would round to 0, as a jackpot's chance may, keeps two digits.
 * @param {Fraction} number
 * @param {number} places
 */
export function readable(number, places) {
  const digits = number.rounded(places);
  return number.sign && !/[1-9]/.test(digits) ? number.toNumber().toPrecision(2) : digits;
}

/** @param {Fraction} chance */
export function percent(chance, places = 4) {
  return `${readable(chance.times(HUNDRED), places)}%`;
}

/**
 * Give a number a plus sign or a true minus sign, which a screen reader says aloud.
 * @param {string} digits
 */
export function signed(digits) {
  if (digits.startsWith("-")) return `−${digits.slice(1)}`;
  return /[1-9]/.test(digits) ? `+${digits}` : digits;
}
