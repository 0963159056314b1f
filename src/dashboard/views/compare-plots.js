/** The plots of the Compare view. */

import { formatLevel, shortQuantity } from '../lib/format.js';
import { colour, faded, seriesColour } from '../plots/colours.js';
import { curve, curveFigure, line } from '../plots/curves.js';
import { rowAxis } from '../plots/intervals.js';
import { axis, figure } from '../plots/theme.js';
import { contrastOf, regionTables } from './compare-verdict.js';

/**
 * The compared quantity itself: an arm's `posterior` is of the parameter, often in other units.
 * @param {Comparison} comparison
 * @returns {Panel}
 */
export function posteriorsPanel({ arms, quantity, curveCall }) {
  const traces = arms.map(({ name, curve: { x, density } }, index) =>
    curve(name, { axes: { x }, values: density }, { color: seriesColour(index), filled: true }),
  );
  return {
    id: 'posteriors',
    title: 'Posteriors',
    note: 'The less they overlap, the clearer the choice',
    size: 'half',
    figure: curveFigure(traces, { name: shortQuantity(quantity) }),
    calls: [curveCall],
  };
}

/** @param {number[]} ends */
const shade = ([x0, x1]) => ({
  type: 'rect',
  layer: 'below',
  x0,
  x1,
  yref: 'paper',
  y0: 0,
  y1: 1,
  fillcolor: faded(colour('neutral'), 0.2),
  line: { width: 0 },
});

/** @param {Comparison} comparison @returns {Panel} */
export function liftPanel(comparison) {
  const { arms, baseline, region, level, call } = comparison;
  const contrast = contrastOf(comparison);
  const shaded = region?.scale === contrast.name.toLowerCase() ? region.ends : undefined;
  const rows = arms.flatMap((arm, index) => {
    const estimate = contrast.of(arm);
    return estimate ? [{ name: arm.name, estimate, color: seriesColour(index) }] : [];
  });
  const traces = rows.map(({ name, estimate, color }, row) => {
    const format = (/** @type {Real} */ value) => contrast.format(value, estimate.interval);
    const x = [estimate.interval[0], estimate.median, estimate.interval[1]];
    const marker = {
      color,
      size: [14, 13, 14],
      symbol: ['line-ns', 'circle', 'line-ns'],
      line: { color, width: 2 },
      opacity: 1,
    };
    const labels = {
      text: ['', format(estimate.median), ''],
      textposition: 'top center',
      hovertext: x.map(format),
    };
    const settings = { mode: 'lines+markers+text', marker, ...labels, hoverinfo: 'text+name', cliponaxis: false };
    return line(name, x, [row, row, row], { color, width: 3 }, settings);
  });
  const noChange = { zeroline: true, zerolinecolor: colour('neutral'), zerolinewidth: 1.5 };
  return {
    id: 'lift',
    title: `${contrast.name} against ${baseline}`,
    note: `Median and ${formatLevel(level)} interval${shaded ? '. The shaded region is too small to matter' : ''}`,
    size: 'half',
    figure: figure(traces, {
      xaxis: axis(contrast.name.toLowerCase(), {
        ...noChange,
        covers: [0, ...(shaded ?? [])],
        showline: true,
        nticks: 4,
        tickformat: contrast.isLift ? '~%' : '',
      }),
      yaxis: rowAxis(rows.map(({ name }) => name)),
      shapes: shaded ? [shade(shaded)] : [],
      showlegend: false,
    }),
    content: regionTables(arms),
    calls: [call],
  };
}
