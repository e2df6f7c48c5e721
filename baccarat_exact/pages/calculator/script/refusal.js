/** An entry that cannot be taken. Its message names the cause and the fix. */
export class Refusal extends Error {}

/**
 * A visitor's own words, short enough for a message.
 * @param {string} text
 */
export function quoted(text) {
  return `“${text.length <= 24 ? text : `${text.slice(0, 21)}…`}”`;
}

/**
 * Such as "1 card" or "1,024 cards".
 * @param {number} count
 * @param {string} thing
 */
export function some(count, thing) {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}
