// Where a shoe outlives the page: the address for a reload, and the device for a closed tab.
// A browser may refuse either, which must never stop the dealing.

/**
 * @typedef {object} Steps
 * @property {string[]} undos the fragments to go back to
 * @property {string[]} redos those that were undone
 */

/** Pages in other files keep shoes of their own. */
const STORAGE_KEY = `baccarat-exact ${location.pathname}`;
const RETRY_MS = 3000;

let retry = 0;

/**
 * @param {string} fragment
 * @param {Steps} steps
 */
export function keepInAddress(fragment, steps) {
  clearTimeout(retry);
  try {
    history.replaceState(steps, "", fragment);
  } catch {
    // Safari limits how often it may change. Left behind, it would lose cards at a reload.
    retry = setTimeout(keepInAddress, RETRY_MS, fragment, steps);
  }
}

/** @returns {Steps} */
export function stepsInAddress() {
  return { undos: [], redos: [], ...history.state };
}

/** @param {string} fragment */
export function keepOnDevice(fragment) {
  try {
    localStorage.setItem(STORAGE_KEY, fragment);
  } catch {
    // Storage is full or forbidden, and only the offer to resume is lost.
  }
}

/** The fragment that was last kept, or "". */
export function keptOnDevice() {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    return "";
  }
}
