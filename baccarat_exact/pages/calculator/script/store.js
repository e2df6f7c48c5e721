// The one place where the state changes.

import { DATA } from "./data.js";
import { part, write } from "./dom.js";
import { keepInAddress, keepOnDevice, keptOnDevice, stepsInAddress } from "./keeping.js";
import { fragmentOf, Link } from "./link.js";
import { Odds } from "./odds.js";
import { Refusal, some } from "./refusal.js";
import { AS_MADE, shoeOf } from "./state.js";
import { verdictOn } from "./verdict.js";
import { countWays } from "./ways.js";

/** @import { State } from "./state.js" */
/** @typedef {ReturnType<typeof sceneOf>} Scene */

const MAX_UNDOS = 200;

/** @type {((scene: Scene) => void)[]} */
const views = [];
let steps = stepsInAddress();
let notice = "";
/** @type {Scene} */
export let scene;

/**
 * A state with what follows from it. A bet that the shoe knows too little for has no odds.
 * @param {State} state
 */
function sceneOf(state) {
  const shoe = shoeOf(state);
  const bets = DATA.bets.filter((bet) => bet.detail <= shoe.detail);
  const counted = [...countWays(shoe, bets)];
  const found = new Map(counted.map(([bet, ways]) => [bet, new Odds(bet, ways, state)]));
  return { state, shoe, found, verdict: verdictOn(found), fragment: fragmentOf(state) };
}

/** @param {(scene: Scene) => void} view called after every entry */
export function watch(view) {
  views.push(view);
}

/** Show what the address holds, now and whenever it is changed from outside. */
export function start() {
  const followAddress = () =>
    attempt(() => {
      scene = sceneOf(follow(location.hash));
      steps = stepsInAddress();
      // Only an entry may take the place of the shoe that is kept.
      if (!keptOnDevice() && scene.state.dealt.length) keepOnDevice(scene.fragment);
    });
  addEventListener("hashchange", followAddress);
  followAddress();
}

/**
 * The state in a link, within an `attempt`.
 * @param {string} fragment
 */
export function follow(fragment) {
  const { state, remarks } = new Link(fragment);
  tell([...remarks].join(" "));
  return state;
}

/**
 * Act on an entry, and say whether it was taken. One that is refused changes nothing.
 * @param {() => void} entry
 */
export function attempt(entry) {
  let message = "";
  notice = "";
  try {
    entry();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    message = error.message;
  }
  scene ??= sceneOf(AS_MADE);
  for (const view of views) view(scene);
  write(document, { "#message": message, "#notice": notice });
  keepInAddress(scene.fragment, steps);
  return !message;
}

/**
 * Change the state, within an `attempt`.
 * @param {Partial<State>} changes
 * @param {string} news what a screen reader is told, before the state of the shoe
 */
export function enter(changes, news, { undoable = true } = {}) {
  const before = scene;
  scene = sceneOf({ ...before.state, ...changes });
  if (scene.fragment !== before.fragment) {
    if (undoable) steps = { undos: [...steps.undos, before.fragment].slice(-MAX_UNDOS), redos: [] };
    keepOnDevice(scene.fragment);
  }
  part("#news").textContent = `${news} ${cardsLeft(scene)}. ${scene.verdict.words}`;
}

/**
 * Choose what the chart shows, within an `attempt`. That is no entry, to be undone or kept.
 * @param {State["charted"]} charted
 */
export function setCharted(charted) {
  scene = sceneOf({ ...scene.state, charted });
}

/**
 * Show something that an entry did besides what it asked for, until the next one.
 * @param {string} words
 */
export function tell(words) {
  notice = words;
}

export function canUndo() {
  return steps.undos.length > 0 || scene.state.dealt.length > 0;
}

export function canRedo() {
  return steps.redos.length > 0;
}

/** Take back the last entry. Before the first that is remembered, take back a card at a time. */
export function undo() {
  if (!canUndo()) return;
  const { state, fragment } = scene;
  const lessOne = { ...state, dealt: state.dealt.slice(0, -1) };
  returnTo(steps.undos.pop() ?? fragmentOf(lessOne), "Undone.");
  steps.redos = [...steps.redos, fragment].slice(-MAX_UNDOS);
}

export function redo() {
  const undone = steps.redos.pop();
  if (!undone) return;
  steps.undos.push(scene.fragment);
  returnTo(undone, "Redone.");
}

/**
 * @param {string} fragment
 * @param {string} news
 */
function returnTo(fragment, news) {
  enter({ ...follow(fragment), charted: scene.state.charted }, news, { undoable: false });
}

/** @param {Scene} scene */
export function cardsLeft({ shoe }) {
  return shoe.infinite ? "Infinite shoe" : `${some(shoe.size, "card")} left`;
}
