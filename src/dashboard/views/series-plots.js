/** The plots of the Series view. */

import { formatCount, formatLevel, noteOf } from '../lib/format.js';
import { extremeRows, rowsInOrder } from '../lib/thinning.js';
import { colour, faded, seriesColour } from '../plots/colours.js';
import { band, line } from '../plots/curves.js';
import { rangeUpTo, rangeWithBand } from '../plots/ranges.js';
import { axis, figure, plain } from '../plots/theme.js';

/** @typedef {import('./series.js').Findings} Findings */

const MOST_DRAWN = 2000;
const MOST_ALARMS_DRAWN = 5000;

/** More dots than this would run together. */
const MOST_DOTS = 150;

const BAND_OPACITY = 0.2;

/** With more ticks, Plotly labels every digit of a decade, and the labels collide. */
const LOGARITHMIC_AXIS = { type: 'log', tickformat: ',~r', nticks: 3 };

/** The shares of the plot's height. */
const DOMAINS = { values: [0.27, 1], chance: [0, 0.2] };

/** @param {number[]} values @param {number[]} alarms */
function drawnAlarms(values, alarms) {
  const alarming = alarms.map((row) => values[row]);
  return extremeRows(alarming, MOST_ALARMS_DRAWN).map((place) => alarms[place]);
}

/** The ends, the spikes and the alarms. @param {number[]} values @param {number[]} alarms */
export const rowsToDraw = (values, alarms) =>
  rowsInOrder([0, values.length - 1, ...extremeRows(values, MOST_DRAWN), ...drawnAlarms(values, alarms)]);

/** @param {Findings} findings */
const thinningNote = ({ values, drawnRows }) =>
  drawnRows.length < values.length &&
  `Of ${formatCount(values.length, 'value')}, the highest and lowest of each stretch are drawn, with the alarms`;

/**
 * A column at some of its rows, which are named when the pointer is over them.
 * @param {string} name
 * @param {{column: number[], rows: number[], steps: Findings['steps']}} points
 * @param {Values} style
 * @param {Trace} [settings]
 */
function stepLine(name, { column, rows, steps }, style, settings) {
  const heights = rows.map((row) => column[row]);
  const hover = { hovertext: rows.map((row) => plain(steps.nameOf(row))), hoverinfo: 'y+text+name' };
  return line(name, rows.map(steps.placeOf), heights, style, { ...hover, ...settings });
}

/** @param {Findings} findings */
function valuesLine({ values, drawnRows, steps }) {
  // Thinned values are a solid mass, against which the band must still show.
  const color = faded(colour('neutral'), drawnRows.length < values.length ? 0.4 : 1);
  const dots = values.length <= MOST_DOTS ? { mode: 'lines+markers', marker: { color, size: 5 } } : {};
  return stepLine('values', { column: values, rows: drawnRows, steps }, { color, width: 1 }, dots);
}

/** @param {Findings} findings @param {number[][]} bandEnds @param {Values} [settings] */
function valueAxis({ values, quantity, kind }, bandEnds, settings) {
  /** Plotly takes a logarithmic axis's range in powers of ten. @param {number[]} heights */
  const scaled = (heights) => (kind.isLogarithmic ? heights.map(Math.log10) : heights);
  return axis(quantity, {
    range: rangeWithBand(scaled(values), scaled(bandEnds.flat())),
    ...(kind.isLogarithmic && LOGARITHMIC_AXIS),
    ...(kind.isShare && { tickformat: '~%', hoverformat: '.4~p' }),
    ...settings,
  });
}

/** @param {Findings} findings @returns {Panel} */
export function changesPanel(findings) {
  const { segments, probability, steps, bandName, calls } = findings;
  const color = seriesColour(0);
  const places = segments.map(({ rows }) => rows.map(steps.placeOf));
  const ends = [segments.flatMap(({ lower }) => lower), segments.flatMap(({ upper }) => upper)];
  const fitPlaces = places.flatMap((own) => [...own, null]);
  const fits = segments.flatMap(({ fit }) => [...fit, null]);
  const chances = { column: probability, rows: extremeRows(probability, MOST_DRAWN), steps };
  const chanceStyle = { yaxis: 'y2', fill: 'tozeroy', fillcolor: faded(colour('mark'), BAND_OPACITY) };
  const traces = [
    valuesLine(findings),
    ...band(bandName, places.flat(), ends, faded(color, BAND_OPACITY)),
    line('fit', fitPlaces, fits, { color, width: 2.5 }),
    stepLine('chance of a change', chances, { color: colour('mark'), width: 1.5 }, chanceStyle),
  ];
  const chanceAxis = { domain: DOMAINS.chance, range: rangeUpTo(1), fixedrange: true, dtick: 0.5 };
  return {
    id: 'changes',
    title: 'Changes',
    note: noteOf('A change whose place is unsure spreads its chance over several steps', thinningNote(findings)),
    size: 'full',
    figure: figure(traces, {
      xaxis: { ...steps.axis(), anchor: 'y2' },
      yaxis: valueAxis(findings, ends, { domain: DOMAINS.values }),
      yaxis2: axis('chance', { ...chanceAxis, tickformat: '.0%', hoverformat: '.1%' }),
    }),
    calls: [calls.changes, calls.bands],
  };
}

/** @param {Findings} findings @returns {Panel} */
export function monitorPanel(findings) {
  const { values, monitor, drawnRows, steps, level, calls } = findings;
  const color = seriesColour(2);
  const rows = drawnRows.filter((row) => Number.isFinite(monitor.lower[row] + monitor.upper[row]));
  const ends = [monitor.lower, monitor.upper].map((column) => rows.map((row) => column[row]));
  const alarms = { column: values, rows: drawnAlarms(values, monitor.alarms), steps };
  const marker = { color: colour('error'), size: 10, symbol: 'circle-open', line: { width: 2 } };
  const traces = [
    valuesLine(findings),
    ...band(`${formatLevel(level)} interval`, rows.map(steps.placeOf), ends, faded(color, BAND_OPACITY)),
    stepLine('expected', { column: monitor.expected, rows, steps }, { color, width: 1.5 }),
    stepLine('alarm', alarms, {}, { mode: 'markers', marker }),
  ];
  const note = noteOf(
    'Each value against what those before it led one to expect',
    thinningNote(findings),
    alarms.rows.length < monitor.alarms.length && `The ${formatCount(monitor.alarms.length, 'alarm')} are thinned too`,
  );
  return {
    id: 'monitor',
    title: 'Monitor',
    note,
    size: 'full',
    figure: figure(traces, { xaxis: steps.axis(), yaxis: valueAxis(findings, ends) }),
    calls: [calls.monitor],
  };
}
