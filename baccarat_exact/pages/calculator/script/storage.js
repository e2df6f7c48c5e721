// The device keeps the last several shoes, and the tab keeps the present one for a reload.
// A browser may forbid either, which must never stop the dealing.

/**
 * @typedef {object} KeptShoe
 * @property {string} key This is its key in localStorage.
 * @property {number} id This is the time of its last change, or 0 if that is unknown.
 * @property {string} fragment
 */

/** @import { UndoHistory } from "./store.js" */

/** Pages in other files keep shoes of their own. */
const PAGE_KEY = `baccarat-exact ${location.pathname}`;
const MAX_KEPT = 20;
const RETRY_MS = 1000;

let retry = 0;

/**
 * Return the shoes that are kept on this device, newest first. Each one's key is the page's key and
 * its id. Version 1 kept a single shoe under the page's key alone, and that one is read as id 0.
 * @returns {KeptShoe[]}
 */
export function keptShoes() {
  const stored = ifAllowed(() => Object.entries(localStorage)) ?? [];
  return stored
    .filter(([key]) => key.replace(/ \d+$/, "") === PAGE_KEY)
    .map(([key, fragment]) => ({ key, id: Number(key.slice(PAGE_KEY.length)), fragment }))
    .sort((one, other) => other.id - one.id);
}

/**
 * Keep a shoe as the newest. It replaces only a kept shoe that is exactly what it was before this
 * entry, so a second tab or an old bookmark can never write over cards that it has not seen.
 * @param {string} fragment
 * @param {string} before
 */
export function keepShoe(fragment, before = fragment) {
  const kept = keptShoes();
  const id = Math.max(Date.now(), ...kept.map((shoe) => shoe.id + 1));
  const others = kept.filter((shoe) => shoe.fragment !== before && shoe.fragment !== fragment);
  const staying = others.slice(0, MAX_KEPT - 1);
  ifAllowed(() => {
    localStorage.setItem(`${PAGE_KEY} ${id}`, fragment);
    for (const shoe of kept) if (!staying.includes(shoe)) localStorage.removeItem(shoe.key);
  });
}

/**
 * Put a shoe in the address, and keep it in the tab with its undo history.
 * @param {string} fragment
 * @param {UndoHistory} undoHistory
 */
export function keepInTab(fragment, undoHistory) {
  clearTimeout(retry);
  if (location.hash !== fragment) ifAllowed(() => history.replaceState(null, "", fragment));
  // Browsers limit how often the address may change, and some ignore a change without an error.
  if (location.hash !== fragment) retry = setTimeout(keepInTab, RETRY_MS, fragment, undoHistory);
  const record = JSON.stringify({ address: location.hash, fragment, undoHistory });
  ifAllowed(() => sessionStorage.setItem(PAGE_KEY, record));
}

/**
 * Return what the tab held when it last had this address, which may have fallen behind the shoe.
 * @returns {{ fragment: string, undoHistory: UndoHistory } | undefined}
 */
export function keptInTab() {
  const record = ifAllowed(() => JSON.parse(sessionStorage.getItem(PAGE_KEY) ?? "null"));
  return record?.address === location.hash ? record : undefined;
}

/**
 * Return the result of an action, or undefined if the browser forbids it or has no room for it.
 * @template Result
 * @param {() => Result} action
 */
function ifAllowed(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
