/** Plots of two variables: contours, surfaces and 2-D histograms. */

import { binsOver, extent, roundUp } from '../lib/numbers.js';
import { finite } from '../lib/summary.js';
import { axis, colour, colourScale, faded, figure, plain } from './theme.js';

const HISTOGRAM_BINS = 25;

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

/** Round levels that depend only on the grid's maximum, so a sweep's frames share them. @param {Grid} grid */
function levels({ max }) {
  const size = roundUp((max || 1) / 16);
  return { start: size, end: max, size };
}

/** @param {Grid} grid @param {string} name @returns {Trace} */
function planeTrace(grid, name) {
  const { x, y } = planeAxes(grid);
  return { name, x, y, z: grid.values, hoverinfo: 'x+y+z' };
}

/**
 * Filled contours, or cells for counts, with a colour bar.
 * @param {Grid} grid
 * @param {boolean} discrete
 * @returns {Trace}
 */
export function filledDensity(grid, discrete) {
  const name = discrete ? 'probability' : 'density';
  const colorscale = colourScale(['card', 'density-low', 'density-middle', 'density-high']);
  const shared = { ...planeTrace(grid, name), colorscale, colorbar: colourBar(name), zmin: 0, zmax: grid.max };
  if (discrete) return { ...shared, type: 'heatmap', xgap: 1, ygap: 1 };
  const line = { color: faded(colour('density-high'), 0.45), width: 0.6 };
  return { ...shared, type: 'contour', autocontour: false, contours: levels(grid), line };
}

/**
 * Contour lines alone, to go with other traces.
 * @param {string} name
 * @param {Grid} grid
 * @param {Values} style
 * @returns {Trace}
 */
export function contourLines(name, grid, style) {
  const size = grid.max / 6 || 1;
  return {
    ...planeTrace(grid, name),
    type: 'contour',
    autocontour: false,
    contours: { start: size / 2, end: grid.max, size, coloring: 'none' },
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
 * Counts of draws. Empty bins are left clear.
 * @param {Grid} grid
 * @param {Record<string, number[]>} draws
 * @param {boolean} discrete
 * @returns {Trace}
 */
export function planeHistogram(grid, draws, discrete) {
  const { xName, yName, x, y } = planeAxes(grid);
  const [columns, rows] = [x, y].map((values) => binsOver(extent(values), HISTOGRAM_BINS, discrete));
  /** @type {(number | null)[][]} */
  const z = rows.centres.map(() => columns.centres.map(() => null));
  for (const [index, value] of draws[xName].entries()) {
    const [row, column] = [rows.indexOf(draws[yName][index]), columns.indexOf(value)];
    if (row >= 0 && column >= 0) z[row][column] = (z[row][column] ?? 0) + 1;
  }
  const colorscale = colourScale(['density-low', 'density-middle', 'density-high']);
  const style = { colorscale, colorbar: colourBar('draws'), hoverongaps: false, xgap: 1, ygap: 1 };
  return { type: 'heatmap', name: 'histogram', x: columns.centres, y: rows.centres, z, ...style };
}

/**
 * The axes stay on the grid, however far other traces reach.
 * @param {Trace[]} traces
 * @param {Grid} grid
 * @param {boolean} [discrete]
 */
export function planeFigure(traces, grid, discrete) {
  const { xName, yName, x, y } = planeAxes(grid);
  /** @param {string} name @param {number[]} values */
  const framed = (name, values) => {
    const [least, greatest] = extent(values);
    const margin = discrete ? 0.5 : 0;
    return axis(name, { range: [least - margin, greatest + margin], showgrid: false, showline: true, mirror: true });
  };
  return figure(traces, { xaxis: framed(xName, x), yaxis: framed(yName, y) });
}

/** The surface, above a floor that carries its contours. @param {Grid} grid */
export function surfaceFigure(grid) {
  const { xName, yName } = planeAxes(grid);
  const surface = {
    ...planeTrace(grid, 'density'),
    type: 'surface',
    colorscale: colourScale(['density-low', 'density-middle', 'density-high']),
    colorbar: { ...colourBar('density'), len: 0.7 },
    cmin: 0,
    cmax: grid.max,
    contours: { z: { ...levels(grid), show: true, color: colour('neutral'), project: { z: true } } },
  };
  const tickStep = roundUp((grid.max || 1) / 5);
  const tickvals = [0, 1, 2, 3, 4, 5].map((tick) => tick * tickStep);
  const scene = {
    xaxis: axis(xName),
    yaxis: axis(yName),
    zaxis: axis('density', { range: [-0.9 * grid.max, grid.max], tickvals }),
    aspectmode: 'manual',
    aspectratio: { x: 1, y: 1, z: 0.9 },
    camera: { eye: { x: 1.1, y: -1.6, z: 0.55 }, center: { x: 0, y: 0, z: -0.18 } },
    // Keeps the reader's viewpoint from one redraw to the next.
    uirevision: 'kept',
  };
  return figure([surface], { scene, margin: { l: 0, r: 0, t: 0, b: 0 }, showlegend: false });
}
