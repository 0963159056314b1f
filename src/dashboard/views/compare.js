/** The Compare view: which arm is best, and by how much. */

import { modelWithKey, models } from '../lib/catalogue.js';
import { button, el } from '../lib/dom.js';
import { formatList } from '../lib/parse-data.js';
import { dataFields, readData } from '../ui/data-form.js';
import { buttonRow, group, levelField, selectField, setterFor, textField } from '../ui/fields.js';
import { exampleChoice, modelGroup, modelRequest, priorGroup } from '../ui/model-form.js';
import { warningNotices } from '../ui/tables.js';
import { armsTable, conclusion, liftPanel, posteriorsPanel } from './compare-results.js';

/** @typedef {ReturnType<typeof initial>} State */

const GOALS = [
  ['maximize', 'Higher is better'],
  ['minimize', 'Lower is better'],
];

/** @param {string} name @param {Datum[]} values @param {Values | null} [summary] */
const arm = (name, values, summary = null) => ({ name, text: formatList(values), summary });

/** The model's example, in two halves. @param {Model} model */
function exampleState(model) {
  const { data } = model.example;
  const half = Math.ceil(data.length / 2);
  return { ...exampleChoice(model), arms: [arm('A', data.slice(0, half)), arm('B', data.slice(half))], baseline: 0 };
}

const initial = () => ({
  ...exampleState(modelWithKey('binomial:beta')),
  reference: true,
  arms: [arm('A', [], { successes: 120, trials: 2400 }), arm('B', [], { successes: 151, trials: 2380 })],
  goal: 'maximize',
  level: 0.95,
});

/** @param {State} state */
function addArm({ arms }) {
  const letters = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ');
  const name = letters.find((letter) => arms.every((other) => other.name !== letter)) ?? `Arm ${arms.length + 1}`;
  arms.push({ ...structuredClone(arms[arms.length - 1]), name });
}

/** @param {State} state @param {number} index @param {Page} page */
function armGroup(state, index, page) {
  const entry = state.arms[index];
  const pointer = `/arms/${index}`;
  const remove = () => {
    const baseline = state.arms[state.baseline];
    state.arms.splice(index, 1);
    state.baseline = Math.max(state.arms.indexOf(baseline), 0);
    page.rebuild();
  };
  const name = textField(
    { label: 'Name', pointer: `${pointer}/name` },
    entry.name,
    setterFor(entry, page.redraw)('name'),
  );

  const buttons = [
    ...(index === state.baseline
      ? []
      : [button('Make baseline', () => setterFor(state, page.rebuild)('baseline')(index))]),
    ...(state.arms.length > 2 ? [button('Remove arm', remove)] : []),
  ];
  return group(
    { label: `Arm ${index + 1}${index === state.baseline ? ' (baseline)' : ''}`, pointer },
    name,
    ...dataFields(entry, modelWithKey(state.model), state.prior, { page, pointer: `${pointer}/data` }),
    buttonRow(...buttons),
  );
}

/** @param {State} state @param {Page} page */
function controls(state, page) {
  // Shares of several categories have no single quantity to compare.
  const comparable = models.filter(({ values }) => values !== 'labels');
  const add = () => {
    addArm(state);
    page.rebuild();
  };
  return [
    modelGroup(state, comparable, exampleState, page),
    ...state.arms.map((_, index) => armGroup(state, index, page)),
    group(
      { label: 'Comparison' },
      buttonRow(button('Add an arm', add)),
      selectField({ label: 'Goal', pointer: '/goal' }, GOALS, state.goal, setterFor(state, page.redraw)('goal')),
      levelField(state, page),
    ),
    priorGroup(state, page),
  ];
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
async function panels(state, { ask }) {
  const { goal, level } = state;
  const model = modelWithKey(state.model);
  const entered = state.arms.map((entry, index) => ({
    name: entry.name,
    data: readData(entry, model, state.prior, `/arms/${index}/data`),
  }));
  const baseline = entered[state.baseline].name;
  const call = { route: 'compare', body: { ...modelRequest(state), arms: entered, baseline, goal, level } };
  /** @type {{arms: Arm[], quantity: string, warnings: Warning[]}} */
  const { arms, quantity, warnings } = await ask(call);
  const sentence = el('p', { className: 'conclusion', role: 'status' }, conclusion(arms, level));
  return [
    {
      id: 'verdict',
      title: 'Conclusion',
      note: `Comparing ${quantity}`,
      size: 'full',
      content: [sentence, ...warningNotices(warnings), armsTable(arms, level)],
      calls: [call],
    },
    await posteriorsPanel(arms, quantity, call, ask),
    liftPanel(arms, baseline, level, call),
  ];
}

/** @type {View<State>} */
export const compareView = { title: 'Compare', initial, controls, panels };
