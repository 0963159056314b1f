/** The plots of a regression. */

import { formatCount, formatInterval, formatLevel, formatWithin, noteOf } from '../lib/format.js';
import { colour, faded, seriesColour } from '../plots/colours.js';
import { band, line } from '../plots/curves.js';
import { intervalRows, markerRows, rowAxis } from '../plots/intervals.js';
import { axis, figure, plain } from '../plots/theme.js';

/**
 * @typedef {object} Drawn the rows that are drawn
 * @property {import('./regression-table.js').Rows} rows
 * @property {number} total how many were fitted
 * @property {string} outcome the name of y
 */

const MOST_COEFFICIENTS = 20;

/** More points than this overlap, and so are drawn smaller and fainter. */
const CROWD = 200;

const zeroLine = () => ({ zeroline: true, zerolinecolor: colour('neutral'), zerolinewidth: 1.5 });

/** @param {Drawn} drawn */
const thinningNote = ({ rows, total }) =>
  rows.y.length < total &&
  `${rows.y.length.toLocaleString('en')} of ${formatCount(total, 'row')} are drawn; the fit uses them all`;

/** @param {string} name @param {number[]} x @param {number[]} y */
function points(name, x, y) {
  const isCrowded = x.length > CROWD;
  const marker = { color: faded(colour('text'), isCrowded ? 0.3 : 0.7), size: isCrowded ? 4 : 7 };
  return line(name, x, y, {}, { mode: 'markers', marker });
}

/**
 * @param {Drawn} drawn with one predictor
 * @param {{at: number[], predictions: Predictions, level: number}} along the line
 * @param {Call[]} calls
 * @returns {Panel}
 */
export function linePanel(drawn, { at, predictions, level }, calls) {
  const [[predictor, x]] = Object.entries(drawn.rows.x);
  const { mean, lower, upper, mean_lower, mean_upper } = predictions;
  const traces = [
    ...band(`${formatLevel(level)} for a new value`, at, [lower, upper], faded(seriesColour(0), 0.12)),
    ...band(`${formatLevel(level)} for the line`, at, [mean_lower, mean_upper], faded(seriesColour(0), 0.3)),
    points('data', x, drawn.rows.y),
    line('line', at, mean, { color: seriesColour(0) }),
  ];
  return {
    id: 'line',
    title: 'The line',
    note: noteOf(thinningNote(drawn), drawn.rows.weights && 'The outer band is for a value of weight 1'),
    size: 'main',
    figure: figure(traces, {
      xaxis: axis(predictor, { showgrid: false, showline: true }),
      yaxis: axis(drawn.outcome),
    }),
    calls,
  };
}

/** @param {Drawn} drawn @param {number[]} fitted @param {Call[]} calls @returns {Panel} */
export function residualsPanel(drawn, fitted, calls) {
  const { y, weights } = drawn.rows;
  // A row of weight w has 1/w of the variance, so √w puts all rows on one scale.
  const residuals = y.map((value, row) => (value - fitted[row]) * Math.sqrt(weights?.[row] ?? 1));
  return {
    id: 'residuals',
    title: 'Residuals',
    note: noteOf('A curve or a funnel here means that the model does not suit the data', thinningNote(drawn)),
    size: 'half',
    figure: figure([points('residuals', fitted, residuals)], {
      xaxis: axis(`fitted ${drawn.outcome}`, { showgrid: false, showline: true }),
      yaxis: axis(weights ? 'residual × √weight' : 'residual', { ...zeroLine(), covers: [0] }),
      showlegend: false,
    }),
    calls,
  };
}

/**
 * Coefficients have different units, so each row is scaled to reach 1.
 * @param {Variable[]} coefficients
 * @param {Call} call
 * @returns {Panel}
 */
export function coefficientsPanel(coefficients, call) {
  const shown = coefficients.slice(0, MOST_COEFFICIENTS);
  const summaries = shown.map(({ summary }) => summary);
  const reaches = summaries.map(({ interval }) => Math.max(...interval.map((end) => Math.abs(Number(end)))));
  const intervals = summaries.map(({ interval }, row) => interval.map((end) => Number(end) / reaches[row]));
  const medians = summaries.map(({ median }, row) => Number(median) / reaches[row]);
  const text = summaries.map(({ median, interval }) => formatWithin(median, interval));
  const hovertext = shown.map(({ name, summary }) => `${plain(name)}: ${formatInterval(summary.interval)}`);
  const isRoomy = shown.length <= MOST_COEFFICIENTS / 2;
  const labels = { text, textposition: 'top center', hovertext, hoverinfo: 'text' };
  const color = seriesColour(0);
  const traces = [
    intervalRows('interval', intervals, color),
    markerRows('estimate', medians, { color, size: 10 }, { ...labels, mode: isRoomy ? 'markers+text' : 'markers' }),
  ];
  return {
    id: 'coefficients',
    title: 'Coefficients',
    note: noteOf(
      `Estimate and ${formatLevel(summaries[0].level)} interval, each on its own scale`,
      shown.length < coefficients.length && `The first ${shown.length} of ${coefficients.length} are plotted`,
    ),
    size: 'half',
    figure: figure(traces, {
      xaxis: axis('', { ...zeroLine(), range: [-1.25, 1.25], tickvals: [0], fixedrange: true }),
      yaxis: rowAxis(shown.map(({ name }) => name)),
      showlegend: false,
    }),
    calls: [call],
  };
}
