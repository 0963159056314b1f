/** A comparison as a sentence, a table and plots. */

import {
  formatChance,
  formatChange,
  formatInterval,
  formatLevel,
  formatNumber,
  formatWithin,
  shortQuantity,
} from '../lib/format.js';
import { extent } from '../lib/numbers.js';
import { variablesOf } from '../lib/summary.js';
import { curve, curveFigure, line } from '../plots/curves.js';
import { fetchGrids } from '../plots/grids.js';
import { axis, colour, figure, plain, seriesColour } from '../plots/theme.js';
import { table } from '../ui/tables.js';

/**
 * The leader is called the best once its chance reaches the interval's level.
 * @param {Arm[]} arms
 * @param {number} level
 */
export function conclusion(arms, level) {
  const { name, probability_best, expected_loss } = arms.reduce((a, b) =>
    b.probability_best > a.probability_best ? b : a,
  );
  const chance = formatChance(probability_best);
  const cost = `choosing it has an expected loss of ${formatNumber(expected_loss, 2)}`;
  return probability_best >= level
    ? `${name} is very likely the best: its chance is ${chance}, and ${cost}.`
    : `No arm is clearly the best yet: ${name} has the highest chance, ${chance}, and ${cost}.`;
}

/** Lift means nothing where the baseline may be 0 or less, and the difference stands in. @param {Arm[]} arms */
function contrastOf(arms) {
  const isLift = arms.every(({ versus_baseline }) => versus_baseline?.lift !== null);
  return {
    isLift,
    name: isLift ? 'Lift' : 'Difference',
    format: isLift ? formatChange : (/** @type {Real} */ value) => formatNumber(value, 3),
    of: (/** @type {Arm} */ { versus_baseline }) => (isLift ? versus_baseline?.lift : versus_baseline?.difference),
  };
}

/** @param {Arm[]} arms @param {number} level */
export function armsTable(arms, level) {
  const contrast = contrastOf(arms);
  const interval = `${formatLevel(level)} interval`;
  const rows = arms.map((arm) => {
    const estimate = contrast.of(arm);
    return [
      arm.name,
      formatWithin(arm.mean, arm.interval),
      formatInterval(arm.interval),
      formatChance(arm.probability_best),
      formatNumber(arm.expected_loss, 3),
      arm.versus_baseline ? formatChance(arm.versus_baseline.probability_better) : 'baseline',
      estimate ? `${contrast.format(estimate.median)} (${estimate.interval.map(contrast.format).join(' to ')})` : '–',
    ];
  });
  const headings = [
    'Arm',
    'Mean',
    interval,
    'Chance best',
    'Expected loss',
    'Beats baseline',
    `${contrast.name} (${interval})`,
  ];
  return table(headings, rows);
}

/**
 * @param {Arm[]} arms
 * @param {string} quantity
 * @param {Call} comparison
 * @param {Ask} ask
 * @returns {Promise<Panel>}
 */
export async function posteriorsPanel(arms, quantity, comparison, ask) {
  /** @type {Summary[]} */
  const summaries = await ask({ route: 'moments', body: arms.map(({ posterior }) => ({ distribution: posterior })) });
  // Of a joint posterior, the first variable is the one compared.
  const compared = arms.map(
    ({ posterior }, index) => variablesOf({ distribution: posterior, summary: summaries[index] })[0],
  );
  const { grids, call } = await fetchGrids(
    ask,
    compared.map(({ distribution }) => distribution),
  );
  const traces = arms.map(({ name }, index) => curve(name, grids[index], { color: seriesColour(index), filled: true }));
  return {
    id: 'posteriors',
    title: 'Posteriors',
    note: 'The less they overlap, the clearer the choice',
    size: 'half',
    figure: curveFigure(traces, { name: shortQuantity(quantity) }),
    calls: [comparison, call],
  };
}

/** @param {Arm[]} arms @param {string} baseline @param {number} level @param {Call} call @returns {Panel} */
export function liftPanel(arms, baseline, level, call) {
  const contrast = contrastOf(arms);
  const traces = arms.flatMap((arm, index) => {
    const estimate = contrast.of(arm);
    if (!estimate) return [];
    const x = [estimate.interval[0], estimate.median, estimate.interval[1]];
    const color = seriesColour(index);
    const marker = {
      color,
      size: [14, 13, 14],
      symbol: ['line-ns', 'circle', 'line-ns'],
      line: { color, width: 2 },
      opacity: 1,
    };
    const labels = {
      text: ['', contrast.format(estimate.median), ''],
      textposition: 'top center',
      hovertext: x.map(contrast.format),
    };
    const settings = { mode: 'lines+markers+text', marker, ...labels, hoverinfo: 'text+name', cliponaxis: false };
    return line(
      arm.name,
      x,
      x.map(() => plain(arm.name)),
      { color, width: 3 },
      settings,
    );
  });
  const [least, greatest] = extent([0, ...traces.flatMap(({ x }) => x.filter(Number.isFinite))]);
  const room = (greatest - least) / 10;
  const noChange = { zeroline: true, zerolinecolor: colour('neutral'), zerolinewidth: 1.5 };
  return {
    id: 'lift',
    title: `${contrast.name} against ${baseline}`,
    note: `Median and ${formatLevel(level)} interval`,
    size: 'half',
    figure: figure(traces, {
      xaxis: axis(contrast.name.toLowerCase(), {
        ...noChange,
        range: [least - room, greatest + room],
        showline: true,
        tickformat: contrast.isLift ? '~%' : '',
      }),
      yaxis: axis('', { type: 'category', range: [traces.length - 0.5, -0.5], showgrid: false, ticklabelstandoff: 8 }),
      showlegend: false,
    }),
    calls: [call],
  };
}
