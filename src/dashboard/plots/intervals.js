/** Plots with a named row for each estimate and its interval. */

import { formatShortened } from '../lib/format.js';
import { clamp } from '../lib/numbers.js';
import { line } from './curves.js';
import { axis, plain, wrapped } from './theme.js';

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

/** The characters in a line of a row's name, and the lines that a plot has room for. */
const NAME_LINE = 18;
const LINES_A_PLOT = 16;
const MOST_LINES_A_NAME = 4;

/** @param {string} name @param {number} rows */
function rowName(name, rows) {
  const lines = clamp(Math.floor(LINES_A_PLOT / rows), 1, MOST_LINES_A_NAME);
  return lines === 1
    ? plain(formatShortened(name, NAME_LINE))
    : wrapped(formatShortened(name, lines * NAME_LINE), NAME_LINE);
}

/** The first name is at the top. @param {string[]} names */
export const rowAxis = (names) =>
  axis('', {
    tickvals: names.map((_, row) => row),
    ticktext: names.map((name) => rowName(name, names.length)),
    range: [names.length - 0.5, -0.5],
    showgrid: false,
    ticklabelstandoff: 8,
    fixedrange: true,
  });
