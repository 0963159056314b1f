import assert from 'node:assert/strict';
import { beta, normal, studentT10 } from './formulas.js';
import { assertClose, assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

const total = (values) => values.flat().reduce((sum, value) => sum + value, 0);

test('Normal-Gamma draws are scattered, binned and drawn as normals', async (dashboard) => {
  await dashboard.open('samples');
  await dashboard.fill('m slider', 3);
  const { x: mus, y: lambdas } = await dashboard.trace('scatter', 'draws');
  assert.equal(mus.length, 2000);
  assertClose(total(mus) / 2000, 3, 0.04);
  assertClose(total(lambdas) / 2000, 5 / 6, 0.05);

  const { x, y, z } = await dashboard.trace('histogram', 'histogram');
  assert.deepEqual([z.length, z[0].length], [25, 25]);
  const isIn = (value, edges, bin) => value >= edges[bin] && value < edges[bin + 1];
  assert.equal(z[6][12], mus.filter((mu, index) => isIn(mu, x, 12) && isIn(lambdas[index], y, 6)).length);

  const drawn = (await dashboard.traces('normals')).filter(({ name }) => name.startsWith('drawn'));
  assert.equal(drawn.length, 10);
  assertClose(Math.max(...drawn[9].y), normal(0, lambdas[9])(0), 0.01);
  const expected = await dashboard.trace('normals', 'at the expected parameters');
  assertCurve(expected, normal(3, 5 / 6));
  assert.equal(expected.line.dash, 'dash');
  assertCurve(await dashboard.trace('normals', 'Student-t predictive'), (at) => studentT10(Math.sqrt(1.8))(at - 3));
});

test('the histogram grows by one draw or by many, and the seed fixes the draws', async (dashboard) => {
  const scattered = async () => (await dashboard.trace('scatter', 'draws')).x;
  await dashboard.open('samples', { n: 120 });
  const all = await scattered();
  await dashboard.fill('Draws shown', 0);
  assert.deepEqual(await scattered(), all.slice(0, 50));
  await dashboard.play('histogram');
  assert.deepEqual(await scattered(), all);

  await dashboard.choose('Play adds at each step', '1');
  await dashboard.fill('Draws shown', 2);
  assert.deepEqual(await scattered(), all.slice(0, 3));
  assert.equal(total((await dashboard.trace('histogram', 'histogram')).z), 3);
  await dashboard.fill('Seed', 2);
  assert.notEqual((await scattered())[0], all[0]);
});

test('one variable has a histogram on the scale of its density', async (dashboard) => {
  await dashboard.open('samples', { distribution: { family: 'beta', a: 3, b: 7 }, n: 200_000 });
  assertCurve(await dashboard.trace('histogram-0', 'density'), beta(3, 7));
  const { x, y } = await dashboard.trace('histogram-0', 'draws');
  assertClose(y[15], beta(3, 7)(x[15]), 0.05);
  await dashboard.fill('Number of draws', 1e7);
  assert.match(await dashboard.errorBeside('Number of draws'), /1,000,000/);
});

test('rounding does not merge draws that lie far from 0', async (dashboard) => {
  await dashboard.open('samples', { distribution: { family: 'normal', mean: 1e9, sd: 1 }, n: 20_000 });
  const { y } = await dashboard.trace('histogram-0', 'draws');
  assertClose(Math.max(...y), normal(0, 1)(0), 0.1);
});
