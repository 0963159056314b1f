/** Names, figures, bars and colours say what is so. */

import assert from 'node:assert/strict';
import { formatChange, formatInterval, formatWithin } from '../../src/dashboard/lib/format.js';
import { assertClose, dashboardTests } from './harness.js';

const test = dashboardTests();

const normalAt = (mean) => ({ family: 'normal', mean, sd: 0.05 });

test('names and intervals are rounded by the spread', async (dashboard) => {
  await dashboard.open('distribution', { sets: [1000.1, 1000.3, 1000.2345678].map(normalAt) });
  assert.deepEqual(
    (await dashboard.traces('density')).slice(0, 3).map(({ name }) => name),
    ['1000.1', '1000.3', '1000.23'].map((mean) => `Normal(mean=${mean}, sd=0.05)`),
  );
  // 1000.1 ± 1.96 × 0.05
  assert.deepEqual(await dashboard.row('summary', '95% interval'), ['1000.00 to 1000.20']);
  assert.equal(formatInterval([0.025, 'Infinity']), '0.025 to ∞');
  assert.equal(formatInterval([10, 10]), '10 to 10');
  assert.equal(formatWithin(3e-16, [-1, 1]), '0');
  assert.equal(formatChange(1.0004, [1.0001, 1.0007]), '+100.04%');
});

test('a mixture is named by its components', async (dashboard) => {
  const components = [1000.1, 0].map(normalAt);
  await dashboard.open('distribution', { sets: [{ family: 'mixture', weights: [3, 1], components }] });
  assert.equal(
    await dashboard.title('density'),
    '0.75 × Normal(mean=1000.1, sd=0.05) + 0.25 × Normal(mean=0, sd=0.05)',
  );
});

test('a belief fills in round numbers', async (dashboard, page) => {
  await dashboard.open('update');
  await page.getByText('Set the prior from my beliefs').click();
  await dashboard.choose('Belief', 'moments');
  await dashboard.fill('Best guess (mean)', 0.3);
  await dashboard.fill('Give or take (sd)', 0.1);
  await dashboard.press('Set the prior');
  // a + b = 0.3 × 0.7 / 0.1² − 1 = 20
  assert.deepEqual([await dashboard.value('a'), await dashboard.value('b')], ['6', '14']);
});

test('a loss that is nothing beside the interval is only bounded', async (dashboard) => {
  const arms = [100, 400].map((successes, at) => ({ name: 'AB'[at], text: '', summary: { successes, trials: 2000 } }));
  await dashboard.open('compare', { arms });
  assert.match(await dashboard.conclusion(), /expected loss of under 0\.00001\.$/);
  assert.equal((await dashboard.row('verdict', 'B'))[3], 'under 0.00001');
  assertClose(Number((await dashboard.row('verdict', 'A'))[3]), 300 / 2001, 1e-3);
});

test('no two sets share a colour', async (dashboard) => {
  await dashboard.open('distribution', { sets: Array.from({ length: 14 }, (_, mean) => normalAt(mean)) });
  const colours = (await dashboard.traces('density')).slice(0, 14).map(({ line }) => line.color);
  assert.equal(new Set(colours).size, 14);
  for (const colour of colours) assert.match(colour, /^#[0-9a-f]{6}$/);
});

test('a last bar of fewer counts has its true height', async (dashboard) => {
  await dashboard.open('samples', { distribution: { family: 'beta_binomial', n: 50, a: 1, b: 1 }, n: 200_000 });
  const { x, y } = await dashboard.trace('histogram-0', 'draws');
  assert.equal(x.at(-1), 50);
  for (const height of y) assertClose(height, 1 / 51, 0.05);
});

test('draws beyond the bars are counted in the note', async (dashboard) => {
  await dashboard.open('samples', { distribution: { family: 'gamma', shape: 0.1, rate: 1 }, n: 100_000 });
  const { x, y } = await dashboard.trace('histogram-0', 'draws');
  const shares = [...(await dashboard.note('histogram-0')).matchAll(/\(([\d.]+)%\) lie/g)].map(
    (match) => match[1] / 100,
  );
  const width = x[1] - x[0];
  // Near 0 the share under t is t^0.1 / Γ(1.1).
  assertClose(shares[0], (x[0] - width / 2) ** 0.1 / 0.95135, 0.01);
  assertClose(shares[0] + shares[1] + width * y.reduce((sum, height) => sum + height), 1, 1e-3);
});

test('poles leave the rest of a Dirichlet its colour, and many cells have no gaps', async (dashboard, page) => {
  await dashboard.open('distribution', { sets: [{ family: 'dirichlet', alpha: [0.5, 0.5, 0.5] }] });
  const lowest = Math.sqrt(27) / (2 * Math.PI);
  const { zmax } = await dashboard.trace('density', 'density');
  assert.ok(zmax > 2 * lowest && zmax < 10 * lowest, `the colours end at ${zmax}`);
  assert.match(await dashboard.note('density'), /The scale ends at/);
  await dashboard.follow('distribution', { sets: [{ family: 'dirichlet_multinomial', n: 300, alpha: [4, 3, 2] }] });
  assert.deepEqual(await page.locator('#density .plot').evaluate(({ data }) => [data[0].xgap, data[0].ygap]), [0, 0]);
});
