/** The plots of the Compare view. */

import { formatLevel, shortQuantity } from '../lib/format.js';
import { extent } from '../lib/numbers.js';
import { curve, curveFigure, line } from '../plots/curves.js';
import { axis, colour, figure, plain, seriesColour } from '../plots/theme.js';
import { contrastOf } from './compare-verdict.js';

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

/** @param {Comparison} comparison @returns {Panel} */
export function liftPanel({ arms, baseline, level, call }) {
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
