// This is the one place where the state changes. An entry is anything that the visitor does to it.

import { setTexts } from "./dom.js";
import { fragmentOf, Link } from "./link.js";
import { Refusal } from "./refusal.js";
import { Snapshot } from "./snapshot.js";
import { DEFAULT_STATE } from "./state.js";
import { keepInTab, keepShoe, keptInTab, keptShoes } from "./storage.js";
import { redraw } from "./views.js";

/** @import { State } from "./state.js" */

/** @typedef {{ fragment: string, isOtherShoe: boolean }} Step Undo or Redo can restore this. */
/** @typedef {{ undos: Step[], redos: Step[] }} UndoHistory */

const MAX_UNDOS = 200;

export let current = new Snapshot(DEFAULT_STATE);
/** This says what the last entry did, for a screen reader. */
export let announcement = "";

/** @type {UndoHistory} */
let undoHistory = { undos: [], redos: [] };
/** @type {unknown} The last entry was in this group, and more of that group are undone with it. */
let lastGroup;
let notice = "";

/** Show the shoe in the address, now and whenever the address is changed from outside. */
export function start() {
  addEventListener("hashchange", () => attempt(() => openLink(location.hash)));
  attempt(() => {
    const reloaded = keptInTab();
    openLink(reloaded?.fragment ?? location.hash);
    if (reloaded) undoHistory = reloaded.undoHistory;
    // A link that is only looked at must not be offered in place of the visitor's own last shoe.
    if (!keptShoes().length) keep(current);
  });
}

/**
 * Run an action that may change the state, redraw the page, and return whether the action was
 * accepted. One that is refused changes nothing. The functions below are called within an attempt.
 * @param {() => void} action
 */
export function attempt(action) {
  let message = "";
  try {
    action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    message = error.message;
  }
  setTexts(document, { "#message": message, "#notice": notice });
  keepInTab(current.fragment, undoHistory);
  redraw(current);
  return !message;
}

/**
 * Show the shoe in a link. Undo then takes back its cards, and never returns to the shoe before.
 * @param {string} fragment
 */
function openLink(fragment) {
  const { state, remarks } = new Link(fragment);
  current = new Snapshot(state);
  undoHistory = { undos: [], redos: [] };
  lastGroup = undefined;
  notice = [...remarks].join(" ");
}

/**
 * Leave the present shoe among the kept ones, and take up another as the newest.
 * @param {string} fragment
 */
export function resumeShoe(fragment) {
  keep(current);
  openLink(fragment);
  keep(current);
}

/**
 * Change the state, as an entry that can be undone.
 * @param {Partial<State>} changes
 * @param {string} words A screen reader is told these.
 * @param {object} options
 * @param {unknown} [options.group] Entries that follow each other in one group are undone together.
 * @param {boolean} [options.isOtherShoe] The present shoe is to stay among the kept ones.
 */
export function enter(changes, words, { group, isOtherShoe = false } = {}) {
  const { fragment } = current;
  moveTo({ ...current.state, ...changes }, isOtherShoe);
  announcement = words;
  if (current.fragment === fragment) return;

  const { undos } = undoHistory;
  if (!group || group !== lastGroup) {
    undoHistory = { undos: [...undos, { fragment, isOtherShoe }].slice(-MAX_UNDOS), redos: [] };
    lastGroup = group;
    notice = "";
  } else if (undos.at(-1)?.fragment === current.fragment) {
    // The group has come back to where it began, which leaves nothing to undo or to mention.
    undos.pop();
    lastGroup = undefined;
    notice = "";
  }
}

/**
 * Choose the bets in the chart, which Undo leaves alone.
 * @param {State["charted"]} charted
 */
export function setCharted(charted) {
  moveTo({ ...current.state, charted }, false);
}

/**
 * Show a notice about the last entry, which stays until the next one.
 * @param {string} words
 */
export function notify(words) {
  notice = words;
}

export function canUndo() {
  return undoHistory.undos.length > 0 || current.state.dealt.length > 0;
}

export function canRedo() {
  return undoHistory.redos.length > 0;
}

/** Take back the last entry or, if no more are remembered, the last card. */
export function undo() {
  const { undos, redos } = undoHistory;
  const lessOne = { ...current.state, dealt: current.state.dealt.slice(0, -1) };
  const step = undos.pop() ?? { fragment: fragmentOf(lessOne), isOtherShoe: false };
  undoHistory.redos = [...redos, restore(step, "Undone.")].slice(-MAX_UNDOS);
}

export function redo() {
  const step = undoHistory.redos.pop();
  if (step) undoHistory.undos.push(restore(step, "Redone."));
}

/**
 * Go to a step of the undo history, and return the step that leads back.
 * @param {Step} step
 * @param {string} words
 */
function restore({ fragment, isOtherShoe }, words) {
  const back = { fragment: current.fragment, isOtherShoe };
  moveTo({ ...new Link(fragment).state, charted: current.state.charted }, isOtherShoe);
  announcement = words;
  lastGroup = undefined;
  notice = "";
  return back;
}

/**
 * Make a state the current one, and keep its shoe, or the shoe that it takes the place of.
 * @param {State} state
 * @param {boolean} isOtherShoe
 */
function moveTo(state, isOtherShoe) {
  const before = current;
  current = new Snapshot(state);
  if (current.fragment === before.fragment) return;
  if (isOtherShoe) keep(before);
  else keep(current, before);
}

/**
 * Keep a shoe on the device, unless nothing has been entered in it.
 * @param {Snapshot} snapshot
 * @param {Snapshot} before
 */
function keep(snapshot, before = snapshot) {
  if (!isBlank(snapshot.state)) keepShoe(snapshot.fragment, before.fragment);
}

/**
 * Return whether nothing has been entered, apart from the choice of bets to chart.
 * @param {State} state
 */
export function isBlank(state) {
  return fragmentOf({ ...state, charted: DEFAULT_STATE.charted }) === fragmentOf(DEFAULT_STATE);
}
