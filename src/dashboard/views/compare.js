/** The Compare view: which arm is best, and by how much. */

import { modelWithKey, models } from '../lib/catalogue.js';
import { dataEntry, holdSameData } from '../lib/data-entry.js';
import { button } from '../lib/dom.js';
import { shortQuantity } from '../lib/format.js';
import { answeringModel, initialChoice } from '../lib/model-choice.js';
import { isBlank } from '../table/read.js';
import { dataFields } from '../ui/data-form.js';
import {
  buttonRow,
  group,
  levelField,
  numberField,
  optionalNumberField,
  selectField,
  setterFor,
  textField,
} from '../ui/fields.js';
import { modelGroup, priorGroup } from '../ui/model-form.js';
import { initialPlan, planGroup, planPanels } from './compare-plan.js';
import { liftPanel, posteriorsPanel } from './compare-plots.js';
import { noRegion, regionFields } from './compare-region.js';
import { fetchComparison, quantityOf, readArms } from './compare-request.js';
import { fetchTableComparison, listedArms, readArmsTable, sourceGroup } from './compare-table.js';
import { noTablePanel, noVerdictPanel, verdictPanel } from './compare-verdict.js';

/** @typedef {ReturnType<typeof initial>} State */

const FIRST_MODEL = 'binomial:beta';

const GOALS = [
  ['maximize', 'Higher is better'],
  ['minimize', 'Lower is better'],
];

/** @type {Record<string, string | undefined>} */
const QUANTITY_TITLES = {
  mean: 'The mean',
  median: 'The median',
  quantile: 'A quantile',
  sd: 'The standard deviation',
};

/** A test of two conversion rates, or else the model's example in two halves. @param {Model} model */
function exampleEntries(model) {
  if (model === modelWithKey(FIRST_MODEL)) {
    return [dataEntry([], { successes: 120, trials: 2400 }), dataEntry([], { successes: 151, trials: 2380 })];
  }
  const { data } = model.example;
  const half = Math.ceil(data.length / 2);
  return [dataEntry(data.slice(0, half)), dataEntry(data.slice(half))];
}

const initial = () => ({
  ...initialChoice(modelWithKey(FIRST_MODEL)),
  arms: exampleEntries(modelWithKey(FIRST_MODEL)).map((entry, index) => ({ name: 'AB'[index], ...entry })),
  baseline: 0,
  /** Whether the `arms` or the `table` is in use: 'entries' or 'table'. */
  source: 'entries',
  table: /** @type {TableEntry} */ ({ text: '', file: null, picks: {} }),
  /** The name of an arm in the table, or empty for its first. */
  tableBaseline: '',
  /** Empty for the model's default. */
  quantity: '',
  quantile: 0.95,
  dispersion: /** @type {number | null} */ (null),
  goal: 'maximize',
  region: noRegion(),
  plan: initialPlan(),
  level: 0.95,
});

/** @param {number} index */
const armLabel = (index) => `Arm ${index + 1}`;

/** The new arm is empty, and given in the same form as the last. @param {State} state */
function addArm({ arms }) {
  const letters = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ');
  const name = letters.find((letter) => arms.every((other) => other.name !== letter)) ?? `Arm ${arms.length + 1}`;
  arms.push({ name, ...dataEntry([], arms.at(-1)?.summary ? {} : null) });
}

/** @param {State} state @param {number} index */
function removeArm(state, index) {
  const baseline = state.arms[state.baseline];
  state.arms.splice(index, 1);
  state.baseline = Math.max(state.arms.indexOf(baseline), 0);
}

/** @param {State} state @param {number} index @param {Page} page */
function armGroup(state, index, page) {
  const entry = state.arms[index];
  const pointer = `/arms/${index}`;
  const isBaseline = index === state.baseline;
  const makeBaseline = () => setterFor(state, page.rebuild)('baseline')(index);
  const remove = () => {
    page.undoably(`removing ${entry.name}`, () => removeArm(state, index));
    page.focusGroup(armLabel(Math.min(index, state.arms.length - 1)));
  };
  return group(
    { label: armLabel(index), pointer },
    textField({ label: 'Name', pointer: `${pointer}/name` }, entry.name, setterFor(entry, page.redraw)('name')),
    ...dataFields(entry, state, { page, pointer: `${pointer}/data` }),
    buttonRow(
      // The baseline keeps its button, or the keyboard's focus would pass to Remove.
      button(isBaseline ? 'Baseline' : 'Make baseline', makeBaseline, { ariaPressed: String(isBaseline) }),
      ...(state.arms.length > 2 ? [button('Remove arm', remove)] : []),
    ),
  );
}

