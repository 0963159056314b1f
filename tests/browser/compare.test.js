import assert from 'node:assert/strict';
import { beta } from './formulas.js';
import { assertClose, assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

const arm = (name, successes, trials) => ({ name, text: '', summary: { successes, trials } });
const FLAT = { reference: false, prior: { family: 'beta', a: 1, b: 1 } };

test('two arms give their posteriors, the table, the lift and a conclusion', async (dashboard, page) => {
  await dashboard.open('compare', { ...FLAT, arms: [arm('old', 0, 0), arm('new', 1, 2)] });
  await dashboard.fill('successes', 2, 'Arm 2');
  assertCurve(await dashboard.trace('posteriors', 'old'), beta(1, 1));
  assertCurve(await dashboard.trace('posteriors', 'new'), beta(3, 1));
  // Against a uniform arm, Beta(3, 1) wins with chance 3/4 and loses 1/20 on average.
  const [mean, , best, loss] = await dashboard.row('verdict', 'new');
  assert.deepEqual([mean, best, loss], ['0.75', '75.0%', '0.05']);
  // Their ratio exceeds r ≥ 1 with chance 3/(4r), and is under r ≤ 1 with chance r³/4.
  const { x: lift } = await dashboard.trace('lift', 'new');
  for (const [index, ratio] of [Math.cbrt(0.1), 1.5, 30].entries()) assertClose(lift[index], ratio - 1);
  assert.match(await page.locator('.conclusion').textContent(), /^No arm is clearly the best yet: new .* 75\.0%/);
  assert.equal(await page.locator('#verdict .note').textContent(), 'Comparing the chance of success');

  await dashboard.choose('Goal', 'minimize');
  await dashboard.fill('Interval level', 0.7);
  assert.match(await page.locator('.conclusion').textContent(), /^old is very likely the best/);
});

test('arms are added, made the baseline and removed, and a bad one is pointed out', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  const lifted = async () => (await dashboard.traces('lift')).map(({ name }) => name);
  await dashboard.open('compare');
  await dashboard.press('Add an arm');
  await dashboard.press('Make baseline');
  assert.deepEqual(await lifted(), ['A', 'C']);
  await dashboard.press('Remove arm');
  assert.deepEqual(await lifted(), ['C']);
  assert.deepEqual((await dashboard.row('verdict', 'C'))[2], '50.0%');
  await dashboard.fill('successes', 9999, 'Arm 2');
  assert.match(await page.getByRole('group', { name: 'Arm 2' }).locator('.error:not(:empty)').textContent(), /9999/);
});

test('the difference stands in where a lift has no meaning', async (dashboard, page) => {
  await dashboard.open('compare');
  await dashboard.choose('Likelihood and prior', 'normal:normal_gamma');
  await page.getByLabel('Use the reference prior').check();
  await dashboard.fill('Values', '-1 0 1 2', 'Arm 1');
  await dashboard.fill('Values', '2 3 4 5', 'Arm 2');
  assert.equal(await page.locator('#lift h2').textContent(), 'Difference against A');
  assertClose((await dashboard.trace('lift', 'B')).x[1], 3);
});

test('a warning names its arm', async (dashboard, page) => {
  await dashboard.open('compare', { arms: [arm('steady', [5, 6], [90, 90]), arm('erratic', [1, 80], [90, 90])] });
  assert.match(await page.locator('#verdict .notice').textContent(), /^erratic: /);
});
