/** The kinds of series, and how a table's columns become their requests and their plotted values. */

import { Refusal } from '../lib/api.js';
import { formatCount } from '../lib/format.js';
import { tableCall } from '../table/read.js';
import { reworded } from '../table/wording.js';

/**
 * @typedef {object} SeriesKind
 * @property {string} title
 * @property {string} hint
 * @property {string} [likelihood] none lets a segment be a line
 * @property {Role} value
 * @property {Role} [size] keyed by its field in a request
 * @property {string} [valueField] the values' field in a request that has sizes
 * @property {boolean} [isRate] a segment's band is then of its rate, not of its values
 * @property {boolean} [isShare]
 * @property {boolean} [isLogarithmic]
 */

export const DATA_POINTER = '/data';

/** All kinds' values have one key, so the pick outlives a change of kind. @type {Record<string, SeriesKind>} */
export const KINDS = {
  measurements: {
    title: 'Measurements',
    hint: 'Each segment is a level or a line',
    value: { key: 'values', label: 'Column of values', kind: 'numbers' },
  },
  counts: {
    title: 'Counts',
    hint: 'Without a column of exposure, each row is one unit',
    likelihood: 'poisson',
    value: { key: 'values', label: 'Column of counts', kind: 'counts' },
    size: { key: 'exposure', label: 'Column of exposure', kind: 'numbers', optional: true },
    valueField: 'counts',
    isRate: true,
  },
  rates: {
    title: 'Rates: successes out of trials',
    hint: 'Without a column of trials, each row is one trial',
    likelihood: 'binomial',
    value: { key: 'values', label: 'Column of successes', kind: 'binary' },
    size: { key: 'trials', label: 'Column of trials', kind: 'counts', optional: true },
    valueField: 'successes',
    isRate: true,
    isShare: true,
  },
  amounts: {
    title: 'Skewed amounts',
    hint: 'Above 0, such as prices or waiting times. A segment’s fit is its median',
    likelihood: 'lognormal',
    value: { key: 'values', label: 'Column of values', kind: 'numbers' },
    isLogarithmic: true,
  },
};

/** @type {Role} */
const LABELS = { key: 'labels', label: 'Column of dates or labels', kind: 'labels', optional: true, guessed: true };

/** @param {SeriesKind} kind @returns {Role[]} */
export const rolesFor = ({ value, size }) => [value, ...(size ? [size] : []), LABELS];

/** @template Column @param {SeriesKind} kind @param {Record<string, Column[]>} byRole */
const sizesIn = ({ size }, byRole) => size && byRole[size.key].at(0);

/** @param {SeriesKind} kind @param {Record<string, unknown[]>} byRole */
function dataOf(kind, byRole) {
  const [[values], sizes] = [byRole.values, sizesIn(kind, byRole)];
  return sizes ? { [String(kind.valueField)]: values, [String(kind.size?.key)]: sizes } : values;
}

/** @param {string} route @param {SeriesKind} kind @param {Values} settings @param {Reading} reading @returns {Call} */
export function seriesCall(route, kind, settings, reading) {
  const { likelihood } = kind;
  // These routes drop no rows, so then they get those that `/table` kept.
  if (reading.dropped > 0) return { route, body: { likelihood, data: dataOf(kind, reading.values), ...settings } };
  const whole = { ...reading, options: { ...reading.options, missing: undefined } };
  return tableCall(route, { likelihood, data: dataOf(kind, reading.picked), ...settings }, whole);
}

/** A refusal of the data in the form's terms, and any other error as it is. @param {unknown} error @param {Reading} reading */
export function inFormTerms(error, reading) {
  if (!(error instanceof Refusal && error.pointer.startsWith(DATA_POINTER))) return error;
  const placed = error.message.replace(/^[\w.]+\[(\d+)\]/, (_, row) => `value ${Number(row) + 1} of those kept`);
  return reworded(new Refusal(placed), reading, DATA_POINTER);
}

/**
 * Puts a column on the plotted scale: for one trial or unit of exposure. NaN stands where there is no number.
 * @param {unknown[]} column
 * @param {SeriesKind} kind
 * @param {Reading} reading
 */
export function perUnit(column, kind, reading) {
  const sizes = sizesIn(kind, reading.values);
  return column.map((value, row) => (typeof value === 'number' ? value / Number(sizes?.[row] ?? 1) : NaN));
}

/** Such as "orders / visits". @param {SeriesKind} kind @param {Reading} reading */
export function quantityOf(kind, { picked, hasHeader }) {
  const name = hasHeader ? picked.values[0].column : 'value';
  const size = sizesIn(kind, picked);
  if (!size) return name;
  return hasHeader ? `${name} / ${size.column}` : 'rate';
}

/** Says which rows are no step of the series. @param {Reading} reading */
export function omissionWarning({ dropped }) {
  if (dropped === 0) return undefined;
  return `Left out: ${formatCount(dropped, 'row')} with a missing cell. The rest count as consecutive steps.`;
}
