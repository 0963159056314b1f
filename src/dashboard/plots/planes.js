/** Plots of two variables: contours, surfaces and 2-D histograms. */

import { formatNumber } from '../lib/format.js';
import { binsOver, roundUp } from '../lib/numbers.js';
import { finite } from '../lib/summary.js';
import { colour, faded } from './colours.js';
import { rangeOver } from './ranges.js';
import { axis, figure, plain } from './theme.js';

const HISTOGRAM_BINS = 25;

/** With more cells a side, the gaps between them would cover more than the cells do. */
const MOST_PARTED_CELLS = 40;

/** A low density is most of the area, so the colour comes in early. */
const FILLED_COLOURS = { card: 0, 'density-low': 0.18, 'density-middle': 0.55, 'density-high': 1 };
const SOLID_COLOURS = { 'density-low': 0, 'density-middle': 0.5, 'density-high': 1 };

/** @param {Record<string, number>} stops */
const colourScale = (stops) => Object.entries(stops).map(([name, stop]) => [stop, colour(name)]);

/** @type {boolean | undefined} */
let webGl;

export const hasWebGl = () => (webGl ??= document.createElement('canvas').getContext('webgl') !== null);

/** Rows come first in a grid, so its last dimension is x. @param {Grid} grid */
export function planeAxes({ dims: [yName, xName], axes }) {
  return { xName, yName, x: axes[xName], y: axes[yName] };
}

/** @param {string} text */
const colourBar = (text) => ({
  title: { text, side: 'right', font: { size: 13 } },
  thickness: 10,
  outlinewidth: 0,
  exponentformat: 'e',
});

/** Round levels that depend only on the top, so a play's frames share them. @param {number} top */
function levels(top) {
  const size = roundUp((top || 1) / 16);
  return { start: size, end: top, size };
}

/** Says so if the density goes well beyond its colours. @param {Plane} plane */
export const saturationNote = ({ grid, top }) =>
  grid.max > 1.1 * top && `The scale ends at ${formatNumber(top, 2)}, below the peak`;

/** @param {Grid} grid @param {string} name @returns {Trace} */
function planeTrace(grid, name) {
  const { x, y } = planeAxes(grid);
  return { name, x, y, z: grid.values, hoverinfo: 'x+y+z' };
}

/**
 * Filled contours, or cells for counts, with a colour bar.
 * @param {Plane} plane
 * @param {boolean} discrete
 * @returns {Trace}
 */
export function filledDensity({ grid, top }, discrete) {
  const name = discrete ? 'probability' : 'density';
  const colorscale = colourScale(FILLED_COLOURS);
  const shared = { ...planeTrace(grid, name), colorscale, colorbar: colourBar(name), zmin: 0, zmax: top };
  const gap = grid.dims.every((dim) => grid.axes[dim].length <= MOST_PARTED_CELLS) ? 1 : 0;
  if (discrete) return { ...shared, type: 'heatmap', xgap: gap, ygap: gap };
  const line = { color: faded(colour('density-high'), 0.45), width: 0.6 };
  return { ...shared, type: 'contour', autocontour: false, contours: levels(top), line };
}

/**
 * Contour lines alone, to go with other traces.
 * @param {string} name
 * @param {Plane} plane
 * @param {Values} style
 * @returns {Trace}
 */
export function contourLines(name, { grid, top }, style) {
  const size = top / 6 || 1;
  return {
    ...planeTrace(grid, name),
    type: 'contour',
    autocontour: false,
    contours: { start: size / 2, end: top, size, coloring: 'none' },
    line: { width: 1.2, ...style },
    showlegend: true,
    hoverinfo: 'skip',
  };
}

/**
 * A point given by variable, if it exists.
 * @param {string} name
 * @param {Grid} grid
 * @param {Real | Record<string, Real>} place
 * @param {Values} marker
 * @returns {Trace[]}
 */
