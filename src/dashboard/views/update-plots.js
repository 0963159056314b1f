/** The plots of the Update view. */

import { capitalized, formatDistribution, formatLevel, shortQuantity } from '../lib/format.js';
import { binsOver, clamp, extent } from '../lib/numbers.js';
import { finite, isDiscrete, isJoint, partFor, variablesOf } from '../lib/summary.js';
import { bars, curve, curveFigure, histogram, intervalBar, line, verticals } from '../plots/curves.js';
import { fetchGrid, fetchGrids, fetchPlane, gridRequest, over } from '../plots/grids.js';
import { contourLines, filledDensity, planeFigure, point } from '../plots/planes.js';
import { axis, colour, faded, figure, plain, seriesColour } from '../plots/theme.js';
import { shownVariables, sizeAmong } from './variables.js';

/**
 * @typedef {object} Update
 * @property {Model} model
 * @property {Posterior | null} beforeData the answer to no data, which an improper prior lacks
 * @property {Posterior} answer for the data that has arrived
 * @property {Posterior} final for all the data
 * @property {Call} call
 */

/** How many of the posterior's widths a vague prior may add on each side. */
const PRIOR_REACH = 1.5;

/** @param {Posterior} answer @returns {Described} */
export const posteriorOf = ({ posterior, summary }) => ({ distribution: posterior, summary });

/**
 * A range that shows the posterior and as much of the prior as leaves it readable.
 * @param {number[]} posterior
 * @param {number[]} [prior]
 */
function sharedRange(posterior, prior = posterior) {
  const [least, greatest] = extent(posterior);
  const reach = PRIOR_REACH * (greatest - least);
  const [priorLeast, priorGreatest] = extent(prior);
  return [clamp(priorLeast, least - reach, least), clamp(priorGreatest, greatest, greatest + reach)];
}

/**
 * Ranges come from the final posterior, so the axes hold still while data arrives.
 * @param {Update} update
 * @param {Ask} ask
 */
async function rangesOf({ beforeData, final }, ask) {
  const [posteriors, priors] = await Promise.all(
    [final, beforeData ?? final].map((answer) =>
      fetchGrids(
        ask,
        shownVariables(posteriorOf(answer)).map(({ distribution }) => distribution),
      ),
    ),
  );
  return posteriors.grids.map(({ axes }, index) => sharedRange(axes.x, priors.grids[index].axes.x));
}

/** @param {Update} update @param {Ask} ask @returns {Promise<Panel[]>} */
async function variablePanels(update, ask) {
  const { model, beforeData, answer } = update;
  const ranges = await rangesOf(update, ask);
  const variables = shownVariables(posteriorOf(answer));
  const priors = beforeData ? shownVariables(posteriorOf(beforeData)) : [];
  const body = [variables, priors].flatMap((group) =>
    group.map(({ distribution }, index) => gridRequest(distribution, over(ranges[index]))),
  );
  const call = { route: 'grid', body };
  /** @type {Grid[]} */
  const grids = await ask(call);
  const color = seriesColour(0);
  return variables.map(({ name, summary }, index) => {
    const prior = grids[variables.length + index];
    const traces = [
      ...(prior ? [curve('prior', prior, { color: colour('neutral'), dash: 'dash' })] : []),
      curve('posterior', grids[index], { color, filled: true }),
      ...verticals('Bayes', [partFor(answer.estimates.bayes, name)], { color: colour('mark') }),
      ...verticals('MAP', [partFor(answer.estimates.map, name)], { color: colour('text'), dash: 'dot' }),
      intervalBar(summary, color),
    ];
    const isAlone = !isJoint(answer.summary);
    return {
      id: `belief-${index}`,
      title: isAlone ? 'Prior and posterior' : `Prior and posterior of ${name}`,
      note: isAlone ? capitalized(model.quantity) : undefined,
      size: sizeAmong(variables.length),
      figure: curveFigure(traces, { name: isAlone ? shortQuantity(model.quantity) : name, range: ranges[index] }),
      calls: [update.call, call],
    };
  });
}

/**
 * The prior and posterior: jointly if they lie in a plane, then by variable.
 * @param {Update} update
 * @param {Ask} ask
 * @returns {Promise<Panel[]>}
 */
