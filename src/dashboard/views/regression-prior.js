/** A regression's prior has an entry for each coefficient, so it has to follow the chosen columns. */

import { button } from '../lib/dom.js';
import { buttonRow } from '../ui/fields.js';
import { predictorNames, readRegression } from './regression-table.js';

export const RESET_LABEL = 'Start a prior for these columns';

/** In rows whose predictor is 1. */
const WEAK_PRECISION = 0.01;

/** @param {string[]} labels @returns {Distribution} */
const weakPrior = (labels) => ({
  family: 'multivariate_normal_gamma',
  labels,
  m: labels.map(() => 0),
  precision: labels.map(() => WEAK_PRECISION),
  a: 1,
  b: 1,
});

/** @param {ModelChoice & {data: TableEntry}} state @param {Page} page */
export function priorReset(state, page) {
  async function reset() {
    // The view reads the same table, and tells why it cannot be read.
    const reading = await readRegression(state.data).catch(() => null);
    if (!reading?.table || !row.isConnected) return;
    const labels = [...(state.known.intercept === false ? [] : ['intercept']), ...predictorNames(reading)];
    page.undoably('the new prior', () => (state.prior = weakPrior(labels)));
  }
  const row = buttonRow(button(RESET_LABEL, reset));
  return row;
}
