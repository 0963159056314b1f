/** The Series view: where a series changed, and which of its values were unusual. */

import { formatLevel } from '../lib/format.js';
import { fileChooser } from '../table/file-chooser.js';
import { kindField } from '../table/kind-field.js';
import { tablePicker } from '../table/picker.js';
import { isBlank, requireTable } from '../table/read.js';
import { group, levelField, numberField, optionalNumberField, setterFor } from '../ui/fields.js';
import { exampleTable } from './series-examples.js';
import { changesPanel, monitorPanel, rowsToDraw } from './series-plots.js';
import { fetchSegments } from './series-segments.js';
import { stepsOf } from './series-steps.js';
import {
  DATA_POINTER,
  KINDS,
  inFormTerms,
  omissionWarning,
  perUnit,
  quantityOf,
  rolesFor,
  seriesCall,
} from './series-table.js';
import { alarmPanels, noSeriesPanel, segmentsPanel, verdictPanel } from './series-verdict.js';

/** @typedef {ReturnType<typeof initial>} State */

/**
 * Values and bands are for one trial or unit of exposure.
 * @typedef {object} Findings
 * @property {import('./series-table.js').SeriesKind} kind
 * @property {string} quantity
 * @property {import('./series-steps.js').Steps} steps
 * @property {number[]} values
 * @property {number[]} drawnRows
 * @property {import('./series-segments.js').Segment[]} segments
 * @property {string} bandName what a segment's band holds
 * @property {number[]} probability
 * @property {Record<'expected' | 'lower' | 'upper' | 'alarms', number[]> & {tail: Real[]}} monitor
 * @property {number} level
 * @property {number} alarm
 * @property {Warning[]} warnings
 * @property {Record<'changes' | 'bands' | 'monitor', Call>} calls
 */

const initial = () => ({
  kind: 'measurements',
  table: exampleTable('measurements'),
  level: 0.95,
  hazard: /** @type {number | null} */ (null),
  alarm: 0.001,
  discount: 0.99,
});

const HAZARD = {
  label: 'Chance of a change',
  pointer: '/hazard',
  hint: 'At each step, before the data. Lower finds fewer. Blank expects one in the series',
};
const ALARM = { label: 'Alarm under', pointer: '/alarm', hint: 'The chance of a value so far out' };
const DISCOUNT = { label: 'Discount', pointer: '/discount', hint: 'What the monitor keeps of the past at each step' };

/** @param {State} state @param {Page} page */
function controls(state, page) {
  const set = setterFor(state, page.redraw);
  const placeholder = 'Paste values, oldest first, with or without a column of dates';
  const picker = { page, pointer: DATA_POINTER, label: 'Table', placeholder };
  return [
    group(
      { label: 'Model' },
      kindField(state, page, { key: 'kind', label: 'Kind of data', kinds: KINDS, exampleTable }),
    ),
    group(
      { label: 'Data' },
      fileChooser(state.table, page, { isInUse: true, use: () => {} }),
      ...tablePicker(state.table, rolesFor(KINDS[state.kind]), picker),
    ),
    group(
      { label: 'Options' },
      levelField(state, page),
      optionalNumberField(HAZARD, state.hazard, set('hazard')),
      numberField(ALARM, state.alarm, set('alarm')),
      numberField(DISCOUNT, state.discount, set('discount')),
    ),
  ];
}

/** @param {State} state @param {Ask} ask @returns {Promise<Findings>} */
async function fetchFindings(state, ask) {
  const { level, hazard, alarm, discount } = state;
  const kind = KINDS[state.kind];
  const reading = await requireTable(state.table, rolesFor(kind), DATA_POINTER);
  const changesCall = seriesCall('changepoints', kind, { hazard: hazard ?? undefined }, reading);
  const monitorCall = seriesCall('monitor', kind, { level, alarm, discount }, reading);
  /** @type {[Segmentation, Monitoring]} */
  const [found, watched] = await Promise.all([ask(changesCall), ask(monitorCall)]).catch((error) => {
    throw inFormTerms(error, reading);
  });
  const columns = [reading.values.values[0], watched.expected, watched.lower, watched.upper];
  const [values, expected, lower, upper] = columns.map((column) => perUnit(column, kind, reading));
  const drawnRows = rowsToDraw(values, watched.alarms);
  const { segments, call: bandsCall } = await fetchSegments(found, { kind, level, drawnRows }, ask);
  const steps = stepsOf(reading);
  const served = [...found.warnings, ...watched.warnings].map(({ detail }) => detail);
  const details = new Set([steps.warning, omissionWarning(reading), ...served]);
  return {
    kind,
    quantity: quantityOf(kind, reading),
    steps,
    values,
    drawnRows,
    segments,
    bandName: `${formatLevel(level)} ${kind.isRate ? 'interval of the rate' : 'of values'}`,
    probability: found.probability,
    monitor: { expected, lower, upper, tail: watched.tail, alarms: watched.alarms },
    level,
    alarm,
    warnings: [...details].flatMap((detail) => (detail ? [{ detail }] : [])),
    calls: { changes: changesCall, bands: bandsCall, monitor: monitorCall },
  };
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
async function panels(state, { ask }) {
  if (isBlank(state.table)) return [noSeriesPanel];
  const findings = await fetchFindings(state, ask);
  return [
    verdictPanel(findings),
    changesPanel(findings),
    monitorPanel(findings),
    segmentsPanel(findings),
    ...alarmPanels(findings),
  ];
}

/** @type {View<State>} */
export const seriesView = { title: 'Series', initial, controls, panels };
