// The chosen bets' edge through the shoe. Its points are exact until they are placed in pixels.

import { html, part, svg } from "./dom.js";
import { fragmentOf } from "./link.js";
import { Odds } from "./odds.js";
import { signed } from "./quantities.js";
import { some } from "./refusal.js";
import { shoeOf } from "./state.js";
import { scene, watch } from "./store.js";
import { countWays } from "./ways.js";

/** @import { Bet } from "./data.js" */

const MAX_POINTS = 500;
const FEWEST_CARDS = 20;
const SLICE_MS = 12;
/** Long enough for the new figures to be on the screen before the chart's work begins. */
const FIGURES_FIRST_MS = 80;
const brief = new Intl.NumberFormat("en", { notation: "compact" }).format;
const MARGIN = { top: 8, right: 12, bottom: 22, left: 46 };

/** @type {Map<number, number[]>} Each charted bet's edge in percent, by the cards dealt. */
let points = new Map();
/** What the points were worked out for. */
let plotted = { setting: "", dealt: /** @type {string[]} */ ([]) };
let timer = 0;

export function setUpChart() {
  watch(({ state }) => {
    const setting = fragmentOf({ ...state, dealt: [] });
    const differing = plotted.dealt.findIndex((card, index) => card !== state.dealt[index]);
    const shared = differing < 0 ? plotted.dealt.length : differing;
    const kept = setting === plotted.setting ? [...points] : [];
    points = new Map(kept.filter(([cards]) => cards <= shared));
    plotted = { setting, dealt: state.dealt };
    part("#legend").replaceChildren(...chartedBets().map(legendItem));
    part("#chart").setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(plot, FIGURES_FIRST_MS);
  });
  new ResizeObserver(draw).observe(part("#chart"));
}

function chartedBets() {
  return scene.state.charted.filter((bet) => scene.found.has(bet));
}

/** Work out the missing points a slice at a time, so that a long shoe never holds up a tap. */
function plot() {
  const { state } = scene;
  const last = state.dealt.length;
  const stride = Math.ceil((last + 1) / MAX_POINTS);
  const due = performance.now() + SLICE_MS;
  for (let cards = 0; cards <= last; cards++) {
    if (points.has(cards) || (cards % stride && cards < last)) continue;
    if (performance.now() > due) {
      timer = setTimeout(plot);
      return;
    }
    const counted = [...countWays(shoeOf(state, cards), chartedBets())];
    const edges = counted.map(([bet, ways]) => 100 * new Odds(bet, ways, state).ev.toNumber());
    points.set(cards, edges);
  }
  part("#chart").setAttribute("aria-busy", "false");
  draw();
}

function draw() {
  const chart = part("#chart");
  if (chart.getAttribute("aria-busy") !== "false") return;
  const { clientWidth: width, clientHeight: height } = chart;
  const [bets, last] = [chartedBets(), scene.state.dealt.length];
  const ordered = [...points].sort(([one], [other]) => one - other);
  const edges = ordered.flatMap(([, each]) => each);
  const levels = roundSteps(Math.min(-1, ...edges), Math.max(0, ...edges));
  const depths = roundSteps(0, Math.max(FEWEST_CARDS, last));
  const x = placer(depths, MARGIN.left, width - MARGIN.right);
  const y = placer(levels, height - MARGIN.bottom, MARGIN.top);

  const grid = levels.flatMap((level) => [
    svg("path", {
      class: level ? "grid" : "zero",
      d: `M${MARGIN.left},${y(level)}H${width - MARGIN.right}`,
    }),
    svg("text", { class: "level", x: MARGIN.left - 6, y: y(level) }, `${signed(brief(level))}%`),
  ]);
  const labels = depths.map((cards) => svg("text", { x: x(cards), y: height - 4 }, brief(cards)));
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
  chart.setAttribute("aria-label", `The edge over ${some(last, "card")}. ${ranges.join(" ")}`);
}

/**
 * A few round numbers that span this range.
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
 * The function that places a number on an axis with these steps, between two pixels.
 * @param {number[]} steps
 * @param {number} from
 * @param {number} to
 */
function placer(steps, from, to) {
  const span = steps[steps.length - 1] - steps[0];
  /** @param {number} number */
  return (number) => Math.round(10 * (from + ((to - from) * (number - steps[0])) / span)) / 10;
}

/**
 * The attribute by which the styles give a bet its colour and its dashes.
 * @param {Bet} bet
 */
function seriesOf(bet) {
  return { "data-series": scene.state.charted.indexOf(bet) };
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
