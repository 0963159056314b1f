/** The model and prior that a view's state holds, and what they mean for a request. */

import { knownNumbers, modelKey, modelWithKey, models } from './catalogue.js';
import { isSame } from './same.js';
import { unread } from './unread.js';

/**
 * The example's prior is only where the form starts once the reference prior is declined.
 * @param {Model} model
 * @returns {ModelSettings}
 */
function exampleSettings(model) {
  const { likelihood, prior } = structuredClone(model.example);
  return {
    known: typeof likelihood === 'string' ? {} : likelihood,
    reference: true,
    prior,
    beliefs: { open: false, statement: 'range', answers: {} },
  };
}

/** The example's known sd or shape says nothing about other data, so it is asked for. @param {Model} model */
const blankSettings = (model) => ({
  ...exampleSettings(model),
  known: Object.fromEntries(knownNumbers(model).map(({ name }) => [name, unread('')])),
});

/** @param {Model} model @returns {ModelChoice} */
export const initialChoice = (model) => ({ model: modelKey(model), ...exampleSettings(model), setAside: {} });

/**
 * Each model's settings wait for the user's return to it.
 * @param {ModelChoice} choice edited in place
 * @param {Model} model
 * @param {boolean} isForExample whether the data is the model's example
 */
export function switchModel(choice, model, isForExample) {
  const { known, reference, prior, beliefs } = choice;
  const settings = { known, reference, prior, beliefs };
  const left = modelWithKey(choice.model);
  const { [modelKey(model)]: earlier, ...setAside } = choice.setAside;
  const isUntouched = [exampleSettings(left), blankSettings(left)].some((fresh) => isSame(fresh, settings));
  if (!isUntouched) setAside[choice.model] = settings;
  const fresh = isForExample ? exampleSettings(model) : blankSettings(model);
  Object.assign(choice, earlier ?? fresh, { model: modelKey(model), setAside });
}

/** @param {Model} model */
const knownNames = (model) => model.known.map(({ name }) => name);

/**
 * A model of a variance has no reference prior of its own, and takes that of its twin for the precision.
 * @param {Model} model
 */
export function referenceModel(model) {
  if (model.reference_prior !== null) return model;
  const isTwin = (/** @type {Model} */ other) =>
    other.reference_prior !== null &&
    other.likelihood === model.likelihood &&
    isSame(knownNames(other), knownNames(model));
  return models.find(isTwin) ?? model;
}

/** The model in whose terms the service answers. @param {ModelChoice} choice */
export function answeringModel(choice) {
  const model = modelWithKey(choice.model);
  return choice.reference ? referenceModel(model) : model;
}

/** The prior that the user chose, if any. @param {ModelChoice} choice */
export const statedPrior = (choice) => (choice.reference ? undefined : choice.prior);

/** The `likelihood` and `prior` of a request. @param {ModelChoice} choice */
export function modelRequest(choice) {
  const { likelihood, known } = modelWithKey(choice.model);
  return {
    likelihood: known.length > 0 ? { ...choice.known, family: likelihood } : likelihood,
    prior: statedPrior(choice),
  };
}