export function point(name, grid, place, marker) {
  if (place === null || typeof place !== 'object') return [];
  const { xName, yName } = planeAxes(grid);
  const [x, y] = [finite(place[xName]), finite(place[yName])];
  if (x === null || y === null) return [];
  const style = { size: 10, line: { color: colour('card'), width: 1.5 }, ...marker };
  return [{ type: 'scatter', mode: 'markers', name: plain(name), x: [x], y: [y], marker: style }];
}

/**
 * Counts of the first `shown` draws, in the colours that all of them will need. Empty bins are left clear.
 * @param {Plane} plane
 * @param {Record<string, number[]>} draws
 * @param {number} shown
 * @param {boolean} discrete
 * @returns {{trace: Trace, outside: number}}
 */
export function planeHistogram({ grid, spans }, draws, shown, discrete) {
  const { xName, yName } = planeAxes(grid);
  const [columns, rows] = [xName, yName].map((name) => binsOver(spans[name], HISTOGRAM_BINS, discrete));
  const [counts, finalCounts] = [0, 1].map(() => rows.centres.map(() => columns.centres.map(() => 0)));
  let outside = shown;
  for (const [index, value] of draws[xName].entries()) {
    const [row, column] = [rows.indexOf(draws[yName][index]), columns.indexOf(value)];
    if (row < 0 || column < 0) continue;
    finalCounts[row][column] += 1;
    if (index >= shown) continue;
    counts[row][column] += 1;
    outside -= 1;
  }
  const z = counts.map((row) => row.map((count) => count || null));
  const colours = { colorscale: colourScale(SOLID_COLOURS), zmin: 0, zmax: Math.max(1, ...finalCounts.flat()) };
  const style = { ...colours, colorbar: colourBar('draws'), hoverongaps: false, xgap: 1, ygap: 1 };
  return { trace: { type: 'heatmap', name: 'histogram', x: columns.edges, y: rows.edges, z, ...style }, outside };
}

/**
 * The axes stay on the plane's spans, however far other traces reach.
 * @param {Trace[]} traces
 * @param {Plane} plane
 * @param {boolean} [discrete]
 */
export function planeFigure(traces, { grid, spans }, discrete) {
  const { xName, yName } = planeAxes(grid);
  /** @param {string} name */
  const framed = (name) =>
    axis(name, { range: rangeOver(spans[name], discrete), showgrid: false, showline: true, mirror: true });
  return figure(traces, { xaxis: framed(xName), yaxis: framed(yName) });
}

/** The surface, above a floor that carries its contours. @param {Plane} plane */
export function surfaceFigure({ grid, spans, top }) {
  const { xName, yName } = planeAxes(grid);
  const surface = {
    ...planeTrace(grid, 'density'),
    type: 'surface',
    colorscale: colourScale(SOLID_COLOURS),
    colorbar: { ...colourBar('density'), len: 0.7 },
    cmin: 0,
    cmax: top,
    contours: { z: { ...levels(top), show: true, color: colour('neutral'), project: { z: true } } },
  };
  const tickStep = roundUp((top || 1) / 5);
  const tickvals = [0, 1, 2, 3, 4, 5].map((tick) => tick * tickStep);
  const scene = {
    xaxis: axis(xName, { range: rangeOver(spans[xName]) }),
    yaxis: axis(yName, { range: rangeOver(spans[yName]) }),
    zaxis: axis('density', { range: [-0.9 * top, top], tickvals }),
    aspectmode: 'manual',
    aspectratio: { x: 1, y: 1, z: 0.9 },
    camera: { eye: { x: 1.1, y: -1.6, z: 0.55 }, center: { x: 0, y: 0, z: -0.18 } },
    // Keeps the reader's viewpoint from one redraw to the next.
    uirevision: 'kept',
  };
  return figure([surface], { scene, margin: { l: 0, r: 0, t: 0, b: 0 }, showlegend: false });
}