/** @param {State} state @param {Page} page */
function armGroups(state, page) {
  const add = () => {
    addArm(state);
    page.rebuild();
    page.focusGroup(armLabel(state.arms.length - 1));
  };
  return [
    ...state.arms.map((_, index) => armGroup(state, index, page)),
    group({ label: 'More arms' }, buttonRow(button('Add an arm', add))),
  ];
}

/** @param {State} state @param {Page} page */
function questionGroup(state, page) {
  const model = answeringModel(state);
  const quantity = quantityOf(state);
  const parameterTitle = `The parameter: ${shortQuantity(model.quantity)}`;
  const quantities = model.quantities.map((name) => [name, QUANTITY_TITLES[name] ?? parameterTitle]);
  const set = setterFor(state, page.redraw);
  const setQuantity = setterFor(state, page.rebuild)('quantity');
  const quantile = { label: 'Quantile', pointer: '/quantity', hint: '0.95 is the value that 95% of the data is under' };
  return group(
    { label: 'Comparison' },
    selectField({ label: 'Quantity', pointer: '/quantity' }, quantities, quantity, setQuantity),
    ...(quantity === 'quantile' ? [numberField(quantile, state.quantile, set('quantile'))] : []),
    selectField({ label: 'Goal', pointer: '/goal' }, GOALS, state.goal, set('goal')),
    ...regionFields(state.region, page),
  );
}

/** @param {State} state @param {Page} page */
function controls(state, page) {
  if (!state.arms[state.baseline]) throw new RangeError('The baseline is no arm');
  const comparable = models.filter(({ quantities }) => quantities.length > 0);
  const example = {
    /** @param {Model} model */
    isShown: (model) =>
      state.source !== 'table' &&
      state.arms.length === 2 &&
      exampleEntries(model).every((entry, index) => holdSameData(entry, state.arms[index])),
    /** @param {Model} model */
    show: (model) => exampleEntries(model).forEach((entry, index) => Object.assign(state.arms[index], entry)),
  };
  const dispersion = { label: 'Dispersion', pointer: '/dispersion', hint: 'Blank estimates it; 1 is the exact model' };
  return [
    modelGroup(state, comparable, example, page),
    questionGroup(state, page),
    sourceGroup(state, page),
    ...(state.source === 'table' ? [] : armGroups(state, page)),
    planGroup(state, page),
    priorGroup(state, page),
    group(
      { label: 'Options' },
      levelField(state, page),
      optionalNumberField(dispersion, state.dispersion, setterFor(state, page.redraw)('dispersion')),
    ),
  ];
}

/** @param {Comparison} comparison @param {string[]} emptyNames @param {string} chosenBaseline */
const comparisonPanels = (comparison, emptyNames, chosenBaseline) => [
  verdictPanel(comparison, emptyNames, chosenBaseline),
  posteriorsPanel(comparison),
  liftPanel(comparison),
];

/** @param {State} state @param {Ask} ask */
async function tablePanels(state, ask) {
  if (isBlank(state.table)) return [noTablePanel];
  const reading = await readArmsTable(state);
  const comparison = await fetchTableComparison(state, reading, ask);
  const names = comparison.arms.map(({ name }) => name);
  const plan = names.length === 2 ? await planPanels(state, listedArms(reading, names), comparison.baseline, ask) : [];
  return [...comparisonPanels(comparison, [], comparison.baseline), ...plan];
}

/** @param {State} state @param {Ask} ask */
async function entryPanels(state, ask) {
  const { filled, empty } = await readArms(state);
  const emptyNames = empty.map(({ name }) => name);
  const baseline = state.arms[state.baseline].name;
  const isComparable = filled.length >= 2 || empty.length === 0;
  const readout = isComparable
    ? comparisonPanels(await fetchComparison(state, filled, ask), emptyNames, baseline)
    : [noVerdictPanel(emptyNames)];
  const planned = state.arms.map(({ name }, index) => ({
    name,
    data: filled.find(({ position }) => position === index)?.data,
  }));
  return [...readout, ...(await planPanels(state, planned, baseline, ask))];
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
const panels = (state, { ask }) => (state.source === 'table' ? tablePanels(state, ask) : entryPanels(state, ask));

/** @type {View<State>} */
export const compareView = { title: 'Compare', initial, controls, panels };
