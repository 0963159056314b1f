/** The plots of the Compare view. */

import { formatLevel, shortQuantity } from '../lib/format.js';
import { extent } from '../lib/numbers.js';
import { curve, curveFigure, line } from '../plots/curves.js';
import { axis, colour, faded, figure, plain, seriesColour } from '../plots/theme.js';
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
  const [least, greatest] = extent([0, ...(shaded ?? []), ...traces.flatMap(({ x }) => x.filter(Number.isFinite))]);
  const room = (greatest - least) / 10;
  const noChange = { zeroline: true, zerolinecolor: colour('neutral'), zerolinewidth: 1.5 };
  return {
    id: 'lift',
    title: `${contrast.name} against ${baseline}`,
    note: `Median and ${formatLevel(level)} interval${shaded ? '. The shaded region is too small to matter' : ''}`,
    size: 'half',
    figure: figure(traces, {
      xaxis: axis(contrast.name.toLowerCase(), {
        ...noChange,
        range: [least - room, greatest + room],
        showline: true,
        tickformat: contrast.isLift ? '~%' : '',
      }),
      yaxis: axis('', { type: 'category', range: [traces.length - 0.5, -0.5], showgrid: false, ticklabelstandoff: 8 }),
      shapes: shaded ? [shade(shaded)] : [],
      showlegend: false,
    }),
    content: regionTables(arms),
    calls: [call],
  };
}
