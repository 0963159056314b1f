/** "Keep running?": its form, and what it asks `/plan`. */

import { Refusal } from '../lib/api.js';
import { el } from '../lib/dom.js';
import { answeringModel, modelRequest, statedPrior } from '../lib/model-choice.js';
import { messageOf } from '../ui/errors.js';
import { checkbox, group, numberField, optionalNumberField, setterFor } from '../ui/fields.js';
import { noPlanPanel, planPanel } from './compare-plan-panel.js';
import { quantityOf } from './compare-request.js';

/** @typedef {import('./compare.js').State} State */
/** @typedef {{name: string, data?: unknown}} PlannedArm one without `data` has none yet */

/**
 * For each likelihood that has plans: what more data is counted in, and what can be assumed of an arm.
 * @type {Record<string, {units: string, figures: string[]}>}
 */
const PLANS = {
  binomial: { units: 'trials', figures: ['chance'] },
  poisson: { units: 'units of exposure', figures: ['rate'] },
  normal: { units: 'values', figures: ['mean', 'sd'] },
};

/** In the order of a request's arms. */
const SIDES = ['Baseline', 'Other arm'];

const OWN_FIELDS = /^\/(power|arms\/\d\/assume)/;

export const initialPlan = () => ({
  isShown: true,
  power: 0.8,
  /** For each side, its true figures by name. @type {Values[]} */
  assumed: [{}, {}],
});

/** Plans are about two arms' means, with nothing known but the likelihood. @param {State} state */
function planKind(state) {
  const { likelihood, known } = answeringModel(state);
  const isOfMeans = ['mean', 'parameter'].includes(quantityOf(state));
  return isOfMeans && known.length === 0 ? PLANS[likelihood] : undefined;
}

/** @param {State} state @param {string[]} figures @param {Page} page */
const assumptionFields = (state, figures, page) =>
  SIDES.flatMap((side, index) =>
    figures.map((figure) => {
      const assumed = state.plan.assumed[index];
      const isLast = figure === figures.at(-1);
      // The last field also takes a refusal of the arm's assumption as a whole.
      const pointer = `/arms/${index}/assume${isLast ? '' : `/${figure}`}`;
      const labelling = { label: `${side}’s true ${figure}`, pointer };
      return optionalNumberField(labelling, assumed[figure], setterFor(assumed, page.redraw)(figure));
    }),
  );

/** @param {string} text */
const hint = (text) => el('p', { className: 'hint' }, text);

/** @param {State} state @param {Page} page */
export function planGroup(state, page) {
  const { plan } = state;
  const kind = planKind(state);
  const labelling = { label: 'Keep running?' };
  if (!kind || (state.source !== 'table' && state.arms.length !== 2)) {
    return group(labelling, hint('For the means of two arms: binomial, Poisson, or normal with unknown mean and sd'));
  }
  const toggle = checkbox('Show the chance of a winner', plan.isShown, setterFor(plan, page.rebuild)('isShown'));
  if (!plan.isShown) return group(labelling, toggle);
  return group(
    labelling,
    toggle,
    ...assumptionFields(state, kind.figures, page),
    hint('Leave them blank to go by the data so far'),
    numberField({ label: 'Chance to aim for', pointer: '/power' }, plan.power, setterFor(plan, page.redraw)('power')),
  );
}

/** @param {Values} assumed @param {string[]} figures @returns {number | Values | undefined} */
function assumptionOf(assumed, figures) {
  if (figures.every((figure) => assumed[figure] === undefined)) return undefined;
  if (figures.length === 1) return assumed[figures[0]];
  return Object.fromEntries(figures.map((figure) => [figure, assumed[figure]]));
}

/**
 * A plan that cannot be made says why in its own card, and leaves the comparison standing.
 * @param {State} state
 * @param {PlannedArm[]} entered
 * @param {string} baseline
 * @param {Ask} ask
 * @returns {Promise<Panel[]>}
 */
export async function planPanels(state, entered, baseline, ask) {
  const kind = planKind(state);
  if (!kind || !state.plan.isShown || entered.length !== 2) return [];
  const sides = entered[0].name === baseline ? entered : entered.toReversed();
  const arms = sides.map((arm, side) => ({ ...arm, assume: assumptionOf(state.plan.assumed[side], kind.figures) }));
  const isUnknown = arms.some(({ data, assume }) => data === undefined && assume === undefined);
  if (isUnknown && !statedPrior(state)) {
    const figures = kind.figures.join(' and ');
    return [noPlanPanel(`To plan before there is data, fill in each arm’s true ${figures} under “Keep running?”.`)];
  }
  const { goal, level: threshold } = state;
  const { power } = state.plan;
  const body = { ...modelRequest(state), arms, goal, dispersion: state.dispersion ?? undefined, threshold, power };
  const call = { route: 'plan', body };
  try {
    return [
      planPanel(await ask(call), {
        arms,
        names: entered.map(({ name }) => name),
        threshold,
        power,
        units: kind.units,
        call,
      }),
    ];
  } catch (error) {
    if (!(error instanceof Refusal) || OWN_FIELDS.test(error.pointer)) throw error;
    return [noPlanPanel(`There is no plan: ${messageOf(error)}.`)];
  }
}
