/** The Update view: a prior meets data. */

import { modelKey, modelWithKey, models, valuesOf } from '../lib/catalogue.js';
import {
  afterCounting,
  dataEntry,
  giveAs,
  holdSameData,
  isEmpty,
  readData,
  summaryInUse,
  updateByTable,
  withLine,
} from '../lib/data-entry.js';
import { formatCount, formatInterval, formatLevel, formatNumber, formatWithin, noteOf } from '../lib/format.js';
import { answeringModel, initialChoice, modelRequest } from '../lib/model-choice.js';
import { nameOf } from '../lib/names.js';
import { clamp, linspace } from '../lib/numbers.js';
import { finite, isJoint, partFor, variablesOf } from '../lib/summary.js';
import { fileChooser } from '../table/file-chooser.js';
import { dataFields } from '../ui/data-form.js';
import { group, levelField } from '../ui/fields.js';
import { modelGroup, priorGroup } from '../ui/model-form.js';
import { parameterFields } from '../ui/parameter-form.js';
import { table, warningNotices } from '../ui/tables.js';
import { discountField, discountFor, discountNotices } from './discount.js';
import { priorReset } from './regression-prior.js';
import { exampleTable, isRegression, regressionPicker } from './regression-table.js';
import { regressionPanels } from './regression.js';
import { beliefPanels, historyPanel, posteriorOf } from './update-plots.js';
import { predictivePanel } from './update-predictive.js';
import { omissionNote } from './variables.js';

/** @typedef {ReturnType<typeof initial>} State */

const MOST_STEPS = 60;

/** Each step resends its data, so long data arrives in fewer steps, and data longer than this all at once. */
const MOST_VALUES_IN_STEPS = 400_000;

/** @param {Model} model */
const exampleEntry = (model) => (isRegression(model) ? exampleTable(model) : dataEntry(model.example.data));

const initial = () => ({
  ...initialChoice(models[0]),
  data: exampleEntry(models[0]),
  predict: /** @type {Values} */ ({}),
  /** How many values have arrived, or null for all on axes that fit the last step alone. */
  arrived: /** @type {number | null} */ (null),
  level: 0.95,
  discount: 1,
});

/** @param {State} state @param {Page} page */
function controls(state, page) {
  const model = modelWithKey(state.model);
  /** New data is shown whole, wherever the player stood. @param {() => Promise<void>} then */
  const rewound = (then) => () => {
    state.arrived = null;
    return then();
  };
  const dataPage = { ...page, redraw: rewound(page.redraw), rebuild: rewound(page.rebuild) };
  const example = {
    isShown: (/** @type {Model} */ shown) => holdSameData(state.data, exampleEntry(shown)),
    show: (/** @type {Model} */ chosen) => Object.assign(state, { data: exampleEntry(chosen), arrived: null }),
  };
  const useFile = () => {
    giveAs(state.data, false);
    state.arrived = null;
  };
  const fitsTable = isRegression(model);
  return [
    modelGroup(state, models, example, page),
    group(
      { label: 'Data', pointer: '/data' },
      fileChooser(state.data, page, { isInUse: fitsTable || !summaryInUse(state.data, model), use: useFile }),
      ...(fitsTable
        ? regressionPicker(state.data, dataPage)
        : dataFields(state.data, state, { page: dataPage, pointer: '/data' })),
    ),
    priorGroup(state, page, fitsTable ? [priorReset(state, page)] : []),
    group(
      { label: 'Options', pointer: '/predict' },
      levelField(state, page),
      discountField(state, page),
      ...parameterFields(fitsTable ? [] : model.predict, state.predict, { page, pointer: '/predict', plain: true }),
    ),
  ];
}

/** The numbers of values after which the posterior is shown. @param {Datum[]} values @param {boolean} isProper */
function stepCounts(values, isProper) {
  if (values.length > MOST_VALUES_IN_STEPS) return [values.length];
  // An improper prior may have no posterior until two values differ.
  const first = isProper ? 0 : values.findIndex((value) => value !== values[0]) + 1 || values.length;
  const steps = clamp(Math.floor(MOST_VALUES_IN_STEPS / values.length), 4, MOST_STEPS);
  return [...new Set(linspace(first, values.length, steps).map(Math.round))];
}

/** The median stands in for a mean that is not finite, such as a lognormal's. @param {ScalarSummary} next */
function centreRow(next) {
  const centre = finite(next.mean) === null ? 'median' : 'mean';
  return [`Predictive ${centre}`, formatWithin(next[centre], next.interval)];
}

/**
 * The reference prior of shares covers the labels seen, so each step would have its own.
 * @param {Distribution} posterior
 */
const referenceOverLabels = (posterior) => ({ ...posterior, alpha: posterior.alpha.map(() => 0.5) });

