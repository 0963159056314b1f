/** Gives each segment of a series its band, and the chance that it starts near where it was found. */

import { rowsInOrder } from '../lib/thinning.js';

/** @typedef {import('./series-table.js').SeriesKind} SeriesKind */

/**
 * @typedef {object} Segment
 * @property {number} start
 * @property {number} last
 * @property {Distribution} posterior
 * @property {boolean} isLine
 * @property {number[]} rows where `fit`, `lower` and `upper` are given, from `start` to `last`
 * @property {number[]} fit
 * @property {number[]} lower
 * @property {number[]} upper
 * @property {number} chance of a change anywhere about the start
 * @property {number} chanceNear of one within `nearSteps` of it
 */

/** How many steps from a change count as near it. @param {number} count of steps */
export const nearSteps = (count) => Math.max(2, Math.round(count / 100));

/** @param {Distribution} posterior */
const isOfLine = ({ family }) => family === 'multivariate_normal_gamma';

/**
 * An update with no data, whose answer describes the posterior and its predictive.
 * @param {Distribution} prior
 * @param {number[]} rows
 * @param {SeriesKind} kind
 */
function bandRequest(prior, rows, { likelihood = 'normal' }) {
  if (!isOfLine(prior)) return { likelihood, prior, data: [] };
  return { likelihood: 'linear', prior, data: { y: [], x: { index: [] } }, predict: { x: { index: rows } } };
}

/** @param {Posterior & {predictions?: Predictions}} answer @param {number[]} rows @param {SeriesKind} kind */
function bandOf({ predictions, predictive, summary }, rows, { isRate }) {
  if (predictions) return { lower: predictions.lower, upper: predictions.upper };
  // The plain predictive of counts leaves out their overdispersion, which the rate's posterior allows for.
  const { interval } = /** @type {ScalarSummary} */ (isRate ? summary : predictive.summary);
  const [lower, upper] = interval.map((end) => rows.map(() => Number(end)));
  return { lower, upper };
}

/**
 * The chances of the steps about a segment's start, added up no further than halfway to the changes on either side.
 * @param {Segmentation} found
 * @param {number} index
 * @param {number} reach in steps
 */
function chanceWithin({ segments, probability }, index, reach) {
  const { start, end } = segments[index];
  const from = Math.max(start - reach, Math.ceil(((segments[index - 1]?.start ?? 0) + start) / 2));
  const to = Math.min(start + reach + 1, Math.ceil((start + end) / 2));
  return probability.slice(from, to).reduce((sum, chance) => sum + chance, 0);
}

/**
 * @param {Segmentation} found
 * @param {{kind: SeriesKind, level: number, drawnRows: number[]}} settings
 * @param {Ask} ask
 * @returns {Promise<{segments: Segment[], call: Call}>}
 */
export async function fetchSegments(found, { kind, level, drawnRows }, ask) {
  const outlines = found.segments.map(({ start, end, posterior }) => {
    const isLine = isOfLine(posterior);
    const inner = isLine ? drawnRows.filter((row) => row > start && row < end) : [];
    return { start, last: end - 1, posterior, isLine, rows: rowsInOrder([start, ...inner, end - 1]) };
  });
  const body = outlines.map(({ posterior, rows }) => ({ ...bandRequest(posterior, rows, kind), level }));
  const call = { route: 'posterior', body };
  const answers = await ask(call);
  const segments = outlines.map((outline, index) => ({
    ...outline,
    ...bandOf(answers[index], outline.rows, kind),
    fit: outline.rows.map((row) => found.fitted[row]),
    chance: chanceWithin(found, index, Infinity),
    chanceNear: chanceWithin(found, index, nearSteps(found.probability.length)),
  }));
  return { segments, call };
}
