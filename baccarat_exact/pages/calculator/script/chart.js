// The chart shows the chosen bets' edge through the shoe. Its points are exact until drawn.

import { html, query, svg } from "./dom.js";
import { fragmentOf } from "./link.js";
import { signed } from "./quantities.js";
import { plural } from "./refusal.js";
import { Snapshot } from "./snapshot.js";
import { current } from "./store.js";
import { addQuickView, addSlowView } from "./views.js";

/** @import { Bet } from "./data.js" */

const MAX_POINTS = 500;
const FEWEST_CARDS = 20;
/** The vertical axis spans at least this many percentage points, so small changes look small. */
const SMALLEST_RANGE = 0.4;
const shortNumber = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 9,
}).format;

/** @type {Map<number, number[]>} This gives each charted bet's edge in percent, by cards dealt. */
let points = new Map();
/** The points were computed for these settings and cards. */
let plotted = { setting: "", dealt: /** @type {string[]} */ ([]) };

export function setUpChart() {
  addQuickView(({ state }) => {
    const setting = fragmentOf({ ...state, dealt: [] });
    const differing = plotted.dealt.findIndex((card, index) => card !== state.dealt[index]);
    const shared = differing < 0 ? plotted.dealt.length : differing;
    const kept = setting === plotted.setting ? [...points] : [];
    points = new Map(kept.filter(([cards]) => cards <= shared));
    plotted = { setting, dealt: state.dealt };
    query("#legend").replaceChildren(...chartedBets().map(legendItem));
    query("#chart").setAttribute("aria-busy", "true");
  });
  addSlowView(plot);
  new ResizeObserver(draw).observe(query("#chart"));
}

function chartedBets() {
  return current.state.charted.filter((bet) => current.bets.includes(bet));
}

/** Compute the points that are missing, and then draw the chart. */
function* plot() {
  const { state } = current;
  const last = state.dealt.length;
  const stride = Math.ceil((last + 1) / MAX_POINTS);
  for (let cards = 0; cards <= last; cards++) {
    if (points.has(cards) || (cards % stride && cards < last)) continue;
    const earlier = { ...state, dealt: state.dealt.slice(0, cards) };
    const snapshot = cards < last ? new Snapshot(earlier) : current;
    const edges = chartedBets().map((bet) => 100 * snapshot.oddsOf(bet).ev.toNumber());
    points.set(cards, edges);
    yield;
  }
  query("#chart").setAttribute("aria-busy", "false");
  draw();
}

function draw() {
  const chart = query("#chart");
  if (chart.getAttribute("aria-busy") !== "false") return;
  const { clientWidth: width, clientHeight: height } = chart;
  const [bets, last] = [chartedBets(), current.state.dealt.length];
  const ordered = [...points].sort(([one], [other]) => one - other);
  const edges = ordered.flatMap(([, each]) => each);
  const levels = roundSteps(...rangeOf(edges));
  const depths = roundSteps(0, Math.max(FEWEST_CARDS, last));
  const levelNames = levels.map((level) => `${signed(shortNumber(level))}%`);
  // The margins hold the labels, however long they are and however large the type is.
  const em = Number.parseFloat(getComputedStyle(chart).fontSize);
  const left = em * (1.2 + 0.65 * Math.max(...levelNames.map((name) => name.length)));
  const right = width - 1.5 * em;
  const x = axisScale(depths, left, right);
  const y = axisScale(levels, height - 2 * em, em);

  const grid = levels.flatMap((level, index) => [
    svg("path", { class: level ? "grid" : "zero", d: `M${left},${y(level)}H${right}` }),
    svg("text", { class: "level", x: left - em / 2, y: y(level) }, levelNames[index]),
  ]);
  const labels = depths.map((cards) =>
    svg("text", { x: x(cards), y: height - em / 2 }, shortNumber(cards)),
  );
  const curves = bets.map((bet, index) => {
    const corners = ordered.map(([cards, each]) => `${x(cards)},${y(each[index])}`);
    const end = { cx: x(last), cy: y(ordered[ordered.length - 1][1][index]), r: 3 };
    const curve = svg("polyline", { points: corners.join(" ") });
    return svg("g", seriesOf(bet), curve, svg("circle", end));
  });
  chart.replaceChildren(svg("svg", { width, height }, ...grid, ...labels, ...curves));

  const ranges = bets.map((bet, index) => {
    const own = ordered.map(([, each]) => each[index]);
    const [low, high] = [Math.min(...own), Math.max(...own)].map((end) => signed(end.toFixed(2)));
    return `${bet.title} ranged from ${low}% to ${high}%.`;
  });
  chart.setAttribute("aria-label", `The edge over ${plural(last, "card")}. ${ranges.join(" ")}`);
}

/**
 * Return the lowest and the highest edge that the chart must have room for.
 * @param {number[]} edges
 * @returns {[number, number]}
 */
function rangeOf(edges) {
  const [low, high] = edges.length ? [Math.min(...edges), Math.max(...edges)] : [0, 0];
  const padding = Math.max(0, SMALLEST_RANGE - (high - low)) / 2;
  return [low - padding, high + padding];
}

/**
 * Return a few round numbers that span this range.
 * @param {number} low
 * @param {number} high
 */
function roundSteps(low, high) {
  const least = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((each) => each * power >= least) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step || 0);
}

/**
 * Return a function that places a number on an axis with these steps, between two pixels.
 * @param {number[]} steps
 * @param {number} from
 * @param {number} to
 */
function axisScale(steps, from, to) {
  const span = steps[steps.length - 1] - steps[0];
  /** @param {number} number */
  return (number) => Math.round(10 * (from + ((to - from) * (number - steps[0])) / span)) / 10;
}

/**
 * Return the attribute by which the styles give a bet its colour and its dashes.
 * @param {Bet} bet
 */
function seriesOf(bet) {
  return { "data-series": current.state.charted.indexOf(bet) };
}

/** @param {Bet} bet */
function legendItem(bet) {
  const line = svg("polyline", { points: "1,5 25,5" });
  const sample = svg(
    "svg",
    { width: 26, height: 10, "aria-hidden": "true", ...seriesOf(bet) },
    line,
  );
  return html("li", {}, sample, bet.title);
}
