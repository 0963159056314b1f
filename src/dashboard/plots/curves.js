/** Plots of one variable: densities, their marks and histograms. */

import { formatLevel } from '../lib/format.js';
import { finite } from '../lib/summary.js';
import { colour, faded } from './colours.js';
import { rangeOver, rangeUpTo } from './ranges.js';
import { axis, figure, wrapped } from './theme.js';

/** Marks use a second y axis that runs from 0 to 1, so they span the plot whatever the density's height. */
export const MARK_AXIS = { overlaying: 'y', range: [0, 1], visible: false, fixedrange: true };

const MOST_MASS_MARKERS = 60;

/** The characters that fit a phone's legend. */
const LEGEND_LINE = 40;

/**
 * @param {string} name
 * @param {unknown[]} x
 * @param {unknown[]} y
 * @param {Values} style
 * @param {Trace} [settings]
 * @returns {Trace}
 */
export const line = (name, x, y, style, settings) => ({
  type: 'scatter',
  mode: 'lines',
  name: wrapped(name, LEGEND_LINE),
  x,
  y,
  line: { width: 2, simplify: false, ...style },
  ...settings,
});

/**
 * A density as a line, or a mass function as dots.
 * @param {string} name
 * @param {Pick<Grid, 'axes' | 'values'>} grid
 * @param {{color: string, discrete?: boolean, filled?: boolean, dash?: string, width?: number}} style
 */
export function curve(name, { axes: { x }, values }, { discrete, filled, ...style }) {
  const fill = filled && { fill: 'tozeroy', fillcolor: faded(style.color, 0.12) };
  if (!discrete || x.length > MOST_MASS_MARKERS) return line(name, x, values, style, { ...fill });
  const stems = { type: 'data', symmetric: false, array: values.map(() => 0), arrayminus: values, width: 0 };
  const error_y = { ...stems, color: faded(style.color, 0.6), thickness: 2 };
  return line(name, x, values, style, { mode: 'markers', marker: { color: style.color, size: 8 }, error_y });
}

/**
 * Vertical lines, at those of the places that exist.
 * @param {string} name
 * @param {Real[]} places
 * @param {Values} style
 */
export function verticals(name, places, style) {
  const drawable = places.filter((place) => finite(place) !== null);
  if (drawable.length === 0) return [];
  const x = drawable.flatMap((place) => [place, place, null]);
  const y = drawable.flatMap(() => [0, 1, null]);
  return [line(name, x, y, { width: 1.5, ...style }, { yaxis: 'y2', hoverinfo: 'x+name' })];
}

/** The interval as a bar along the foot of the plot. @param {ScalarSummary} summary @param {string} color */
export const intervalBar = ({ interval, level }, color) =>
  line(
    `${formatLevel(level)} interval`,
    interval.map(finite),
    [0.008, 0.008],
    { color, width: 6 },
    { yaxis: 'y2', hoverinfo: 'x+name' },
  );

/** The mean, mode, ± sd and interval. @param {ScalarSummary} summary @param {string} color */
export function summaryMarks(summary, color) {
  const spread = [-1, 1].map((sign) => (finite(summary.mean) ?? NaN) + sign * (finite(summary.sd) ?? NaN));
  return [
    ...verticals('mean', [summary.mean], { color: colour('mark') }),
    ...verticals('mode', [summary.mode], { color: colour('text'), dash: 'dash' }),
    ...verticals('mean ± sd', spread, { color: colour('mark'), dash: 'dot' }),
    intervalBar(summary, color),
  ];
}

/**
 * @param {string} name
 * @param {unknown[]} x
 * @param {unknown[]} y
 * @param {string} color
 * @param {number[]} [width]
 * @returns {Trace}
 */
export const bars = (name, x, y, color, width) => ({ type: 'bar', name, x, y, width, marker: { color } });

/**
 * A shaded band between two curves, which the legend shows and hides as one.
 * @param {string} name
 * @param {unknown[]} x
 * @param {unknown[][]} ends
 * @param {string} fillcolor
 */
export const band = (name, x, [lower, upper], fillcolor) => [
  line(`${name}, lower end`, x, lower, { width: 0 }, { legendgroup: name, showlegend: false }),
  line(name, x, upper, { width: 0 }, { legendgroup: name, fill: 'tonexty', fillcolor }),
];

/** @param {Trace[]} traces @param {{name: string, discrete?: boolean} & Partial<Framing>} axes */
export function curveFigure(traces, { name, discrete, span, top }) {
  const hasFewCounts = discrete && span && span[1] - span[0] < 8;
  return figure(traces, {
    xaxis: axis(name, {
      range: span && rangeOver(span, discrete),
      showgrid: false,
      showline: true,
      ...(hasFewCounts && { dtick: 1 }),
    }),
    yaxis: axis(discrete ? 'probability' : 'density', top ? { range: rangeUpTo(top) } : { rangemode: 'tozero' }),
    yaxis2: MARK_AXIS,
  });
}
