/** The choice of a model and its prior, which the Update and Compare views share. */

import { familyNamed, modelKey, modelWithKey } from '../lib/catalogue.js';
import { familyTitle } from '../lib/format.js';
import { beliefsForm } from './beliefs-form.js';
import { checkbox, group, selectField, setterFor } from './fields.js';
import { distributionFields, familyField, parameterFields } from './parameter-form.js';

/** @param {Model} model @returns {ModelChoice} */
export function exampleChoice(model) {
  const { likelihood, prior } = structuredClone(model.example);
  return { model: modelKey(model), known: typeof likelihood === 'string' ? {} : likelihood, reference: false, prior };
}

/** @param {ModelChoice} choice */
const usesReference = (choice) => choice.reference && modelWithKey(choice.model).reference_prior !== null;

/** The `likelihood` and `prior` of a request. @param {ModelChoice} choice */
export function modelRequest(choice) {
  const { likelihood, known } = modelWithKey(choice.model);
  return {
    likelihood: known.length > 0 ? { ...choice.known, family: likelihood } : likelihood,
    prior: usesReference(choice) ? undefined : choice.prior,
  };
}

/** @param {Model} model */
function modelTitle({ likelihood, known, prior }) {
  const given = known.map(({ name }) => `, known ${name}`).join('');
  return `${familyTitle(likelihood)}${given} · ${familyTitle(prior)} prior`;
}

/**
 * @param {ModelChoice} choice
 * @param {Model[]} offered
 * @param {(model: Model) => object} exampleState
 * @param {Page} page
 */
export function modelGroup(choice, offered, exampleState, page) {
  const model = modelWithKey(choice.model);
  const options = offered.map((candidate) => [modelKey(candidate), modelTitle(candidate)]);
  return group(
    { label: 'Model', pointer: '/likelihood' },
    selectField({ label: 'Likelihood and prior', hint: model.description }, options, choice.model, (key) => {
      Object.assign(choice, exampleState(modelWithKey(key)));
      page.rebuild();
    }),
    ...parameterFields(model.known, choice.known, { page, pointer: '/likelihood' }),
  );
}

/** @param {ModelChoice} choice @param {Page} page */
export function priorGroup(choice, page) {
  const model = modelWithKey(choice.model);
  const { prior } = choice;
  const set = setterFor(choice, page.rebuild);
  const fields = [];
  if (model.reference_prior !== null) {
    fields.push(checkbox(`Use the reference prior: ${model.reference_prior}`, choice.reference, set('reference')));
  }
  if (!usesReference(choice)) {
    /** @param {string} family */
    const choose = (family) => {
      const mixture = { family, weights: [0.5, 0.5], components: [prior, structuredClone(prior)] };
      choice.prior = family === 'mixture' ? mixture : prior.components[0];
    };
    fields.push(
      familyField(prior, [model.prior, 'mixture'], choose, page),
      ...distributionFields(prior, { page, pointer: '/prior', fixedFamily: true }),
    );
  }
  if (familyNamed(model.prior).from_beliefs) {
    const adopt = (/** @type {Distribution} */ fitted) => {
      choice.reference = false;
      set('prior')(fitted);
    };
    fields.push(beliefsForm(model, adopt));
  }
  return group({ label: 'Prior', pointer: '/prior' }, ...fields);
}
