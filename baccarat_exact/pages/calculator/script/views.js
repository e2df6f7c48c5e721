// A view redraws a part of the page after every entry. Quick views run at once. Slow ones take
// turns with the browser, so that the card and the first figures never wait for the rest.

/** @import { Snapshot } from "./snapshot.js" */

const SLICE_MS = 20;

/** @type {((snapshot: Snapshot) => void)[]} */
const quickViews = [];
/** @type {((snapshot: Snapshot) => Generator)[]} */
const slowViews = [];
let timer = 0;

/** @param {(snapshot: Snapshot) => void} view */
export function addQuickView(view) {
  quickViews.push(view);
}

/**
 * Add a view that yields wherever it can pause. Such views run in the order they are added.
 * @param {(snapshot: Snapshot) => Generator} view
 */
export function addSlowView(view) {
  slowViews.push(view);
}

/**
 * Draw a snapshot, and drop whatever was left to draw of the previous one.
 * @param {Snapshot} snapshot
 */
export function redraw(snapshot) {
  clearTimeout(timer);
  for (const view of quickViews) view(snapshot);
  runSlice(slowWork(snapshot));
}

/** @param {Snapshot} snapshot */
function* slowWork(snapshot) {
  for (const view of slowViews) yield* view(snapshot);
}

/** @param {Generator} work */
function runSlice(work) {
  const deadline = performance.now() + SLICE_MS;
  while (performance.now() < deadline) {
    if (work.next().done) return;
  }
  timer = setTimeout(runSlice, 0, work);
}
