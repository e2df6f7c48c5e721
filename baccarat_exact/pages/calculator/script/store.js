// The one place where the state changes. The address holds it, so that a reload loses nothing.

import { DATA } from "./data.js";
import { part } from "./dom.js";
import { Odds } from "./odds.js";
import { percent, signed } from "./quantities.js";
import { Refusal, some } from "./refusal.js";
import { AS_MADE, fragmentOf, shoeOf, stateOf } from "./state.js";
import { countWays } from "./ways.js";

/** @import { State } from "./state.js" */
/** @typedef {ReturnType<typeof sceneOf>} Scene */

const MAX_UNDOS = 200;

/** @type {((scene: Scene) => void)[]} */
const views = [];
/** @type {string[]} The fragments to go back to. */
let undos = [];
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
  return { state, shoe, found };
}

/** @param {(scene: Scene) => void} view called after every entry */
export function watch(view) {
  views.push(view);
}

/** Show what the address holds, now and whenever it is changed from outside. */
export function start() {
  const follow = () =>
    attempt(() => {
      enter(stateOf(location.hash), "", { undoable: false });
      undos = history.state?.undos ?? [];
    });
  addEventListener("hashchange", follow);
  follow();
}

/**
 * Act on an entry, and say whether it was taken. One that is refused changes nothing.
 * @param {() => void} entry
 */
export function attempt(entry) {
  let message = "";
  try {
    entry();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    message = error.message;
  }
  scene ??= sceneOf(AS_MADE);
  for (const view of views) view(scene);
  part("#message").textContent = message;
  history.replaceState({ undos }, "", fragmentOf(scene.state));
  return !message;
}

/**
 * Change the state, within an `attempt`.
 * @param {Partial<State>} changes
 * @param {string} news what a screen reader is told, before the state of the shoe
 */
export function enter(changes, news, { undoable = true } = {}) {
  const before = scene?.state ?? AS_MADE;
  scene = sceneOf({ ...before, ...changes });
  if (undoable && fragmentOf(before) !== fragmentOf(scene.state)) {
    undos = [...undos, fragmentOf(before)].slice(-MAX_UNDOS);
  }
  if (news) part("#news").textContent = `${news} ${cardsLeft(scene)}. ${verdict(scene)}`;
}

export function canUndo() {
  return undos.length > 0 || scene.state.dealt.length > 0;
}

/** Take back the last entry. Before the first that is remembered, take back a card at a time. */
export function undo() {
  if (!canUndo()) return;
  const { dealt, charted } = scene.state;
  const last = undos.pop();
  const earlier = last ? stateOf(last) : { dealt: dealt.slice(0, -1) };
  enter({ ...earlier, charted }, "Undone.", { undoable: false });
}

/** @param {Scene} scene */
export function cardsLeft({ shoe }) {
  return shoe.infinite ? "Infinite shoe" : `${some(shoe.size, "card")} left`;
}

/**
 * The best bets in one sentence.
 * @param {Scene} scene
 */
export function verdict({ found }) {
  const ranked = [...found].sort(([, one], [, other]) => other.ev.minus(one.ev).sign);
  const favourable = ranked.filter(([, odds]) => odds.ev.sign > 0).length;
  const best = ranked.slice(0, 3).map(([bet, { ev }]) => `${bet.title} ${signed(percent(ev, 2))}`);
  if (!favourable) return `No bet favours the bettor.${best.length ? ` Best: ${best[0]}.` : ""}`;
  const more = favourable > best.length ? ` and ${favourable - best.length} more` : "";
  return `Favours the bettor: ${best.slice(0, favourable).join(", ")}${more}.`;
}
