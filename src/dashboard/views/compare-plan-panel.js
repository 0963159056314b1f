/** The "Keep running?" card: the chance of a winner against more data. */

import { formatChance, formatLevel } from '../lib/format.js';
import { colour, seriesColour } from '../plots/colours.js';
import { MARK_AXIS, line, verticals } from '../plots/curves.js';
import { axis, figure } from '../plots/theme.js';
import { warningNotices } from '../ui/tables.js';

/**
 * @typedef {object} Asked
 * @property {{data?: unknown, assume?: unknown}[]} arms
 * @property {string[]} names in the order of their colours
 * @property {number} threshold
 * @property {number} power
 * @property {string} units of `more`
 * @property {Call} call
 */

/** @type {Panel} */
const PLAN = { id: 'plan', title: 'Keep running?', size: 'full' };

/** @param {string} reason @returns {Panel} */
export const noPlanPanel = (reason) => ({ ...PLAN, conclusion: reason });

/** @param {number} amount */
const formatAmount = (amount) =>
  amount.toLocaleString('en', amount < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** @param {Plan} plan @param {Asked} asked */
function conclusion({ more, probability_decided, needed }, { arms, power, units }) {
  const hasData = arms.some(({ data }) => data !== undefined);
  const perArm = (/** @type {number} */ amount) =>
    `${formatAmount(amount)} ${hasData ? 'more ' : ''}${units} in each arm`;
  const aim = formatLevel(power);
  if (needed === 0) return `There is a winner now, and the chance of one stays at ${aim} or above with more data.`;
  const isDecided = more[0] === 0 && probability_decided[0] === 1;
  const lead = isDecided ? 'There is a winner now, but more data may undo that. ' : '';
  if (needed !== null) return `${lead}The chance of a winner is ${aim} or above from about ${perArm(needed)}.`;
  const last = more.length - 1;
  const furthest = `With ${perArm(more[last])} it is ${formatChance(probability_decided[last])}.`;
  return `No amount of data keeps the chance of a winner at ${aim}. ${furthest}`;
}

/** @param {Plan} plan @param {Asked} asked @returns {Panel} */
export function planPanel(plan, asked) {
  const { more, probability_decided, needed, warnings = [] } = plan;
  const { arms, names, threshold, power, units, call } = asked;
  const guide = { color: colour('neutral'), dash: 'dot', width: 1.5 };
  const traces = [
    line('a winner', more, probability_decided, { color: colour('text'), width: 3 }),
    ...plan.arms.map(({ name, probability_wins }) =>
      line(`${name} wins`, more, probability_wins, { color: seriesColour(names.indexOf(name)), dash: 'dash' }),
    ),
    line('aim', [more[0], more.at(-1)], [power, power], guide, { hoverinfo: 'skip' }),
    ...verticals('needed', [needed || null], { color: colour('mark') }),
  ];
  const basis = arms.some(({ assume }) => assume !== undefined) ? 'the true values given' : 'what is known so far';
  const rule = `An arm wins if its chance of being the best is then over ${formatLevel(threshold)}`;
  return {
    ...PLAN,
    note: `Going by ${basis}, and looking once, at the end. ${rule}`,
    conclusion: conclusion(plan, asked),
    figure: figure(traces, {
      xaxis: axis(`new ${units} in each arm`, { showgrid: false, showline: true }),
      yaxis: axis('chance', { range: [0, 1.02], tickformat: '.0%' }),
      yaxis2: MARK_AXIS,
    }),
    content: warningNotices(warnings),
    calls: [call],
  };
}
