/** The choice of a model and its prior, which the Update and Compare views share. */

import { familyNamed, knownNumbers, modelKey, modelWithKey } from '../lib/catalogue.js';
import { familyTitle } from '../lib/format.js';
import { referenceModel, switchModel } from '../lib/model-choice.js';
import { beliefsForm } from './beliefs-form.js';
import { checkbox, group, selectField, setterFor } from './fields.js';
import { distributionFields, familyField, parameterFields } from './parameter-form.js';

/** @param {Model} model */
function modelTitle(model) {
  const { likelihood, prior } = model;
  const given = knownNumbers(model)
    .map(({ name }) => `, known ${name}`)
    .join('');
  return `${familyTitle(likelihood)}${given} · ${familyTitle(prior)} prior`;
}

/**
 * @param {ModelChoice} choice
 * @param {Model[]} offered
 * @param {{isShown(model: Model): boolean, show(model: Model): unknown}} example the view's example data, which
 *   follows the model until the user changes it
 * @param {Page} page
 */
export function modelGroup(choice, offered, example, page) {
  const model = modelWithKey(choice.model);
  const options = offered.map((candidate) => [modelKey(candidate), modelTitle(candidate)]);
  /** @param {Model} chosen */
  const choose = (chosen) => {
    if (!example.isShown(model)) return page.undoably('the change of model', () => switchModel(choice, chosen, false));
    switchModel(choice, chosen, true);
    example.show(chosen);
    // An undo would put the old example over data that is typed from here on.
    return page.startAfresh();
  };
  return group(
    { label: 'Model', pointer: '/likelihood' },
    selectField({ label: 'Likelihood and prior', hint: model.description }, options, choice.model, (key) =>
      choose(modelWithKey(key)),
    ),
    ...parameterFields(model.known, choice.known, { page, pointer: '/likelihood' }),
  );
}

/** @param {Model} model */
function referenceLabel(model) {
  const answering = referenceModel(model);
  const terms = answering === model ? '' : `, which answers with the precision’s ${familyTitle(answering.prior)}`;
  return `Use the reference prior: ${answering.reference_prior}${terms}`;
}

/** @param {ModelChoice} choice @param {Page} page @param {HTMLElement[]} [aids] shown with a stated prior */
export function priorGroup(choice, page, aids = []) {
  const model = modelWithKey(choice.model);
  const { prior } = choice;
  /** @type {HTMLElement[]} */
  const fields = [checkbox(referenceLabel(model), choice.reference, setterFor(choice, page.rebuild)('reference'))];
  if (!choice.reference) {
    /** @param {string} family */
    const choose = (family) => {
      const mixture = { family, weights: [0.5, 0.5], components: [prior, structuredClone(prior)] };
      choice.prior = family === 'mixture' ? mixture : prior.components[0];
    };
    fields.push(
      ...aids,
      familyField(prior, [model.prior, 'mixture'], choose, page),
      ...distributionFields(prior, { page, pointer: '/prior', fixedFamily: true }),
    );
  }
  if (familyNamed(model.prior).from_beliefs) {
    const adopt = (/** @type {Distribution} */ fitted) =>
      page.undoably('setting the prior', () => Object.assign(choice, { reference: false, prior: fitted }));
    fields.push(beliefsForm(model, choice.beliefs, adopt));
  }
  return group({ label: 'Prior', pointer: '/prior' }, ...fields);
}
