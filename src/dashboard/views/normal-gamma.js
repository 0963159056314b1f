/** The pictures that explain the Normal-Gamma distribution, beyond those that every joint family has. */

import { formatWithin } from '../lib/format.js';
import { clamp, extent, linspace } from '../lib/numbers.js';
import { colour, faded, seriesColour } from '../plots/colours.js';
import { curve, curveFigure, line } from '../plots/curves.js';
import { fetchCurves, fetchGrid } from '../plots/grids.js';

const LAMBDA_STEPS = 30;
const FLANK_POINTS = 100;
const DRAWN_CURVES = 10;

/** @param {Distribution} distribution */
export const isNormalGamma = ({ family }) => family === 'normal_gamma';

/** @param {Real} mean @param {Real} precision */
const normal = (mean, precision) => ({ family: 'normal', mean, precision });

/** @param {Distribution} distribution @param {JointSummary} summary @param {Plane} plane */
export function overlays({ m, beta }, { marginals }, { spans }) {
  const [mean, sd, mode] = [marginals.lambda.summary.mean, marginals.lambda.summary.sd, marginals.lambda.summary.mode];
  const lambdas = linspace(spans.lambda[0], spans.lambda[1], FLANK_POINTS).filter((lambda) => lambda > 0);
  /** @param {number} sign */
  const flank = (sign) => lambdas.map((lambda) => m + sign / Math.sqrt(beta * lambda));
  /** @param {string} name @param {Real[]} heights @param {Values} style */
  const horizontals = (name, heights, style) => {
    const x = heights.flatMap(() => [...spans.mu, null]);
    const y = heights.flatMap((height) => [height, height, null]);
    return line(name, x, y, { width: 1.5, ...style });
  };
  const [ofMu, ofLambda] = [colour('mark'), seriesColour(2)];
  const spread = [-1, 1].map((sign) => Number(mean) + sign * Number(sd));
  const flanks = { x: [...flank(-1), null, ...flank(1)], y: [...lambdas, null, ...lambdas] };
  return [
    line('E[mu]', [m, m], spans.lambda, { color: ofMu, width: 1.5 }),
    line('E[mu] ± 1/√(beta·lambda)', flanks.x, flanks.y, { color: ofMu, width: 1.5, dash: 'dot' }),
    horizontals('E[lambda]', [mean], { color: ofLambda }),
    horizontals('E[lambda] ± sd', spread, { color: ofLambda, dash: 'dot' }),
    horizontals('mode of lambda', [mode], { color: seriesColour(3), dash: 'dash' }),
  ];
}

/** The narrowest normal of mu, over all frames and choices of lambda. @param {Described[]} frames @param {number[]} lambdaSpan */
export function narrowestNormal(frames, lambdaSpan) {
  const beta = Math.max(...frames.map(({ distribution }) => distribution.beta));
  return normal(0, beta * lambdaSpan[1]);
}

/**
 * The normal of mu at a chosen lambda.
 * @param {Described<JointSummary>} described
 * @param {Scale} scale with both variables
 * @param {number | null} chosen a frame, or null for E[lambda]
 * @param {Context<{lambdaFrame: number | null}>} context
 * @returns {Promise<{panel: Panel, top: number}>}
 */
export async function conditionalPanel(described, { variables, joint }, chosen, { ask, change }) {
  const { m, beta } = described.distribution;
  const expected = Number(described.summary.mean.lambda);
  const [span, lambdaSpan] = ['mu', 'lambda'].map((name) => variables.get(name)?.span ?? []);
  const steps = linspace(lambdaSpan[0], lambdaSpan[1], LAMBDA_STEPS + 1).slice(1);
  const lambdas = [...steps, expected].sort((a, b) => a - b);
  const index = chosen === null ? lambdas.indexOf(expected) : clamp(Math.round(chosen), 0, LAMBDA_STEPS);
  const { grids, call } = await fetchCurves(ask, [
    { distribution: normal(m, beta * lambdas[index]), span },
    { distribution: narrowestNormal([described], lambdaSpan) },
  ]);
  const top = joint.conditionalTop ?? grids[1].max;
  const text = `lambda = ${formatWithin(lambdas[index], [0, steps[1] - steps[0]], 3)}`;
  const trace = curve(text, grids[0], { color: seriesColour(0), filled: true });
  /** @type {Panel} */
  const panel = {
    id: 'conditional',
    title: 'mu given lambda',
    note: `Normal, at ${chosen === null ? 'E[lambda]' : 'the chosen lambda'}`,
    size: 'third',
    figure: curveFigure([{ ...trace, showlegend: false }], { name: 'mu', span, top }),
    calls: [call],
    actions: chosen === null ? [] : [{ label: 'Reset', run: () => change({ lambdaFrame: null }) }],
    playback: { label: 'lambda', index, count: lambdas.length, text, seek: (lambdaFrame) => change({ lambdaFrame }) },
  };
  return { panel, top };
}

/**
 * Each draw is a normal that the data might follow.
 * @param {Described<JointSummary>} described
 * @param {Record<string, number[]>} draws
 * @param {Ask} ask
 * @returns {Promise<Panel>}
 */
export async function drawnNormalsPanel({ distribution, summary }, draws, ask) {
  const update = { route: 'posterior', body: { likelihood: 'normal', prior: distribution, data: [] } };
  /** @type {Posterior} */
  const { predictive } = await ask(update);
  const predicted = await fetchGrid(ask, predictive.distribution);
  const span = extent(predicted.grid.axes.x);
  const drawn = draws.mu
    .slice(0, DRAWN_CURVES)
    .map((mu, index) => normal(mu, draws.lambda[index]))
    // At a tiny shape a drawn precision can round to 0, which is no normal.
    .filter(({ mean, precision }) => Number.isFinite(mean) && Number(precision) > 0);
  const normals = [normal(summary.mean.mu ?? distribution.m, summary.mean.lambda), ...drawn];
  const { grids, call } = await fetchCurves(
    ask,
    normals.map((one) => ({ distribution: one, span })),
  );
  const [expected, ...others] = grids;
  const traces = others.map((grid, index) => ({
    ...curve('drawn (mu, lambda)', grid, { color: faded(seriesColour(0), 0.55), width: 1.2 }),
    legendgroup: 'drawn',
    showlegend: index === 0,
  }));
  return {
    id: 'normals',
    title: 'The normals that the first draws stand for',
    note: 'The predictive is the average of all such curves',
    size: 'full',
    figure: curveFigure(
      [
        ...traces,
        curve('at the expected parameters', expected, { color: colour('text'), dash: 'dash' }),
        curve('Student-t predictive', predicted.grid, { color: colour('mark'), width: 3 }),
      ],
      { name: 'x', span },
    ),
    calls: [call, update, predicted.call],
  };
}
