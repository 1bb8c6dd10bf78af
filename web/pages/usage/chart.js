// The usage chart shows each period as a stacked bar. The pointer or the arrow keys read out a bar's figures, and a
// click or Enter leads to its sessions.

import { compact, money } from "../../base/format.js";
import { t } from "../../base/i18n.js";
import { cost, costInWords, tokensIn } from "../../features/history/figures.js";
import { say } from "../../features/history/report-words.js";
import { h, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { uPlot } from "../../vendor/uplot.js";
import { axisNames, periodName, withGaps } from "./periods.js";

/** @import { Calendar, Period } from "../../base/wire.js" */

/**
 * @typedef {{periods: Period[], by: Calendar, names: string[], measure: "costs" | "tokens", choose: (period: Period) => void}} Props
 */

const HEIGHT = 240;
const AXIS_WIDTH = 52;
const END_PADDING = 24;
const NAME_WIDTH = 84;
const BESIDE = 28;
const READOUT_WIDTH = 220;
const KINDS = /** @type {const} */ ([
  "input_tokens",
  "cache_creation_input_tokens",
  "cache_read_input_tokens",
  "output_tokens",
]);
const dark = matchMedia("(prefers-color-scheme: dark)");

/**
 * Resolves a colour of the theme, since a canvas knows no custom properties.
 * @param {HTMLElement} within @param {string} name
 */
function colour(within, name) {
  within.style.color = `var(--${name})`;
  return getComputedStyle(within).color;
}

/** @param {number} usd */
function axisDollars(usd) {
  if (usd >= 1000) return `$${compact(usd)}`;
  // Ten cents read "$0.10".
  return `$${Number(usd.toPrecision(4))}`.replace(/\.\d$/, "$&0");
}

/**
 * @param {HTMLElement} host
 * @param {Props} props
 * @param {(Period | {key: string})[]} bars
 * @param {(key: string | undefined) => void} point
 */
function plot(host, { by, names, measure }, bars, point) {
  // The tallest bar is drawn first, and each lower sum over it.
  const layers = names.map((_, layer) => layer).reverse();
  const heights = layers.map((layer) =>
    bars.map((bar) => ("costs" in bar ? bar[measure].slice(0, layer + 1).reduce((a, b) => a + b, 0) : 0)),
  );
  // A dot floats above each bar whose period has hit a plan's limit.
  const [totals = []] = heights;
  const lift = 0.05 * Math.max(...totals) || 0.05;
  const limitMarks = bars.map((bar, index) => ("costs" in bar && bar.limit_hits ? (totals[index] ?? 0) + lift : null));
  const stroke = colour(host, "muted");
  const line = colour(host, "line");
  const axis = { stroke, font: `11px ${getComputedStyle(host).fontFamily}`, ticks: { show: false }, gap: 6 };
  const keys = bars.map(({ key }) => key);
  /** @param {{width: number}} chart */
  const named = ({ width }) => axisNames(keys, by, Math.max(1, (width - AXIS_WIDTH - END_PADDING) / NAME_WIDTH));
  const paths = uPlot.paths.bars?.({ size: [0.74, 56] });
  return new uPlot(
    {
      width: host.clientWidth,
      height: HEIGHT,
      padding: [10, END_PADDING, 0, 0],
      legend: { show: false },
      cursor: { x: false, y: false, points: { show: false }, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: [-0.5, bars.length - 0.5] },
        y: { range: (_, __, most) => [0, 1.05 * most || 1] },
      },
      axes: [
        {
          ...axis,
          size: 26,
          grid: { show: false },
          splits: (chart) => [...named(chart).keys()],
          values: (chart) => [...named(chart).values()],
        },
        {
          ...axis,
          size: AXIS_WIDTH,
          space: 40,
          grid: { stroke: line, width: 1 },
          values: (_, marks) => marks.map(measure === "costs" ? axisDollars : compact),
        },
      ],
      series: [
        {},
        ...layers.map((layer) => ({ paths, width: 0, fill: colour(host, `series-${layer}`), points: { show: false } })),
        { paths: () => null, points: { show: true, size: 8, fill: colour(host, "red"), stroke: colour(host, "red") } },
      ],
      hooks: {
        setCursor: [({ cursor }) => point(bars[cursor.idx ?? -1]?.key)],
      },
    },
    [bars.map((_, index) => index), ...heights, limitMarks],
    host,
  );
}

/** @param {number} layer */
export function swatch(layer) {
  return h("i", { class: `swatch series-${layer}` });
}

/** @typedef {{name: string, figure: string, layer?: number}} Figure */

