/** A regression's data: the columns of a table that are its outcome, predictors and weights. */

import { tablePicker } from '../table/picker.js';
import { requireTable } from '../table/read.js';

/**
 * @typedef {object} Rows
 * @property {number[]} y
 * @property {Record<string, number[]>} x
 * @property {number[]} [weights]
 */

export const DATA_POINTER = '/data';

/** The outcome has the key of other models' values, so its pick outlives a change of model. @type {Role[]} */
const ROLES = [
  { key: 'values', label: 'Column to explain (y)', kind: 'numbers' },
  { key: 'predictors', label: 'Predictors', kind: 'binary', several: true },
  { key: 'weights', label: 'Column of weights', kind: 'numbers', optional: true },
];

/** @param {Model} model */
export const isRegression = (model) => model.summary.some(({ type }) => type === 'named');

/** The example's columns as a paste, picked already. @param {Model} model @returns {DataEntry} */
export function exampleTable(model) {
  const { x, y } = /** @type {Rows} */ (/** @type {unknown} */ (model.example.data));
  const predictors = Object.keys(x);
  const rows = y.map((outcome, row) => [...predictors.map((name) => x[name][row]), outcome]);
  const text = [[...predictors, 'response'], ...rows].map((cells) => cells.join(',')).join('\n');
  return { text, picks: { columns: { values: ['response'], predictors } }, summary: null, spareSummary: null };
}

/** @param {TableEntry} entry @param {Page} page */
export function regressionPicker(entry, page) {
  const placeholder = 'Paste columns from a spreadsheet, with their names';
  return tablePicker(entry, ROLES, { page, pointer: DATA_POINTER, label: 'Table', placeholder });
}

/** @param {TableEntry} entry */
export const readRegression = (entry) => requireTable(entry, ROLES, DATA_POINTER);

/** @param {ColumnReference} predictor */
export const predictorName = ({ column, equals }) => (equals === undefined ? column : `${column} = ${equals}`);

/** @param {Reading} reading */
export const predictorNames = ({ picked }) => (picked.predictors ?? []).map(predictorName);

/** @template Column @param {Reading} reading @param {Record<string, Column[]>} byRole */
function dataOf(reading, { values, predictors, weights }) {
  const x = Object.fromEntries(predictorNames(reading).map((name, index) => [name, predictors[index]]));
  return { y: values[0], x, weights: weights.at(0) };
}

/** A request's `data`, naming the table's columns. @param {Reading} reading */
export const columnsOf = (reading) => dataOf(reading, reading.picked);

/** @param {Reading} reading */
export const rowsOf = (reading) => /** @type {Rows} */ (dataOf(reading, reading.values));
