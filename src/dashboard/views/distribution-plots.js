/** The plots of the Distribution view. */

import { formatDistribution } from '../lib/format.js';
import { extent } from '../lib/numbers.js';
import { isDiscrete } from '../lib/summary.js';
import { curve, curveFigure, summaryMarks } from '../plots/curves.js';
import { fetchGrids } from '../plots/grids.js';
import { filledDensity, hasWebGl, planeFigure, point, surfaceFigure } from '../plots/planes.js';
import { colour, seriesColour } from '../plots/theme.js';
import { isNormalGamma, overlays } from './normal-gamma.js';
import { shownVariables, sizeAmong } from './variables.js';

/**
 * @param {Distribution[]} sets
 * @param {number} selected
 * @param {ScalarSummary} summary
 * @param {{grids: Grid[], call: Call, playback?: Playback}} fetched
 * @returns {Panel}
 */
export function curvesPanel(sets, selected, summary, { grids, call, playback }) {
  const discrete = isDiscrete(summary);
  const curves = grids.map((grid, index) => ({
    ...curve(formatDistribution(sets[index]), grid, {
      color: seriesColour(index),
      discrete,
      filled: index === selected,
    }),
    showlegend: sets.length > 1,
  }));
  const range = extent(grids.flatMap(({ axes }) => axes.x));
  const traces = [...curves, ...summaryMarks(summary, seriesColour(selected))];
  return {
    id: 'density',
    title: formatDistribution(sets[selected]),
    note: discrete ? 'Probability of each count' : 'Density',
    size: 'main',
    figure: curveFigure(traces, { name: 'x', discrete, range, top: playback && grids[0].max }),
    calls: [call],
    playback,
  };
}

/**
 * @param {Described<JointSummary>} described
 * @param {{grid: Grid, call: Call, playback?: Playback}} plane
 * @param {{surface: boolean}} state
 * @param {Context<{surface: boolean}>} context
 * @returns {Panel}
 */
export function planePanel({ distribution, summary }, { grid, call, playback }, state, { change }) {
  const discrete = isDiscrete(summary);
  const wantsSurface = state.surface && !discrete;
  const isSurface = wantsSurface && hasWebGl();
  const contours = () => {
    const marks = isNormalGamma(distribution)
      ? overlays(distribution, summary, grid)
      : point('mean', grid, summary.mean, { color: colour('mark') });
    const mode = point('joint mode', grid, summary.mode, { color: colour('text'), symbol: 'diamond' });
    return planeFigure([filledDensity(grid, discrete), ...marks, ...mode], grid, discrete);
  };
  const kinds = Object.entries({ Contours: false, Surface: true }).map(([label, surface]) => ({
    label,
    pressed: surface === isSurface,
    run: () => change({ surface }),
  }));
  const usualNote = discrete ? 'Joint probability' : 'Joint density';
  return {
    id: 'density',
    title: formatDistribution(distribution),
    note:
      wantsSurface && !isSurface
        ? 'The surface needs WebGL, which this browser lacks, so contours are shown'
        : usualNote,
    size: 'main',
    figure: isSurface ? surfaceFigure(grid) : contours(),
    calls: [call],
    actions: discrete ? [] : kinds,
    playback,
  };
}

/** @param {Described<JointSummary>} described @param {Ask} ask @returns {Promise<Panel[]>} */
export async function marginalPanels(described, ask) {
  const variables = shownVariables(described);
  const { grids, call } = await fetchGrids(
    ask,
    variables.map(({ distribution }) => distribution),
  );
  const color = seriesColour(0);
  return variables.map(({ name, distribution, summary }, index) => {
    const discrete = isDiscrete(summary);
    const density = { ...curve(name, grids[index], { color, discrete, filled: true }), showlegend: false };
    const range = extent(grids[index].axes.x);
    return {
      id: `marginal-${index}`,
      title: `Marginal of ${name}`,
      note: formatDistribution(distribution),
      size: isNormalGamma(described.distribution) ? 'third' : sizeAmong(variables.length),
      figure: curveFigure([density, ...summaryMarks(summary, color)], { name, discrete, range }),
      calls: [call],
    };
  });
}
