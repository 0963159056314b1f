/** Axes hold while a plot moves, and show what they should. */

import assert from 'node:assert/strict';
import { gamma, normalGamma, poisson } from './formulas.js';
import { assertClose, assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

/** Michelson's 100 measurements of 1879, in km/s over 299,000. */
const MICHELSON = `850 740 900 1070 930 850 950 980 980 880 1000 980 930 650 760 810 1000 1000 960 960
  960 940 960 940 880 800 850 880 900 840 830 790 810 880 880 830 800 790 760 800
  880 880 880 860 720 720 620 860 970 950 880 910 850 870 840 840 850 840 840 840
  890 810 810 820 800 770 760 740 750 760 910 920 890 860 880 720 840 850 850 780
  890 840 780 810 760 810 790 810 820 850 870 870 810 740 810 940 950 800 810 870`
  .split(/\s+/)
  .map(Number);

const peakOf = ({ y }) => Math.max(...y);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Runs `check` at each of a player's frames, and asserts that no plot's scale moves. */
async function assertHeldOver(dashboard, player, frames, check) {
  let first;
  for (const frame of frames) {
    await dashboard.fill(player, frame);
    const scales = await dashboard.scales();
    assert.deepEqual(scales, (first ??= scales), `frame ${frame}`);
    await check?.(frame, scales);
  }
}

test('a sweep holds the joint plot, the marginals and the conditional', async (dashboard) => {
  await dashboard.open();
  await dashboard.choose('Parameter to sweep', 'a');
  await assertHeldOver(dashboard, 'Sweep of a', [8, 0, 24], async (_, scales) => {
    assert.deepEqual(Object.keys(scales), ['density', 'marginal-0', 'marginal-1', 'conditional']);
    assert.ok(peakOf(await dashboard.trace('marginal-0', 'mu')) < scales['marginal-0'].y[1]);
  });
  assertCurve(await dashboard.trace('marginal-1', 'lambda'), gamma(10, 6));
});

test('a narrow peak keeps its height through a wide sweep', async (dashboard) => {
  await dashboard.open('distribution', { sets: [{ family: 'gamma', shape: 50_000, rate: 1000 }] });
  await dashboard.choose('Parameter to sweep', 'shape');
  await assertHeldOver(dashboard, 'Sweep of shape', [1, 0, 2, 3, 11, 24], async (frame) => {
    // By Stirling's formula the peak is rate/√(2π·shape).
    const peak = 1000 / Math.sqrt(2 * Math.PI * (25_000 + 3125 * frame));
    assertClose(peakOf((await dashboard.traces('density'))[0]), peak, 1e-3);
  });
});

test('Hold axes holds every axis of every card', async (dashboard) => {
  await dashboard.open();
  const before = await dashboard.scales();
  await dashboard.press('Hold axes');
  await dashboard.fill('m', 1);
  await dashboard.fill('a', 8);
  assert.deepEqual(await dashboard.scales(), before);
  const { x, y, z } = await dashboard.trace('density', 'density');
  assertCurve({ x, y: z[50] }, (mu) => normalGamma(1, 2, 8, 6)(mu, y[50]));
  await dashboard.press('Hold axes');
  assertClose(sum((await dashboard.scales())['marginal-0'].x) / 2, 1);
});

test('a Poisson that leaves its held axes shows no false peak', async (dashboard) => {
  await dashboard.open('distribution', { sets: [{ family: 'poisson', rate: 4 }] });
  await dashboard.press('Hold axes');
  await dashboard.fill('rate', 30);
  const { x, y } = (await dashboard.scales()).density;
  assert.deepEqual(x, [-0.5, 13.5]);
  assertClose(y[1], 1.05 * poisson(4)(4));
  assertCurve((await dashboard.traces('density'))[0], poisson(30));
  assert.match(await dashboard.note('density'), /beyond the axes/);
});

test('a link that holds only the values’ axis still opens on it', async (dashboard) => {
  await dashboard.open('distribution', {
    sets: [{ family: 'normal', mean: 0, sd: 1 }],
    held: { x: { start: -9, stop: 2 } },
  });
  assert.deepEqual((await dashboard.scales()).density.x, [-9, 2]);
});

test('arriving data stays in plots that hold still', async (dashboard, page) => {
  await dashboard.open('update', { model: 'normal:normal_gamma', data: { text: MICHELSON.join('\n'), summary: null } });
  const still = await dashboard.scales();
  await assertHeldOver(dashboard, 'Values seen', [0, 2, 6, 11, 22, 59], async (_, scales) => {
    const seen = MICHELSON.slice(0, parseInt(await page.locator('#belief .player span').textContent()));
    const mean = sum(seen) / seen.length;
    const sd = Math.sqrt(sum(seen.map((value) => (value - mean) ** 2)) / (seen.length - 1));
    const error = sd / Math.sqrt(seen.length);
    for (const { x } of [scales.belief, scales['belief-0']]) assert.ok(x[0] < mean - error && mean + error < x[1]);
    assert.ok(1 / sd ** 2 < scales.belief.y[1]);
    const bars = await dashboard.trace('predictive', 'data');
    assertClose(sum(bars.y) * (bars.x[1] - bars.x[0]), seen.length / 100);
  });
  await dashboard.press('Fit the last step');
  assert.deepEqual(await dashboard.scales(), still);
});

test('growing histograms of draws hold their scales', async (dashboard) => {
  await dashboard.open('samples');
  await assertHeldOver(dashboard, 'Draws shown', [0, 39]);
  await dashboard.follow('samples', { distribution: { family: 'beta', a: 3, b: 7 } });
  await assertHeldOver(dashboard, 'Draws shown', [0, 39]);
});

test('a double click returns from a zoom to the present axes', async (dashboard, page) => {
  await dashboard.open();
  await dashboard.fill('m', 170);
  const { density: whole } = await dashboard.scales();
  assertClose(sum(whole.x) / 2, 170);
  const { x, y } = await page.locator('#density .nsewdrag').boundingBox();
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 200, { steps: 3 });
  await page.mouse.up();
  const startsAt = (start) => document.querySelector('#density .plot').layout.xaxis.range[0] === start;
  await page.waitForFunction(
    (start) => document.querySelector('#density .plot').layout.xaxis.range[0] > start,
    whole.x[0],
  );
  await page.mouse.dblclick(x + 50, y + 50);
  await page.waitForFunction(startsAt, whole.x[0]);
  assert.deepEqual((await dashboard.scales()).density, whole);
});

test('after a burst of moves every plot shows the last', async (dashboard, page) => {
  await dashboard.open();
  await dashboard.control('a slider').evaluate(async (slider) => {
    for (let value = 60; value <= 90; value += 1) {
      slider.value = value / 10;
      slider.dispatchEvent(new Event('input'));
      await new Promise(requestAnimationFrame);
    }
  });
  await dashboard.settled();
  assertCurve(await dashboard.trace('marginal-1', 'lambda'), gamma(9, 6));
  assert.equal(await page.locator('#conditional .player span').textContent(), 'lambda = 1.5');
  assert.equal((await dashboard.traces('conditional'))[0].name, 'lambda = 1.5');
});