export async function beliefPanels(update, ask) {
  const { beforeData, answer } = update;
  const [variables, plane, priorPlane] = await Promise.all([
    variablePanels(update, ask),
    fetchPlane(ask, posteriorOf(answer)),
    beforeData && fetchPlane(ask, posteriorOf(beforeData)),
  ]);
  if (!beforeData) variables[0].note = 'The reference prior is improper, so it has no density to draw';
  if (!plane) return variables;
  const { grid } = plane;
  const traces = [
    { ...filledDensity(grid, false), name: 'posterior' },
    ...(priorPlane ? [contourLines('prior', priorPlane.grid, { color: colour('neutral'), dash: 'dash' })] : []),
    ...point('Bayes', grid, answer.estimates.bayes, { color: colour('mark') }),
    ...point('MAP', grid, answer.estimates.map, { color: colour('text'), symbol: 'diamond' }),
  ];
  const axes = Object.fromEntries(
    grid.dims.map((name) => [name, sharedRange(grid.axes[name], priorPlane?.grid.axes[name])]),
  );
  /** @type {Panel} */
  const joint = {
    id: 'belief',
    title: 'Prior and posterior',
    note: 'Joint density',
    size: 'main',
    figure: planeFigure(traces, { ...grid, axes }),
    calls: [update.call, plane.call, ...(priorPlane ? [priorPlane.call] : [])],
  };
  return [joint, ...variables];
}

/** Expected counts by label, beside the data's shares. @param {Described} predictive @param {Datum[]} seen */
function labelFigure(predictive, seen) {
  const variables = variablesOf(predictive);
  const labels = variables.map(({ name }) => plain(name));
  const tallies = Map.groupBy(seen, String);
  const shares = variables.map(({ name }) => (tallies.get(name)?.length ?? 0) / seen.length);
  const expected = variables.map(({ summary }) => summary.mean);
  const observed = seen.length > 0 ? [bars('data', labels, shares, faded(colour('neutral'), 0.45))] : [];
  return figure([...observed, bars('predictive', labels, expected, seriesColour(0))], {
    xaxis: axis('', { type: 'category' }),
    yaxis: axis(seen.length > 0 ? 'share' : 'expected count'),
  });
}

/**
 * @param {Described} predictive
 * @param {Datum[]} seen
 * @param {Call} update
 * @param {Ask} ask
 * @returns {Promise<Panel>}
 */
export async function predictivePanel(predictive, seen, update, ask) {
  const { distribution, summary } = predictive;
  /** @type {Panel} */
  const panel = { id: 'predictive', title: 'What comes next', note: formatDistribution(distribution), size: 'half' };
  if (isJoint(summary)) return { ...panel, figure: labelFigure(predictive, seen), calls: [update] };
  const values = seen.map(Number);
  const discrete = isDiscrete(summary);
  const natural = await fetchGrid(ask, distribution);
  const range = extent([...natural.grid.axes.x, ...values]);
  const coversData = String(range) === String(extent(natural.grid.axes.x));
  const { grid, call } = coversData ? natural : await fetchGrid(ask, distribution, over(range));
  const binCount = discrete ? 60 : clamp(Math.round(4 * Math.sqrt(values.length)), 12, 60);
  const traces = [
    ...(values.length > 0 ? [histogram('data', values, binsOver(range, binCount, discrete))] : []),
    curve('predictive', grid, { color: seriesColour(0), discrete }),
  ];
  return {
    ...panel,
    figure: curveFigure(traces, { name: 'next observation', discrete, range }),
    calls: [update, call],
  };
}

/**
 * The first variable's estimates, step by step up to `shown`.
 * @param {number[]} counts
 * @param {Posterior[]} steps
 * @param {number} shown
 * @param {Call} call
 * @returns {Panel}
 */
export function historyPanel(counts, steps, shown, call) {
  const x = counts.slice(0, shown + 1);
  const past = steps.slice(0, shown + 1);
  const variables = past.map((step) => variablesOf(posteriorOf(step))[0]);
  const [{ name, summary }] = variables;
  /** @param {number} end */
  const bound = (end) => variables.map((variable) => finite(variable.summary.interval[end]));
  /** @param {keyof Posterior['estimates']} kind */
  const estimates = (kind) => past.map((step) => finite(partFor(step.estimates[kind], name)));
  const band = { fill: 'tonexty', fillcolor: faded(seriesColour(0), 0.16) };
  const traces = [
    line('lower end', x, bound(0), { width: 0 }, { showlegend: false }),
    line(`${formatLevel(summary.level)} interval`, x, bound(1), { width: 0 }, band),
    line('Bayes', x, estimates('bayes'), { color: colour('mark') }),
    line('MAP', x, estimates('map'), { color: colour('text'), dash: 'dot', width: 1.5 }),
    line('data alone', x, estimates('mle'), { color: seriesColour(2), width: 1.5 }),
  ];
  return {
    id: 'history',
    title: 'Estimates as the data arrives',
    note: 'The data gradually outweighs the prior',
    size: 'half',
    figure: figure(traces, {
      xaxis: axis('values seen', { range: extent(counts), showgrid: false, showline: true }),
      yaxis: axis(isJoint(steps[0].summary) ? name : 'estimate'),
    }),
    calls: [call],
  };
}
