/** What an entry of observations holds for a model. An entry outlives changes of model and of form. */

import { requireTable, tableCall } from '../table/read.js';
import { reworded } from '../table/wording.js';
import { Refusal } from './api.js';
import { modelWithKey, valuesOf } from './catalogue.js';
import { modelRequest, statedPrior } from './model-choice.js';
import { isSame } from './same.js';
import { formatList } from './typed-list.js';

/** @typedef {{data: Datum[] | Values, reading?: Reading}} Observed a request's `data`, and the table it came from */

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
  return isSame(first, second) && a.file?.id === b.file?.id;
}

/** The column of a table that holds the model's observations. @param {ModelChoice} choice @returns {Role} */
export function valuesRole(choice) {
  const prior = statedPrior(choice);
  const labels = (prior?.components?.[0] ?? prior)?.labels;
  const kind = modelWithKey(choice.model).values;
  return { key: 'values', label: 'Column of values', kind, labels: Array.isArray(labels) ? labels : [] };
}

/** A list of one is a total, and a blank form is no data. @param {Values} summary @param {Model} model */
function readSummary(summary, model) {
  const given = Object.entries(valuesOf(model.summary, summary));
  if (given.length === 0) return [];
  // Outcomes are of single units, so a summary that has them has no totals.
  const takesTotals = model.summary.every(({ type }) => type !== 'outcomes');
  return Object.fromEntries(given.map(([name, value]) => [name, takesTotals && value.length === 1 ? value[0] : value]));
}

/** @param {DataEntry} entry @param {ModelChoice} choice @param {string} pointer @returns {Promise<Observed>} */
export async function readData(entry, choice, pointer) {
  const model = modelWithKey(choice.model);
  const summary = summaryInUse(entry, model);
  if (summary) return { data: readSummary(summary, model) };
  const reading = await requireTable(entry, [valuesRole(choice)], pointer);
  return { data: reading.values.values?.[0] ?? [], reading };
}

/** An update that sends the table in place of its values. @param {Values} request @param {Reading} reading */
export const updateByTable = (request, reading) =>
  tableCall('posterior', { ...request, data: reading.picked.values[0] }, reading);

/**
 * The service knows a value in an array only by its index. Sent the table, it refuses the same value by its line.
 * @param {unknown} error of a request that held the values at `pointer`
 * @param {{reading?: Reading, pointer: string}} source
 * @param {ModelChoice} choice
 * @param {Ask} ask
 */
export async function withLine(error, { reading, pointer }, choice, ask) {
  if (!(error instanceof Refusal && reading?.table && `${error.pointer}/`.startsWith(`${pointer}/`))) return error;
  const byLine = await ask(updateByTable(modelRequest(choice), reading)).catch((refusal) => refusal);
  return reworded(byLine instanceof Refusal ? byLine : error, reading, pointer);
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
  summaryInUse(entry, model)
    ? { ...entry, summary: {} }
    : { ...entry, text: formatList(uncounted), file: null, picks: {} };
