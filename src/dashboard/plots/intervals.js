/** Plots with a named row for each estimate and its interval. */

import { formatShortened } from '../lib/format.js';
import { line } from './curves.js';
import { axis, plain } from './theme.js';

/**
 * Every row's interval in one trace. Row i lies at y = i.
 * @param {string} name
 * @param {Real[][]} intervals
 * @param {string} color
 */
export function intervalRows(name, intervals, color) {
  const x = intervals.flatMap((interval) => [...interval, null]);
  const y = intervals.flatMap((_, row) => [row, row, null]);
  return line(name, x, y, { color, width: 3 }, { hoverinfo: 'skip' });
}

/** @param {string} name @param {Real[]} values one a row @param {Values} marker @param {Trace} [settings] */
export function markerRows(name, values, marker, settings) {
  const rows = values.map((_, row) => row);
  return line(name, values, rows, {}, { mode: 'markers', marker, cliponaxis: false, ...settings });
}

/** The first name is at the top. @param {string[]} names */
export const rowAxis = (names) =>
  axis('', {
    tickvals: names.map((_, row) => row),
    ticktext: names.map((name) => plain(formatShortened(name, 20))),
    range: [names.length - 0.5, -0.5],
    showgrid: false,
    ticklabelstandoff: 8,
    fixedrange: true,
  });
