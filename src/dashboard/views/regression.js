/** The Update view's cards for a regression. */

import { Refusal } from '../lib/api.js';
import { formatCount, formatNumber } from '../lib/format.js';
import { modelRequest, statedPrior } from '../lib/model-choice.js';
import { extent, linspace } from '../lib/numbers.js';
import { variablesOf } from '../lib/summary.js';
import { thinnedRows } from '../lib/thinning.js';
import { isBlank, tableCall } from '../table/read.js';
import { reworded } from '../table/wording.js';
import { table, warningNotices } from '../ui/tables.js';
import { discountFor, discountNotices } from './discount.js';
import { coefficientsPanel, linePanel, residualsPanel } from './regression-plots.js';
import { RESET_LABEL } from './regression-prior.js';
import { DATA_POINTER, columnsOf, readRegression, rowsOf } from './regression-table.js';
import { coefficientTable, regressionConclusion } from './regression-verdict.js';

/** @typedef {import('./update.js').State} State */
/** @typedef {import('./regression-table.js').Rows} Rows */

const MOST_POINTS = 2000;
const LINE_POINTS = 80;

/** @type {Panel} */
const VERDICT = { id: 'verdict', title: 'Conclusion', size: 'full' };

/** @param {Described} described */
const coefficientsOf = (described) => variablesOf(described).filter(({ name }) => name !== 'lambda');

/** @template From, To @param {Record<string, From>} columns @param {(column: From) => To} change */
const mapColumns = (columns, change) =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, change(column)]));

/** @param {Rows} rows @returns {Rows} */
function thinned({ y, x, weights }) {
  const kept = thinnedRows(y.length, MOST_POINTS);
  const thin = (/** @type {number[]} */ column) => kept.map((row) => column[row]);
  return { y: thin(y), x: mapColumns(x, thin), weights: weights && thin(weights) };
}

/** @param {State} state @param {Reading} reading @param {Ask} ask */
async function fetchFit(state, reading, ask) {
  const discount = discountFor(state.discount, true);
  const body = { ...modelRequest(state), data: columnsOf(reading), level: state.level, discount };
  const call = tableCall('posterior', body, reading);
  try {
    return { answer: /** @type {Posterior & {summary: JointSummary}} */ (await ask(call)), call };
  } catch (error) {
    if (!(error instanceof Refusal && error.pointer.startsWith(DATA_POINTER))) throw error;
    const refusal = reworded(error, reading, DATA_POINTER);
    const isMismatch = !state.reference && error.pointer.startsWith(`${DATA_POINTER}/x`);
    if (isMismatch) refusal.message += `. To fit other predictors, press “${RESET_LABEL}”.`;
    throw refusal;
  }
}

/**
 * The posterior stands as the prior of no rows, so the table is not sent again.
 * @param {State} state
 * @param {Distribution} posterior
 * @param {Rows['x']} x
 * @param {Ask} ask
 * @returns {Promise<{predictions: Predictions, call: Call}>}
 */
async function fetchPredictions(state, posterior, x, ask) {
  const data = { y: [], x: mapColumns(x, () => []) };
  const body = { ...modelRequest(state), prior: posterior, data, predict: { x }, level: state.level };
  const call = { route: 'posterior', body };
  return { predictions: (await ask(call)).predictions, call };
}

/** With no rows there is only the prior to show. @param {State} state @param {Ask} ask @returns {Promise<Panel[]>} */
async function priorPanels(state, ask) {
  const distribution = statedPrior(state);
  if (!distribution)
    return [{ ...VERDICT, conclusion: 'There is nothing to fit yet: paste a table or choose a file.' }];
  const call = { route: 'moments', body: { distribution, level: state.level } };
  const summary = await ask(call).catch((error) => {
    if (error instanceof Refusal) error.pointer = error.pointer.replace('/distribution', '/prior');
    throw error;
  });
  const coefficients = coefficientsOf({ distribution, summary });
  return [
    { ...VERDICT, conclusion: 'This is the prior alone. Paste a table or choose a file to update it.' },
    { ...coefficientsPanel(coefficients, call), size: 'main' },
    {
      id: 'estimates',
      title: 'Prior',
      size: 'side',
      content: [...warningNotices(discountNotices(state, false)), coefficientTable(coefficients, summary)],
      calls: [call],
    },
  ];
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
export async function regressionPanels(state, { ask, replace }) {
  if (isBlank(state.data)) return priorPanels(state, ask);
  const reading = await readRegression(state.data);
  const { answer, call } = await fetchFit(state, reading, ask);
  const { posterior, summary, warnings, log_evidence } = answer;
  const coefficients = coefficientsOf({ distribution: posterior, summary });
  const rows = rowsOf(reading);
  if (rows.y.length === 0) return priorPanels(state, ask);
  const drawn = { rows: thinned(rows), total: rows.y.length, outcome: reading.picked.values[0].column };

  // The rows are taken out, or they would be counted twice. The picks stay for the next batch.
  const useAsPrior = () =>
    replace('using the posterior as prior', {
      prior: structuredClone(posterior),
      reference: false,
      data: { ...state.data, text: '', file: null },
    });
  const evidence = log_evidence === null ? [] : [table([], [['Log evidence', formatNumber(log_evidence)]])];
  /** @type {Panel} */
  const estimates = {
    id: 'estimates',
    title: 'Posterior',
    note: `From ${formatCount(drawn.total, 'row')}`,
    size: 'side',
    content: [...warningNotices(discountNotices(state, true)), coefficientTable(coefficients, summary), ...evidence],
    calls: [call],
    actions: [{ label: 'Use as prior', run: useAsPrior }],
  };
  const conclusion = regressionConclusion(summary, reading);
  const verdict = { ...VERDICT, conclusion, content: warningNotices(warnings), calls: [call] };
  const intervals = coefficientsPanel(coefficients, call);
  const fitted = await fetchPredictions(state, posterior, drawn.rows.x, ask);
  const residuals = residualsPanel(drawn, fitted.predictions.mean, [call, fitted.call]);

  const [[predictor, column], ...others] = Object.entries(rows.x);
  if (others.length > 0) return [verdict, { ...intervals, size: 'main' }, estimates, { ...residuals, size: 'full' }];
  const [least, greatest] = extent(column);
  const at = linspace(least, greatest, LINE_POINTS);
  const along = await fetchPredictions(state, posterior, { [predictor]: at }, ask);
  const line = linePanel(drawn, { at, predictions: along.predictions, level: state.level }, [call, along.call]);
  return [verdict, line, estimates, intervals, residuals];
}
