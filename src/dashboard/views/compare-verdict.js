/** A comparison as a sentence and a table. */

import {
  formatBeside,
  formatChance,
  formatChange,
  formatInterval,
  formatLevel,
  formatNames,
  formatNumber,
  formatWithin,
  shortQuantity,
} from '../lib/format.js';
import { table, warningNotices } from '../ui/tables.js';

/** @typedef {[heading: string, cell: (arm: Arm) => string]} Column */

/** @type {Panel} */
const VERDICT = { id: 'verdict', title: 'Conclusion', size: 'full' };

/**
 * Lift means nothing where the baseline may be 0 or less, and the difference stands in. It also does where the region
 * is one of differences.
 * @param {Comparison} comparison
 */
export function contrastOf({ arms, region }) {
  const isLift = region?.scale !== 'difference' && arms.every(({ versus_baseline }) => versus_baseline?.lift !== null);
  return {
    isLift,
    name: isLift ? 'Lift' : 'Difference',
    /** @type {(value: Real, interval: Real[]) => string} */
    format: isLift ? formatChange : (value, interval) => formatWithin(value, interval, 3),
    of: (/** @type {Arm} */ { versus_baseline }) => (isLift ? versus_baseline?.lift : versus_baseline?.difference),
  };
}

/**
 * Medians stand in for all arms if one's posterior has no finite mean, as a lognormal's never has.
 * @param {Arm[]} arms
 */
const estimateKind = (arms) => (arms.some(({ mean }) => mean === null) ? 'median' : 'mean');

/** What follows the two estimates: whether their gap matters, or else its cost. @param {Arm} leader @param {Arm} rival */
function stakes(leader, rival) {
  const challengers = [leader, rival].flatMap(({ versus_baseline }) => versus_baseline ?? []);
  // The region is measured from the baseline, so it speaks of this pair only if one of them is that.
  const rope = challengers.length === 1 && challengers[0].rope;
  if (rope) return `, and the chance that the gap is too small to matter is ${formatChance(rope.inside)}`;
  if (leader.expected_loss === null) return '';
  return `, and choosing it has an expected loss of ${formatBeside(leader.expected_loss, leader.interval, 2)}`;
}

/** The leader is called the best once its chance reaches the interval's level. @param {Comparison} comparison */
function conclusion({ arms, quantity, goal, level }) {
  const kind = estimateKind(arms);
  const [extreme, sign] = goal === 'minimize' ? ['lowest', 1] : ['highest', -1];
  const leader = arms.reduce((a, b) => (b.probability_best > a.probability_best ? b : a));
  const [rival] = arms.filter((arm) => arm !== leader).sort((a, b) => sign * (Number(a[kind]) - Number(b[kind])));
  const [ours, theirs] = [leader, rival].map((arm) => formatWithin(arm[kind], arm.interval));
  const chance = formatChance(leader.probability_best);
  const measure = shortQuantity(quantity).replace(/^the /, '');
  const claim = `the ${extreme} ${measure}`;
  const verdict =
    leader.probability_best >= level
      ? `${leader.name} is very likely the best: its chance of having ${claim} is ${chance}.`
      : `No arm is clearly the best yet: ${leader.name} is the likeliest to have ${claim}, at ${chance}.`;
  const estimates = `Its ${measure} is about ${ours}, against ${theirs} for ${rival.name}`;
  return `${verdict} ${estimates}${stakes(leader, rival)}.`;
}

/** @param {Comparison} comparison @returns {Column[]} */
function columns(comparison) {
  const { arms, level } = comparison;
  const kind = estimateKind(arms);
  const contrast = contrastOf(comparison);
  const interval = `${formatLevel(level)} interval`;
  /** @param {Estimate | null | undefined} estimate */
  const formatContrast = (estimate) => {
    if (!estimate) return '–';
    const values = [estimate.median, ...estimate.interval];
    const [median, lower, upper] = values.map((value) => contrast.format(value, estimate.interval));
    return `${median} (${lower} to ${upper})`;
  };
  /** @type {Column} */
  const loss = ['Expected loss', (arm) => formatBeside(arm.expected_loss, arm.interval, 3)];
  /** @type {Column} */
  const dispersion = ['Dispersion', (arm) => formatNumber(arm.dispersion, 3)];
  return [
    [`Posterior ${kind}`, (arm) => formatWithin(arm[kind], arm.interval)],
    [interval, (arm) => formatInterval(arm.interval)],
    ['Chance best', (arm) => formatChance(arm.probability_best)],
    ...(arms.some((arm) => arm.expected_loss !== null) ? [loss] : []),
    [
      'Beats baseline',
      ({ versus_baseline: versus }) => (versus ? formatChance(versus.probability_better) : 'baseline'),
    ],
    [`${contrast.name} (${interval})`, (arm) => formatContrast(contrast.of(arm))],
    ...(arms.some((arm) => Number(arm.dispersion) > 1) ? [dispersion] : []),
  ];
}

/** @param {Comparison} comparison @param {string[]} emptyNames */
function armsTable(comparison, emptyNames) {
  const shown = columns(comparison);
  const rows = [
    ...comparison.arms.map((arm) => [arm.name, ...shown.map(([, cell]) => cell(arm))]),
    ...emptyNames.map((name) => [name, 'no data', ...shown.slice(1).map(() => '–')]),
  ];
  return table(['Arm', ...shown.map(([heading]) => heading)], rows);
}

/** Each arm's chance of lying below, inside and above the region. @param {Arm[]} arms */
export function regionTables(arms) {
  const rows = arms.flatMap(({ name, versus_baseline }) => {
    const rope = versus_baseline?.rope;
    return rope ? [[name, ...[rope.below, rope.inside, rope.above].map(formatChance)]] : [];
  });
  return rows.length > 0 ? [table(['Chance', 'Below', 'In the region', 'Above'], rows)] : [];
}

/** @param {string[]} names */
const lackOfData = (names) => `${formatNames(names)} ${names.length === 1 ? 'has' : 'have'} no data`;

/** @param {string[]} emptyNames @returns {Panel} */
export const noVerdictPanel = (emptyNames) => ({
  ...VERDICT,
  conclusion: `There is nothing to compare yet: ${lackOfData(emptyNames)}.`,
});

/** @type {Panel} */
export const noTablePanel = {
  ...VERDICT,
  conclusion: 'There is nothing to compare yet: paste a table or choose a file.',
};

/** @param {Comparison} comparison @param {string[]} emptyNames @param {string} chosenBaseline @returns {Panel} */
export function verdictPanel(comparison, emptyNames, chosenBaseline) {
  const { baseline, quantity, warnings, call } = comparison;
  const standIn = baseline === chosenBaseline ? '' : ` ${baseline} stands in as the baseline.`;
  const omission = emptyNames.length > 0 ? [{ detail: `Left out: ${lackOfData(emptyNames)}.${standIn}` }] : [];
  return {
    ...VERDICT,
    note: `Comparing ${quantity}`,
    conclusion: conclusion(comparison),
    content: [...warningNotices([...omission, ...warnings]), armsTable(comparison, emptyNames)],
    calls: [call],
  };
}
