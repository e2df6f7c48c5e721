/** This is thrown for an entry that cannot be accepted. Its message names the cause and the fix. */
export class Refusal extends Error {}

/**
 * Quote a visitor's words, cut short enough for a message.
 * @param {string} text
 */
export function quoted(text) {
  return `“${text.length <= 24 ? text : `${text.slice(0, 21)}…`}”`;
}

/**
 * Return words such as "1 card" or "1,024 cards".
 * @param {number} count
 * @param {string} thing
 */
export function plural(count, thing) {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}
