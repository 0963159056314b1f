/** The kinds of groups that can be ranked, and how a table's columns become their request and their raw values. */

import { tableCall } from '../table/read.js';

/**
 * @typedef {object} GroupKind
 * @property {string} title
 * @property {string} hint
 * @property {string} quantity
 * @property {Role} value keyed, like `size`, by its field in a request
 * @property {Role} size
 * @property {string[]} example a header, then rows of a name, a value and a size
 */

/** By likelihood. @type {Record<string, GroupKind>} */
export const KINDS = {
  binomial: {
    title: 'Successes out of trials',
    hint: 'Rows of one name are added up. Without a column of trials, each row is one trial',
    quantity: 'chance of success',
    value: { key: 'successes', label: 'Column of successes', kind: 'binary' },
    size: { key: 'trials', label: 'Column of trials', kind: 'counts', optional: true },
    example: [
      'product,sales,visits',
      'Kettle,3,4',
      'Toaster,200,650',
      'Blender,118,500',
      'Mixer,96,420',
      'Grinder,141,580',
      'Juicer,2,30',
      'Scales,70,300',
    ],
  },
  poisson: {
    title: 'Events over an exposure',
    hint: 'Rows of one name are added up. Without a column of exposure, each row is one unit',
    quantity: 'rate',
    value: { key: 'counts', label: 'Column of counts', kind: 'counts' },
    size: { key: 'exposure', label: 'Column of exposure', kind: 'numbers', optional: true },
    example: ['site,faults,months', 'North,2,1', 'East,31,24', 'South,18,30', 'West,0,2', 'Harbour,22,26', 'Hill,9,12'],
  },
  normal: {
    title: 'Estimates with standard errors',
    hint: 'A row for each study or group',
    quantity: 'estimate',
    value: { key: 'mean', label: 'Column of estimates', kind: 'numbers' },
    size: { key: 'se', label: 'Column of standard errors', kind: 'numbers' },
    // The eight schools of Rubin (1981).
    example: ['school,effect,se', 'A,28,15', 'B,8,10', 'C,-3,16', 'D,7,11', 'E,-1,9', 'F,1,11', 'G,18,10', 'H,12,18'],
  },
};

/** @param {string} likelihood @returns {Role[]} */
export function rolesFor(likelihood) {
  const { value, size } = KINDS[likelihood];
  return [value, size, { key: 'names', label: 'Column of names', kind: 'labels' }];
}

/** @param {string} likelihood @returns {TableEntry} */
export function exampleTable(likelihood) {
  const { value, size, example } = KINDS[likelihood];
  const [names, values, sizes] = example[0].split(',');
  const columns = { names: [names], [value.key]: [values], [size.key]: [sizes] };
  return { text: example.join('\n'), file: null, picks: { columns } };
}

/** @param {string} likelihood @param {Values} settings the request's other fields @param {Reading} reading */
export function rankCall(likelihood, settings, reading) {
  const { picked, values } = reading;
  if (likelihood === 'normal') {
    // `/rank` drops no rows that are groups, so then it gets those that `/table` kept.
    const dropsRows = reading.options.missing === 'drop';
    const { names, mean, se } = dropsRows ? values : picked;
    const body = { likelihood, groups: { names: names[0], mean: mean[0], se: se[0] }, ...settings };
    return dropsRows ? { route: 'rank', body } : tableCall('rank', body, reading);
  }
  const { value, size } = KINDS[likelihood];
  const [[observed], [sizes]] = [picked[value.key], picked[size.key]];
  const data = sizes ? { [value.key]: observed, [size.key]: sizes } : observed;
  return tableCall('rank', { likelihood, groups: { by: picked.names[0].column, data }, ...settings }, reading);
}

/**
 * What each ranked group's own rows say, or null where they hold nothing.
 * @param {string} likelihood
 * @param {Ranking['items']} items
 * @param {Reading} reading
 */
export function rawValues(likelihood, items, { values }) {
  const { value, size } = KINDS[likelihood];
  const [[observed], [sizes]] = /** @type {number[][][]} */ ([values[value.key], values[size.key]]);
  if (likelihood === 'normal') return items.index.map((row) => observed[row]);
  const totals = new Map(items.name.map((name) => [name, { observed: 0, size: 0 }]));
  for (const [row, name] of values.names[0].entries()) {
    const total = totals.get(String(name));
    if (!total) continue;
    total.observed += observed[row];
    total.size += sizes?.[row] ?? 1;
  }
  return [...totals.values()].map((total) => (total.size > 0 ? total.observed / total.size : null));
}
