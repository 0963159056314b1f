/** What an entry of observations holds for a model. An entry outlives changes of model and of form. */

import { Refusal } from './api.js';
import { modelWithKey, valuesOf } from './catalogue.js';
import { statedPrior } from './model-choice.js';
import { Question, formatList, parseData } from './parse-data.js';
import { isSame } from './same.js';

/** The fields of a summary that say how much was observed. */
const SIZES = ['n', 'trials', 'exposure'];

/** @param {Datum[]} values @param {Values | null} [summary] @returns {DataEntry} */
export const dataEntry = (values, summary = null) => ({ text: formatList(values), summary, spareSummary: null });

/** The summary, if the data is given so and the model takes one. @param {DataEntry} entry @param {Model} model */
export const summaryInUse = ({ summary }, model) => (model.summary.length > 0 ? summary : null);

/** @param {DataEntry} entry edited in place @param {boolean} asSummary */
export function giveAs(entry, asSummary) {
  const typed = entry.summary ?? entry.spareSummary ?? {};
  entry.summary = asSummary ? typed : null;
  entry.spareSummary = asSummary ? null : typed;
}

/** Whether two entries hold the same, however they are given. @param {DataEntry} a @param {DataEntry} b */
export function holdSameData(a, b) {
  const [first, second] = [a, b].map(({ text, summary, spareSummary }) => [text, summary ?? spareSummary ?? {}]);
  return isSame(first, second);
}

/** Throws a Question if the text cannot be read. @param {string} text @param {ModelChoice} choice */
export function parseValues(text, choice) {
  const prior = statedPrior(choice);
  const labels = (prior?.components?.[0] ?? prior)?.labels;
  return parseData(text, modelWithKey(choice.model).values, Array.isArray(labels) ? labels : []);
}

/** A list of one is a total, and a blank form is no data. @param {Values} summary @param {Model} model */
function readSummary(summary, model) {
  const given = Object.entries(valuesOf(model.summary, summary));
  return given.length === 0
    ? []
    : Object.fromEntries(given.map(([name, value]) => [name, value.length === 1 ? value[0] : value]));
}

/**
 * The `data` of a request.
 * @param {DataEntry} entry
 * @param {ModelChoice} choice
 * @param {string} pointer
 * @returns {Datum[] | Values}
 */
export function readData(entry, choice, pointer) {
  const model = modelWithKey(choice.model);
  const summary = summaryInUse(entry, model);
  if (summary) return readSummary(summary, model);
  try {
    return parseValues(entry.text, choice).values;
  } catch (error) {
    throw error instanceof Question ? new Refusal(error.message, pointer) : error;
  }
}

/** 0 of 0 is no data, but 5 of 0 is a mistake for the service to name. @param {Datum[] | Values} data */
export function isEmpty(data) {
  if (Array.isArray(data)) return data.length === 0;
  const figures = Object.values(data).flat();
  return data.n === 0 || (SIZES.some((size) => size in data) && figures.every((figure) => figure === 0));
}

/**
 * The entry once its summary, or all its values but `uncounted`, are used up.
 * @param {DataEntry} entry
 * @param {Model} model
 * @param {Datum[]} uncounted
 */
export const afterCounting = (entry, model, uncounted) =>
  summaryInUse(entry, model) ? { ...entry, summary: {} } : { ...entry, text: formatList(uncounted) };
