/** The service's families and models, from which every form is built. */

import { fetchJson } from './api.js';

/** @type {Family[]} */
export let families = [];

/** @type {Model[]} */
export let models = [];

export async function loadCatalogue() {
  [{ families }, { models }] = await Promise.all([fetchJson('families'), fetchJson('models')]);
}

/** @param {string} name */
export function familyNamed(name) {
  const family = families.find((candidate) => candidate.name === name);
  if (!family) throw new Error(`There is no family called ${name}.`);
  return family;
}

/** @param {string} name */
export const exampleOf = (name) => structuredClone(familyNamed(name).example);

/** One likelihood can have several priors, so both make the key. @param {Model} model */
export const modelKey = (model) => `${model.likelihood}:${model.prior}`;

/** Such as a known sd, and unlike a switch. @param {Model} model */
export const knownNumbers = (model) => model.known.filter(({ type }) => type !== 'boolean');

/** @param {string} key */
export function modelWithKey(key) {
  const model = models.find((candidate) => modelKey(candidate) === key);
  if (!model) throw new Error(`There is no model called ${key}.`);
  return model;
}

/**
 * The spelling of a parameter that `values` uses, such as scale for rate.
 * @param {Parameter} parameter
 * @param {Values} values
 */
export const spellingIn = (parameter, values) => parameter.alternatives.find(({ name }) => name in values) ?? parameter;

/**
 * Those of `values` that are given for these parameters. The rest were typed for another model.
 * @param {Parameter[]} parameters
 * @param {Values} values
 * @returns {Values}
 */
export function valuesOf(parameters, values) {
  const names = parameters.map((parameter) => spellingIn(parameter, values).name);
  return Object.fromEntries(names.filter((name) => values[name] !== undefined).map((name) => [name, values[name]]));
}

/** @param {Distribution} distribution */
export const parametersOf = (distribution) =>
  familyNamed(distribution.family).parameters.map((parameter) => spellingIn(parameter, distribution));
