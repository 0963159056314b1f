/** A regression as a sentence and a table. */

import { formatCount, formatInterval, formatLevel, formatNames, formatNumber, formatWithin } from '../lib/format.js';
import { table } from '../ui/tables.js';
import { predictorName } from './regression-table.js';

const MOST_NAMES = 4;

/** 1 or −1 if the whole interval is on that side of 0, and otherwise 0. @param {ScalarSummary} summary */
function directionOf({ interval }) {
  const [lower, upper] = interval.map(Number);
  if (lower > 0) return 1;
  return upper < 0 ? -1 : 0;
}

/** @param {string} outcome @param {ColumnReference} predictor @param {ScalarSummary} slope */
function slopeSentence(outcome, { column, equals }, slope) {
  const step = equals === undefined ? `for each unit of ${column}` : `where ${column} is ${equals}`;
  const direction = directionOf(slope);
  const level = formatLevel(slope.level);
  if (direction === 0) {
    const range = `the ${level} interval is ${formatInterval(slope.interval)}`;
    return `It is not clear whether ${outcome} is higher or lower ${step}: ${range}.`;
  }
  const sizes = slope.interval.map((end) => Math.abs(Number(end))).sort((a, b) => a - b);
  const size = formatWithin(Math.abs(Number(slope.median)), sizes);
  const side = direction > 0 ? 'higher' : 'lower';
  return `On average, ${outcome} is ${size} ${side} ${step} (${level} interval ${formatInterval(sizes)}).`;
}

/** @param {string[]} names */
const someNames = (names) => (names.length > MOST_NAMES ? formatCount(names.length, 'predictor') : formatNames(names));

/** @param {string} outcome @param {string[]} names @param {JointSummary} summary */
function directionsSentence(outcome, names, { marginals }) {
  const [rising, falling, unclear] = [1, -1, 0].map((direction) =>
    names.filter((name) => directionOf(marginals[name].summary) === direction),
  );
  const lead = `With the other predictors held fixed, ${outcome}`;
  if (unclear.length === names.length) return `${lead} does not clearly rise or fall with any one of them.`;
  const trends = [
    ...(rising.length > 0 ? [`rises with ${someNames(rising)}`] : []),
    ...(falling.length > 0 ? [`falls with ${someNames(falling)}`] : []),
  ];
  const doubt = unclear.length > 0 ? `; the direction is not clear for ${someNames(unclear)}` : '';
  return `${lead} ${trends.join(', and ')}${doubt}.`;
}

/** @param {JointSummary} summary @param {Reading} reading */
export function regressionConclusion(summary, { picked }) {
  const outcome = picked.values[0].column;
  const names = picked.predictors.map(predictorName);
  const trend =
    names.length === 1
      ? slopeSentence(outcome, picked.predictors[0], summary.marginals[names[0]].summary)
      : directionsSentence(outcome, names, summary);
  if (!summary.sigma) return trend;
  const values = picked.weights.length > 0 ? 'Values of weight 1' : 'Single values';
  return `${trend} ${values} scatter around the fit with an sd of about ${formatNumber(summary.sigma.median, 3)}.`;
}

/** @param {Variable[]} coefficients @param {JointSummary} summary */
export function coefficientTable(coefficients, { sigma }) {
  /** @param {string} name @param {Estimate} estimate */
  const row = (name, { median, interval }) => [name, formatWithin(median, interval), formatInterval(interval)];
  const rows = [
    ...coefficients.map(({ name, summary }) => row(name, summary)),
    ...(sigma ? [row('Sd of the noise', sigma)] : []),
  ];
  return table(['', 'Estimate', `${formatLevel(coefficients[0].summary.level)} interval`], rows);
}