/** @param {Posterior} answer */
function estimateTables(answer) {
  const variables = variablesOf(posteriorOf(answer));
  const { bayes, map, mle } = answer.estimates;
  const estimates = Object.entries({ 'Bayes (mean)': bayes, 'MAP (mode)': map, 'Data alone (MLE)': mle });
  const rows = [
    ...estimates.map(([label, estimate]) => [
      label,
      ...variables.map(({ name, summary }) => formatWithin(partFor(estimate, name), summary.interval)),
    ]),
    ['Sd', ...variables.map(({ summary }) => formatNumber(summary.sd))],
    [
      `${formatLevel(variables[0].summary.level)} interval`,
      ...variables.map(({ summary }) => formatInterval(summary.interval)),
    ],
  ];
  const headings = isJoint(answer.summary) ? ['', ...variables.map(({ name }) => name)] : [];
  const next = answer.predictive.summary;
  const forecast = isJoint(next)
    ? []
    : [centreRow(next), [`Predictive ${formatLevel(next.level)} interval`, formatInterval(next.interval)]];
  return [table(headings, rows), table([], [...forecast, ['Log evidence', formatNumber(answer.log_evidence)]])];
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
async function valuePanels(state, { ask, change, replace }) {
  const model = answeringModel(state);
  const { data, reading } = await readData(state.data, state, '/data');
  const horizon = valuesOf(model.predict, state.predict);
  const request = {
    ...modelRequest(state),
    predict: Object.keys(horizon).length > 0 ? horizon : undefined,
    level: state.level,
    discount: discountFor(state.discount, !isEmpty(data)),
  };
  const fileCall = reading?.table?.fileName === undefined ? undefined : updateByTable(request, reading);
  /** @type {Posterior} */
  const final = await ask(fileCall ?? { route: 'posterior', body: { ...request, data } }).catch(async (error) => {
    throw await withLine(error, { reading, pointer: '/data' }, state, ask);
  });
  const prior = request.prior ?? (model.values === 'labels' ? referenceOverLabels(final.posterior) : undefined);
  /** @param {unknown} seen */
  const bodyFor = (seen) => ({ ...request, prior, data: seen });
  /** @param {unknown} seen */
  const callFor = (seen) => ({ route: 'posterior', body: bodyFor(seen) });

  const isProper = prior !== undefined || final.log_evidence !== null;
  const values = Array.isArray(data) ? data : [];
  const counts = values.length > 0 ? stepCounts(values, isProper) : [];
  const stepping = { route: 'posterior', body: counts.map((count) => bodyFor(values.slice(0, count))) };
  /** @type {[Posterior | null, Posterior[]]} */
  const [beforeData, steps] = await Promise.all([
    isProper ? ask(callFor([])) : null,
    counts.length > 1 ? ask(stepping) : [],
  ]);

  const index = Math.max(
    counts.findLastIndex((count) => count <= (state.arrived ?? Infinity)),
    0,
  );
  const answer = steps[index] ?? final;
  const seen = values.slice(0, counts[index]);
  const call = fileCall && seen.length === values.length ? fileCall : callFor(Array.isArray(data) ? seen : data);
  const playback = {
    label: 'Values seen',
    index,
    count: steps.length,
    text: `${seen.length.toLocaleString('en')} of ${formatCount(values.length, 'value')}`,
    seek: (/** @type {number} */ step) => change({ arrived: counts[step] }),
  };
  // The values seen are taken out, or they would be counted twice.
  const useAsPrior = () =>
    replace('using the posterior as prior', {
      model: modelKey(model),
      prior: structuredClone(answer.posterior),
      reference: false,
      data: afterCounting(state.data, model, values.slice(seen.length)),
      arrived: null,
    });
  // The data's histogram is of single observations, so it suits only a prediction of one.
  const predictsOne = model.predict.every(
    (parameter) => (state.predict[parameter.name] ?? parameter.default) === parameter.default,
  );

  const isPlayed = state.arrived !== null && steps.length > 0;
  const update = { model, beforeData, answer, final, frames: isPlayed ? steps : [final], call };
  const [[main, ...marginals], predictive] = await Promise.all([
    beliefPanels(update, ask),
    predictivePanel(update, predictsOne ? values : [], seen.length, ask),
  ]);
  const refit = isPlayed ? [{ label: 'Fit the last step', run: () => change({ arrived: null }) }] : [];
  const notices = [...discountNotices(state, !isEmpty(data)), ...answer.warnings];
  const history = steps.length > 0 ? [historyPanel(counts, steps, index, stepping)] : [];
  return [
    { ...main, size: 'main', actions: refit, playback: steps.length > 0 ? playback : undefined },
    {
      id: 'estimates',
      title: 'Posterior',
      note: noteOf(nameOf(posteriorOf(answer)), omissionNote(posteriorOf(answer))),
      size: 'side',
      content: [...warningNotices(notices), ...estimateTables(answer)],
      calls: [call],
      actions: [{ label: 'Use as prior', run: useAsPrior }],
    },
    ...marginals,
    { ...predictive, size: history.length > 0 ? 'half' : 'full' },
    ...history,
  ];
}

/** @param {State} state @param {Context<State>} context */
const panels = (state, context) =>
  isRegression(modelWithKey(state.model)) ? regressionPanels(state, context) : valuePanels(state, context);

/** @type {View<State>} */
export const updateView = { title: 'Update', initial, controls, panels };