/**
 * Gives what each layer used in a period, the top one first. Tokens are also told apart by their kind.
 * @param {Period} period @param {Props} props @returns {Figure[]}
 */
function figuresOf(period, { names, measure }) {
  /** @param {number} value */
  function inWords(value) {
    if (measure === "tokens") return compact(value);
    return value ? money(value) : t("spending.unpriced");
  }
  const layers = period[measure].map((value, layer) => ({ layer, figure: inWords(value), name: names[layer] }));
  const kinds = KINDS.map((kind) => ({ name: t(`usage.${kind}`), figure: compact(period[kind]) }));
  return [...layers.filter(({ layer }) => period.tokens[layer] > 0).reverse(), ...(measure === "tokens" ? kinds : [])];
}

/** @param {Period} period @param {Props} props @param {number} x is the middle of its bar @param {number} width */
function readout(period, props, x, width) {
  const lines = figuresOf(period, props).map(({ layer, name, figure }) =>
    h(
      "p",
      { class: layer === undefined ? "note" : "" },
      layer !== undefined && swatch(layer),
      h("span", { class: "words" }, name),
      h("span", null, figure),
    ),
  );
  const total = props.measure === "costs" ? cost(period) : compact(tokensIn(period));
  const beside = x < width / 2 ? x + BESIDE : x - BESIDE - READOUT_WIDTH;
  const left = Math.max(0, Math.min(beside, width - READOUT_WIDTH));
  return [
    h("i", { class: "chart-cursor", style: { left: `${x}px` } }),
    h(
      "div",
      { class: "readout", style: { left: `${left}px`, width: `${READOUT_WIDTH}px` } },
      h("p", null, h("b", { class: "words" }, periodName(period.key, props.by)), h("b", null, total)),
      lines,
      period.limit_hits > 0 && h("p", { class: "is-error" }, say("limit.hits", { count: period.limit_hits })),
    ),
  ];
}

/** Says for a screen reader what the readout shows. @param {Period} period @param {Props} props */
function spoken(period, props) {
  const total = props.measure === "costs" ? costInWords(period) : compact(tokensIn(period));
  const figures = figuresOf(period, props).map(({ name, figure }) => `${name} ${figure}`);
  if (period.limit_hits) figures.push(say("limit.hits", { count: period.limit_hits }));
  return `${periodName(period.key, props.by)}: ${[total, ...figures].join(", ")}`;
}

/** @param {Props} props */
export function Chart(props) {
  const host = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [pointed, point] = useState(/** @type {string | undefined} */ (undefined));
  const { periods, by, names, measure, choose } = props;
  const bars = withGaps(periods, by);
  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (host.current);
    let chart = plot(element, props, bars, point);
    const again = () => {
      chart.destroy();
      chart = plot(element, props, bars, point);
    };
    const sizes = new ResizeObserver(() => {
      if (element.clientWidth !== chart.width) chart.setSize({ width: element.clientWidth, height: HEIGHT });
    });
    sizes.observe(element);
    const themes = new MutationObserver(again);
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    dark.addEventListener("change", again);
    return () => {
      dark.removeEventListener("change", again);
      themes.disconnect();
      sizes.disconnect();
      chart.destroy();
    };
  }, [JSON.stringify([periods, names]), by, measure]);
  const period = periods.find(({ key }) => key === pointed);
  const last = periods.length - 1;
  const at = period ? periods.indexOf(period) : last;
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key === "Enter") choose(periods[at]);
    const next = { ArrowLeft: at - 1, ArrowDown: at - 1, ArrowRight: at + 1, ArrowUp: at + 1, Home: 0, End: last }[
      event.key
    ];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    point((periods[next] ?? periods[at]).key);
  }
  const width = host.current?.clientWidth ?? 0;
  const barWidth = (width - AXIS_WIDTH - END_PADDING) / bars.length;
  return h(
    "div",
    {
      class: period ? "chart is-pointed" : "chart",
      role: "slider",
      tabIndex: 0,
      "aria-label": t("spending.chart"),
      "aria-valuemin": 0,
      "aria-valuemax": last,
      "aria-valuenow": at,
      "aria-valuetext": spoken(periods[at], props),
      onKeyDown,
      onFocus: (/** @type {{currentTarget: Element}} */ { currentTarget }) =>
        currentTarget.matches(":focus-visible") && point(periods[at].key),
      onBlur: () => point(undefined),
      onClick: () => period && choose(period),
    },
    h("div", { ref: host }),
    period && readout(period, props, AXIS_WIDTH + (bars.indexOf(period) + 0.5) * barWidth, width),
  );
}
